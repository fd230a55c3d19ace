package observe

import (
	"slices"

	"footfall/core/world"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
	"footfall/sensor/verdict"
)

// A document whose load began this soon after a fire asked for one is its answer.
const loadBeginsWithinMs = 2000

// Browsers blur their clocks.
const clockErrorMs = 2

// arrive takes the first reading of a document that the fire did not begin in, or of its own after a restart.
func (f *fire) arrive(document protocol.Document) {
	f.listening = true
	if document.ID == f.document {
		f.rejoin()
		return
	}
	load := f.openLoad()
	isAnswer := load != nil && load.answeredBy(document)
	hasNews := f.awaitsOwnWrite() || isAnswer && f.given.Status != world.Performed
	if f.settled() && !hasNews {
		f.end()
		return
	}
	confirmedBeforeLeaving := f.hasOwnAnswer() && !f.awaitsOwnWrite() && f.heldAt > f.answerTick()
	// With a slow store, the news of the load may have gone with its document.
	f.unwatched = f.unwatched || load == nil
	if isAnswer {
		load.answerWith(document)
		f.objected = f.objected && !load.Write
	}
	if isAnswer && load.Write {
		f.disownSideWrites()
	}
	f.leaveRequestsBehind(isAnswer)
	f.left = f.left || !isAnswer
	f.arrived, f.dialogOpen, f.undoShowing = true, false, false
	// Ticks start again in each document.
	f.document, f.since, f.lastTick, f.heldAt, f.last = document.ID, 0, 0, 0, nil
	if confirmedBeforeLeaving {
		f.heldAt = 1
	}
	if isAnswer && !document.Revisit { // A document that was restored has signals from its earlier life.
		f.catchUp(0)
	}
	f.keep()
	f.restartClock()
	if f.settled() && f.left {
		f.conclude(true)
	}
}

// rejoin goes on in the same document, after the session has been restarted.
func (f *fire) rejoin() {
	if !f.settled() {
		f.restarted = true
		f.restartClock()
	} else {
		f.clock.stop()
		f.clock.quiet = verdict.Whole
	}
	f.catchUp(max(f.since, f.lastTick))
}

// leaveRequestsBehind cuts off those that are open. A read that the fire's own load has made needless is no sign of trouble.
func (f *fire) leaveRequestsBehind(byOwnLoad bool) {
	f.requests = slices.DeleteFunc(f.requests, func(r request) bool { return byOwnLoad && r.End == verdict.Open && !r.Write })
	for i := range f.requests {
		r := &f.requests[i]
		r.sentTick, r.endTick = 0, 0
		switch {
		case r.End != verdict.Open:
		case r.Status != 0: // Only its body was left behind.
			r.End = verdict.Answered
		default:
			r.End = verdict.CutOff
		}
	}
}

// answeredBy reports whether a document is the one that this load asked for.
// One whose load began after the old document had gone has followed something else, such as an error page.
func (r *request) answeredBy(document protocol.Document) bool {
	timely := document.StartedAt-r.at < loadBeginsWithinMs
	if r.goneAt != 0 {
		timely = document.StartedAt <= r.goneAt+clockErrorMs
	}
	return timely && r.revisit == document.Revisit && (document.Redirected || r.revisit || r.path == document.Path)
}

// answerWith takes any redirect for a 303, since a page is told only the last status.
func (r *request) answerWith(document protocol.Document) {
	r.End, r.Status, r.redirected = verdict.Answered, document.Status, document.Redirected
	if document.Redirected || document.Status == 0 {
		r.Status = 303
	}
}

// disownSideWrites follows the answer to a submit. What the page was saving on the side, such as a draft, is no part of it.
func (f *fire) disownSideWrites() {
	for i := range f.requests {
		r := &f.requests[i]
		if r.isOwnWrite() && !r.load && r.Status == 0 && !f.named(r) {
			r.Share = verdict.Background
		}
	}
}

func (f *fire) arrival() verdict.Arrival {
	action, from := f.watch.Action, f.watch.Record.FromNode
	node := f.observer.session.World().Node
	switch {
	case action.GoTo == "" || !f.observer.page.Locates(action.GoTo) || f.left:
		return verdict.NoDestination
	case f.given.Status == world.Performed:
		return verdict.Arrived
	case node == action.GoTo && (node != from || action.Control.Locator == nil && !f.dismissed):
		return verdict.Arrived
	case node == action.GoTo || f.overtaken && node != from:
		return verdict.NoDestination
	case node == from && (f.hasOwnWrite() || live.Digest(f.last.Address) == f.start.Address && !f.arrived):
		return verdict.Stayed
	}
	return verdict.Elsewhere
}
