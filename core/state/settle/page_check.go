package settle

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/store/codec"
	"footfall/core/value"
	"footfall/core/world"
)

// PageCheck is the part of one fire's contract that only a live page can answer.
type PageCheck interface {
	// Before reads the page as it is before the gesture. It may call done late.
	Before(done func())
	// Expect gives the payload that the checks refer to.
	Expect(payload value.Value)
	// HeldBefore reports whether every check held on that first reading.
	HeldBefore() bool
	// Ask brings the session's readings up to date and tries the checks. It may answer late.
	Ask(answer func(Answer))
	// Baseline returns what the next document needs to know of this one.
	Baseline() Baseline
	// Resume stands in for Before on the next document. Its errors are all new, unless it is only being revisited.
	Resume(before Baseline, revisited bool)
}

// Baseline is the page before a gesture, as far as the checks go.
type Baseline struct {
	// Tallies has one for each check, or is nil if the page was not seen.
	Tallies []Tally
	Held    bool
}

// Columns stores it.
func (b *Baseline) Columns(c *codec.Row) {
	c.Flag(&b.Held)
	codec.Rows(c, &b.Tallies, func(t *Tally, c *codec.Row) {
		c.Int(&t.Count)
		c.Int(&t.Digest)
	})
}

// Tally is what a check remembers of its targets.
type Tally struct {
	Count int
	// Digest stands for their texts, and for whether their row is there.
	Digest int
}

// PageRefusal is a no that came from the page: from the app itself, or from the driver.
type PageRefusal struct {
	Reason string
	// Messages is the page's own text, and Fields names those that are at fault. Both are untrusted data.
	Messages, Fields []string
	// AskID is the new ask that an ApprovalMismatch has made, or to which a PersonBusy has carried the yes over.
	AskID string
	// Candidates names the controls that a locator which matched nothing may have meant. Repair offers locators for them, or is undefined.
	Candidates []string
	Repair     value.Value
}

// The reasons of a PageRefusal.
const (
	AppRejected        = "APP_REJECTED"
	ElementNotFound    = "ELEMENT_NOT_FOUND"
	ElementAmbiguous   = "ELEMENT_AMBIGUOUS"
	ElementDisabled    = "ELEMENT_DISABLED"
	ElementHidden      = "ELEMENT_HIDDEN"
	StaleRef           = "STALE_REF"
	ElementGuarded     = "ELEMENT_GUARDED"
	FormInvalid        = "FORM_INVALID"
	PayloadUnusable    = "PAYLOAD_UNUSABLE"
	ApprovalMismatch   = "APPROVAL_MISMATCH"
	DriverStopped      = "DRIVER_STOPPED"
	PersonBusy         = "PERSON_BUSY"
	NeedsPerson        = "NEEDS_PERSON"
	UnsentText         = "UNSENT_TEXT"
	StorageFailed      = "STORAGE_FAILED"
	OutcomeUnknown     = "OUTCOME_UNKNOWN"
	DuplicateExecution = "DUPLICATE_EXECUTION"
)

// The reasons that the evidence gives for a fire which was refused, or whose outcome is unknown.
const (
	ServerRejected   = "SERVER_REJECTED"
	DialogDismissed  = "DIALOG_DISMISSED"
	VerifyFailed     = "VERIFY_FAILED"
	ArrivedElsewhere = "ARRIVED_ELSEWHERE"
	SignedOut        = "SIGNED_OUT"
	ServerError      = "SERVER_ERROR"
	CutOff           = "CUT_OFF"
	PartlyAccepted   = "PARTLY_ACCEPTED"
	ValueDiffers     = "VALUE_DIFFERS"
	NotSeen          = "NOT_SEEN"
	NothingSeen      = "NOTHING_SEEN"
	NoAnswer         = "NO_ANSWER"
)

