package session_test

import (
	"testing"

	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestAMistypedProtectionIsOnAndNamed(t *testing.T) {
	for _, c := range []struct {
		options, path string
		safe          func(o session.Options) bool
	}{
		{`{enforcePrincipalPolicy: 'true'}`, "enforcePrincipalPolicy", func(o session.Options) bool { return o.EnforcePrincipals }},
		{`{requireHumanApproval: 0}`, "requireHumanApproval", func(o session.Options) bool { return o.Approval.Mode == approval.Enforced }},
		{`{requireHumanApproval: {wholeInput: 1}}`, "requireHumanApproval.wholeInput", func(o session.Options) bool { return o.Approval.WholeInput }},
		{`{requireHumanApproval: {refuseWhenWorldMoved: yes}}`, "requireHumanApproval.refuseWhenWorldMoved", func(o session.Options) bool { return o.Approval.RefuseWhenWorldMoved }},
		{`{effectPolicy: true}`, "effectPolicy", func(o session.Options) bool { return o.RequireVerifiable }},
		{`{effectPolicy: {highEffectRequiresVerify: 1}}`, "effectPolicy.highEffectRequiresVerify", func(o session.Options) bool { return o.RequireVerifiable }},
		{`{attributionPolicy: strcit}`, "attributionPolicy", func(o session.Options) bool { return o.StrictAttribution }},
		{`{freshness: refuse}`, "freshness", func(o session.Options) bool { return o.Offers.Freshness[3] == "refuse" }},
		{`{captureProduced: 'false'}`, "captureProduced", func(o session.Options) bool { return o.DiscardProduced }},
		{`{allowUnmaterializedFires: 'true'}`, "allowUnmaterializedFires", func(o session.Options) bool { return !o.Tour }},
	} {
		options, warnings, err := session.ReadOptions(testvalue.Parse(c.options), value.Undefined)
		if err != nil || len(warnings) != 1 || !c.safe(options) {
			t.Errorf("%s: got %v, %q, safe=%v", c.options, err, warnings, c.safe(options))
			continue
		}
		testvalue.WantMention(t, c.options, warnings[0], `"`+c.path+`"`)
	}
}
