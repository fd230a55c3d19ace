package drive

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

var anyMenu = &graph.Locator{Role: "menu"}

// abandon refuses a run that may be halfway. A list or menu that it left open would block the next one.
func (r *run) abandon(refusal *settle.PageRefusal) {
	// A field that has lost its value may be why the action's control is off.
	if entries := r.entries; refusal.Reason == settle.ElementDisabled && r.field == "" && !r.made && entries != nil {
		r.readBack(entries, func() {
			r.entries = nil
			r.abandon(refusal)
		})
		return
	}
	r.final = false
	r.closeList(func() {
		r.closeMenu(func() {
			if refusal.Reason != settle.ElementDisabled || !r.begun || r.job.Action.RejectedWhen == nil {
				r.end(refusal)
				return
			}
			// An app that keeps its submit button off has usually said why.
			r.job.PageCheck.Ask(func(answer settle.Answer) {
				if answer.Rejection != nil {
					refusal.Messages = answer.Rejection.Messages
				}
				r.end(refusal)
			})
		})
	})
}

// closeList presses Escape only if the list says that it is open, since the key would otherwise close a dialog around it.
func (r *run) closeList(then func()) {
	r.escapeIf(r.list != 0, sought{ref: r.list}, func(f protocol.Found) bool { return f.Use.Expanded }, then)
}

func (r *run) closeMenu(then func()) {
	isNew := func(f protocol.Found) bool { return !r.popup.before[f.Ref] }
	r.escapeIf(r.popup != nil && !r.made, sought{locator: anyMenu}, isNew, then)
}

func (r *run) escapeIf(worthLooking bool, s sought, isOpen func(protocol.Found) bool, then func()) {
	if !worthLooking {
		then()
		return
	}
	r.look(s, func(found []protocol.Found, _ bool) {
		if !slices.ContainsFunc(found, func(f protocol.Found) bool { return isVisible(f) && isOpen(f) }) {
			then()
			return
		}
		r.read([]protocol.Query{{Focused: true, Limit: 1}}, func(results []protocol.Result) {
			escape := protocol.Touch{Move: protocol.Press, Key: protocol.Key{Name: "Escape"}}
			for _, focused := range results[0].Found {
				escape.Ref = focused.Ref
			}
			r.prepareWith(func(done func()) { r.touch(escape, func(bool) { done() }) }, then)
		})
	})
}

// stepAway clicks beside the field that was last typed in if a control is covered, as a calendar or a list of hints may do.
func (r *run) stepAway(found []protocol.Found, then func()) {
	if r.typedInto == r.steppedFrom || r.list == r.typedInto || !slices.ContainsFunc(found, func(f protocol.Found) bool { return isVisible(f) && f.Use.Blocked }) {
		then()
		return
	}
	r.steppedFrom = r.typedInto
	r.prepareWith(func(done func()) {
		r.touch(protocol.Touch{Move: protocol.Away, Ref: r.typedInto}, func(bool) { done() })
	}, then)
}
