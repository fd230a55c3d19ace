package observe

import (
	"slices"

	"footfall/core/world"
	"footfall/sensor/protocol"
	"footfall/sensor/verdict"
)

// newMessages lists those that came after a tick. All of a document that answers the fire are new, and none of any other.
func (f *fire) newMessages(after int) (messages []protocol.Message) {
	for _, m := range f.last.Scene.Messages {
		if !f.left && (f.arrived || m.Tick > after) {
			messages = append(messages, m)
		}
	}
	return messages
}

func (f *fire) showsErrorMessage() bool {
	return f.last != nil && slices.ContainsFunc(f.newMessages(f.since), isError) ||
		slices.ContainsFunc(f.dialogs, func(d dialog) bool { return d.kind == "alert" && soundsLikeError(d.text) })
}

// errorsStillCount is false once the page has been quiet for a while after a success, when a message may be about anything.
func (f *fire) errorsStillCount() bool {
	return f.given.Status != world.Performed || f.clock.quiet < verdict.Whole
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

// noteObjection remembers that the app said no, since a toast fades and a reload clears the page.
func (f *fire) noteObjection(e *verdict.Evidence, v verdict.Verdict) {
	// A mark on a field may be passing, so it counts only once a verdict rests on it.
	stands := f.clock.quiet >= v.Wait && v.Status != world.Performed
	if !f.objected && (e.Rejected || e.ErrorShown && f.showsErrorMessage() || stands && (e.ErrorShown || e.SignIn)) {
		f.objected, f.heldAnyway = true, e.Check == verdict.Holds
		f.keep()
	}
}

func (f *fire) objectionHasFaded(e *verdict.Evidence) bool {
	newlyHolds := e.Check == verdict.Holds && !f.heldAnyway
	// A message that has gone is still listed, but no longer matches rejectedWhen.
	stillObjects := e.Rejected || e.SignIn || e.ErrorShown && f.given.Status != world.Refused
	return f.objected && !stillObjects && !newlyHolds && f.given.Status != world.Performed
}
