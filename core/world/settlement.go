package world

import (
	"cmp"

	"footfall/core/filter"
	"footfall/core/value"
)

// EffectStatus says what came of a fire.
type EffectStatus string

// The statuses. A settlement never has StillPending.
const (
	StillPending EffectStatus = "pending"
	Performed    EffectStatus = "performed"
	Refused      EffectStatus = "refused"
	Unobservable EffectStatus = "unobservable"
)

// Rest is how a fire ended.
type Rest struct {
	EffectStatus EffectStatus
	// Error is the reason for a refusal, if there is one. It may itself be undefined: that can be thrown.
	Error      *value.Value
	VerifyHeld filter.Verdict
	// HeldBefore warns that the contract also held before the gesture, so its holding proves little.
	HeldBefore bool
	// AlreadySo says that the control had the wanted value, so that nothing was touched.
	AlreadySo bool
	// Seen is the evidence for a driven or sensed fire, as an object that may be empty. For any other fire it is undefined.
	// A driven or sensed fire has an Error when it is Unobservable too.
	Seen value.Value
	// StoredError is what is stored in place of an Error that came from the app, or nil.
	StoredError *StoredError
}

// Reason returns the reason in an Error that is plain data, or "". An app's own error can hold any text there.
func (s *Rest) Reason() string {
	if s.Error == nil || s.Error.Kind() != value.KindObject || s.Error.Handle() != nil {
		return ""
	}
	return s.Error.Get("reason").Str()
}

// CheckFailed reports whether the fire was refused only because its check did not pass, which proves nothing.
func (s *Rest) CheckFailed() bool { return s.EffectStatus == Refused && s.Reason() == "VERIFY_FAILED" }

// Disproved reports whether the fire is known not to have happened.
func (s *Rest) Disproved() bool { return s.EffectStatus == Refused && !s.CheckFailed() }

func (s *Rest) release() {
	if s != nil && s.Error != nil {
		s.Error.Release()
	}
}

// StoredError is the class of an error, or else data that is safe to store.
type StoredError struct {
	Class string
	Data  value.Value
}

// Settlement is a fire's final answer, with its record as that stood at the time.
type Settlement struct {
	Rest
	Transition Record
}

// AtRest reports whether the record has its settlement.
func (r *Record) AtRest() bool { return r.rest != nil }

// VerifyHeld returns what the record's contract said. It is zero unless the record is at rest and had one.
func (r *Record) VerifyHeld() filter.Verdict {
	if r.rest == nil {
		return 0
	}
	return r.Latest().VerifyHeld
}

// Settlement returns the settlement of a record that is at rest.
func (r *Record) Settlement() *Settlement { return &Settlement{*r.rest, *cmp.Or(r.atRest, r)} }

// EncodeSettlement writes the settlement of a record that is at rest, and leaves its transition to encode.
// That is given r itself unless r has changed since.
func (r *Record) EncodeSettlement(w value.Writer, encode func(*Record, value.Writer)) {
	r.rest.encode(w, cmp.Or(r.atRest, r), encode)
}

// Encode writes the settlement.
func (s *Settlement) Encode(w value.Writer) { s.encode(w, &s.Transition, (*Record).Encode) }

func (s *Rest) encode(w value.Writer, r *Record, encode func(*Record, value.Writer)) {
	w.Row("effectStatus outcome transition")
	w.String(string(s.EffectStatus))
	w.String(string(r.Outcome))
	encode(r, w)
	if s.Error != nil {
		w.Key("error").Value(*s.Error)
	}
	s.VerifyHeld.Put(w, "verifyHeld", "unevaluable")
	value.PutFlag(w, "heldBefore", s.HeldBefore)
	value.PutFlag(w, "alreadySo", s.AlreadySo)
	if len(s.Seen.Keys()) > 0 {
		w.Key("seen").Value(s.Seen)
	}
	value.PutValue(w, "produced", r.Produced)
	w.End()
}
