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

// take keeps a sighting, and what of it may be gone by the next.
func (f *fire) take(seen *live.Sighting) {
	if f.settled() && f.overtaken && f.last != nil {
		return
	}
	f.last = seen
	scene := &seen.Scene
	if scene.Submitted && !f.arrived {
		f.form, f.errorStood, f.successStood = scene.Form, hasErrorMark(scene.Standing), hasAny(scene.Standing, successMarks)
	}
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

// evidence puts the facts and the latest sighting in the terms of the verdict's table.
func (f *fire) evidence(state settle.Answer) verdict.Evidence {
	e := verdict.Evidence{
		Requests: f.requestsThatCount(), Unwatched: f.unwatched || f.restarted && !f.hasOwnWrite(), Waiting: f.isWaiting(),
		Dismissed: f.dismissed, Opened: f.downloads != nil || f.tabs != nil && !f.tabBlocked, Responded: f.watch.Reported() || f.watch.Moved,
	}
	stateWasSo := f.watch.Record.AlreadyTrue != nil && !f.mayHaveWritten() && state.Verdict == filter.Held
	e.AlreadySo = f.watch.AlreadySo || stateWasSo
	e.Denied = f.watch.Driven && (f.tabBlocked || f.denied != "")
	e.Changed = f.arrived || f.tabBlocked || e.Responded
	if f.last == nil {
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

// answerTick is when the server last answered a write of the fire's, or else the mark.
func (f *facts) answerTick() int {
	tick := f.since
	for _, r := range f.requests {
		if r.isOwnWrite() {
			tick = max(tick, r.endTick)
		}
	}
	return tick
}

// newMessages lists those that came after a tick. All of a document that answers the fire are new, and none of any other.
func (f *fire) newMessages(after int) (messages []protocol.Message) {
	for _, m := range f.last.Scene.Messages {
		if !f.left && (f.arrived || m.Tick > after) {
			messages = append(messages, m)
		}
	}
	return messages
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
	e.FieldHolds = live.SetsOnly(&f.watch.Action.Control) && (f.last.FieldHolds || !f.watch.Driven && !f.watch.Action.Control.Capture)
	e.Searches = f.watch.Driven && typesASearch(f.watch.Action)
	if f.errorsStillCount() {
		e.ErrorShown = scene.Invalid != nil && !e.FieldHolds || f.showsErrorMessage()
	}
}

// typesASearch goes by the action's own name. One that is made on the spot has its control's.
func typesASearch(action *graph.Action) bool {
	c := &action.Control
	name := action.ID[strings.LastIndexByte(action.ID, '.')+1:]
	return c.Actuation == "type" && live.SetsOnly(c) && (c.Locator.Role == "searchbox" || hasAny(name, searchNames))
}

// holdsForm is also true of a page that keeps the form's entries in hidden fields, to send them again: a preview, a conflict, an "are you sure".
func holdsForm(scene *protocol.Scene, form string) bool {
	isCarried := func(name string) bool { return slices.Contains(scene.Carried, name) }
	return slices.Contains(scene.Forms, form) || slices.ContainsFunc(strings.Fields(form), isCarried)
}

func (f *fire) showsErrorMessage() bool {
	return f.last != nil && slices.ContainsFunc(f.newMessages(f.since), isError) ||
		slices.ContainsFunc(f.dialogs, func(d dialog) bool { return d.kind == "alert" && soundsLikeError(d.text) })
}

// errorsStillCount is false once the page has been quiet for a while after a success, when a message may be about anything.
func (f *fire) errorsStillCount() bool {
	return f.given.Status != world.Performed || f.clock.quiet < verdict.Whole
}

// isOnRightPage reports whether the check may be asked here. A page that a check only finds things on need not be declared.
func (f *fire) isOnRightPage(seen *live.Sighting) bool {
	if f.arrived && seen.Document.Status >= 400 {
		return false
	}
	action, node := f.watch.Action, f.observer.session.World().Node
	switch {
	case action.Verify.Page == nil || f.check.NamesAddress() || node == action.GoTo || node == f.watch.Record.FromNode:
		return true
	case action.GoTo != "" && !f.observer.page.Locates(action.GoTo):
		return true
	}
	return action.GoTo == "" && !f.baseline.Held && f.check.ShowsSomething() && !seen.Scene.SignIn && !soundsLikeSignIn(seen.Address.Pathname)
}

// checked says whether the action's check holds on fresh evidence from the right page.
func (f *fire) checked(e *verdict.Evidence, state settle.Answer) verdict.Check {
	page := f.last.Verdict
	heldBefore := f.baseline.Held && f.stateHeld
	lateWriteFailed := slices.ContainsFunc(f.requests, func(r request) bool { return r.late && (r.Refused() || r.Failed()) })
	unevaluable := page != filter.Failed && state.Verdict != filter.Failed && (page == filter.Unevaluable || state.Verdict == filter.Unevaluable)
	// On a page that is no answer to the fire, it may hold for any reason.
	unexplained := f.left && (heldBefore || !e.Accepted() && (f.last.Document.Revisit || len(f.requests) > 0))
	isFresh := !heldBefore || f.arrived && !e.ErrorShown || f.last.Touched > f.since || page == 0 && f.watch.Reported()
	alerted := slices.ContainsFunc(f.newMessages(f.since), func(m protocol.Message) bool { return m.Alert || isError(m) })
	switch {
	case !f.watch.Action.Verify.Declared():
		return verdict.NoCheck
	case f.confirmed && !lateWriteFailed && !f.arrived:
		return verdict.Holds
	case unevaluable:
		return verdict.NoCheck
	case !f.isOnRightPage(f.last) || unexplained:
		return verdict.NotHere
	case state.Verdict == filter.Failed || page == filter.Failed && !f.cameAndWent() || slices.ContainsFunc(f.watch.Action.Verify.Page, f.isDenied):
		return verdict.Fails
	case e.Busy && !f.check.ShowsSomething() && page != 0:
		return verdict.NotHere
	case isFresh || e.Accepted() && !alerted:
		return verdict.Holds
	}
	return verdict.Fails
}

// isDenied reports whether the new messages have a check's text only to deny it, as "Tea was not added" has "added".
func (f *fire) isDenied(check graph.Check) (denied bool) {
	if check.Text == nil || check.Is == "absent" {
		return false
	}
	for _, m := range f.newMessages(f.since) {
		before, _, hasText := strings.Cut(m.Text, *check.Text)
		if hasText && !endsInDenial(before) {
			return false
		}
		denied = denied || hasText
	}
	return denied
}

// cameAndWent reports whether the check held for a while. What showed before the server answered, or could be undone, may have been taken back.
// A message that offered Undo is different: it goes so that the write can be sent.
func (f *fire) cameAndWent() bool {
	if f.hasOwnWrite() {
		return f.heldAt > f.answerTick() || f.heldWithUndo && f.newMessages(f.answerTick()) == nil
	}
	return f.heldAt > f.since && !f.undoSeen && !slices.ContainsFunc(f.newMessages(f.since), isError)
}

// freshErrors lists the matches of rejectedWhen that can be the app's answer to this fire.
func (f *fire) freshErrors() (fresh []protocol.Found) {
	for _, found := range f.last.Errors {
		if !f.left && (f.arrived || found.Touched > f.answerTick()) {
			fresh = append(fresh, found)
		}
	}
	return fresh
}

func (f *fire) rejected(e *verdict.Evidence) bool {
	switch {
	case !f.errorsStillCount() || f.overtaken && !f.hasOwnWrite() && f.anyLater(func(*fire) bool { return true }):
		return false
	case f.freshErrors() == nil:
		// An error that came up while the form was being filled is why its button did nothing.
		return f.last.NewError && !f.arrived && !e.MayHaveWritten() && e.Check != verdict.Holds && !e.Responded && f.watch.Driven
	case e.Check == verdict.Holds && (f.arrived || f.last.Touched > f.answerTick() || !f.hasOwnWrite()):
		// The app has said both. A success toast often has the role that an error has.
		return e.ErrorShown
	}
	return true
}

// asksToSignIn is false for an action that is about signing in or out, or leads to that page.
func (f *fire) asksToSignIn(e *verdict.Evidence) bool {
	action, seen := f.watch.Action, f.last
	node := f.observer.session.World().Node
	isExpected := aboutSigningIn(action.ID + " " + action.Description)
	if graph.IsMade(action.ID) && !f.hasOwnWrite() {
		isExpected = isExpected && !hasAny(action.ID, []string{"password"}) // Such a page is only being opened, and may need a session.
	}
	if f.left || isExpected || f.given.Status == world.Performed && f.clock.quiet == verdict.Whole {
		return false
	}
	if slices.ContainsFunc(e.Requests, func(r verdict.Request) bool { return r.Write && r.Share == verdict.Own && r.Status == 401 }) {
		return true
	}
	if node == action.GoTo && node != f.watch.Record.FromNode {
		return false
	}
	moved := live.Digest(seen.Address) != f.start.Address
	atSignIn := moved && (soundsLikeSignIn(seen.Address.Pathname) || soundsLikeSignIn(fragmentPath(seen.Address)))
	if f.hasOwnWrite() {
		// An app with public pages sends a visitor whose session has gone to one of those.
		lostItsUser := f.start.SignedIn && seen.Scene.Anonymous
		return atSignIn || lostItsUser || seen.Scene.SignIn || f.anyOwnWrite(func(r request) bool { return soundsLikeSignIn(r.ledTo) })
	}
	wentStraightThere := slices.ContainsFunc(f.requests, func(r request) bool { return r.load && r.direct && !r.redirected && r.Status != 401 })
	turnedAway := slices.ContainsFunc(f.requests, func(r request) bool { return r.Share == verdict.Own && r.Status == 401 })
	return !wentStraightThere && (atSignIn || seen.Scene.SignIn && (turnedAway || moved && action.GoTo != ""))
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
