package gate

import (
	"footfall/core/filter"
	"footfall/core/policy/offer"
	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// Reason says which gate refused.
type Reason string

// The reasons, in the order of their gates. The last gate gives an approval.Reason.
const (
	MapFault          Reason = "MAP_FAULT"
	BlockedByOverlay  Reason = "BLOCKED_BY_OVERLAY"
	NodeNotVisible    Reason = "NODE_NOT_VISIBLE"
	InstanceRequired  Reason = "INSTANCE_REQUIRED"
	InstanceUnknown   Reason = "INSTANCE_UNKNOWN"
	StillMounting     Reason = "STILL_MOUNTING"
	UnknownAffordance Reason = "UNKNOWN_AFFORDANCE"
	StaleCursor       Reason = "STALE_CURSOR"
	NotOnNode         Reason = "NOT_ON_NODE"
	GuardFailed       Reason = "GUARD_FAILED"
	PayloadInvalid    Reason = "PAYLOAD_INVALID"
	ToolDisabled      Reason = "TOOL_DISABLED"
	NotMaterialized   Reason = "NOT_MATERIALIZED"
	PayloadUnusable   Reason = "PAYLOAD_UNUSABLE"

	PriorFirePending        Reason = "PRIOR_FIRE_PENDING"
	DuplicateExecution      Reason = "DUPLICATE_EXECUTION"
	OutcomeUnknown          Reason = "OUTCOME_UNKNOWN"
	ReceiptUnavailable      Reason = "RECEIPT_UNAVAILABLE"
	OfferRequired           Reason = "OFFER_REQUIRED"
	OfferNotOnRecord        Reason = "OFFER_NOT_ON_RECORD"
	WorldMoved              Reason = "WORLD_MOVED"
	AcknowledgementRequired Reason = "ACKNOWLEDGEMENT_REQUIRED"
	AcknowledgementStale    Reason = "ACKNOWLEDGEMENT_STALE"
	PrincipalNotAllowed     Reason = "PRINCIPAL_NOT_ALLOWED"
	EffectNotVerifiable     Reason = "EFFECT_NOT_VERIFIABLE"
)

// Refusal is a no, with what the caller needs to get through. Fields that do not apply to its reason are zero.
type Refusal struct {
	Reason   Reason
	ActionID string
	// Overlay is the modal in the way.
	Overlay string
	// Node is the hidden or unmounted node, or for NotOnNode the cursor.
	Node      *string
	Instances *surface.Instances
	// Verdict says whether an unknown instance is known not to exist.
	Verdict   string
	Available []string
	Version   *int
	Evidence  []filter.Evidence
	Issues    *string
	// Fields are the keys of the input that nothing uses.
	Fields []string
	// Gesture is the action's binding: what a person would do instead.
	Gesture value.Value
	// Policy is nil unless a policy has more to say.
	Policy *Policy
}

// Policy is the details of a policy's refusal. Fields that do not apply to its reason are zero.
type Policy struct {
	// PendingID and PriorID are the fire that this one collides with.
	PendingID, PriorID              string
	Scope, HowToSettle, HowToRepeat string

	// These are as the fire cited them. AskID may instead be the ask or grant that stood in its way.
	AskID, OfferID, AcknowledgementID *string
	// Why says what is wrong with the offer or the acknowledgement, or why a receipt cannot be kept.
	Why, OfferedFor string
	Moved           []offer.Movement

	Required             []string
	Attempted            world.Principal
	Needs, Observability string
	Differs              string
	// Repeat marks an approval that is needed because the fire is a repeat.
	Repeat bool
}

// PutFields writes the details into an open object, but for Why and the two fixed texts.
func (p *Policy) PutFields(w value.Writer) {
	value.PutText(w, "pendingTransitionId", p.PendingID)
	value.PutText(w, "priorTransitionId", p.PriorID)
	value.PutText(w, "scope", p.Scope)
	value.PutGiven(w, "askId", p.AskID)
	value.PutGiven(w, "offerId", p.OfferID)
	value.PutGiven(w, "acknowledgementId", p.AcknowledgementID)
	value.PutText(w, "offeredFor", p.OfferedFor)
	value.PutAll(w, "moved", p.Moved)
	value.PutStrings(w, "required", p.Required)
	value.PutText(w, "attempted", p.Attempted)
	value.PutText(w, "needs", p.Needs)
	value.PutText(w, "observability", p.Observability)
	value.PutText(w, "differs", p.Differs)
}

// Encode writes the refusal.
func (r *Refusal) Encode(w value.Writer) {
	w.Object()
	w.Key("ok").Bool(false)
	w.Key("reason").String(string(r.Reason))
	value.PutText(w, "affordanceId", r.ActionID)
	value.PutText(w, "overlay", r.Overlay)
	value.PutGiven(w, "node", r.Node)
	if r.Instances != nil {
		r.Instances.PutFields(w)
	}
	value.PutText(w, "verdict", r.Verdict)
	value.PutStrings(w, "available", r.Available)
	if r.Version != nil {
		w.Key("version").Int(*r.Version)
	}
	value.PutAll(w, "evidence", r.Evidence)
	value.PutGiven(w, "issues", r.Issues)
	value.PutStrings(w, "fields", r.Fields)
	if r.Gesture.Given() {
		w.Key("gesture").Constant(r.Gesture)
	}
	if p := r.Policy; p != nil {
		p.PutFields(w)
		value.PutText(w, "why", p.Why)
		value.PutText(w, "howToSettle", p.HowToSettle)
		value.PutText(w, "howToRepeat", p.HowToRepeat)
	}
	w.End()
}
