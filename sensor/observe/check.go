package observe

import (
	"slices"
	"strings"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
	"footfall/sensor/verdict"
)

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

// isOnRightPage reports whether the check may be asked here. A page that a check only finds things on need not be declared.
func (f *fire) isOnRightPage(seen *live.Effects) bool {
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
