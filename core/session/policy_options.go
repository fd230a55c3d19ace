package session

import (
	"math"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/input/decode"
	"footfall/core/policy/approval"
	"footfall/core/policy/explore"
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
	// Explore says how far an agent may go beyond the map.
	Explore explore.Level
}

// readPolicies reads a faulty value as the stricter choice, so that a slip never turns a protection off.
func readPolicies(authored value.Value) Policies {
	get := authored.Get
	p := Policies{
		Approval:          approval.ReadPolicy(get("requireHumanApproval")),
		Offers:            offer.Options{MaxOffers: readLimit(get("maxOffers")), MaxAcknowledgements: readLimit(get("maxAcknowledgements"))},
		Explore:           explore.ReadLevel(get("explore")),
		EnforcePrincipals: decode.SwitchedOn(get("enforcePrincipalPolicy")),
		RequireVerifiable: decode.SwitchedOn(part(get("effectPolicy"), "highEffectRequiresVerify")),
		StrictAttribution: !get("attributionPolicy").IsNullish() && !get("attributionPolicy").Is("default"),
	}
	if p.Explore == explore.Ask {
		p.Approval.Mode = approval.Enforced // An agent's word for a yes would make it Free.
	}
	for i, axis := range graph.FreshnessAxes {
		if response := part(get("freshness"), axis); !response.IsNullish() {
			p.Offers.Freshness[i] = response.Text()
		}
	}
	return p
}

// part reads a key of an option that should be an object. Anything else in its place, but false, stands for each of its keys.
func part(option value.Value, key string) value.Value {
	if option.IsObject() || option.IsFalse() {
		return option.Get(key)
	}
	return option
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
