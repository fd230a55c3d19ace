package world

import (
	"slices"

	"footfall/core/value"
)

// NoteWrite marks a fire as one that has sent a write, or may have.
func (w *World) NoteWrite(r *Record) {
	r.wrote = true
	w.stored.records.Touch(r.Number)
	w.index(r)
}

// Wrote reports whether NoteWrite has marked the fire.
func (r *Record) Wrote() bool { return r.wrote }

// inDoubt reports whether the fire is a driven write that may have taken effect without its caller knowing.
func (r *Record) inDoubt() bool {
	if !r.Driven || !r.wrote || r.looked || r.gone {
		return false
	}
	return r.Status() == StillPending || r.Status() == Unobservable || r.Status() == Performed && r.untold
}

// NoteLook says that the page has been looked at. That does nothing for a fire which is still pending.
func (w *World) NoteLook() {
	w.doubts = slices.DeleteFunc(w.doubts, func(r *Record) bool {
		if r.AtRest() && !r.gone {
			r.looked = true
			w.stored.records.Touch(r.Number)
		}
		return r.AtRest()
	})
}

// TwinInDoubt returns a driven write that a fire would blindly repeat, or nil. It considers the records
// numbered below before. payload is redacted, as a record's is. isMade says that the action was made on the spot.
func (w *World) TwinInDoubt(actionID string, isMade bool, instance *string, payload value.Value, before int) *Record {
	mayRepeat := mayBeSame
	if isMade {
		mayRepeat = mayBeSameForm
	}
	for _, r := range w.doubts {
		if r.Number < before && r.Cause.ActionID == actionID && r.inDoubt() && sameInstance(r.Instance, instance) && mayRepeat(r.Payload, payload) {
			return r
		}
	}
	return nil
}

// MayHaveHad reports whether the fire may have had a payload, redacted as a record's is, and an instance, unless that is nil.
func (r *Record) MayHaveHad(instance *string, payload value.Value) bool {
	return (instance == nil || sameInstance(r.Instance, instance)) && mayBeSame(r.Payload, payload)
}

func sameInstance(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }

// mayBeSame takes whatever is hidden or was not kept to match, so that no secret is kept or given away by comparing it.
func mayBeSame(prior, next value.Value) bool {
	if prior.IsNullish() || unreadable(prior) || unreadable(next) {
		return true
	}
	if !prior.IsPlainObject() || !next.IsPlainObject() && !next.IsNullish() {
		return mayBeEqual(prior, next)
	}
	for _, key := range slices.Concat(prior.Keys(), next.Keys()) {
		if !mayBeEqual(prior.Get(key), next.Get(key)) {
			return false
		}
	}
	return true
}

// mayBeSameForm is for a use of controls. A field that either leaves out keeps what it holds, so only one that both set can tell them apart.
func mayBeSameForm(prior, next value.Value) bool {
	if !prior.IsPlainObject() && !next.IsPlainObject() {
		return next.IsNullish() || mayBeSame(prior, next)
	}
	return !slices.ContainsFunc(prior.Keys(), func(key string) bool {
		return next.Get(key).Given() && !mayBeEqual(prior.Get(key), next.Get(key))
	})
}

func mayBeEqual(a, b value.Value) bool {
	readable := func(v value.Value) bool { return !unreadable(v) }
	return !a.Walk(readable) || !b.Walk(readable) || value.Equal(a, b)
}

func unreadable(v value.Value) bool { return v.Is(value.Redacted) || v.Kind() >= value.KindOpaque }

// HidesInput reports whether any of the record's payload is redacted.
func (r *Record) HidesInput() bool {
	return !r.Payload.Walk(func(v value.Value) bool { return !v.Is(value.Redacted) })
}
