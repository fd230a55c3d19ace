package protocol

import "footfall/core/value"

// Document says how the document that is showing came to be.
type Document struct {
	// ID is different for each document, and for each return of one from the back-forward cache.
	ID string
	// Revisit is set if it was reloaded, gone back to or restored.
	Revisit bool
	// Status is that of its last response, or 0 if the browser does not say. Redirected says that there were others.
	Status     int
	Redirected bool
	// Path is the path at which it was loaded, which the app may have changed since.
	Path string
	// StartedAt is when its load began, in epoch milliseconds.
	StartedAt float64
}

// Scene is how a page has changed since a mark. Since mark 0, or one that the page no longer has, all of it is new.
type Scene struct {
	// Changed says that visible text, controls or the address now differ from what they were.
	// Styles, the focus and whatever changes when the page is left alone, such as a clock, do not count.
	Changed bool
	// ChangedOutsideForm is the same for all but the form that was submitted.
	ChangedOutsideForm bool
	// ChangedAt is the tick of the latest change to text or elements that counts, or 0.
	ChangedAt int
	// Messages lists those that were inserted, rewritten or revealed, even if they have gone again.
	Messages []Message
	// Undo and Busy say that a control for undoing, or a sign of work in progress, has come up and is showing.
	Undo, Busy bool
	// SignIn says that a form for signing in has come up.
	SignIn bool
	// Anonymous says that the page has a control for signing in, and none for signing out.
	Anonymous bool
	// Submitted says that a form was submitted, or its submit button pressed. FormKept says that it still shows, as it was filled.
	Submitted, FormKept bool
	// Forms stands for each form that is showing, as Submission.Form does.
	Forms []string
	// Carried names the filled hidden fields of the forms that post, in a document that has no mark.
	Carried []string
	// Invalid lists the fields that are marked invalid: any in the submitted form, and elsewhere those newly marked.
	Invalid []InvalidField
	// Hidden says that the tab is, so that it renders late.
	Hidden bool
}

// Message is the text of an alert, a live region, a toast or the like.
type Message struct {
	Text string
	// Alert is set for the role alert and for an assertive live region.
	Alert bool
	// Marks holds the classes and data attributes that may say what sort it is, in lower case, with spaces between.
	Marks string
	// Tick is when it last appeared, and Gone says that it no longer shows.
	Tick int
	Gone bool
}

func readDocument(v value.Value) Document {
	return Document{
		ID: v.Get("id").Str(), Revisit: v.Get("revisit").IsTrue(), Status: v.IntAt("status"),
		Redirected: v.Get("redirected").IsTrue(), Path: v.Get("path").Str(), StartedAt: v.Get("startedAt").Num(),
	}
}

func readScene(v value.Value) Scene {
	is := func(key string) bool { return v.Get(key).IsTrue() }
	return Scene{
		Changed: is("changed"), ChangedOutsideForm: is("changedOutsideForm"), ChangedAt: v.IntAt("changedAt"),
		Undo: is("undo"), Busy: is("busy"), SignIn: is("signIn"), Anonymous: is("anonymous"), Hidden: is("hidden"),
		Submitted: is("submitted"), FormKept: is("formKept"), Forms: v.Get("forms").Texts(),
		Carried: v.Get("carried").Texts(), Invalid: value.ReadEach(v.Get("invalid"), readInvalidField),
		Messages: value.ReadEach(v.Get("messages"), func(v value.Value) Message {
			return Message{v.Get("text").Str(), v.Get("alert").IsTrue(), v.Get("marks").Str(), v.IntAt("tick"), v.Get("gone").IsTrue()}
		}),
	}
}
