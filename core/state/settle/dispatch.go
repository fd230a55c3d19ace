package settle

import (
	"slices"

	"footfall/core/world"
)

// Schedule calls start after the current call, once the store has acknowledged the fire, unless it is cancelled first.
// Fires start in order and never twice. With needsReceipt, one whose receipt was not stored is refused instead.
// done is called in every case.
func (b *Book) Schedule(f *Fire, needsReceipt bool, start func(), done func()) {
	b.unstarted.add(f)
	b.host.Defer(func() {
		b.Journal.WhenSaved(func(receiptsSafe bool) {
			next := scheduled{f, needsReceipt, receiptsSafe, start, done}
			if b.holding {
				b.behind = append(b.behind, next)
			} else {
				b.store(next)
			}
		})
	})
}

// scheduled is a fire for which the store has answered.
type scheduled struct {
	fire                       *Fire
	needsReceipt, receiptsSafe bool
	start, done                func()
}

func (b *Book) store(s scheduled) {
	switch {
	case !s.needsReceipt || b.unstarted.find(s.fire.Record) == nil:
		b.proceed(s, nil)
	case !s.receiptsSafe:
		b.proceed(s, ReceiptRefusal())
	default:
		b.holding = true
		b.owner.Reserve(s.fire, func(refusal *world.Rest) {
			b.holding = false
			b.proceed(s, refusal)
			b.releaseBehind()
		})
	}
}

func (b *Book) releaseBehind() {
	for len(b.behind) > 0 && !b.holding {
		next := b.behind[0]
		b.behind = b.behind[1:]
		b.store(next)
	}
}

// proceed starts a fire, unless there is a refusal.
func (b *Book) proceed(s scheduled, refusal *world.Rest) {
	f := s.fire
	if refusal != nil && b.unstarted.remove(f.Record) {
		b.owner.Unstored(f, refusal)
	}
	f.enter(stored)
	if f.runner == Handler && (f.Deadline != nil || f.PageCheck != nil) && b.unstarted.find(f.Record) != nil {
		b.startAfterBaseline(s)
	} else {
		b.start(s)
	}
}

// startAfterBaseline stores what held before a handler, which may load the next page. Later fires wait behind it.
func (b *Book) startAfterBaseline(s scheduled) {
	b.ReadBaseline(s.fire)
	b.holding = true
	waited := false
	b.Journal.WhenSaved(func(bool) {
		b.holding = false
		if waited {
			b.ReadBaseline(s.fire)
		}
		b.start(s)
		b.releaseBehind()
	})
	waited = true
}

// start also runs the handler of a fire that a report has closed meanwhile.
func (b *Book) start(s scheduled) {
	if b.unstarted.remove(s.fire.Record) {
		if s.fire.runner == Handler {
			b.advance(s.fire, dispatched)
		}
		s.start()
	}
	s.done()
}

// Cancel stops a record's handler from starting, if it has not.
func (b *Book) Cancel(r *world.Record) { b.unstarted.remove(r) }

// ReadBaseline notes what holds before a handler runs. It does not wait for the page.
func (b *Book) ReadBaseline(f *Fire) {
	b.AskBefore(f)
	if f.PageCheck != nil {
		f.PageCheck.Before(func() { b.Touch(f) })
	} else if f.Deadline != nil {
		b.Touch(f)
	}
}

// Readiness is the answer to Dispatch.
type Readiness uint8

const (
	// Ready lets the first touch go.
	Ready Readiness = iota
	// Waited says that the store took its time, so the page must be looked at again, and Dispatch called again.
	Waited
	// NotStored forbids the gesture: the store would tell the next page that nothing was touched.
	NotStored
)

// Dispatch reads the page before the driver's first touch, and answers once the store has all that the next page
// needs to judge the fire. Called again, it goes to the store only if the reading has changed
// and refresh is set.
func (b *Book) Dispatch(f *Fire, refresh bool, answer func(Readiness)) {
	former, formerlyHeld := f.PageCheck.Baseline(), f.heldBefore()
	b.AskBefore(f)
	f.PageCheck.Before(func() {
		first := b.advance(f, dispatched)
		now := f.PageCheck.Baseline()
		changed := now.Held != former.Held || f.heldBefore() != formerlyHeld || !slices.Equal(now.Tallies, former.Tallies)
		if first || changed {
			b.Touch(f)
		}
		if mustSave := first || changed && refresh; !mustSave {
			answer(Ready)
			return
		}
		readiness := Ready
		b.Journal.WhenSaved(func(bool) {
			// A store that never took the fire has nothing to mislead with, and the session goes on without it.
			if b.Journal.FailingSince(f.savesBefore) {
				readiness = NotStored
			}
			answer(readiness)
		})
		readiness = Waited
	})
}

// Running returns the fire whose handler is running right now, up to its first await, or nil.
func (b *Book) Running() *Fire { return b.running }

// Within runs app code as a fire's handler.
func (b *Book) Within(f *Fire, run func()) {
	outer := b.running
	b.running = f
	defer func() { b.running = outer }()
	run()
}
