package observe

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/world"
	"footfall/sensor/live"
	"footfall/sensor/verdict"
)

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

func soundsLikeSignIn(path string) bool { return hasAny(path, signInNames, signInPhrases) }

func aboutSigningIn(text string) bool {
	return hasAny(text, signInNames, signInPhrases, accountPhrases)
}
