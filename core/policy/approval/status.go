package approval

import (
	"cmp"
	"slices"

	"footfall/core/value"
	"footfall/core/world"
)

// Status is where an ask stands at one moment.
type Status struct {
	*Ask
	// Stale marks a yes that is neither spent nor revoked, and yet would be refused.
	Stale bool
}

// Asks returns the book in creation order. In recording mode it holds only unanswered asks.
func (b *Book) Asks() []Status {
	now := b.timeForStaleness()
	statuses := make([]Status, 0, b.asks.Len())
	for _, a := range b.asks.All() {
		statuses = append(statuses, Status{a, b.stale(a, now)})
	}
	return statuses
}

// Find returns one ask's status. Its Ask is nil if the book has no such id.
func (b *Book) Find(askID string) Status {
	now, a := b.timeForStaleness(), b.asks.Get(askID)
	return Status{a, a != nil && b.stale(a, now)}
}

// Unspent returns the asks that no fire has used, in creation order.
func (b *Book) Unspent() []*Ask { return b.unspent.Keys() }

// UsedBy returns the one fire that carries the id of an ask or a grant. It is nil if none or several do.
func (b *Book) UsedBy(askID string) *world.Record { return b.users[askID] }

// Newest returns the ask about an action that was created last, or nil.
func (b *Book) Newest(actionID string) *Ask { return b.about(actionID).newest }

// Unanswered returns the asks about an action that wait for a person, oldest first.
func (b *Book) Unanswered(actionID string) []*Ask { return b.about(actionID).unanswered.Keys() }

// Best returns the ask that a fire would do best to cite, or nil: a good yes, or else an open
// question, or else the one whose refusal says most. It changes nothing.
func (b *Book) Best(q Question) *Ask {
	if !b.Enforced() {
		return b.Newest(q.ActionID)
	}
	q = b.env.Complete(q)
	print, now := b.print(b.inputOf(q), q.View), b.timeForStaleness()
	file := b.aboutInput(subjectOf(q.ActionID, q.Instance), print)
	asks := slices.DeleteFunc(append(slices.Clone(file.live), file.newest), func(a *Ask) bool { return a == nil || a.unseen != q.View.Unseen })
	return cmp.Or(
		first(asks, func(a *Ask) bool { return a.Answer == Approved && !a.Spent && !a.Revoked && !b.stale(a, now) }),
		first(asks, (*Ask).Unanswered),
		first(asks, func(*Ask) bool { return true }),
	)
}

// timeForStaleness reads the clock only if anything depends on it.
func (b *Book) timeForStaleness() float64 {
	if b.env.ExpiresAfterMs == nil && !b.perishable() {
		return 0
	}
	return b.env.Now()
}

func (b *Book) stale(a *Ask, now float64) bool {
	if a.Answer != Approved || a.Spent || a.Revoked {
		return false
	}
	age := now - a.answer.Timestamp
	expired := b.perishable() && age > perishesAfterMs
	if b.env.ExpiresAfterMs != nil {
		expired = age > *b.env.ExpiresAfterMs
	}
	return expired || b.ChangedSince(a.changes) || b.env.RefuseWhenWorldMoved && a.answer.StateVersion != b.env.World.StateVersion
}

const perishesAfterMs = 10 * 60 * 1000

func (b *Book) perishable() bool { return b.env.Perishable || b.env.Driven() }

// NoteChange says that a principal's action has changed the page or the state.
func (b *Book) NoteChange(principal world.Principal) {
	if b.Binds(principal) {
		b.changes++
	}
}

// Changes returns a count for ChangedSince.
func (b *Book) Changes() int { return b.changes }

// ChangedSince reports whether a yes from when Changes gave a count has been voided by another action.
func (b *Book) ChangedSince(count int) bool { return count != b.changes && b.perishable() }

// Encode writes the status. It holds no input, and does not say who decided.
func (s Status) Encode(w value.Writer) {
	w.Object()
	w.Key("askId").String(s.ID)
	w.Key("affordanceId").String(s.ActionID)
	value.PutText(w, "does", s.Does)
	value.PutGiven(w, "instance", s.Instance)
	value.PutText(w, "answer", s.Answer)
	value.PutFlag(w, "spent", s.Spent)
	value.PutFlag(w, "revoked", s.Revoked)
	value.PutFlag(w, "stale", s.Stale)
	w.End()
}
