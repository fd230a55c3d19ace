package port

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
)

// relayedDetails lists the fields of a refusal that a model is shown.
var relayedDetails = []string{
	"evidence", "issues", "fields", "instances", "instancesTotal", "node", "askId", "differs", "offerId", "offeredFor", "moved", "acknowledgementId",
	"pendingTransitionId", "priorTransitionId", "scope", "required", "attempted", "needs", "observability",
}

const mapFault = "The app's map has a fault, given in issues, so no agent can do this until its author fixes it. The person can do it in the app."

func rejected(action *graph.Action, reason gate.Reason) *Result {
	r := turnedDown("rejected")
	r.setString("did", action.ID)
	r.setString("reason", string(reason))
	return r
}

// refused passes a refusal on, with what to do about it. edge is nil if the action is not served.
func (p *Port) refused(action *graph.Action, edge *session.Edge, refusal *gate.Refusal) *Result {
	r := rejected(action, refusal.Reason)
	for _, detail := range value.Of(refusal).Fields() {
		if slices.Contains(relayedDetails, detail.Key) {
			r.set(detail.Key, detail.Value)
		}
	}
	if cards := refusal.Instances; cards != nil && len(cards.Shown()) == len(cards.Keys) {
		r.remove("instancesTotal")
	}
	if edge == nil {
		edge = &session.Edge{Description: &session.Description{}}
	}
	r.setFlag("retriable", refusal.Reason == gate.StillMounting || refusal.Reason == gate.ToolDisabled)
	if refusal.Reason == gate.PayloadInvalid {
		r.setValue("expects", edge.Expects)
	}
	if refusal.Reason == gate.ToolDisabled && edge.BlockedBecause != nil {
		r.set("blockedBecause", edge.BlockedBecause)
	}
	advice := adviceOn(refusal)
	if edge.Busy != nil {
		r.setString("busy", *edge.Busy)
		advice = append(advice, &controlBusy)
	}
	var sentences []string
	for _, e := range advice {
		if words := p.words(e); words != "" {
			sentences = append(sentences, words)
		}
	}
	if refusal.Reason == gate.MapFault {
		sentences = append(sentences, mapFault)
	}
	if refusal.Reason == gate.ReceiptUnavailable {
		sentences = append(sentences, receiptUnavailable)
	}
	if refusal.Reason == gate.OutcomeUnknown {
		sentences = append(sentences, outcomeUnknown)
	}
	if sentences == nil && p.options.Remote {
		sentences = append(sentences, cmp.Or(remoteAdvice[string(refusal.Reason)], "Nothing ran. whats_here says what can be done now."))
	}
	r.setText("why", strings.Join(sentences, " "))
	return r
}

// adviceOn picks the explanations of a refusal. Many reasons need none.
func adviceOn(refusal *gate.Refusal) []*explanation {
	code, details := "", refusal.Policy
	if details != nil {
		code = details.Why
	}
	if refusal.Reason == gate.PrincipalNotAllowed && slices.Contains(details.Required, "human") && !slices.Contains(details.Required, "agent") {
		code = forAPerson
	}
	at := slices.IndexFunc(refusals, func(p *explanation) bool { return p.cue == string(refusal.Reason) && p.code == code })
	switch {
	case at < 0:
		return nil
	case refusal.Reason == gate.ToolDisabled && refusal.Evidence != nil:
		return []*explanation{refusals[at], &failedConditions}
	case refusal.Reason == gate.Reason(approval.Mismatch) && details.Differs == "cannot-judge":
		return []*explanation{refusals[at], &incomparableInput}
	}
	return []*explanation{refusals[at]}
}
