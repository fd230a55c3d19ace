package drive

import (
	"slices"

	"footfall/core/graph"
	"footfall/sensor/protocol"
)

// opened is a popup, with the action and the instance for which it was opened.
type opened struct {
	*popup
	action, instance string
}

// noteLeftOpen remembers a form that was opened and did not go through. After a success it may be showing only as it fades.
func (r *run) noteLeftOpen() {
	r.leftOpen = nil
	if r.popup != nil && (r.job.Action.Control.Fields != nil || r.keepOpen) && !r.job.WentThrough() {
		r.leftOpen = r.opened()
	}
}

func (r *run) opened() *opened {
	o := &opened{popup: r.popup, action: r.job.Action.ID}
	if r.job.Instance != nil {
		o.instance = *r.job.Instance
	}
	return o
}

// beforePopup notes which matches of some locators are showing anywhere, before an opener is used.
func (r *run) beforePopup(opener int, locators []*graph.Locator, then func(*popup)) {
	queries := make([]protocol.Query, len(locators))
	for i, l := range locators {
		l, _ = l.For(r.subject())
		queries[i] = protocol.Query{Find: l, Want: protocol.Rendered, Limit: protocol.Every}
	}
	r.read(queries, func(results []protocol.Result) {
		p := &popup{opener: opener, before: map[int]bool{}}
		for _, result := range results {
			for _, f := range result.Found {
				p.before[f.Ref] = f.Rendered
			}
		}
		then(p)
	})
}

// open performs the action's opener, unless its control is showing: in its place, or in what was last opened for this very instance.
func (r *run) open(then func()) {
	control := &r.job.Action.Control
	if control.Opener == nil {
		then()
		return
	}
	if last := r.leftOpen; last != nil {
		r.popup = last.popup
		if *r.opened() != *last {
			r.popup = nil
		}
	}
	r.look(r.own(control.Locator), func(found []protocol.Found, _ bool) {
		if slices.ContainsFunc(found, isVisible) {
			then()
			return
		}
		r.popup = nil
		opener, hidden := r.own(control.Opener.Locator), []*graph.Locator{control.Locator, anyMenu}
		for _, field := range control.Fields {
			hidden = append(hidden, field.Locator)
		}
		opener.submits = control.Opener.Actuation == "press"
		r.locate(opener, func(f protocol.Found) {
			r.beforePopup(f.Ref, hidden, func(p *popup) {
				r.actuate(opener, f, control.Opener.Actuation, func() {
					r.popup = p
					then()
				})
			})
		})
	})
}
