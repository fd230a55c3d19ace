package session

import (
	"math"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/policy/offer"
	"footfall/core/value"
)

// Policies is what a session refuses beyond the ordinary. The zero Policies refuses nothing more.
type Policies struct {
	Approval approval.Policy
	Offers   offer.Options
	// EnforcePrincipals turns each action's principal policy from information into a gate.
	EnforcePrincipals bool
	// RequireVerifiable refuses a high-effect action whose observability would not prove that it worked.
	RequireVerifiable bool
	// StrictAttribution never gives a state report to a fire for being the oldest.
	StrictAttribution bool
}

// policyKeys lists the known keys of each option that is an object.
var policyKeys = []struct {
	option string
	known  []string
}{
	{"requireHumanApproval", []string{"expiresAfterMs", "refuseWhenWorldMoved", "wholeInput"}},
	{"freshness", graph.FreshnessAxes},
	{"effectPolicy", []string{"highEffectRequiresVerify"}},
	{"redactedFields", []string{"payload", "produced"}},
	{"retention", []string{"rows", "onDrop"}},
}

func readPolicies(authored value.Value) (p Policies, warnings []string, err error) {
	get := authored.Get
	p = Policies{
		Offers:            offer.Options{MaxOffers: readLimit(get("maxOffers")), MaxAcknowledgements: readLimit(get("maxAcknowledgements"))},
		EnforcePrincipals: get("enforcePrincipalPolicy").IsTrue(),
		RequireVerifiable: get("effectPolicy").Get("highEffectRequiresVerify").IsTrue(),
		StrictAttribution: get("attributionPolicy").Is("strict"),
	}
	for i, axis := range graph.FreshnessAxes {
		if response := get("freshness").Get(axis); !response.IsNullish() {
			p.Offers.Freshness[i] = response.Text()
		}
	}
	for _, keys := range policyKeys {
		if given := get(keys.option); given.IsObject() {
			warnings = append(warnings, text.UnknownKeys("the option "+text.Quote(keys.option), given.Entries().Keys(), keys.known)...)
		}
	}
	p.Approval, err = approval.ReadPolicy(get("requireHumanApproval"))
	return p, warnings, err
}

// readLimit gives 0, for the default, unless it is given a number.
func readLimit(authored value.Value) int {
	if authored.Kind() != value.KindNumber || math.IsNaN(authored.Num()) {
		return 0
	}
	return int(min(max(authored.Num(), 1), math.MaxInt32))
}

// unenforcedApproval returns a warning if an action asks for approval that this session would not demand, or "".
func (p *Policies) unenforcedApproval(action *graph.Action) string {
	if !action.Principals.RequiresHumanApproval {
		return ""
	}
	var missing []string
	if !p.EnforcePrincipals {
		missing = append(missing, "enforcePrincipalPolicy")
	}
	if p.Approval.Mode != approval.Enforced {
		missing = append(missing, "requireHumanApproval")
	}
	if missing == nil {
		return ""
	}
	return text.Quote(action.ID) + " declares requiresHumanApproval, which holds nothing back until the session is created with: " + text.List(missing) + "."
}
