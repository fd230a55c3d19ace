package backlog

import (
	"cmp"
	"slices"

	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// Rows returns the gap ledger together with a row for each kept fire whose newest outcome is refused or unknown, oldest first.
// A row has its repair while the graph still has the locator, and the action has not been performed since.
func Rows(w *world.World, g *graph.Graph) []*world.Gap {
	rows := slices.Clone(w.Gaps())
	worked := map[string]int{}
	for _, r := range w.KeptFires() {
		if r.Status() == world.Performed {
			worked[r.Cause.ActionID] = r.Number
		}
	}
	for _, r := range w.KeptFires() {
		if !r.Failed() {
			continue
		}
		row := rowOf(r)
		if r.Driven && row.RejectionReason == settle.ElementNotFound {
			row.Repair = stillNeeded(r.Latest().Error.Get("repair"), g.Actions.Get(row.ActionID), worked[row.ActionID] > r.Number)
		}
		rows = append(rows, row)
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

// stillNeeded gives a repair, or undefined. An action can work without one of its fields, so that says nothing of a field's locator.
func stillNeeded(repair value.Value, action *graph.Action, hasWorked bool) value.Value {
	path := repair.Get("path").Texts()
	if action == nil || len(path) == 0 || hasWorked && path[0] != "fields" {
		return value.Undefined
	}
	now := action.Binding
	for _, key := range path {
		now = now.Get(key)
	}
	if !value.Equal(now, repair.Get("was")) {
		return value.Undefined
	}
	return repair
}
