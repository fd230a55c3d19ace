package drive

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// customList is a list of options that the app draws: a list, or a field or button that opens one.
type customList struct {
	sought
	protocol.Found
	key string
	// opened is its popup, once several are being picked from that.
	opened *popup
}

func (l customList) editable() bool { return l.Element.TakesText() && !l.Use.ReadOnly }

// shows reports whether a control says that an option is the chosen one. Text in a field may only have been typed.
func (l customList) shows(name string) bool {
	return !l.Element.TakesText() && (l.Element.IsCustomList() || !l.Use.ShowsItems) && text.Squash(l.Entry.Str()) == name
}

// chooseCustom leaves exactly the wanted options chosen.
func (r *run) chooseCustom(l customList, wanted value.Value, then func()) {
	names := namesIn(wanted)
	switch blank := len(names) == 0 || names[0] == ""; {
	case len(names) > 1 && r.final:
		r.chooseSeveral(l, names, func() { r.readSeveral(l, names, then) })
	case wanted.IsArray() || l.Entry.IsArray():
		r.chooseSeveral(l, names, then)
	case blank && l.editable():
		r.write(l.sought, l.Found, l.key, wanted, then)
	case blank:
		r.unusable(l.key)
	case l.shows(names[0]):
		then()
	default:
		r.pickEach(l, names, then)
	}
}

// chooseSeveral clicks only the options that differ, since a click on a chosen one would take it off.
func (r *run) chooseSeveral(l customList, names []string, then func()) {
	r.unfold(l, names, "", func(p *popup) {
		l.opened = p
		r.chosenIn(p, func(chosen, removable []string) {
			differing := slices.DeleteFunc(removable, func(name string) bool { return slices.Contains(names, name) })
			slices.Reverse(differing)
			for _, name := range names {
				if !slices.Contains(chosen, name) && !slices.Contains(differing, name) {
					differing = append(differing, name)
				}
			}
			r.pickAgain(l, differing, func() { r.closeList(then) })
		})
	})
}

// pickAgain reads the list afresh, which the last touch may have opened, closed or redrawn.
func (r *run) pickAgain(l customList, names []string, then func()) {
	if len(names) == 0 {
		then()
		return
	}
	r.await(l.sought, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		at := slices.IndexFunc(found, func(f protocol.Found) bool { return f.Ref == l.Ref && isVisible(f) && f.Use.Expanded })
		if at >= 0 { // An open list may cover its own control.
			found = found[at : at+1]
			found[0].Use.Blocked = false
		}
		one, reason := theOne(found, crowded)
		if one == nil {
			return &settle.PageRefusal{Reason: reason}, nil
		}
		l.Found = *one
		return nil, func() { r.pickEach(l, names, then) }
	})
}

func (r *run) pickEach(l customList, names []string, then func()) {
	pick := func(p *popup) { r.clickOption(r.option(p, names[0]), func() { r.pickAgain(l, names[1:], then) }) }
	if l.opened == nil || l.editable() || l.Use.Expanded {
		r.unfold(l, names, names[0], pick)
		return
	}
	// A list that does not say whether it is still open would be closed by a click, if it is.
	r.lookAnyWay(r.option(l.opened, names[0]), func(found []protocol.Found, _ bool) {
		r.scrollerOf(l.opened, func(at protocol.Scroller) {
			if at.Windowed || slices.ContainsFunc(found, isVisible) {
				pick(l.opened)
			} else {
				r.unfold(l, names, names[0], pick)
			}
		})
	})
}

// unfold brings a list's options up. Where it can be typed in, words narrow them down.
func (r *run) unfold(l customList, names []string, words string, then func(*popup)) {
	showing := []*graph.Locator{anyOption, markedItem}
	for _, name := range names {
		showing = append(showing, itemSaying(name))
	}
	r.beforePopup(l.Ref, showing, func(p *popup) {
		role := l.Element.Role()
		p.sealed = role == "listbox" || l.Use.ShowsItems && role != "combobox" && role != "button"
		if l.Use.Expanded {
			clear(p.before)
		}
		r.list = l.Ref
		r.prepareWith(func(done func()) {
			switch {
			case l.editable() && words != "":
				r.enter(l.sought, l.Found, l.key, value.String(words), func(protocol.Found) { done() })
			case p.sealed || l.Use.Expanded:
				done()
			default:
				r.click(l.sought, l.Found, 1, func(protocol.Found) { r.typeInside(l, words, done) })
			}
		}, func() { then(p) })
	})
}

// typeInside is for a combobox that wraps its text field, or has one for searching in its popup.
func (r *run) typeInside(l customList, words string, then func()) {
	s := inside(l.Found, (*protocol.Element).TakesText)
	r.look(s, func(found []protocol.Found, crowded bool) {
		if field, _ := theOne(found, crowded); words != "" && field != nil && field.Ref != l.Ref && !field.Use.ReadOnly {
			r.ifAllowed(*field, false, func() { r.enter(s, *field, l.key, value.String(words), func(protocol.Found) { then() }) })
		} else {
			then()
		}
	})
}
