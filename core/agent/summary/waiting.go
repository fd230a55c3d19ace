package summary

import (
	"strings"

	"footfall/core/base/ordered"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/state/settle"
)

// asks keeps the oldest that are unanswered, so that new ones cannot bury the one a person is reading.
func (h *sheet) asks() {
	unanswered := 0
	for _, ask := range h.session.Approvals().Unspent() {
		standing := "Approved, not yet done"
		switch {
		case ask.Unanswered():
			unanswered++
			if unanswered > h.Most {
				continue
			}
			standing = "Waiting for the person's answer"
		case ask.Revoked:
			standing = "Approval withdrawn"
		case ask.Answer == approval.Declined:
			standing = "Declined by the person"
		}
		h.line(standing, ": ", h.action(ask.ActionID, ask.Does), " (", ask.ID, ")")
	}
	h.leftOut(unanswered-max(h.Most, 0), "Unanswered asks")
}

func (h *sheet) decisions(served []*graph.Action) {
	open := 0
	for _, action := range served {
		if action.HumanDecides != nil && h.session.Journeys().Decision(action).Made != filter.Held {
			open++
			if open <= h.Most {
				h.line("The person's choice to make: ", oneLine(action.ID))
			}
		}
	}
	h.leftOut(open-max(h.Most, 0), "Choices")
}

func (h *sheet) unreported(pending []*settle.Fire) {
	if len(pending) > 0 {
		h.line("No report yet from: ", h.actionsOf(pending))
	}
}

func (h *sheet) work() {
	var actions ordered.Map[string, struct{}]
	unbound := false
	for _, row := range h.session.Work().Open() {
		if row.Fire == nil {
			unbound = true
		} else {
			actions.Set(oneLine(row.Fire.Cause.ActionID), struct{}{})
		}
	}
	shown := oldest(actions.Keys(), h.Most)
	if len(shown) > 0 {
		h.line("The app is still working on: ", strings.Join(shown, ", "))
	}
	h.leftOut(actions.Len()-len(shown), "Actions still being worked on")
	if unbound {
		h.line("The app has work open that is tied to no action.")
	}
}
