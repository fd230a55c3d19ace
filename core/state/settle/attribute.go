package settle

import (
	"slices"

	"footfall/core/value"
	"footfall/core/world"
)

// Report is a state report that names no fire and no stimulus.
type Report struct {
	Delta value.Value
	// Empty is set if the delta was passed with no keys at all, not even undefined ones.
	Empty bool
	// Strict gives up on a report sooner than guess.
	Strict bool
}

// Attribute returns the pending fire that a report belongs to and the ground for that, or nil.
func (b *Book) Attribute(report Report) (*Fire, world.Basis) {
	if b.running != nil && b.IsPending(b.running.Record) {
		return b.running, world.HandlerWindow
	}
	if !report.Strict && !report.Empty && b.running == nil {
		for _, f := range b.pending {
			if !f.inFlight() {
				return f, world.QueueOrder
			}
		}
	}
	var match *Fire
	for _, f := range b.pending {
		if f.Action.CoveredBy(report.Delta) || report.Strict && slices.ContainsFunc(f.Action.Writes, report.Delta.Owns) {
			if match != nil {
				return nil, world.NoBasis
			}
			match = f
		}
	}
	if match == nil || !match.Action.CoveredBy(report.Delta) {
		return nil, world.NoBasis
	}
	return match, world.SignatureMatch
}

// SoleWriter returns the pending gesture that declares a write to a key. It is nil if none or several do.
func (b *Book) SoleWriter(key string) (writer *Fire) {
	for _, f := range b.pending {
		if f.onPage() && slices.Contains(f.Action.Writes, key) {
			if writer != nil {
				return nil
			}
			writer = f
		}
	}
	return writer
}

// AnyPending reports whether the pending queue holds a fire.
func (b *Book) AnyPending() bool { return len(b.pending) > 0 }

// Failure returns the reason if a handler's result says that it failed: an object whose own ok is false.
// An inherited ok, as on a fetch Response, is ordinary data.
func Failure(result value.Value) (reason value.Value, failed bool) {
	if result.IsPrimitive() || result.IsFunction() || !result.Owns("ok") || !result.Get("ok").IsFalse() {
		return reason, false
	}
	reason = result.Get("error")
	if reason.IsNullish() {
		return result, true
	}
	return reason, true
}
