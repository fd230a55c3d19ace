package backlog

import (
	"cmp"
	"slices"

	"footfall/core/state/settle"
	"footfall/core/world"
)

// Rows returns the gap ledger together with a row for each kept fire whose newest outcome is refused or unknown, oldest first.
func Rows(w *world.World) []*world.Gap {
	rows := slices.Clone(w.Gaps())
	for _, r := range w.KeptFires() {
		if r.Failed() {
			rows = append(rows, rowOf(r))
		}
	}
	slices.SortStableFunc(rows, func(a, b *world.Gap) int { return cmp.Compare(a.Timestamp, b.Timestamp) })
	return rows
}

// rowOf leaves out a reason that the app made up, since that could hold anything.
func rowOf(r *world.Record) *world.Gap {
	row := &world.Gap{
		Kind: world.FireUnknown, Timestamp: r.Timestamp, Node: r.FromNode, Version: r.CursorVersion,
		Principal: r.Cause.Principal, ActionID: r.Cause.ActionID, Does: r.Cause.Does,
	}
	if r.Latest().Disproved() {
		row.Kind = world.FireRefused
	}
	if reason := r.Latest().Reason(); settle.ExplainPageReason(reason) != "" {
		row.RejectionReason = reason
	}
	return row
}
