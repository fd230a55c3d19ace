package gate

import (
	"cmp"
	"errors"
	"slices"

	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/policy/offer"
	"footfall/core/policy/once"
	"footfall/core/value"
	"footfall/core/world"
)

const (
	howToSettle = "The earlier fire settles when its handler finishes or fails, or when the app calls updateState with its transitionId, " +
		"reject or observeEffect. settlementOf gives its result. There is no timeout."
	howToRepeat = "This action was already performed. Only a person acting in the app reopens it, and there is no timeout. " +
		"The repeat will then carry `repeated`. settlementOf gives the first result."
	howToRepeatStrictly = "This action was already performed. Once a person has acted in the app, a repeat can be put to them, " +
		"if requireHumanApproval is on. settlementOf gives the first result, if it was in this tab."
	howToRetry         = "The same action was sent with this input, and may have taken effect. Once it has settled, look at the page with available() before repeating it."
	howToRepeatGesture = "A person has already used this action's control, though that left no record to ask about. " +
		"Only a person acting in the app again reopens it, and there is no timeout. The repeat will then carry `repeated`."
)

// pinDown refuses nothing. It does all the reading that can run app code, such as a getter in the payload.
// So none runs between the gates below and acceptance, where it could slip the same fire in twice.
func pinDown(b *Books, a *Attempt) *Refusal {
	if b.Once.Strict && a.NeedsReceipt() {
		a.Prior, a.unshared = b.Once.Prior(once.ClaimOf(a.Action, a.Instance, a.Payload, b.Approvals.Limits()))
	}
	if b.needsApproval(a) {
		a.approvalCase = b.Approvals.Prepare(approval.Question{ActionID: a.ActionID, Input: a.Payload, Instance: a.Instance, View: a.View}.Repeating(a.Prior), a.AskID)
	}
	if a.Unchecked {
		a.Claim = once.BlindClaim(a.Action, a.Instance)
		a.KeptClaim = a.Claim
	} else if once.Governs(a.Action) {
		a.Claim = once.ClaimOf(a.Action, a.Instance, a.Payload, b.Approvals.Limits())
		a.KeptClaim = a.Claim
		if a.approvalCase != nil {
			a.KeptClaim = once.ClaimOf(a.Action, a.Instance, a.approvalCase.Payload, b.Approvals.Limits())
		}
	}
	if a.approvalCase != nil {
		a.Payload = a.approvalCase.Payload
	}
	a.Shown, a.Secret = b.PayloadMask.Apply(a.Action.Control.WithoutFileContent(a.Payload))
	if a.View.Secrets.Any() {
		a.Shown, a.Secret = a.View.Secrets.Hide(a.Shown), true
	}
	a.unstorable = a.NeedsReceipt() && !b.CanStoreReceipt(a.KeptClaim.Size())
	var err error
	a.Kept, err = a.Shown.Copy()
	if err != nil {
		a.Kept = a.Shown.Original()
	}
	a.Now = b.Now()
	return nil
}

func noneInFlight(b *Books, a *Attempt) *Refusal {
	if a.RecordOnly || !once.Governs(a.Action) {
		return nil
	}
	prior := cmp.Or(b.Once.InFlight(a.Claim), b.Once.InFlight(a.KeptClaim))
	if prior == nil {
		return nil
	}
	return &Refusal{Reason: PriorFirePending, ActionID: a.ActionID, Policy: &Policy{
		PendingID: prior.ID, Scope: a.Action.Concurrency.Scope, HowToSettle: howToSettle,
	}}
}

func notDoneAlready(b *Books, a *Attempt) *Refusal {
	if a.RecordOnly || a.Action.Concurrency.Mode != graph.Once {
		return nil
	}
	if b.Once.Strict && a.NeedsReceipt() {
		return repeatCanBeAsked(b, a)
	}
	// A getter can show the gate one payload and the copy another, so both must be new.
	for _, claim := range [...]once.Claim{a.KeptClaim, a.Claim} {
		switch prior := b.Once.Latest(claim); {
		case prior == nil:
		case prior.Repeat != nil:
			a.Repeated = prior.Repeat
		default:
			details := &Policy{PriorID: prior.ID, Scope: a.Action.Concurrency.Scope, HowToRepeat: howToRepeat}
			if prior.Unrecorded {
				details.HowToRepeat = howToRepeatGesture
			}
			return &Refusal{Reason: DuplicateExecution, ActionID: a.ActionID, Policy: details}
		}
	}
	return nil
}

// repeatCanBeAsked lets a repeat go on to the last gate, where it needs a yes of its own.
func repeatCanBeAsked(b *Books, a *Attempt) *Refusal {
	details := &Policy{Scope: a.Action.Concurrency.Scope, HowToRepeat: howToRepeatStrictly}
	canAsk := a.Prior != nil && a.approvalCase != nil
	for _, claim := range [...]once.Claim{a.KeptClaim, a.Claim} {
		switch own := b.Once.Latest(claim); {
		case own == nil:
		case canAsk && own.Askable():
			a.Repeated = own.Repeat
		default:
			details.PriorID = own.ID
			return &Refusal{Reason: DuplicateExecution, ActionID: a.ActionID, Policy: details}
		}
	}
	if a.Prior != nil && !canAsk {
		return &Refusal{Reason: DuplicateExecution, ActionID: a.ActionID, Policy: details}
	}
	return nil
}

func noBlindRetry(b *Books, a *Attempt) *Refusal {
	if a.RecordOnly {
		return nil
	}
	return b.BlindRetry(a.ActionID, a.Instance, a.Kept)
}

