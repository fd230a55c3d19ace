package observe

import (
	"slices"
	"strings"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/world"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
	"footfall/sensor/verdict"
)

// take keeps a reading of the page, and what of it may be gone by the next.
func (f *fire) take(seen *live.Effects) {
	if f.settled() && f.overtaken && f.last != nil {
		return
	}
	f.last = seen
	scene := &seen.Scene
	if seen.Verdict == filter.Held && seen.Touched > f.since && f.check.ShowsSomething() && f.isOnRightPage(seen) {
		f.heldAt, f.heldWithUndo = seen.Touched, f.heldWithUndo || scene.Undo && seen.InMessage
	}
	// What changes after a later gesture, or long after the last signal, may have any cause.
	if !f.overtaken && (!f.settled() || f.clock.quiet < verdict.Whole) {
		f.responded = responded(scene)
	} else if f.given.Status != world.Performed {
		f.responded = f.responded && scene.Changed
	}
	f.waitOutChanges(scene.ChangedAt)
	if undo := scene.Undo && !f.arrived && !f.settled(); undo != f.undoShowing {
		f.undoShowing, f.undoSeen = undo, true
		f.restartClock()
	}
	f.keep()
}

// responded does not count a change inside a form that a submit left as it was, which is how an unmarked error looks.
func responded(scene *protocol.Scene) bool {
	if scene.Submitted && scene.FormKept {
		return scene.ChangedOutsideForm || len(scene.Messages) > 0
	}
	return scene.Changed
}

// evidence puts the facts and the latest reading in the terms of the verdict's table.
func (f *fire) evidence(state settle.Answer) verdict.Evidence {
	e := verdict.Evidence{
		Requests: f.requestsThatCount(), Unwatched: f.unwatched || f.restarted && !f.hasOwnWrite(), Waiting: f.isWaiting(),
		Dismissed: f.dismissed, Opened: f.downloads != nil || f.tabs != nil && !f.tabBlocked, Responded: f.watch.Reported() || f.watch.Moved,
	}
	stateWasSo := f.watch.Record.AlreadyTrue != nil && !f.mayHaveWritten() && state.Verdict == filter.Held
	e.AlreadySo = f.watch.AlreadySo || stateWasSo
	e.Denied = f.watch.Driven && (f.tabBlocked || f.denied != "")
	e.Changed = f.arrived || f.tabBlocked || e.Responded
	if f.last == nil || f.watch.AmongOthers {
		e.Unwatched = true
		if f.watch.Action.Verify.Declared() {
			e.Check = verdict.NotHere
		}
		return e
	}
	f.addScene(&e)
	e.Check = f.checked(&e, state)
	e.Rejected = f.rejected(&e)
	f.readFormsAnswer(&e)
	e.SignIn = e.Check != verdict.Holds && f.asksToSignIn(&e)
	e.Arrival = f.arrival()
	looksDone := e.Check == verdict.Holds || e.Check == verdict.NoCheck && (e.Changed || e.FieldHolds)
	missedItsNo := f.left && e.Check == verdict.NoCheck && f.watch.Action.RejectedWhen != nil
	if looksDone && f.pageProvesNothing() || missedItsNo || f.watch.Missed && e.Check == verdict.NoCheck {
		e.Check = verdict.NotHere
	}
	f.doubtLateRefusals(&e)
	return e
}

func (f *fire) isWaiting() bool {
	return f.dialogOpen || f.openLoad() != nil && !f.hasOwnAnswer() || f.undoShowing && !f.hasOwnWrite()
}

// pageProvesNothing reports whether what the page shows cannot stand in for a write of the fire's own.
func (f *fire) pageProvesNothing() bool {
	if f.hasOwnWrite() {
		return false
	}
	namesItsWrite := f.watch.Action.Request != nil
	mayBeUndone := f.undoSeen && f.overtaken && f.given.Status != world.Performed && !f.watch.Action.Verify.Declared()
	repeated := f.anyLater(func(later *fire) bool { return later.watch.Action == f.watch.Action })
	return namesItsWrite || mayBeUndone || f.restarted || repeated && !f.responded && !f.watch.Reported()
}

// requestsThatCount leaves out an attempt that was turned down and made again, with the writes in between, such as one for a new token.
func (f *fire) requestsThatCount() (counted []verdict.Request) {
	dropped := make([]bool, len(f.requests))
	for i := range f.requests {
		earlier := &f.requests[i]
		if !earlier.Refused() {
			continue
		}
		for j := i + 1; j < len(f.requests); j++ {
			if again := &f.requests[j]; !again.isLike(earlier) || again.sentTick < earlier.endTick {
				continue
			}
			for k := i; k < j; k++ {
				dropped[k] = dropped[k] || k == i || earlier.Status == 401 && f.requests[k].sentTick > earlier.endTick
			}
			break
		}
	}
	for i, r := range f.requests {
		if !dropped[i] {
			counted = append(counted, r.Request)
		}
	}
	return counted
}

// doubtLateRefusals is for a write that started after the fire had settled, and so may be another's.
// It is believed only as far as the page bears it out.
func (f *fire) doubtLateRefusals(e *verdict.Evidence) {
	if !f.wroteLate() || e.Rejected || e.ErrorShown {
		return
	}
	for i := range e.Requests {
		if r := &e.Requests[i]; r.Write && r.Share == verdict.Own && (r.Refused() || e.Check == verdict.NoCheck && !e.Responded) {
			r.Share = verdict.Shared
		}
	}
}

func (f *fire) addScene(e *verdict.Evidence) {
	scene := &f.last.Scene
	e.Hidden, e.Busy = scene.Hidden, scene.Busy && !f.arrived
	e.Changed = e.Changed || scene.Changed
	if f.left {
		e.Answered = true
		return
	}
	answer := f.answerTick()
	e.Answered, e.Told = f.arrived || scene.ChangedAt > answer, f.arrived || f.newMessages(answer) != nil
	e.ErrorPage = f.arrived && f.last.Document.Status >= 400
	// An address that redirects may have done its work, such as deleting what it then leads to.
	if f.arrived && strings.HasPrefix(f.watch.Action.ID, graph.VisitPrefix) && !f.last.Document.Redirected {
		e.VisitStatus = f.last.Document.Status
	}
	e.Responded = e.Responded || !f.unwatched && (f.arrived || f.responded)
	e.FormKept, e.FormInvalid = scene.Submitted && scene.FormKept, scene.Invalid != nil
	e.FormBack = f.arrived && f.form != "" && holdsForm(scene, f.form) &&
		slices.ContainsFunc(f.requests, func(r request) bool { return r.load && r.Write && !r.redirected })
	e.FieldHolds = f.watch.Action.Control.OnlySetsValue() && (f.last.FieldHolds || !f.watch.Driven && !f.watch.Action.Control.Capture)
	e.Searches = f.watch.Driven && typesASearch(f.watch.Action)
	if f.errorsStillCount() {
		e.ErrorShown = scene.Invalid != nil && !e.FieldHolds || f.showsErrorMessage()
	}
}

// typesASearch goes by the action's own name. One that is made on the spot has its control's.
func typesASearch(action *graph.Action) bool {
	c := &action.Control
	name := graph.NameOf(action.ID)
	return c.Actuation == "type" && c.OnlySetsValue() && (c.Locator.Role == "searchbox" || hasAny(name, searchNames))
}
