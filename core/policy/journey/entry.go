package journey

import (
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// Reason says why a journey cannot be started.
type Reason string

// The reasons, in the order that they are checked.
const (
	UnknownJourney       Reason = "UNKNOWN_JOURNEY"
	StaleCursor          Reason = "STALE_CURSOR"
	FrameAlreadyOpen     Reason = "FRAME_ALREADY_OPEN"
	PreconditionFailed   Reason = "PRECONDITION_FAILED"
	EntryNotMaterialized Reason = "ENTRY_NOT_MATERIALIZED"
)

// Refusal is a no to starting a journey. Fields that do not apply to its reason are zero.
type Refusal struct {
	Reason  Reason
	Known   []string
	Version int
	// OpenID is the journey whose frame is in the way.
	OpenID   string
	Evidence []filter.Evidence
	// Entry is the first step, which nothing is wired to perform.
	Entry *graph.Action
}

// Find returns a journey, or the refusal of an id that is not declared.
func (b *Book) Find(id string) (*graph.Journey, *Refusal) {
	if j := b.env.Graph.Journeys.Get(id); j != nil {
		return j, nil
	}
	return nil, &Refusal{Reason: UnknownJourney, Known: b.env.Graph.Journeys.Keys()}
}

// Check returns why a frame cannot be opened now, or nil.
func (b *Book) Check(j *graph.Journey, source world.Principal, expectedVersion *float64) *Refusal {
	if version := b.env.World.Version; expectedVersion != nil && *expectedVersion != float64(version) {
		return &Refusal{Reason: StaleCursor, Version: version}
	}
	if b.open != nil {
		return &Refusal{Reason: FrameAlreadyOpen, OpenID: b.open.Journey.ID}
	}
	return b.CheckEntry(j, source)
}

// CheckEntry is the part of Check that does not depend on other frames.
func (b *Book) CheckEntry(j *graph.Journey, source world.Principal) *Refusal {
	if precondition := j.Precondition.Evaluate(&b.env.World.State); !precondition.Passed() {
		return &Refusal{Reason: PreconditionFailed, Evidence: precondition.Evidence}
	}
	if entry := b.step(j.Steps[0]); source == world.Agent && !b.env.Tour && !b.env.Surface.Wired(entry) {
		return &Refusal{Reason: EntryNotMaterialized, Entry: entry}
	}
	return nil
}

// Encode writes the refusal.
func (r *Refusal) Encode(w value.Writer) {
	w.Object()
	w.Key("ok").Bool(false)
	w.Key("reason").String(string(r.Reason))
	value.PutStrings(w, "known", r.Known)
	if r.Reason == StaleCursor {
		w.Key("version").Int(r.Version)
	}
	value.PutText(w, "journeyId", r.OpenID)
	value.PutAll(w, "evidence", r.Evidence)
	if r.Entry != nil {
		w.Key("affordanceId").String(r.Entry.ID)
		if r.Entry.Binding.Given() {
			w.Key("gesture").Constant(r.Entry.Binding)
		}
	}
	w.End()
}
