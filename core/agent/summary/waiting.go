package summary

import (
	"slices"
	"strings"

	"footfall/core/base/ordered"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/state/settle"
)

// asks keeps the oldest that are unanswered, so that new ones cannot bury the one a person is reading,
// and the newest that are answered in each way.
func (h *sheet) asks() {
	book := h.session.Approvals()
	asks := slices.DeleteFunc(slices.Clone(book.Unspent()), book.Lifted)
	total, passed := map[string]int{}, map[string]int{}
	for _, ask := range asks {
		total[askStatus(ask)]++
	}
	unanswered, answered := 0, 0
	for _, ask := range asks {
		status := askStatus(ask)
		passed[status]++
		switch {
		case ask.Unanswered() && passed[status] > h.Most:
			unanswered++
		case !ask.Unanswered() && total[status]-passed[status] >= h.Most:
			answered++
		default:
			h.line(status, ": ", h.action(ask.ActionID, ask.Does), " (", ask.ID, ")")
		}
	}
	h.leftOut(unanswered, "Unanswered asks")
	h.leftOut(answered, "Earlier answers")
}

func askStatus(ask *approval.Ask) string {
	switch {
	case ask.Unanswered():
		return "Waiting for the person's answer"
	case ask.Revoked:
		return "Approval withdrawn"
	case ask.Answer == approval.Declined:
		return "Declined by the person"
	}
	return "Approved, not yet done"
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
