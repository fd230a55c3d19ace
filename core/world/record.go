package world

import (
	"footfall/core/filter"
	"footfall/core/value"
)

// Outcome is where a record stands.
type Outcome string

// The outcomes.
const (
	Pending    Outcome = "pending"
	Committed  Outcome = "committed"
	Rejected   Outcome = "rejected"
	RolledBack Outcome = "rolled-back"
	Superseded Outcome = "superseded"
)

// Arrival says whether a fire's declared destination was only claimed, or also reported by the app.
type Arrival string

// The arrivals. There is none for failure: not having seen an arrival proves nothing.
const (
	Claimed  Arrival = "claimed"
	Observed Arrival = "observed"
)

// Record is one row of history. Once listed it changes only through World.Amend.
type Record struct {
	ID string
	// Number counts the session's records from 0, and ends the id.
	Number      int
	Cause       Cause
	Attribution Attribution
	Timestamp   float64
	Outcome     Outcome
	// FromNode and CursorVersion are the cursor and the version just before the record.
	FromNode      string
	CursorVersion int
	// Payload is the ledger's own copy, redacted.
	Payload           value.Value
	Instance, OfferID *string
	// AskID is the ask or grant that the fire used, or "".
	AskID        string
	Repeated     *Repetition
	Observations []Observation
	Guard        filter.Result
	// AlreadyTrue is the evidence that the action's contract held before it ran.
	AlreadyTrue []filter.Evidence
	// ToNode and EffectVerified are set from commit on.
	ToNode string
	// EffectVerified says whether a report had every key that the action declares as a write.
	EffectVerified filter.Verdict
	ToNodeClaimed  bool
	UnverifiedEdge bool
	// Tour marks a fire that was allowed though nothing is wired to perform it.
	Tour bool
	// PayloadReplaced is set if Payload is no longer the one that the fire was made with.
	PayloadReplaced bool
	listed, gone    bool
	// overdue marks a fire that was still open when its turn came to be dropped. late numbers those as they settle, from 1.
	overdue  bool
	late     int
	Arrival  Arrival
	Produced value.Value
	// Captured is nil unless the action is contextful or sensed.
	Captured *Captured

	// Corrects is nil unless the row is a correction.
	Corrects *Correction
	// Client names the program through which an agent fired, in that program's own words, or is "".
	Client string
	// Driven marks a fire that the driver is to perform.
	Driven bool
	// wrote is set by NoteWrite, looked by NoteLook, and untold until an agent has been given the fire's correction.
	wrote, looked, untold bool

	// CountedIn numbers the journey frame that counts the fire as one of its steps, or is 0.
	CountedIn int

	// name is the id without its number.
	name string
	rest *Rest
	// revised is what late evidence has made of rest, or nil.
	revised       *Rest
	correctedFrom EffectStatus
	// commit is its bundle in the commit log, or nil.
	commit *Commit
	// atRest is the record as it stood at rest. It is copied only when the record goes on to change.
	atRest  *Record
	watcher func(*Record)
}

// EverCommitted reports whether the record has a bundle in the commit log, whatever came after.
func (r *Record) EverCommitted() bool { return r.EffectVerified != 0 }

// Commit returns the record's bundle, or nil if that is not in the commit log.
func (r *Record) Commit() *Commit {
	if r.commit == nil || r.commit.dropped {
		return nil
	}
	return r.commit
}

// BackedByReport reports whether the app's own state report committed the record.
func (r *Record) BackedByReport() bool {
	return r.EffectVerified == filter.Held || r.EffectVerified == filter.Failed
}

// Gone reports whether the record has been dropped, and will not change again.
func (r *Record) Gone() bool { return r.gone }

// Watch has watcher called after each later change and once the record is gone, and reports whether it is the first to ask.
func (r *Record) Watch(watcher func(*Record)) (first bool) {
	first, r.watcher = r.watcher == nil, watcher
	return first
}

// Encode writes a copy of the record.
func (r *Record) Encode(w value.Writer) {
	r.Open(w)
	r.PutPayload(w, r.Payload)
	if !r.Cause.Fired() {
		w.Key("evidence").Value(value.Undefined)
	}
	w.End()
}

// PutPayload writes the payload field, which a fire has even when it is undefined.
func (r *Record) PutPayload(w value.Writer, payload value.Value) {
	if r.Cause.Fired() && !r.Cause.Inferred {
		w.Key("payload").Value(payload)
	}
}

// Open opens an object with every field but the payload.
func (r *Record) Open(w value.Writer) {
	w.Row("id cause attribution timestamp outcome fromNode cursorVersion")
	w.Numbered(r.name, r.Number)
	r.Cause.Encode(w)
	r.Attribution.Encode(w)
	w.Number(r.Timestamp)
	w.String(string(r.Outcome))
	w.String(r.FromNode)
	w.Int(r.CursorVersion)
	value.PutGiven(w, "instance", r.Instance)
	value.PutGiven(w, "offerId", r.OfferID)
	value.PutText(w, "askId", r.AskID)
	value.PutText(w, "client", r.Client)
	r.Repeated.Put(w)
	value.PutAll(w, "observations", r.Observations)
	value.PutAll(w, "evidence", r.Guard.Evidence)
	value.PutStrings(w, "guardUnevaluated", r.Guard.Unevaluated)
	value.PutAll(w, "alreadyTrue", r.AlreadyTrue)
	if r.EverCommitted() {
		w.Key("toNode").String(r.ToNode)
		r.EffectVerified.Put(w, "effectVerified", "unobservable")
	}
	value.PutFlag(w, "toNodeClaimed", r.ToNodeClaimed)
	value.PutText(w, "arrival", r.Arrival)
	value.PutFlag(w, "unverifiedEdge", r.UnverifiedEdge)
	value.PutValue(w, "produced", r.Produced)
	r.Captured.put(w)
	r.Corrects.put(w)
	if r.Tour {
		w.Key("materialized").Bool(false)
	}
}
