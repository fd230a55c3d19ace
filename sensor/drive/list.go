package drive

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

var (
	anyOption = &graph.Locator{Role: "option"}
	// In a list for one choice, "selected" may only mean highlighted.
	optionOfSeveral = &graph.Locator{Role: "option", Within: &graph.Locator{Selector: "[aria-multiselectable=true]"}}
)

// customList is a list of options that the app draws: a listbox, or a combobox or button that opens one.
type customList struct {
	sought
	protocol.Found
	key string
}

func (l customList) editable() bool { return l.Element.TakesText() && !l.Use.ReadOnly }

// chooseCustom leaves exactly the wanted options chosen.
func (r *run) chooseCustom(l customList, wanted value.Value, then func()) {
	names := namesIn(wanted)
	switch blank := len(names) == 0 || names[0] == ""; {
	case wanted.IsArray() || l.Entry.IsArray():
		r.chooseSeveral(l, names, then)
	case blank && l.editable():
		r.write(l.sought, l.Found, l.key, wanted, then)
	case blank:
		r.unusable(l.key)
	case !l.Element.TakesText() && l.Entry.Is(names[0]):
		then()
	default:
		r.pickEach(l, names, then)
	}
}

// chooseSeveral clicks only the options that differ, since a click on a chosen one would take it off.
func (r *run) chooseSeveral(l customList, names []string, then func()) {
	r.unfold(l, "", func(p *popup) {
		chosen := sought{locator: optionOfSeveral, popup: p, onlyPopup: true, keep: func(f protocol.Found) bool { return isVisible(f) && f.Checked }}
		r.look(chosen, func(found []protocol.Found, _ bool) {
			differing := slices.Clone(names)
			for _, f := range found {
				if at := slices.Index(differing, f.Element.Name()); at >= 0 {
					differing = slices.Delete(differing, at, at+1)
				} else if f.Enabled {
					differing = slices.Insert(differing, 0, f.Element.Name())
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
		return nil, func() { r.pickEach(customList{l.sought, *one, l.key}, names, then) }
	})
}

func (r *run) pickEach(l customList, names []string, then func()) {
	r.unfold(l, names[0], func(p *popup) {
		option := sought{locator: &graph.Locator{Role: "option", Names: graph.Named(names[0])}, popup: p, onlyPopup: true, keep: isDrawn}
		option.others = anyOption
		r.locate(option, func(f protocol.Found) {
			r.click(option, f, 1, func(protocol.Found) { r.pickAgain(l, names[1:], then) })
		})
	})
}

func isDrawn(f protocol.Found) bool { return !f.Element.Is("option") }

// unfold brings a list's options up. Where it can be typed in, words narrow them down.
func (r *run) unfold(l customList, words string, then func(*popup)) {
	r.beforePopup(l.Ref, []*graph.Locator{anyOption}, func(p *popup) {
		p.sealed = l.Element.Role() == "listbox"
		if l.Use.Expanded {
			clear(p.before)
		}
		r.list = l.Ref
		r.lead(func(done func()) {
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
