package settle

import (
	"footfall/core/base/ordered"
	"footfall/core/filter"
)

// DefaultWithinMs is how long a page gets to show the effect of a gesture, unless the app says otherwise.
const DefaultWithinMs = 1000

const (
	// Much of a page changes with no mutation to observe: a field's value, the address, a shadow root.
	// So a waiting contract is also asked this often.
	lookEveryMs = 50
	// A submit may be answered with no document at all, such as a download.
	nextDocumentWithinMs = 30_000
)

// Deadline lets a contract be asked until it holds, because pages render late.
// Timers decide when to look. Only the contract decides the answer.
type Deadline struct {
	WithinMs   float64
	heldBefore bool
}

// polling is the contracts being waited for. It watches the page only while there are any.
type polling struct {
	waits              ordered.Map[*Fire, *wait]
	stopPage, stopPoll func()
}

type wait struct {
	stopDeadline func()
	// asking keeps a predicate that reports state from being asked again inside itself.
	asking bool
	// forReport marks the time before a fire's report, in which only the app's no can end it.
	forReport bool
	// forDocument is set once the page has turned out to be leaving.
	forDocument bool
}

// AskBefore notes whether a fire with a deadline's verify holds before anything was done.
func (b *Book) AskBefore(f *Fire) {
	if f.Deadline != nil && !f.Record.AtRest() {
		verdict := b.AskState(f.Action).Verdict
		f.Deadline.heldBefore = verdict == filter.Held || verdict == 0
	}
}

// StateHeldBefore returns what AskBefore found.
func (f *Fire) StateHeldBefore() bool { return f.Deadline != nil && f.Deadline.heldBefore }

func (f *Fire) heldBefore() bool {
	return f.Deadline != nil && f.Deadline.heldBefore && (f.PageCheck == nil || f.PageCheck.HeldBefore())
}

// Verify asks a fire's contract and concludes the fire on the answer. With a deadline that is the first yes,
// or else the answer when time is up. A gesture that is not over is left alone.
func (b *Book) Verify(f *Fire) {
	if f.InGesture() {
		return
	}
	b.Watch(f)
	switch {
	case f.state != watching || f.Observed:
	case f.Deadline == nil && f.PageCheck == nil:
		b.Deliver(f, b.AskState(f.Action))
	case f.Deadline == nil:
		b.ask(f, func(answer Answer) { b.Deliver(f, answer) })
	case !b.polling.waits.Has(f) || b.polling.waits.Get(f).forReport:
		b.beginWait(f, &wait{})
	}
}

// AwaitReport keeps an eye on the page while a fire waits for its report, which may come from the page or never come.
func (b *Book) AwaitReport(f *Fire) {
	if f.PageCheck != nil && f.Deadline != nil {
		b.beginWait(f, &wait{forReport: true})
	}
}

func (b *Book) beginWait(f *Fire, w *wait) {
	b.endWait(f)
	b.polling.waits.Set(f, w)
	b.look(f, w)
	if b.waiting(f, w) {
		if w.stopDeadline == nil {
			b.setDeadline(f, w, f.Deadline.WithinMs)
		}
		b.keepWatch()
	}
}

func (b *Book) waiting(f *Fire, w *wait) bool { return b.polling.waits.Get(f) == w }

func (b *Book) setDeadline(f *Fire, w *wait, ms float64) {
	if w.stopDeadline != nil {
		w.stopDeadline()
	}
	w.stopDeadline = b.host.After(ms, func() {
		w.asking = true
		b.ask(f, func(answer Answer) {
			w.asking = false
			if !b.waiting(f, w) || b.putOff(f, w, answer) {
				return
			}
			b.endWait(f)
			if !w.forReport || answer.Rejection != nil {
				b.Deliver(f, answer)
			}
		})
	})
}

// putOff gives a page that has started to leave the time for that, once.
func (b *Book) putOff(f *Fire, w *wait, answer Answer) bool {
	if !answer.Leaving || w.forDocument {
		return false
	}
	w.forDocument = true
	b.setDeadline(f, w, nextDocumentWithinMs)
	return true
}

// LookAgain asks every waiting contract, after something has changed.
func (b *Book) LookAgain() {
	for f, w := range b.polling.waits.All() {
		b.look(f, w)
	}
}

func (b *Book) look(f *Fire, w *wait) {
	if w.asking {
		return
	}
	w.asking = true
	b.ask(f, func(answer Answer) {
		w.asking = false
		switch {
		case !b.waiting(f, w):
		case answer.Leaving:
			b.putOff(f, w, answer)
		case answer.Rejection != nil || !w.forReport && (answer.Verdict == filter.Held || answer.Hopeless):
			b.endWait(f)
			b.Deliver(f, answer)
		}
	})
}

func (b *Book) keepWatch() {
	if b.polling.stopPage == nil {
		b.polling.stopPage = b.host.WatchPage(b.LookAgain)
		b.poll()
	}
}

func (b *Book) poll() {
	b.polling.stopPoll = b.host.After(lookEveryMs, func() {
		b.poll()
		b.LookAgain()
	})
}

func (b *Book) endWait(f *Fire) {
	if f.Deadline == nil {
		return
	}
	w := b.polling.waits.Get(f)
	if w == nil {
		return
	}
	b.polling.waits.Delete(f)
	if w.stopDeadline != nil {
		w.stopDeadline()
	}
	if b.polling.waits.Len() == 0 && b.polling.stopPage != nil {
		b.polling.stopPage()
		b.polling.stopPoll()
		b.polling.stopPage = nil
	}
}
