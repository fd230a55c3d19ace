package drive

import (
	"slices"

	"footfall/core/graph"
	"footfall/sensor/protocol"
)

var (
	anyOption = &graph.Locator{Role: "option"}
	// In a list for one choice, "selected" may only mean highlighted.
	optionOfSeveral = &graph.Locator{Role: "option", Within: &graph.Locator{Selector: "[aria-multiselectable=true]"}}
	// markedItem is how a list with no roles shows what is chosen.
	markedItem = &graph.Locator{
		Selector: ":is([aria-selected=true],[aria-checked=true],.selected,.is-selected,.checked,.chosen,label:has(:checked)):not([role=option])",
		Text:     graph.NamePattern{"", ""},
	}
)

func itemSaying(words string) *graph.Locator { return &graph.Locator{Text: graph.NamePattern{words}} }

func isDrawn(f protocol.Found) bool { return !f.Element.Is("option") }

func optionsIn(p *popup, l *graph.Locator) sought {
	return sought{locator: l, popup: p, onlyPopup: true, keep: isDrawn}
}

// itemsIn is optionsIn for a list with no roles. Words that showed before it opened, such as its own caption, are no item of it.
func itemsIn(p *popup, l *graph.Locator) sought {
	isNew := func(f protocol.Found) bool { return p.sealed || !p.before[f.Ref] || isVisible(f) && f.Use.Floats }
	return sought{locator: l, popup: &popup{opener: p.opener, sealed: p.sealed}, near: p.opener, onlyPopup: true, keep: func(f protocol.Found) bool {
		return isDrawn(f) && isNew(f)
	}}
}

// option seeks the option of a name, or failing that the item with those words. It scrolls the list if it must.
func (r *run) option(p *popup, name string) sought {
	s := optionsIn(p, &graph.Locator{Role: "option", Names: graph.Named(name)})
	s.others, s.otherwise = anyOption, new(itemsIn(p, itemSaying(name)))
	var swept protocol.Scroller
	s.search = func(then func()) {
		r.scrollerOf(p, func(at protocol.Scroller) {
			if at.Ref == 0 || at.Ref == swept.Ref && at.Most == swept.Most {
				then()
				return
			}
			swept = at
			r.sweepList(at, func(answer func(bool)) {
				r.lookAnyWay(s, func(found []protocol.Found, _ bool) { answer(slices.ContainsFunc(found, isVisible)) })
			}, then)
		})
	}
	return s
}

// lookAnyWay goes by words alone only in a list that shows no option with a role.
func (r *run) lookAnyWay(s sought, then func(found []protocol.Found, crowded bool)) {
	r.look(s, func(found []protocol.Found, crowded bool) {
		if s.otherwise == nil || slices.ContainsFunc(found, isVisible) {
			then(found, crowded)
			return
		}
		r.firstOption(s.popup, func(ref int) {
			if ref != 0 {
				then(found, crowded)
				return
			}
			r.look(*s.otherwise, func(items []protocol.Found, crowded bool) { then(append(found, items...), crowded) })
		})
	})
}

// firstOption gives the ref of an option that a popup shows, or 0.
func (r *run) firstOption(p *popup, then func(ref int)) {
	s := optionsIn(p, anyOption)
	s.brief = true
	r.look(s, func(found []protocol.Found, _ bool) {
		if at := slices.IndexFunc(found, func(f protocol.Found) bool { return f.Rendered }); at >= 0 {
			then(found[at].Ref)
		} else {
			then(0)
		}
	})
}

func (r *run) scrollerOf(p *popup, then func(protocol.Scroller)) {
	r.firstOption(p, func(ref int) {
		r.read([]protocol.Query{{Ref: ref, Near: p.opener, Want: protocol.Scrolling}}, func(results []protocol.Result) { then(results[0].Scroller) })
	})
}

func (r *run) sweepList(from protocol.Scroller, visit func(answer func(bool)), then func()) {
	r.sweep(from, protocol.Query{Ref: from.Ref, Near: from.Ref, Want: protocol.Scrolling}, visit, func(bool) { then() })
}

// chosenIn lists what is chosen in a list for several, in all of it if it is virtual. What cannot be taken off is only in all.
func (r *run) chosenIn(p *popup, then func(all, removable []string)) {
	var all, removable []string
	note := func(name string, f protocol.Found) {
		if isVisible(f) && !slices.Contains(all, name) {
			all = append(all, name)
			if f.Enabled {
				removable = append(removable, name)
			}
		}
	}
	options := optionsIn(p, optionOfSeveral)
	visit := func(answer func(bool)) {
		r.look(options, func(found []protocol.Found, _ bool) {
			for _, f := range found {
				if f.Checked {
					note(f.Element.Name(), f)
				}
			}
			r.look(itemsIn(p, markedItem), func(items []protocol.Found, _ bool) {
				for _, f := range items {
					if found == nil {
						note(f.Element.OwnText(), f)
					}
				}
				answer(false)
			})
		})
	}
	r.scrollerOf(p, func(at protocol.Scroller) {
		if at.Windowed {
			r.sweepList(at, visit, func() { then(all, removable) })
		} else {
			visit(func(bool) { then(all, removable) })
		}
	})
}

// clickOption makes sure of an option again once it has been scrolled to.
func (r *run) clickOption(s sought, then func()) {
	click := func(f protocol.Found) { r.click(s, f, 1, func(protocol.Found) { then() }) }
	r.locate(s, func(f protocol.Found) {
		if f.Use.OutOfView {
			r.reveal(f.Ref, func() { r.locate(s, click) })
		} else {
			click(f)
		}
	})
}
