package observe

import "footfall/sensor/verdict"

// These say how long a page gets once it is at rest, short of verifyWithinMs.
const (
	turnMs   = 30
	momentMs = 250
)

// These say how long something may put rest off.
const (
	answerMs = 30_000
	// A download or a 204 gives the page no sign that its load is over.
	loadMs = 3000
	// Once the write has its answer, what the page goes on to read or to offer is of less weight.
	readAfterWriteMs = 5000
	undoAfterWriteMs = 10_000
	socketMs         = 10_000
	drawingMs        = 2000
)

// clock says how long a page has been at rest. It decides when to look, and never what the verdict is.
type clock struct {
	// quiet is 0 until the page has had its turn.
	quiet  verdict.Wait
	cancel func()
	// changedAt is the tick of the latest change that has started the wait again, and restarts counts those.
	changedAt, restarts int
	// neverDrains is set for a page that is always at work, and so is not waited for again.
	neverDrains bool
}

func (c *clock) stop() {
	if c.cancel != nil {
		c.cancel()
		c.cancel = nil
	}
}

// restartClock follows anything that may have put rest off, or ended what did.
func (f *fire) restartClock() {
	if !f.made || f.ended {
		return
	}
	f.clock.stop()
	f.clock.quiet = 0
	ms := f.longestDelay()
	if ms == 0 {
		f.waitFor(verdict.Turn, 0)
		return
	}
	f.giveUpAfter(ms)
}

// giveUpAfter ends the wait for rest, unless the clock is restarted first.
func (f *fire) giveUpAfter(ms float64) {
	f.clock.cancel = f.observer.host.After(ms, func() {
		f.clock.cancel = nil
		f.clock.quiet = verdict.Whole
		// A page behind a dialog cannot be read, and the verdict does not depend on it.
		if f.dialogOpen {
			f.conclude(true)
		} else {
			f.look()
		}
	})
}

// mostRestarts keeps a page that never stops changing from putting a verdict off for ever.
const mostRestarts = 10

// waitOutChanges lets a page finish drawing while nothing has been written. It may be about to offer Undo, or to send.
func (f *fire) waitOutChanges(changedAt int) {
	c := &f.clock
	if changedAt <= c.changedAt || c.restarts == mostRestarts || f.settled() || f.arrived || f.hasOwnWrite() || f.longestDelay() != 0 {
		return
	}
	c.changedAt = changedAt
	c.restarts++
	f.restartClock()
}

// waitFor sets the timer for a degree of quiet. goneMs is how much of the wait is over.
func (f *fire) waitFor(next verdict.Wait, goneMs float64) {
	whole := f.watch.WithinMs
	if f.anyOwnWrite(func(r request) bool { return r.End == verdict.Unanswerable }) {
		whole = max(whole, socketMs)
	}
	dueMs := min([...]float64{verdict.Turn: turnMs, verdict.Moment: momentMs, verdict.Whole: whole}[next], whole)
	f.clock.cancel = f.observer.host.After(dueMs-goneMs, func() {
		f.afterDrawing(func() {
			f.clock.quiet = next
			if dueMs >= whole {
				f.clock.quiet = verdict.Whole
			} else {
				f.waitFor(next+1, dueMs)
			}
			f.look()
		})
	})
}

// afterDrawing holds the clock while the page is at work, since on a slow device a view can take longer to draw than any wait.
func (f *fire) afterDrawing(then func()) {
	if f.clock.neverDrains {
		f.clock.cancel = nil
		then()
		return
	}
	isOver := false
	goOn := func() {
		if !isOver {
			f.clock.stop()
			then()
		}
	}
	stopTimer := f.observer.host.After(drawingMs, func() {
		f.clock.neverDrains = true
		goOn()
	})
	f.clock.cancel = func() {
		isOver = true
		stopTimer()
	}
	f.observer.tab.WhenDrained(goOn)
}

// longestDelay is how long to wait for what now puts rest off, or 0 if the fire is at rest.
func (f *fire) longestDelay() (ms float64) {
	answered := f.anyOwnWrite(func(r request) bool { return r.End != verdict.Open })
	either := func(before, after float64) float64 {
		if answered {
			return after
		}
		return before
	}
	if f.dialogOpen {
		ms = answerMs
	}
	if f.undoShowing {
		ms = max(ms, either(answerMs, undoAfterWriteMs))
	}
	for _, r := range f.requests {
		switch {
		case r.End != verdict.Open || r.Share == verdict.Background:
		case r.isOwnWrite() || r.early:
			ms = answerMs
		case r.load:
			ms = max(ms, loadMs)
		case r.Share == verdict.Own && !r.afterLoad:
			ms = max(ms, either(answerMs, readAfterWriteMs))
		case r.Share == verdict.Own || r.Write && !answered:
			ms = max(ms, readAfterWriteMs)
		}
	}
	return ms
}
