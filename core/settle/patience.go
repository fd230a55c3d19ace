package settle

import (
	"footfall/core/filter"
	"footfall/core/ordered"
)

// DefaultWithinMs is how long a page gets to show the effect of a gesture, unless the app says otherwise.
const DefaultWithinMs = 1000

// Much of a page changes with no mutation to observe: a field's value, the address, a shadow root.
// So a waiting contract is also asked this often.
const lookEveryMs = 50

// Patience lets a contract be asked until it holds, because pages render late.
// Timers decide when to look. Only the contract decides the answer.
type Patience struct {
	WithinMs float64
	// AppHandling is set from a person's gesture until the app's own handlers for it have run.
	AppHandling bool

	heldBefore bool
}

// vigil is the contracts being waited for. It watches the page only while there are any.
type vigil struct {
	waits              ordered.Map[*Fire, *wait]
	stopPage, stopPoll func()
}

type wait struct {
	answered     func(*Fire, Answer)
	stopDeadline func()
	// asking keeps a predicate that reports state from being asked again inside itself.
	asking bool
}

// AskBefore notes whether a patient fire's contract holds before anything was done.
func (b *Book) AskBefore(f *Fire) {
	if f.Patience != nil && !f.Record.AtRest() {
		f.Patience.heldBefore = b.ask(f.Action).Verdict == filter.Held
	}
}

// Verify asks a fire's contract and calls answered with the answer that stands, unless the fire comes
// to rest first. For a patient fire that is the first yes, or else the answer when time is up.
func (b *Book) Verify(f *Fire, answered func(*Fire, Answer)) {
	switch {
	case f.Record.AtRest():
	case f.Patience == nil:
		b.deliver(f, b.ask(f.Action), answered)
	case !f.Patience.AppHandling && !b.vigil.waits.Has(f):
		w := &wait{answered: answered}
		b.vigil.waits.Set(f, w)
		b.look(f, w)
		if b.vigil.waits.Has(f) {
			w.stopDeadline = b.host.After(f.Patience.WithinMs, func() {
				b.endWait(f)
				b.deliver(f, b.ask(f.Action), answered)
			})
			b.keepWatch()
		}
	}
}

// LookAgain asks every waiting contract, after something has changed.
func (b *Book) LookAgain() {
	for f, w := range b.vigil.waits.All() {
		b.look(f, w)
	}
}

func (b *Book) look(f *Fire, w *wait) {
	if w.asking {
		return
	}
	w.asking = true
	answer := b.ask(f.Action)
	w.asking = false
	if answer.Verdict == filter.Held {
		b.endWait(f)
		b.deliver(f, answer, w.answered)
	}
}

func (b *Book) keepWatch() {
	if b.vigil.stopPage == nil {
		b.vigil.stopPage = b.host.WatchPage(b.LookAgain)
		b.poll()
	}
}

func (b *Book) poll() {
	b.vigil.stopPoll = b.host.After(lookEveryMs, func() {
		b.poll()
		b.LookAgain()
	})
}

func (b *Book) endWait(f *Fire) {
	w := b.vigil.waits.Get(f)
	if w == nil {
		return
	}
	b.vigil.waits.Delete(f)
	if w.stopDeadline != nil {
		w.stopDeadline()
	}
	if b.vigil.waits.Len() == 0 && b.vigil.stopPage != nil {
		b.vigil.stopPage()
		b.vigil.stopPoll()
		b.vigil.stopPage = nil
	}
}
