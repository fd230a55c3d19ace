package port

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/state/surface"
	"footfall/core/value"
)

// actionRow is an edge as a model sees it.
type actionRow struct {
	*session.Edge
	*notes
}

// notes is what few rows have. The rest share one that is empty.
type notes struct {
	unblockedBy             []unblocker
	staleReads, staleWrites []string
	// unsettled is the id of the action's newest fire that is not at rest, or "".
	unsettled string
}

var noNotes notes

type actionRows []actionRow

func (p *Port) actionRows(edges []*session.Edge, since int) actionRows {
	rows, describe := make(actionRows, len(edges)), p.rowMaker(edges, since)
	for i, edge := range edges {
		rows[i] = describe(edge)
	}
	return rows
}

// rowMaker returns the function that describes one of the edges. That also notes each stale key that it serves, so that a later look cannot hide it.
func (p *Port) rowMaker(edges []*session.Edge, since int) func(*session.Edge) actionRow {
	var unsettled map[string]string
	if awaiting := p.session.Awaiting(); len(awaiting) > 0 {
		unsettled = map[string]string{}
		for _, f := range awaiting {
			unsettled[f.Action.ID] = f.Record.ID
		}
	}
	return func(edge *session.Edge) actionRow {
		action := edge.Action
		if edge.Holds.Given() { // Such a description is this look's own.
			edge.Holds = cloneable(edge.Holds)
		}
		if !edge.Off && action.Reads == nil && action.Writes == nil && unsettled == nil {
			return actionRow{edge, &noNotes}
		}
		row := &notes{unblockedBy: p.unblockers(edge, edges), unsettled: unsettled[action.ID]}
		row.staleReads, row.staleWrites = p.outstanding(action, action.Reads, since), p.outstanding(action, action.Writes, since)
		if row.staleReads != nil || row.staleWrites != nil {
			p.session.Offers().Carry(action.ID, slices.Concat(row.staleReads, row.staleWrites))
		}
		return actionRow{edge, row}
	}
}

// outstanding returns the keys that someone else has changed, and the caller has not dealt with.
func (p *Port) outstanding(action *graph.Action, keys []string, since int) (stale []string) {
	for _, key := range keys {
		if p.session.World().ChangedSince(key, since, p.options.Source) || slices.Contains(p.session.Offers().Carried(action.ID), key) {
			stale = append(stale, key)
		}
	}
	return stale
}

func (rows actionRows) Encode(w value.Writer) {
	w.Array()
	for i := range rows {
		rows[i].encode(w)
	}
	w.End()
}

func (r *actionRow) encode(w value.Writer) {
	action := r.Action
	w.Row("action does")
	w.String(action.ID)
	w.String(action.Description)
	putUse(w, r.Edge, r.Guard.Unevaluated)
	value.PutValue(w, "holds", r.Holds)
	value.PutFlag(w, "humanDecides", action.HumanDecides != nil)
	value.PutStrings(w, "mayInvoke", action.Principals.MayInvoke)
	value.PutText(w, "decisionOwner", action.Principals.DecisionOwner)
	putSwitch(w, r.Edge, r.unblockedBy)
	value.PutStrings(w, "staleReads", r.staleReads)
	value.PutStrings(w, "staleWrites", r.staleWrites)
	value.PutText(w, "priorFireUnsettled", r.unsettled)
	if r.MustCiteOffer {
		w.Key("offerId").String(r.Offer.ID())
	}
	if cards := r.Instances; cards != nil {
		value.WriteStrings(w.Key("instances"), cards.Shown())
		w.Key("enumeration").String(cards.Enumeration())
		if len(cards.Shown()) < len(cards.Keys) {
			w.Key("instancesTotal").Int(len(cards.Keys))
		}
	}
	if activation := r.Standing.Activation; r.Node != nil && activation != surface.Registered && activation != surface.Synced {
		w.Key("activation").String(string(activation))
	}
	w.End()
}

// putUse writes what a caller needs to know in order to fire an edge.
func putUse(w value.Writer, edge *session.Edge, guardUnevaluated []string) {
	value.PutText(w, "goesTo", edge.Action.GoTo)
	value.PutFlag(w, "highEffect", edge.Action.HighEffect)
	value.PutStrings(w, "guardUnevaluated", guardUnevaluated)
	if edge.Materialized != nil && !*edge.Materialized {
		w.Key("materialized").Bool(false)
	}
	value.PutGiven(w, "busy", edge.Busy)
	value.PutValue(w, "expects", edge.Expects)
}

// putSwitch writes why an edge is off, if it is.
func putSwitch(w value.Writer, edge *session.Edge, unblockedBy []unblocker) {
	if !edge.Off && edge.MapFault == "" {
		return
	}
	w.Key("enabled").Bool(false)
	value.PutText(w, "mapFault", edge.MapFault)
	if edge.BlockedBecause != nil {
		edge.BlockedBecause.Encode(w.Key("blockedBecause"))
	}
	value.PutAll(w, "unblockedBy", unblockedBy)
}

// unblocker is an action that writes a key for which another is switched off.
type unblocker struct {
	graph.Dependency
	inFlight bool
}

func (p *Port) unblockers(edge *session.Edge, edges []*session.Edge) (found []unblocker) {
	if !edge.Off {
		return nil
	}
	for _, writer := range p.session.WhatUnblocks(edge.Action.ID) {
		other := edgeOf(edges, writer.ActionID)
		found = append(found, unblocker{writer, other != nil && other.Busy != nil || hasFire(p.session.Pending(), writer.ActionID)})
	}
	return found
}

func edgeOf(edges []*session.Edge, actionID string) *session.Edge {
	if at := slices.IndexFunc(edges, func(e *session.Edge) bool { return e.Action.ID == actionID }); at >= 0 {
		return edges[at]
	}
	return nil
}

func hasFire(fires []*settle.Fire, actionID string) bool {
	return slices.ContainsFunc(fires, func(f *settle.Fire) bool { return f.Action.ID == actionID })
}

func (u unblocker) Encode(w value.Writer) {
	w.Object()
	w.Key("action").String(u.ActionID)
	value.WriteStrings(w.Key("writes"), u.ViaKeys)
	value.PutFlag(w, "inFlight", u.inFlight)
	w.End()
}