var pageReasons = [...][2]string{
	{AppRejected, "The app said no. Its own words are in messages, as data. Correct the input and try again."},
	{ElementNotFound, "The control, or the option asked for, is not on the page. The action was not performed."},
	{ElementAmbiguous, "More than one element fits, so none was used. The action was not performed."},
	{ElementDisabled, "The control is disabled or read-only. The action was not performed."},
	{ElementHidden, "The control is hidden, or covered by what messages names. The action was not performed."},
	{StaleRef, "The ref no longer means the same control, so the action was not performed. Some fields may have been filled in. Read the page again."},
	{ElementGuarded, "This would set off another action that is high-effect or runs once, so it was not performed. Use that action itself."},
	{FormInvalid, "The form's validation blocked this. Correct the fields listed and try again."},
	{PayloadUnusable, "The input does not fit the controls: a field is unknown, its value is missing or of the wrong kind, or it did not keep it. The action was not performed."},
	{ApprovalMismatch, "The form is not what the person approved, so it was not sent. If askId is given they have a new card: wait for their yes, then repeat the call. Otherwise ask again."},
	{DriverStopped, "The driver was stopped, or lost the page, before it could perform the action."},
	{PersonBusy, "The person is using the page, so the action was not performed. Some fields may have been filled in. Try again when they pause. If askId is given, their yes still stands."},
	{NeedsPerson, "This takes a person's own click, as a new tab or a file chooser does. messages says what was blocked, or gives the tab's address. Hand it to the person."},
	{UnsentText, "A field holds text that the person typed and has not sent, so the action was not performed. Ask them to send or clear it."},
	{StorageFailed, "The session's store failed just before the gesture, so nothing was touched. Try again."},
	{OutcomeUnknown, "The same action went just before this one and may have taken effect, so it was not repeated. Look before trying again."},
	{DuplicateExecution, "This action runs once, and a person or another tab got there first. It was not done again."},
	{ServerRejected, "The server turned the request down. See seen for its status and the page's messages."},
	{DialogDismissed, "A dialog was dismissed, and nothing was sent."},
	{VerifyFailed, "The check did not pass. Nothing was sent, and the page did not change."},
	{ArrivedElsewhere, "The tab did not end on the page that the action leads to."},
	{SignedOut, "The app asks to sign in. Hand that to the person, and then look before trying again."},
	{ServerError, "The server failed, or the connection was lost. It may have taken effect: look before trying again."},
	{CutOff, "The page was left or stopped before the answer came. It may have taken effect: look before trying again."},
	{PartlyAccepted, "The server took one part and turned another down. Look at what is there before trying again."},
	{ValueDiffers, "The field does not show the input, but the app may have acted on what it was given. Look before trying again."},
	{NotSeen, "Something happened, but the expected result was not seen. It may have taken effect: look before trying again."},
	{NothingSeen, "Nothing was seen to come of it, and the action has no check. Look at the page."},
	{NoAnswer, "No answer has come yet. It may still take effect: look before trying again."},
}

// ExplainPageReason returns what a PageRefusal's reason means, or "" if it is none of them.
func ExplainPageReason(reason string) string {
	if at := slices.IndexFunc(pageReasons[:], func(row [2]string) bool { return row[0] == reason }); at >= 0 {
		return pageReasons[at][1]
	}
	return ""
}

// Rest returns how a fire rests on the refusal.
func (r *PageRefusal) Rest() *world.Rest {
	failure := []value.Field{value.F("reason", value.String(r.Reason)), value.F("explanation", value.String(ExplainPageReason(r.Reason)))}
	if r.Messages != nil {
		failure = append(failure, value.F("messages", value.Strings(r.Messages)))
	}
	if r.Fields != nil {
		failure = append(failure, value.F("fields", value.Strings(r.Fields)))
	}
	if r.AskID != "" {
		failure = append(failure, value.F("askId", value.String(r.AskID)))
	}
	if r.Candidates != nil {
		failure = append(failure, value.F("candidates", value.Strings(r.Candidates)))
	}
	bounded, _ := value.Bound(value.Object(failure...))
	if r.Repair.Given() { // A locator is of no use unless it is whole.
		bounded = value.Object(append(bounded.Fields(), value.F("repair", r.Repair))...)
	}
	return &world.Rest{EffectStatus: world.Refused, Error: &bounded}
}

// with adds the page's answer to that of verify. Both must hold.
func (a Answer) with(page Answer) Answer {
	page.Failing, page.problem = a.Failing, a.problem
	page.Hopeless = page.Hopeless && (a.Verdict == 0 || a.Verdict == filter.Held)
	switch {
	case a.Verdict == filter.Failed || page.Verdict == 0:
		page.Verdict = a.Verdict
	case a.Verdict == filter.Unevaluable && page.Verdict == filter.Held:
		page.Verdict = filter.Unevaluable
	}
	return page
}
