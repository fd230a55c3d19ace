package verdict

import (
	"footfall/core/state/settle"
	"footfall/core/world"
	"footfall/sensor/protocol"
)

// Wait is how long a page has to have been at rest before a verdict stands. It decides when to answer, never what.
type Wait uint8

const (
	// Turn is the page's turn to render.
	Turn Wait = iota + 1
	// Moment lets a page that has shown nothing yet speak up.
	Moment
	// Whole is all of verifyWithinMs.
	Whole
)

// Verdict is what came of a fire. Reason is empty if it was performed.
type Verdict struct {
	Status world.EffectStatus
	Reason string
	Wait   Wait
}

const (
	performed = world.Performed
	refused   = world.Refused
	unknown   = world.Unobservable
)

type row struct {
	fits   func(*Evidence) bool
	status world.EffectStatus
	reason string
	wait   func(*Evidence) Wait
}

// table is read from the top. The first row that fits is the answer.
var table = [...]row{
	{alreadySo, performed, "", atOnce},
	{serverFailed, unknown, settle.ServerError, untilTold},
	{writeCutOff, unknown, settle.CutOff, atOnce},
	{unanswered, unknown, settle.NoAnswer, inFull},
	{partlyAccepted, unknown, settle.PartlyAccepted, untilTold},
	{signedOutBeforeWriting, refused, settle.SignedOut, untilAnswered},
	{signedOut, unknown, settle.SignedOut, untilAnswered},
	{appRejected, refused, settle.AppRejected, untilPlainlyAnError},
	{serverRejected, refused, settle.ServerRejected, untilTold},
	{dismissed, refused, settle.DialogDismissed, untilAnswered},
	{deniedBesideAChange, unknown, settle.NeedsPerson, inFull},
	{denied, refused, settle.NeedsPerson, inFull},
	{formInvalid, refused, settle.FormInvalid, aMoment},
	{(*Evidence).doubtful, unknown, settle.NotSeen, inFull},
	{checkHolds, performed, "", untilRolledBack},
	{checkUnmetAfterSomething, unknown, settle.NotSeen, inFull},
	{checkUnmet, refused, settle.VerifyFailed, inFull},
	// From here on there is no check.
	{arrivedElsewhere, refused, settle.ArrivedElsewhere, inFull},
	{(*Evidence).troubled, unknown, settle.NotSeen, untilTold},
	{neverLeft, unknown, settle.NotSeen, inFull},
	{(*Evidence).Accepted, performed, "", untilAnswered},
	{pageResponded, performed, "", untilSure},
	{fieldHolds, performed, "", untilSearched},
	{somethingHappened, unknown, settle.NotSeen, inFull},
}

// Judge gives the verdict on some evidence.
func Judge(e *Evidence) Verdict {
	for _, r := range &table {
		if r.fits(e) {
			return Verdict{r.status, r.reason, r.wait(e)}
		}
	}
	return Verdict{unknown, settle.NothingSeen, Whole}
}

func alreadySo(e *Evidence) bool { return e.AlreadySo }

func serverFailed(e *Evidence) bool { return e.anyWrite(Request.Failed) || e.VisitStatus >= 500 }

func writeCutOff(e *Evidence) bool {
	return e.anyWrite(func(r Request) bool { return r.End == CutOff })
}

func unanswered(e *Evidence) bool {
	return e.Waiting || e.anyWrite(func(r Request) bool { return r.End == Open })
}

func partlyAccepted(e *Evidence) bool {
	return e.Accepted() && e.anyWrite(Request.Refused) || e.anyWrite(func(r Request) bool { return r.Errors == protocol.SomeData })
}

func signedOutBeforeWriting(e *Evidence) bool {
	return e.SignIn && (!e.MayHaveWritten() || e.anyWrite(func(r Request) bool { return r.Status == 401 }))
}

func signedOut(e *Evidence) bool { return e.SignIn }

func appRejected(e *Evidence) bool { return e.Rejected }

func serverRejected(e *Evidence) bool { return e.anyWrite(Request.Refused) || e.VisitStatus >= 400 }

// A dismissed dialog may only have been a side question, so a check that holds outranks it.
func dismissed(e *Evidence) bool { return e.Dismissed && !e.MayHaveWritten() && e.Check != Holds }

// What was blocked may have been a side effect too, so a write or a check that holds outranks it.
func denied(e *Evidence) bool {
	return e.Denied && !e.MayHaveWritten() && !e.Opened && e.Check != Holds
}

// With no check to fail, a page that has responded may have done the rest.
func deniedBesideAChange(e *Evidence) bool {
	return denied(e) && e.Check != Fails && (e.Responded || e.Arrival == Arrived || e.Check == NotHere)
}

func formInvalid(e *Evidence) bool { return e.FormKept && e.FormInvalid && !e.MayHaveWritten() }

func checkHolds(e *Evidence) bool { return e.Check == Holds }

func checkUnmetAfterSomething(e *Evidence) bool {
	return e.Check == NotHere || e.Check == Fails && (somethingHappened(e) || e.mayHaveSent() || e.Hidden)
}

func checkUnmet(e *Evidence) bool { return e.Check == Fails }

// A page that stays where it is, but stirs, may only be slow to move.
func arrivedElsewhere(e *Evidence) bool {
	stoodStill := e.Arrival == Stayed && !e.mayHaveSent() && !e.Changed && !e.Hidden
	return (e.Arrival == Elsewhere || stoodStill) && !e.MayHaveWritten() && !e.Opened
}

// An app that turns a form down often sends it back to where it was.
func neverLeft(e *Evidence) bool { return e.Arrival == Stayed && !e.Opened }

func pageResponded(e *Evidence) bool {
	return e.Opened || (e.Responded || e.Arrival == Arrived) && !e.Busy
}

func fieldHolds(e *Evidence) bool { return e.FieldHolds }

func somethingHappened(e *Evidence) bool {
	for _, r := range e.Requests {
		if r.Share == Own || r.Share == Shared {
			return true
		}
	}
	return e.Changed || e.Opened
}

func atOnce(*Evidence) Wait  { return Turn }
func aMoment(*Evidence) Wait { return Moment }
func inFull(*Evidence) Wait  { return Whole }

// untilTold waits for the app's own words, or for it to try again.
func untilTold(e *Evidence) Wait {
	if e.Told {
		return Turn
	}
	return Whole
}

func untilAnswered(e *Evidence) Wait {
	if !e.Answered {
		return Moment
	}
	return untilIdle(e)
}

// An answer with an error of its own may yet have an optimistic page take back what it shows.
func untilRolledBack(e *Evidence) Wait {
	if e.anyWrite(Request.wentWrong) {
		return Whole
	}
	return untilIdle(e)
}

// untilSure gives a page that has sent nothing a moment in which to do so, or to offer Undo.
func untilSure(e *Evidence) Wait {
	if e.Opened || e.mayHaveSent() {
		return untilIdle(e)
	}
	return max(Moment, untilIdle(e), untilSearched(e))
}

// A search box sends its request only after a pause in the typing.
func untilSearched(e *Evidence) Wait {
	if e.Searches && !e.mayHaveSent() {
		return Whole
	}
	return Turn
}

func untilIdle(e *Evidence) Wait {
	if e.Busy {
		return Whole
	}
	return Turn
}

// With nothing sent yet, a message may be a word of progress, and its request still to come.
func untilPlainlyAnError(e *Evidence) Wait {
	if e.ErrorShown || e.anyWrite(func(r Request) bool { return r.End == Answered }) {
		return Turn
	}
	return Whole
}
