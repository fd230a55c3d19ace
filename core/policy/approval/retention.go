package approval

import (
	"footfall/core/base/ledger"
	"footfall/core/base/ordered"
	"footfall/core/world"
)

// aging lists the asks that can be dropped, oldest first. A no, and a yes that is still good, never are.
type aging struct {
	unanswered ordered.Map[*Ask, struct{}]
	// finished holds the spent and the revoked.
	finished ledger.Log[*Ask]
	// through is the highest number of an ask that was dropped, and dropped counts them.
	through, dropped int
}

func (a *Ask) number() int {
	_, number, _ := ledger.SplitID(a.ID)
	return number
}

// finish retires a yes that has been spent or revoked, and returns its file.
func (b *Book) finish(a *Ask) *inputFile {
	b.aging.finished.Append(a)
	a.finished = b.aging.finished.Next()
	b.touch(a)
	return b.retire(a)
}

// WasDropped reports whether an id can be that of an ask which is no longer kept.
func (b *Book) WasDropped(askID string) bool {
	prefix, number, _ := ledger.SplitID(askID)
	return prefix == "ask" && number > 0 && number <= b.aging.through && !b.asks.Has(askID)
}

// Trim drops the oldest rows and asks, beyond rows of each kind.
func (b *Book) Trim(rows int, dropped world.Dropped) {
	for b.rows.Len() > rows {
		b.stored.rows.Touch(b.rows.Dropped())
		dropped("confirms", b.rows.Shift())
	}
	for b.aging.finished.Len() > rows {
		b.drop(b.aging.finished.Shift(), dropped)
	}
	if b.aging.unanswered.Len() > rows {
		b.dropOldest(rows, dropped)
	}
}

func (b *Book) dropOldest(rows int, dropped world.Dropped) {
	for a := range b.aging.unanswered.All() {
		b.drop(a, dropped)
		if b.aging.unanswered.Len() <= rows {
			return
		}
	}
}

func (b *Book) drop(a *Ask, dropped world.Dropped) {
	dropped("asks", Status{Ask: a})
	b.aging.through, b.aging.dropped = max(b.aging.through, a.number()), b.aging.dropped+1
	b.aging.unanswered.Delete(a)
	b.asks.Delete(a.ID)
	b.unspent.Delete(a)
	b.touch(a)

	action := b.file(a.ActionID)
	action.unanswered.Delete(a)
	if action.newest == a {
		action.newest = nil
	}
	if action.newest == nil && action.unanswered.Len() == 0 && len(action.grants) == 0 {
		delete(b.actions, a.ActionID)
	}
	if subject := b.subjects[a.subject()]; subject != nil && subject.inputs[a.input] != nil {
		b.unfile(a, subject)
	}
}

// unfile removes the files that have nothing left to say. A spent yes matters only if it lifted a no.
func (b *Book) unfile(a *Ask, subject *subjectFile) {
	file := b.retire(a)
	if file.newest == a {
		file.newest = nil
	}
	blindNo := b.aboutInput(a.subject(), "").lastNo
	if file.newest == nil && file.lastNo == nil && len(file.live) == 0 && (blindNo == nil || file.lastSpent < blindNo.order) {
		delete(subject.inputs, a.input)
	}
	if len(subject.inputs) == 0 {
		delete(b.subjects, a.subject())
	}
}

// Forget is told of a fire whose record has been dropped.
func (b *Book) Forget(r *world.Record) {
	if b.users[r.AskID] == r {
		delete(b.users, r.AskID)
	}
}

// Counts says how many rows and asks are left.
func (b *Book) Counts() []world.Count {
	return []world.Count{world.CountOf("confirms", &b.rows), {Ledger: "asks", Kept: b.asks.Len(), Dropped: b.aging.dropped}}
}
