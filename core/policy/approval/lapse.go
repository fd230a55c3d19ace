package approval

import (
	"slices"

	"footfall/core/world"
)

// Waiting reports whether any ask is unanswered.
func (b *Book) Waiting() bool { return b.aging.unanswered.Len() > 0 }

// Lapse drops each unanswered ask for which why gives a reason, and writes a row with that as its note.
func (b *Book) Lapse(why func(*Ask) string, dropped world.Dropped) {
	for _, a := range b.aging.unanswered.Keys() {
		// Both why and the listeners run app code, which may answer an ask.
		if reason := why(a); reason != "" && b.aging.unanswered.Has(a) {
			b.drop(a, dropped)
			b.write(&Row{Kind: Lapsed, AskID: a.ID, ActionID: a.ActionID, Principal: world.System, Timestamp: b.env.Now(), Signature: Signature{Note: &reason}})
		}
	}
}

// LastRow returns an ask's newest row of one kind, or nil if none is on record.
func (b *Book) LastRow(askID string, kind Kind) *Row {
	for _, row := range slices.Backward(b.Rows()) {
		if row.AskID == askID && row.Kind == kind {
			return row
		}
	}
	return nil
}

// InView returns what a person must be able to see: the asks that wait for them, and each yes that a fire could still use.
func (b *Book) InView() []*Ask {
	if !b.Enforced() {
		return nil
	}
	now := b.timeForStaleness()
	return slices.DeleteFunc(slices.Clone(b.Unspent()), func(a *Ask) bool { return a.over() || b.stale(a, now) })
}
