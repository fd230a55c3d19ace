package drive

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// namesIn returns the options that a value asks for: those of a list, or else the one that it is.
func namesIn(wanted value.Value) (names []string) {
	names = wanted.Texts()
	if !wanted.IsArray() && !wanted.IsNullish() {
		names = []string{wanted.Text()}
	}
	for i := range names {
		names[i] = text.Squash(names[i])
	}
	return names
}

// pick finds each name among the options, or failing that each value. A refusal lists what there is to choose from.
func pick(options []protocol.Option, names []string) (indexes []int, refusal *settle.PageRefusal) {
	for _, name := range names {
		fits := func(o protocol.Option) bool { return o.Name == name }
		if !slices.ContainsFunc(options, fits) {
			fits = func(o protocol.Option) bool { return o.Value == name }
		}
		switch at := slices.IndexFunc(options, fits); {
		case at < 0:
			refusal = &settle.PageRefusal{Reason: settle.ElementNotFound}
			for _, option := range options {
				refusal.Messages = append(refusal.Messages, option.Name)
			}
			return nil, refusal
		case slices.ContainsFunc(options[at+1:], func(o protocol.Option) bool { return fits(o) && o.Value != options[at].Value }):
			return nil, &settle.PageRefusal{Reason: settle.ElementAmbiguous}
		case options[at].Disabled:
			return nil, &settle.PageRefusal{Reason: settle.ElementDisabled}
		default:
			indexes = append(indexes, at)
		}
	}
	return indexes, nil
}

// nativeChoice has nothing to say about anything but a select.
func nativeChoice(f protocol.Found, wanted value.Value) ([]int, *settle.PageRefusal) {
	if !f.Element.Is("select") {
		return nil, nil
	}
	return pick(f.Use.Options, namesIn(wanted))
}

// isChosen goes by the name that a select shows, which proves nothing if another option has that name too.
func isChosen(f protocol.Found, option protocol.Option) bool {
	isTwin := func(o protocol.Option) bool { return o.Name == option.Name && o.Value != option.Value }
	return f.Entry.Is(option.Name) && !slices.ContainsFunc(f.Use.Options, isTwin)
}

func (r *run) chooseNative(s sought, f protocol.Found, key string, wanted value.Value, then func()) {
	indexes, _ := nativeChoice(f, wanted)
	if len(indexes) != 1 && !f.Element.Multiple {
		r.unusable(key)
		return
	}
	if key == "" && len(indexes) == 1 && isChosen(f, f.Use.Options[indexes[0]]) {
		then()
		return
	}
	r.prepareWith(func(done func()) { r.click(s, f, 1, func(again protocol.Found) { f = again; done() }) }, func() {
		r.touchOrRefind(s, f, protocol.Touch{Move: protocol.Choose, Options: indexes}, func(f protocol.Found) {
			r.keys[f.Ref] = key
			then()
		})
	})
}

// picksFromList also holds for a plain text field that is the control of a 'select', which then has suggestions.
func (r *run) picksFromList(e *protocol.Element, key string, wanted value.Value) bool {
	suggests := e.TakesText() && key == "" && r.job.Action.Control.Actuation == "select"
	return e.IsCustomList() || suggests || e.Role() == "button" && wanted.Kind() != value.KindBool
}

// inside seeks the controls that an element wraps.
func inside(wrapper protocol.Found, keep func(*protocol.Element) bool) sought {
	return sought{
		locator: &graph.Locator{Selector: "input,[role]"}, popup: &popup{opener: wrapper.Ref, sealed: true},
		onlyPopup: true, keep: func(f protocol.Found) bool { return isVisible(f) && keep(&f.Element) },
	}
}

// withoutTwins leaves out the native inputs that a library keeps, out of reach, beside the toggles that it draws.
func withoutTwins(found []protocol.Found) []protocol.Found {
	if !slices.ContainsFunc(found, func(f protocol.Found) bool { return f.Element.Toggles() && !f.Element.Is("input") }) {
		return found
	}
	return slices.DeleteFunc(found, func(f protocol.Found) bool { return f.Element.Is("input") && isVisible(f) && f.Use.Blocked })
}

// chooseInGroup sets the radio buttons or checkboxes inside an element. A boolean needs there to be just one.
// With none, the element is a list or opens one.
func (r *run) chooseInGroup(group protocol.Found, key string, wanted value.Value, then func()) {
	s := inside(group, (*protocol.Element).Toggles)
	r.look(s, func(toggles []protocol.Found, _ bool) {
		switch isBool := wanted.Kind() == value.KindBool; {
		case toggles == nil && !isBool && (key == "" && group.Element.Role() == "" && group.Entry.Str() != "" || group.Use.ShowsItems || group.Use.Clickable):
			r.chooseCustom(customList{sought: sought{ref: group.Ref}, Found: group, key: key}, wanted, then)
		case toggles == nil || isBool && len(withoutTwins(toggles)) > 1:
			r.unusable(key)
		default:
			r.set(s, key, wanted, then)
		}
	})
}

// flip clicks a toggle. In a form it must have taken, or the wrong thing would be submitted.
func (r *run) flip(s sought, f protocol.Found, then func()) {
	was := f.Checked
	r.click(s, f, 1, func(f protocol.Found) {
		r.awaitValue(f, func(now protocol.Found) bool { return now.Checked != was }, then)
	})
}

// chooseToggles switches on those that are named. Of checkboxes it also switches off the rest.
func (r *run) chooseToggles(s sought, toggles []protocol.Found, wanted value.Value, then func()) {
	options := make([]protocol.Option, len(toggles))
	for i, f := range toggles {
		options[i] = protocol.Option{Name: f.Element.Name(), Value: f.Value.Str(), Disabled: !f.Enabled}
	}
	indexes, refusal := pick(options, namesIn(wanted))
	switch radios := toggles[0].Element.IsRadio(); {
	case radios && refusal == nil && len(indexes) != 1 || !radios && len(toggles) == 1 && !wanted.IsArray():
		r.unusable(r.field)
	case refusal != nil:
		r.abandon(refusal)
	default:
		var differing []protocol.Option
		for i, f := range toggles {
			if on := slices.Contains(indexes, i); on != f.Checked && (on || !radios && f.Enabled) {
				differing = append(differing, options[i])
			}
		}
		r.clickEach(s, differing, then)
	}
}

// clickEach finds each toggle afresh, since a click may redraw the rest.
func (r *run) clickEach(group sought, options []protocol.Option, then func()) {
	if len(options) == 0 {
		then()
		return
	}
	one := group
	one.keep = func(f protocol.Found) bool {
		return f.Element.Toggles() && f.Element.Name() == options[0].Name && f.Value.Str() == options[0].Value
	}
	r.locate(one, func(f protocol.Found) { r.flip(one, f, func() { r.clickEach(group, options[1:], then) }) })
}

// isPartlyChosen reports whether a choice that is the action itself has been stopped after the app heard some of it.
func (r *run) isPartlyChosen(refusal *settle.PageRefusal) bool {
	stops := []string{settle.ElementNotFound, settle.ElementHidden, settle.ElementDisabled, settle.ElementAmbiguous, settle.ElementGuarded}
	return r.made && r.isChoice() && slices.Contains(stops, refusal.Reason)
}
