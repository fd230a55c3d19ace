package once

import (
	"strings"

	"footfall/core/filter"
	"footfall/core/value"
	"footfall/core/world"
)

// Done says when an action was done, by whom, and what came of it. Only a strict Book fills it in.
type Done struct {
	// At is 0 if it is not known.
	At     float64
	By     world.Principal
	Status world.EffectStatus
	Reason string
	// Name tells this doing from every other, in any tab.
	Name string
	// OtherTab marks one that is known only from the shared store.
	OtherTab bool
}

// Encode writes what a person is told before a repeat.
func (d *Done) Encode(w value.Writer) {
	w.Object()
	w.Key("at").Number(d.At)
	w.Key("by").String(string(d.By))
	w.Key("effectStatus").String(string(d.Status))
	value.PutText(w, "errorReason", d.Reason)
	value.PutFlag(w, "otherTab", d.OtherTab)
	w.End()
}

// settle keeps only a reason of the core's own, since an app's error can hold what was typed.
func (d *Done) settle(rest *world.Rest) {
	d.Status, d.Reason = rest.EffectStatus, ""
	switch {
	case rest.Seen.Given() && strings.Trim(rest.Reason(), "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "":
		d.Reason = rest.Reason()
	case rest.EffectStatus == world.Refused && rest.VerifyHeld == filter.Failed:
		d.Reason = "VERIFY_FAILED"
	}
}

// Askable reports whether a repeat may be put to the person: they have acted since, or the fire's check failed.
func (r *Receipt) Askable() bool { return r.Repeat != nil || r.done.Status == world.Refused }

// Prior returns the latest doing, in any tab, that a fire with this claim would repeat, or nil.
// It fails if the shared store cannot be read, or has no room for another receipt.
func (b *Book) Prior(c Claim) (*Done, error) {
	entries, err := b.Shared.entries()
	prior := b.fromOtherTab(entries, c)
	if own := b.Latest(c); own != nil && (prior == nil || own.done.At >= prior.At) {
		prior = new(own.done)
	}
	if err == nil && len(entries) >= MostShared {
		err = ErrFull
	}
	return prior, err
}

func (b *Book) fromOtherTab(entries []entry, c Claim) (newest *Done) {
	own := map[string]bool{}
	for _, receipt := range b.kept {
		own[receipt.done.Name] = true
	}
	wanted := digestsOf(c)
	for _, e := range entries {
		later := newest == nil || e.At > newest.At || e.At == newest.At && e.Name > newest.Name
		if later && !own[e.Name] && e.collides(wanted) {
			newest = &e.Done
		}
	}
	return newest
}

// Adopt completes the receipts that were stored without their time and outcome, and shares them. record may give nil.
func (b *Book) Adopt(record func(id string) *world.Record) {
	if !b.Strict {
		return
	}
	for _, receipt := range b.kept {
		if receipt.done.Name != "" {
			continue
		}
		r := record(receipt.ID)
		if r == nil {
			b.stamp(receipt, 0, world.Unknown, world.Unobservable)
		} else {
			b.stamp(receipt, r.Timestamp, r.Cause.Principal, world.StillPending)
			if r.AtRest() {
				receipt.done.settle(r.Latest())
			}
			b.Shared.add(receipt)
		}
		b.stored.Touch(receipt.order)
	}
}

func (b *Book) stamp(receipt *Receipt, at float64, by world.Principal, status world.EffectStatus) {
	if b.Strict {
		receipt.done = Done{At: at, By: by, Status: status, Name: b.Shared.name(at, receipt.order)}
	}
}

// noteOutcome passes what came of a fire on to its receipt, here and in the shared store.
func (b *Book) noteOutcome(receipt *Receipt, rest *world.Rest) {
	if b.Strict {
		receipt.done.settle(rest)
		b.stored.Touch(receipt.order)
		b.Shared.update(receipt)
	}
}
