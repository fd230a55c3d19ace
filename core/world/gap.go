package world

import (
	"footfall/core/filter"
	"footfall/core/value"
)

// GapKind says how a gap came to light.
type GapKind string

// The kinds of gap.
const (
	FireRejected       GapKind = "fire-rejected"
	UnmaterializedFire GapKind = "unmaterialized-fire"
	Reported           GapKind = "reported"
	DeadEnd            GapKind = "dead-end"
	// Explored is a use of a control or an address that the map lacks.
	Explored GapKind = "explored"
	// These two are never in the ledger. The backlog makes them from fires that failed.
	FireRefused GapKind = "fire-refused"
	FireUnknown GapKind = "fire-unknown"
)

// Gap is something that was wanted and could not be done. It never holds a payload.
type Gap struct {
	Kind                                GapKind
	Timestamp                           float64
	Node                                string
	Version                             int
	AvailableActions, AvailableJourneys []string
	Principal                           Principal

	// These describe a fire. ActionID is as asked, and Does is empty if there was no such action.
	ActionID, Does, RejectionReason, GestureKind, JourneyID string
	Evidence                                                []filter.Evidence

	// These describe a report.
	Request, Reason   string
	Note              *string
	ActionsMayBeStale bool

	// OffGraph marks a dead end that is not a page.
	OffGraph bool
	// Draft declares the action that would have served a use.
	Draft value.Value
	// Repair offers other locators for one that has stopped matching. Only the backlog's own rows have one.
	Repair value.Value
}

// AddGap stamps a row with the position and appends it.
func (w *World) AddGap(gap *Gap) {
	gap.Node, gap.Version = w.Node, w.Version
	w.stored.gaps.Touch(w.gaps.Next())
	w.gaps.Append(gap)
	if gap.isSetback() {
		w.setbacks.Append(gap)
	}
}

func (g *Gap) isSetback() bool { return g.Kind == FireRejected || g.ActionsMayBeStale }

// Gaps returns the gap ledger, oldest first.
func (w *World) Gaps() []*Gap { return w.gaps.Rows() }

// Encode writes the row.
func (g *Gap) Encode(w value.Writer) {
	w.Object()
	w.Key("kind").String(string(g.Kind))
	w.Key("timestamp").Number(g.Timestamp)
	w.Key("node").String(g.Node)
	w.Key("version").Int(g.Version)
	value.WriteStrings(w.Key("availableActions"), g.AvailableActions)
	value.WriteStrings(w.Key("availableJourneys"), g.AvailableJourneys)
	switch g.Kind {
	case FireRejected, UnmaterializedFire, FireRefused, FireUnknown:
		w.Key("affordanceId").String(g.ActionID)
		value.PutText(w, "does", g.Does)
		value.PutText(w, "rejectionReason", g.RejectionReason)
		value.PutAll(w, "evidence", g.Evidence)
		value.PutText(w, "gestureKind", g.GestureKind)
		value.PutText(w, "journeyId", g.JourneyID)
		value.PutValue(w, "repair", g.Repair)
	case Explored:
		w.Key("affordanceId").String(g.ActionID)
		w.Key("does").String(g.Does)
		value.PutValue(w, "draft", g.Draft)
	case Reported:
		w.Key("request").String(g.Request)
		w.Key("reason").String(g.Reason)
		value.PutGiven(w, "note", g.Note)
		value.PutFlag(w, "actionsMayBeStale", g.ActionsMayBeStale)
	case DeadEnd:
		value.PutFlag(w, "offGraph", g.OffGraph)
	}
	value.PutText(w, "principal", g.Principal)
	w.End()
}