// BlindRetry refuses to repeat a driven write that is pending, or unknown and not looked into. payload is redacted.
func (b *Books) BlindRetry(actionID string, instance *string, payload value.Value) *Refusal {
	prior := b.World.TwinInDoubt(actionID, graph.IsMade(actionID), instance, payload, b.World.NextNumber())
	if prior == nil {
		return nil
	}
	return &Refusal{Reason: OutcomeUnknown, ActionID: actionID, Policy: &Policy{PriorID: prior.ID, HowToRepeat: howToRetry}}
}

// NeedsReceipt reports whether the fire may go ahead only if its receipt is safe. A person's and the app's own always may.
func (a *Attempt) NeedsReceipt() bool {
	return a.Action.Concurrency.Mode == graph.Once && !a.RecordOnly && a.Source != world.User && a.Source != world.System
}

func receiptCanBeKept(b *Books, a *Attempt) *Refusal {
	switch {
	case a.unstorable || a.unshared != nil && !errors.Is(a.unshared, once.ErrFull):
		return &Refusal{Reason: ReceiptUnavailable, ActionID: a.ActionID, Policy: &Policy{Why: "storage"}}
	case a.unshared != nil || a.NeedsReceipt() && !b.Once.HasRoom(a.KeptClaim, b.MostReceipts):
		return &Refusal{Reason: ReceiptUnavailable, ActionID: a.ActionID, Policy: &Policy{Why: "retention"}}
	}
	return nil
}

func offerCited(b *Books, a *Attempt) *Refusal {
	a.mustCite = b.Offers.MustCite(a.Action)
	if !a.mustCite || a.OfferID != nil {
		return nil
	}
	return &Refusal{Reason: OfferRequired, ActionID: a.ActionID}
}

func offerOnRecord(b *Books, a *Attempt) *Refusal {
	if !a.mustCite {
		return nil
	}
	details := &Policy{OfferID: a.OfferID}
	switch cited, standing := b.Offers.Offers.Find(*a.OfferID); {
	case standing != offer.Retained:
		details.Why = string(standing)
	case cited.Action.ID != a.ActionID:
		details.Why, details.OfferedFor = "other-action", cited.Action.ID
	default:
		a.offer, a.moved = cited, b.Offers.Moved(cited, a.Action, a.Source)
		return nil
	}
	return &Refusal{Reason: OfferNotOnRecord, ActionID: a.ActionID, Policy: details}
}

func worldStoodStill(_ *Books, a *Attempt) *Refusal {
	if !slices.ContainsFunc(a.moved, offer.Movement.Refuses) {
		return nil
	}
	return &Refusal{Reason: WorldMoved, ActionID: a.ActionID, Policy: &Policy{OfferID: a.OfferID, Moved: a.moved}}
}

func acknowledged(b *Books, a *Attempt) *Refusal {
	if a.moved == nil {
		return nil
	}
	details := &Policy{OfferID: a.OfferID, Moved: a.moved, AcknowledgementID: a.AcknowledgementID}
	if a.AcknowledgementID != nil {
		cited, standing := b.Offers.Acknowledgements.Find(*a.AcknowledgementID)
		if standing == offer.Retained && cited.Fits(a.offer, a.moved) {
			a.acknowledgement = cited
			return nil
		}
		if standing == offer.Evicted {
			details.Why = string(standing)
		}
	}
	return &Refusal{Reason: AcknowledgementRequired, ActionID: a.ActionID, Policy: details}
}

func acknowledgementCurrent(b *Books, a *Attempt) *Refusal {
	if a.acknowledgement == nil || a.acknowledgement.StateVersion == b.World.StateVersion {
		return nil
	}
	return &Refusal{Reason: AcknowledgementStale, ActionID: a.ActionID, Policy: &Policy{
		OfferID: a.OfferID, Moved: a.moved, AcknowledgementID: a.AcknowledgementID,
	}}
}

func principalAllowed(b *Books, a *Attempt) *Refusal {
	allowed := a.Action.Principals.MayInvoke
	if !b.EnforcePrincipals || a.RecordOnly || allowed == nil || slices.Contains(allowed, a.Source.ActorKind()) {
		return nil
	}
	return &Refusal{Reason: PrincipalNotAllowed, ActionID: a.ActionID, Policy: &Policy{Required: allowed, Attempted: a.Source}}
}

func effectVerifiable(b *Books, a *Attempt) *Refusal {
	if !b.RequireVerifiable || a.RecordOnly || !a.Action.HighEffect {
		return nil
	}
	details := &Policy{Needs: "observability", Observability: a.Action.Observability}
	switch a.Action.Observability {
	case "postcondition", "navigation", "external":
		return nil
	case "state-delta", "unobservable":
		details.Needs = "postcondition"
	}
	return &Refusal{Reason: EffectNotVerifiable, ActionID: a.ActionID, Policy: details}
}

// Risky reports whether an action needs a yes from whoever approval binds.
func (b *Books) Risky(action *graph.Action) bool {
	return action.HighEffect || b.EnforcePrincipals && action.Principals.RequiresHumanApproval
}

func (b *Books) needsApproval(a *Attempt) bool {
	return (b.Risky(a.Action) || a.View.Drafts != nil || a.Prior != nil) && !a.RecordOnly && b.Approvals.Binds(a.Source)
}

func approved(b *Books, a *Attempt) *Refusal {
	if a.approvalCase == nil {
		return nil
	}
	a.Approval = b.Approvals.Judge(a.approvalCase, a.Now)
	if a.Approval.Reason == "" {
		return nil
	}
	return &Refusal{Reason: Reason(a.Approval.Reason), ActionID: a.ActionID, Policy: &Policy{AskID: a.Approval.AskID, Differs: a.Approval.Differs, Repeat: a.Prior != nil}}
}
