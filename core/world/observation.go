package world

import "footfall/core/value"

// Observation is what something outside the page, such as a server, says about a fire.
type Observation struct {
	Source string
	// Status is Performed or Refused.
	Status EffectStatus
	// EvidenceRef points to the proof. It is never followed.
	EvidenceRef *string
	RecordedAt  float64
}

// Repetition says why an action that runs once was allowed to run again.
type Repetition struct {
	PriorID string
	// PersonActedID is the record of what a person did in between, and Basis the ground for believing that.
	PersonActedID string
	Basis         Basis
}

// Encode writes the observation.
func (o Observation) Encode(w value.Writer) {
	w.Object()
	w.Key("source").String(o.Source)
	w.Key("status").String(string(o.Status))
	value.PutGiven(w, "evidenceRef", o.EvidenceRef)
	w.Key("recordedAt").Number(o.RecordedAt)
	w.End()
}

// Put writes the field, unless r is nil.
func (r *Repetition) Put(w value.Writer) {
	if r == nil {
		return
	}
	w.Key("repeated").Object()
	w.Key("priorTransitionId").String(r.PriorID)
	w.Key("personActedSince").Object()
	w.Key("transitionId").String(r.PersonActedID)
	w.Key("basis").String(string(r.Basis))
	w.End()
	w.End()
}
