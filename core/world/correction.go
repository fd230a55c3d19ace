package world

import (
	"cmp"
	"slices"

	"footfall/core/value"
)

// Correction is what a row of history says when late evidence has changed a fire's outcome.
type Correction struct {
	FireID, ActionID, Does string
	Was, Now               EffectStatus
	Reason                 string
}

func (c *Correction) put(w value.Writer) {
	if c != nil {
		c.Encode(w.Key("corrects"))
	}
}

// Encode writes the correction.
func (c *Correction) Encode(w value.Writer) {
	w.Object()
	w.Key("transitionId").String(c.FireID)
	w.Key("affordanceId").String(c.ActionID)
	w.Key("does").String(c.Does)
	w.Key("was").String(string(c.Was))
	w.Key("effectStatus").String(string(c.Now))
	value.PutText(w, "reason", c.Reason)
	w.End()
}

// Latest returns the newest word on how a fire ended, or nil if it is not at rest.
func (r *Record) Latest() *Rest { return cmp.Or(r.revised, r.rest) }

// Status returns the newest status of a fire.
func (r *Record) Status() EffectStatus {
	if !r.AtRest() {
		return StillPending
	}
	return r.Latest().EffectStatus
}

// CorrectedFrom returns the status that the last correction replaced, or "" if there has been none.
func (r *Record) CorrectedFrom() EffectStatus { return r.correctedFrom }

// Revise replaces the newest word on a fire that is at rest, and leaves its settlement as it was.
// It reports whether that is a correction, and not just more evidence for the same outcome.
func (w *World) Revise(r *Record, rest *Rest) (corrected bool) {
	was := r.Latest()
	if rest.Error != nil {
		rest.Error.Retain()
	}
	corrected = was.EffectStatus != rest.EffectStatus || was.Reason() != rest.Reason()
	w.countFailure(r, -1)
	r.revised.release()
	r.revised = rest
	w.countFailure(r, 1)
	w.stored.records.Touch(r.Number)
	if corrected {
		r.correctedFrom, r.untold, r.looked = was.EffectStatus, true, false
		w.index(r)
	}
	return corrected
}

// TakeCorrected returns the fires whose correction no agent has been given, which from now on one has.
func (w *World) TakeCorrected() []*Record {
	fires := slices.DeleteFunc(w.untold, (*Record).Gone)
	w.untold = nil
	for _, r := range fires {
		r.untold = false
		w.stored.records.Touch(r.Number)
	}
	return fires
}

// index lists a fire wherever it now belongs, and drops those that no longer do.
func (w *World) index(r *Record) {
	if r.untold && !slices.Contains(w.untold, r) {
		w.untold = append(slices.DeleteFunc(w.untold, (*Record).Gone), r)
	}
	if r.inDoubt() && !slices.Contains(w.doubts, r) {
		w.doubts = append(slices.DeleteFunc(w.doubts, func(other *Record) bool { return !other.inDoubt() }), r)
	}
}
