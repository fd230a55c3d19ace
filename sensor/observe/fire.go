package observe

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/world"
	"footfall/sensor/live"
	"footfall/sensor/verdict"
)

// correctableMs is how long after its settlement late evidence can correct a fire.
const correctableMs = 60_000

// fire is the observation of one fire.
type fire struct {
	observer *Observer
	watch    *session.Watch
	check    *live.PageCheck
	facts
	clock clock
	// listening is set from its mark, made once its gesture is over, and ended once nothing more is to be learnt.
	listening, made, ended bool
	// A look that is asked for during another is made after it.
	looking, lookAgain bool
	// heldForReport says that its verdict was put off until the app reports.
	heldForReport bool
	// denied names the latest call that the browser turned down for want of user activation.
	denied string
	// last is the latest reading that bears on it, or nil.
	last *live.Effects
	// given is the verdict that the session has.
	given verdict.Verdict
}

func (f *fire) settled() bool { return f.watch.Record.AtRest() }

// Mark implements session.Observation.
func (f *fire) Mark(done func()) {
	f.check.Mark(func() {
		if !f.ended {
			f.begin()
		}
		done()
	})
}

// begin takes the page's mark, and all that has been heard since.
func (f *fire) begin() {
	f.start = f.check.Start()
	f.document, f.since = f.start.Document, f.start.Mark
	f.unwatched = f.start.Mark == 0
	f.baseline = f.check.Baseline()
	for _, other := range slices.Clone(f.observer.fires) {
		if other != f && other.listening && (f.unwatched || other.since < f.since) {
			other.overtake()
		}
	}
	f.listening = true
	if f.unwatched {
		f.shareOpenWrites()
	} else {
		f.catchUp(f.since)
	}
	f.keep()
}

func (f *fire) catchUp(after int) {
	for _, h := range f.observer.recent {
		if h.Tick > after {
			f.hear(h)
		}
	}
}

// Made implements session.Observation.
func (f *fire) Made() {
	if f.made || f.ended {
		return
	}
	if !f.listening {
		f.begin()
	}
	f.made, f.stateHeld = true, f.watch.StateHeldBefore()
	if f.mayHaveWritten() {
		f.noteWrite()
	}
	f.keep()
	f.restartClock()
	f.observer.keepWatch()
	f.look()
}

// Wrote implements session.Observation.
func (f *fire) Wrote() bool { return f.hasOwnWrite() }

// Drop implements session.Observation.
func (f *fire) Drop() {
	f.ended, f.listening = true, false
	f.clock.stop()
	f.observer.fires = slices.DeleteFunc(f.observer.fires, func(other *fire) bool { return other == f })
	f.observer.keepWatch()
}

func (f *fire) end() {
	f.Drop()
	f.watch.End()
}

func (f *fire) noteWrite() {
	if f.watch.Driven {
		f.observer.session.NoteWrite(f.watch.Record)
	}
}

// overtake says that a later gesture could explain whatever happens from now on.
func (f *fire) overtake() {
	f.overtaken = true
	f.endIfDone()
}

// endIfDone keeps a settled fire only while late evidence could be told to be its own.
func (f *fire) endIfDone() {
	if !f.settled() {
		return
	}
	expired := f.observer.host.Now()-f.settledAt > correctableMs
	if expired || (f.overtaken || f.left) && !f.awaitsOwnWrite() {
		f.end()
	}
}

// abandon settles a fire whose page can no longer be asked.
func (f *fire) abandon() {
	if f.made && !f.settled() {
		f.unwatched, f.left = true, true
		f.conclude(true)
	}
	f.end()
}

func (f *fire) look() {
	f.endIfDone()
	switch {
	case !f.made || f.ended:
		return
	case f.looking:
		f.lookAgain = true
		return
	}
	f.looking = true
	heardBefore, quietBefore := f.lastTick, f.clock.quiet
	f.check.ReadEffects(f.since, func(seen *live.Effects) {
		f.looking = false
		again := f.lookAgain
		f.lookAgain = false
		switch {
		case f.ended:
		case seen == nil:
			if f.clock.quiet == verdict.Whole {
				f.abandon()
			}
		case seen.Document.ID != f.document && f.document != "" || !f.listening:
			again = true
			f.arrive(seen.Document)
		default:
			f.take(seen)
			// A page that was read before the wait ended, or before the latest signal, is no ground for a verdict.
			if f.lastTick == heardBefore && f.clock.quiet == quietBefore {
				f.conclude(false)
			}
		}
		if again {
			f.observer.host.Defer(f.look)
		}
	})
}

// conclude gives the session the verdict, if it stands by now. With force it does in any case.
func (f *fire) conclude(force bool) {
	state := f.watch.State()
	if f.ended {
		return // The app's predicate has settled it.
	}
	if !force && f.heldForReport && !f.watch.AwaitsReport() {
		// An app renders after it has reported, so the page's time starts here.
		f.heldForReport = false
		f.restartClock()
		return
	}
	evidence := f.evidence(state)
	if f.objectionHasFaded(&evidence) {
		if f.settled() && !f.wroteLate() {
			return // Less evidence corrects nothing.
		}
		evidence.ErrorShown = true
	}
	v := verdict.Judge(&evidence)
	f.noteObjection(&evidence, v)
	if !force && f.clock.quiet < v.Wait {
		return
	}
	if !force && f.watch.AwaitsReport() && !endsWaitForReport(v, &evidence) {
		f.heldForReport = true
		f.watch.Free()
		return
	}
	if v.Status == world.Performed && evidence.Check == verdict.Holds {
		f.confirmed = true
	}
	rest := f.rest(v, &evidence, state)
	if !f.settled() {
		f.settledAt = f.observer.host.Now()
	}
	f.given, f.heldForReport = v, false
	f.watch.Settle(rest, state)
	if !f.ended {
		f.keep()
		f.observer.keepWatch()
		f.endIfDone()
	}
}

// endsWaitForReport is set for a verdict after which no report is to be expected.
func endsWaitForReport(v verdict.Verdict, e *verdict.Evidence) bool {
	return e.AlreadySo || v.Reason != "" && v.Reason != settle.NotSeen && v.Reason != settle.NothingSeen && v.Reason != settle.VerifyFailed
}

func verdictOf(check verdict.Check) filter.Verdict {
	return [...]filter.Verdict{verdict.Holds: filter.Held, verdict.Fails: filter.Failed, verdict.NotHere: filter.Unevaluable}[check]
}
