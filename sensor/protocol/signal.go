package protocol

import (
	"slices"

	"footfall/core/value"
)

// SignalKind says what a page has seen happen.
type SignalKind string

// The kinds of signal.
const (
	// Sent is a request that has started, and Answered its end: once its body has come, or a second after its headers.
	Sent     SignalKind = "sent"
	Answered SignalKind = "answered"
	// Loading is the start of the load of another document in this tab. Stayed says that it was given up.
	Loading SignalKind = "loading"
	Stayed  SignalKind = "stayed"
	// Gone says that such a load is replacing the document, if only with the browser's own error page.
	Gone SignalKind = "gone"
	// DialogOpened comes just before a native dialog blocks the page.
	DialogOpened SignalKind = "dialogOpened"
	DialogClosed SignalKind = "dialogClosed"
	TabOpened    SignalKind = "tabOpened"
	Downloading  SignalKind = "downloading"
	// Denied is a call, named by Text, that the browser turned down for want of user activation.
	Denied SignalKind = "denied"
	// Acted is a person's press of the pointer or of a key, anywhere but on footfall's own controls.
	Acted SignalKind = "acted"
)

// Via is how a request was made.
type Via string

// The ways. Unseen is a request that was noticed only once it was over, so that its method is not known.
// Blind is one whose answer the app cannot read: a beacon, or a fetch in the mode no-cors.
const (
	Script Via = "script"
	Socket Via = "socket"
	Blind  Via = "blind"
	Unseen Via = "unseen"
)

// Errors is what a small JSON answer says of itself.
type Errors string

// NoData is GraphQL's errors with every field null, and SomeData its errors beside data.
// OwnError is any other answer with an error of its own, such as {"ok": false}.
const (
	NoData   Errors = "noData"
	SomeData Errors = "someData"
	OwnError Errors = "ownError"
	// Unread gives only the status, as the page leaves. Another Answered follows if the body comes in time.
	Unread Errors = "unread"
)

// Signal is one thing that happened on a page. Fields that do not apply to its kind are zero.
// It never holds a header, a query or a body.
type Signal struct {
	Kind SignalKind
	// Tick orders a document's signals, marks and changes. It counts from 1.
	Tick int
	// At is the page's time, in epoch milliseconds.
	At float64
	// ID pairs Answered with Sent.
	ID int

	// Method is in upper case. Host is "" for the page's own origin. For Answered, Host and Path are where a redirect led.
	// Path is a download's file name if it has no address.
	Method, Host, Path string
	Via                Via
	// GraphQL is "query", "mutation" or "", and Operation the name of that.
	GraphQL, Operation string
	// InGesture says that it started while the app handled a gesture, a person's or the driver's, or in that task's microtasks.
	InGesture bool
	// IdleMs is the time since the last gesture, or else since the document began, which AgeMs always is.
	IdleMs, AgeMs float64

	// Status is 0 if the connection was lost or the app aborted the request.
	Status int
	// Data says that the answer was JSON which the app could read.
	Data   bool
	Errors Errors

	// Submit is set on a load that a form asked for, and Revisit on a reload or a move through history.
	Submit, Revisit bool
	// Submission comes with a load, since the document may be gone before it can be asked.
	Submission Submission
	// Dialog is "alert", "confirm" or "prompt", with its Text.
	Dialog, Text string
	// Unshown says that the driver answers the dialog, so that it does not block the page.
	Unshown bool
	// Declined says that the dialog was dismissed, that the person chose to stay when the page asked, or that the tab was blocked.
	Declined bool
}

// Submission is the form that was last submitted in a document, for comparing with the next one.
type Submission struct {
	// Tick is 0 if there is none.
	Tick int
	// Form stands for its fields by name.
	Form string
	// Standing has the marks of all the messages that show.
	Standing string
}

// ReadSignal reads a signal as a page sends it.
func ReadSignal(v value.Value) Signal {
	word := func(key string) string { return v.Get(key).Str() }
	submission := v.Get("submission")
	return Signal{
		Kind: SignalKind(word("kind")), Tick: v.IntAt("tick"), At: v.Get("at").Num(), ID: v.IntAt("id"),
		Method: word("method"), Host: word("host"), Path: word("path"), Via: Via(word("via")),
		GraphQL: word("graphql"), Operation: word("operation"),
		InGesture: v.Get("inGesture").IsTrue(), IdleMs: v.Get("idleMs").Num(), AgeMs: v.Get("ageMs").Num(),
		Status: v.IntAt("status"), Data: v.Get("data").IsTrue(), Errors: Errors(word("errors")),
		Submit: v.Get("submit").IsTrue(), Revisit: v.Get("revisit").IsTrue(),
		Submission: Submission{submission.IntAt("tick"), submission.Get("form").Str(), submission.Get("standing").Str()},
		Dialog:     word("dialog"), Text: word("text"), Declined: v.Get("declined").IsTrue(), Unshown: v.Get("unshown").IsTrue(),
	}
}

// MayWrite reports whether a request or a load may change something on the server. One whose method is not known may.
func (s Signal) MayWrite() bool {
	if s.GraphQL != "" {
		return s.GraphQL == "mutation"
	}
	return s.Via == Socket || !slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, s.Method)
}
