package approval

import (
	"footfall/core/value"
	"footfall/core/world"
)

// Kind says what a row of the journal records.
type Kind string

// The kinds of row. Approved and Declined are also the two answers to an ask.
const (
	Asked          Kind = "ask"
	Approved       Kind = "approved"
	Declined       Kind = "declined"
	Revoked        Kind = "revoked"
	AlwaysApproved Kind = "always-approved"
	Lapsed         Kind = "lapsed"
	Used           Kind = "used"
	Refused        Kind = "refused"
)

// Row is one entry of the journal. It never changes. Fields that do not apply to its kind are zero.
type Row struct {
	Kind            Kind
	AskID, ActionID string
	Principal       world.Principal
	Timestamp       float64
	Node            string
	Version         int
	// Enforced marks a row that bears on the gate. StateVersion is shown only then.
	Enforced     bool
	StateVersion int

	Receipts     *Receipts
	TransitionID string
	Signature
	// Relayed marks a no that was only passed on, and leaves the ask open.
	Relayed         bool
	ScopeInstance   *string
	ExpiresAt       *float64
	RejectionReason Reason

	// minted is set if AskID is new with this row.
	minted bool
}

// Encode writes the row.
func (r *Row) Encode(w value.Writer) {
	w.Object()
	w.Key("kind").String(string(r.Kind))
	w.Key("askId").String(r.AskID)
	w.Key("affordanceId").String(r.ActionID)
	w.Key("timestamp").Number(r.Timestamp)
	w.Key("node").String(r.Node)
	w.Key("version").Int(r.Version)
	w.Key("principal").String(string(r.Principal))
	if r.Enforced {
		w.Key("enforced").Bool(true)
		w.Key("stateVersion").Int(r.StateVersion)
	}
	if r.Receipts != nil {
		r.Receipts.Encode(w.Key("receipts"))
	}
	value.PutText(w, "transitionId", r.TransitionID)
	value.PutFlag(w, "relayed", r.Relayed)
	value.PutGiven(w, "by", r.By)
	value.PutGiven(w, "note", r.Note)
	value.PutText(w, "channel", r.Channel)
	value.PutGiven(w, "scopeInstance", r.ScopeInstance)
	if r.ExpiresAt != nil {
		w.Key("expiresAt").Number(*r.ExpiresAt)
	}
	value.PutText(w, "rejectionReason", r.RejectionReason)
	w.End()
}
