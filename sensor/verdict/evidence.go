// Package verdict says what came of a driven or sensed fire. It is one table, from evidence to outcome.
package verdict

import (
	"slices"

	"footfall/sensor/protocol"
)

// Share says whose a request is.
type Share uint8

const (
	// Own is the fire's.
	Own Share = iota
	// Shared could be the fire's, or something else's. It proves nothing, but its failure raises a doubt.
	Shared
	// Foreign goes to another site, from which the app has read no data. It may be analytics, or the app's only server.
	Foreign
	// Background is like those that the page makes when it is left alone.
	Background
)

// End says how a request ended.
type End uint8

const (
	// Open has not ended.
	Open End = iota
	// Answered has a status, which is 0 if the connection was lost.
	Answered
	// CutOff was left behind by a load, or stopped.
	CutOff
	// Unanswerable is a message on a socket.
	Unanswerable
)

// Request is one that was made during a fire. Of repeated attempts only the one that counts is given.
type Request struct {
	Write  bool
	Share  Share
	End    End
	Status int
	Errors protocol.Errors
}

func (r Request) accepted() bool {
	return r.End == Answered && r.Status >= 200 && r.Status < 400 && r.Errors != protocol.NoData
}

// Refused reports whether the server said no.
func (r Request) Refused() bool {
	return r.End == Answered && (r.Status >= 400 && r.Status < 500 || r.Status < 400 && r.Errors == protocol.NoData)
}

// Failed reports whether the server broke down, or the connection did.
func (r Request) Failed() bool { return r.End == Answered && (r.Status == 0 || r.Status >= 500) }

// Check is what an action's check says.
type Check uint8

const (
	// NoCheck also stands for one that needs a value which the fire lacks.
	NoCheck Check = iota
	// Holds is on fresh evidence from the right page.
	Holds
	Fails
	// NotHere is for a page on which it cannot be asked.
	NotHere
)

// Arrival is where a fire ended, if its action leads to a page that can be told by its address.
type Arrival uint8

// The arrivals. Stayed is at the address at which it began.
const (
	NoDestination Arrival = iota
	Arrived
	Stayed
	Elsewhere
)

// Evidence is all that is known of a fire at one moment.
type Evidence struct {
	Requests []Request
	// Unwatched says that some of what followed the gesture was not seen, so that nothing can be ruled out.
	Unwatched bool
	// Waiting says that a load, a dialog or the write that the action names has yet to end.
	Waiting bool
	// Dismissed is for a dialog, or a choice to stay. Opened is for a tab or a download.
	Dismissed, Opened bool
	// Denied says that the browser blocked something for want of a person's own gesture.
	Denied bool
	// SignIn says that the app unexpectedly asks to sign in.
	SignIn bool

	// Rejected says that the action's rejectedWhen has a fresh match. ErrorShown is for any new message or field marked as an error.
	Rejected, ErrorShown bool
	// Answered says that the page has changed since the last request ended, and Told that it has shown a message since.
	Answered, Told bool
	// FormKept says that a submit left its form as it was filled, and FormInvalid that one of its fields is marked.
	// FormBack says that a submit loaded the same form again, or one that holds its entries, with no redirect.
	FormKept, FormInvalid, FormBack bool
	ErrorPage                       bool

	// VisitStatus is that of the page which a visit to an address has brought with no redirect, or 0.
	VisitStatus int
	Check       Check
	Arrival     Arrival
	// Changed says that the page differs, for whatever reason. Responded says that this is plainly the fire's doing.
	Changed, Responded bool
	// FieldHolds says that a binding which submits nothing left its field with the value. AlreadySo says that it had it before.
	FieldHolds, AlreadySo bool
	// Searches says that an agent has typed in a search box, and will read the results from the answer.
	Searches bool
	// Busy says that the page shows work in progress, and Hidden that its tab is hidden and so renders late.
	Busy, Hidden bool
}

func (e *Evidence) anyWrite(is func(Request) bool) bool {
	return slices.ContainsFunc(e.Requests, func(r Request) bool { return r.Write && r.Share == Own && is(r) })
}

// Accepted reports whether the server has taken a write of the fire's.
func (e *Evidence) Accepted() bool { return e.anyWrite(Request.accepted) }

// MayHaveWritten is false only if no write can have left the page.
func (e *Evidence) MayHaveWritten() bool {
	return e.Unwatched || slices.ContainsFunc(e.Requests, func(r Request) bool { return r.Write && !isBlockedTracker(r) })
}

// mayHaveSent is false only if no request of any kind can have.
func (e *Evidence) mayHaveSent() bool {
	return e.Unwatched || slices.ContainsFunc(e.Requests, func(r Request) bool { return !isBlockedTracker(r) })
}

func isBlockedTracker(r Request) bool {
	return r.Share == Foreign && r.End == Answered && r.Status == 0
}

// doubtful reports whether a write that may be the fire's has not been accepted, with none of its own to go by.
func (e *Evidence) doubtful() bool {
	return !e.Accepted() && slices.ContainsFunc(e.Requests, func(r Request) bool {
		return r.Write && r.Share == Shared && !r.accepted() && r.End != Unanswerable
	})
}

// troubled reports whether anything but a check speaks against the fire.
func (e *Evidence) troubled() bool {
	if e.ErrorShown || e.ErrorPage || e.FormBack {
		return true
	}
	if e.Accepted() {
		return e.anyWrite(Request.wentWrong)
	}
	return e.Dismissed || slices.ContainsFunc(e.Requests, func(r Request) bool {
		mayBeTheAppsServer := r.Share == Foreign && r.Write && r.Status != 0
		return (r.Share == Own || mayBeTheAppsServer) && r.wentWrong()
	})
}

func (r Request) wentWrong() bool {
	return r.Refused() || r.Failed() || r.End == CutOff || r.Errors == protocol.OwnError
}
