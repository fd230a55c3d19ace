package port

import (
	"testing"

	"footfall/core/policy/offer"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/world"
)

func TestAMissingArgumentRunsNothing(t *testing.T) {
	d := openShop(t, "", Options{OneJourneyTool: true, ReportGap: true})
	for _, c := range []struct{ tool, argument, want string }{
		{"do_action", "action", `reason: ACTION_REQUIRED, actions: [cart.add cart.ship cart.pay cart.gift cart.leave]`},
		{"journey", "journey", `reason: JOURNEY_REQUIRED, journeys: [buy bulk post], journeysElsewhere: 1`},
		{"did_it_work", "transitionId", `reason: TRANSITION_ID_REQUIRED, pending: [], awaitingSettlement: [], awaitingHuman: []`},
		{"why", "key", `reason: KEY_REQUIRED`},
		{"report_gap", "request", `reason: REQUEST_REQUIRED`},
	} {
		for _, given := range []string{"undefined", "''", "7"} {
			d.call(c.tool, `{`+c.argument+`: `+given+`}`).has(`{ok: false, judgment: error, version: 1, `+c.want+`}`).says("why", "Nothing", c.argument)
		}
	}
	if d.wantNoFire(); len(d.World().Gaps()) > 0 {
		t.Error("a gap row was written")
	}
}

func TestAShortNameMustMatchOneAction(t *testing.T) {
	ids := []string{"a.save", "b.save", "a.b.send", "b.send", "a.undo"}
	for _, c := range []struct {
		name    string
		at      int
		several bool
	}{{"undo", 4, false}, {"b.send", 3, false}, {"save", -1, true}, {"do", -1, false}} {
		if at, several := match(ids, c.name); at != c.at || several != c.several {
			t.Errorf("%+v: got %d, %v", c, at, several)
		}
	}
}

func TestAnActionThatIsNotServedLeavesAGapOnlyOnRequest(t *testing.T) {
	for _, c := range []struct{ action, why, gap string }{
		{"help.search", "another page", "NOT_ON_NODE"},
		{"cart.pay", "evidence", "GUARD_FAILED"},
		{"cart.tip.close", "not offered now", "NODE_NOT_VISIBLE"},
		{"refund", "", "UNKNOWN_AFFORDANCE"},
	} {
		d := openShop(t, "", Options{})
		d.Push(`{items: 0}`)
		d.call("do_action", `{action: `+c.action+`}`).has(`{judgment: error, reason: UNKNOWN_ACTION}`).says("why", c.why)
		if len(d.World().Gaps()) > 0 {
			t.Errorf("%s left a gap row", c.action)
		}
		d.port = New(d.Session, Options{ReportGap: true})
		d.call("do_action", `{action: `+c.action+`}`).has(`{reason: UNKNOWN_ACTION}`)
		d.wantLastGap(`{kind: fire-rejected, principal: agent, affordanceId: ` + c.action + `, rejectionReason: ` + c.gap + `}`)
	}
}

func TestReportGapRecordsOnlyWhatAModelCanJudge(t *testing.T) {
	d := openShop(t, "", Options{ReportGap: true})
	d.call("report_gap", `{request: Refund, reason: guard-blocked, note: Looked}`).has(`{ok: true, recorded: true, version: 1}`)
	d.wantLastGap(`{kind: reported, request: Refund, reason: guard-blocked, note: Looked, principal: agent}`)
	d.call("report_gap", `{request: Refund, reason: sensor-drift, principal: user, actionsMayBeStale: true}`)
	d.wantLastGap(`{reason: other, note: undefined, principal: agent, actionsMayBeStale: undefined}`)
}

func TestAnAcceptedFireSaysHowToLearnItsOutcome(t *testing.T) {
	openShop(t, "", Options{Names: Portable}).call("do_action", `{action: add}`).has(`{
		ok: true, judgment: undefined, did: cart.add, effectStatus: pending, transitionId: 'cart.add#1',
		settleWith: {tool: app_did_it_work, arg: transitionId}}`).says("howToSettle", "app_did_it_work", "do not repeat")
}

func TestAHighEffectActionPausesUntilConfirmed(t *testing.T) {
	d := openShop(t, "", Options{})
	d.call("do_action", `{action: pay, confirm: 'true', input: {card: 4}}`).has(`{
		ok: false, judgment: needs-confirm, action: cart.pay, does: Pay, performed: false, transitionId: undefined,
		receipts.willDo.does: Pay, receipts.willUse: undefined}`).says("howToAct", "confirm:true", "decline:true")
	d.call("do_action", `{action: pay, confirm: true, decline: true}`).has(`{judgment: declined, action: cart.pay, recordedAs: undefined}`)
	d.wantNoFire()
	d.call("do_action", `{action: pay, confirm: true}`).has(`{ok: true}`)
	openShop(t, "", Options{SkipConfirm: true}).call("do_action", `{action: pay}`).has(`{ok: true}`)
}

func TestNobodyIsAskedToApproveACertainRefusal(t *testing.T) {
	openOne(t, "confirm: true, enabledWhen: {n: {gt: 0}}", "Returns()", "", Options{}).call("do_action", `{action: go}`).has(`{reason: TOOL_DISABLED}`)
	d := openOne(t, "confirm: true, concurrency: {mode: once}", "Returns()", "", Options{})
	first := d.start("do_action", `{action: go, confirm: true}`).text("transitionId")
	d.call("do_action", `{action: go}`).has(`{reason: PRIOR_FIRE_PENDING, pendingTransitionId: '`+first+`'}`).says("why", "pendingTransitionId")
	d.call("do_action", `{action: go}`).has(`{reason: DUPLICATE_EXECUTION, priorTransitionId: '`+first+`', scope: action}`).says("why", "Already")
}

func TestAGatedPortFiresOnlyWhatThePersonApproved(t *testing.T) {
	d := openShop(t, "requireHumanApproval: true", Options{SkipConfirm: true})
	const pay = `{action: pay, input: {card: 4}, confirm: true}`
	ask := d.call("do_action", `{action: pay, input: {card: 4}}`).has(`{judgment: needs-confirm, receipts.willUse.input: {card: 4}}`).
		says("howToAct", "approve in the app").text("askId")
	d.call("do_action", pay).has(`{judgment: needs-confirm, reason: APPROVAL_REQUIRED, did: cart.pay, action: undefined}`).says("why", "requireHumanApproval")
	d.call("do_action", `{action: pay, decline: true}`).has(`{judgment: declined, recordedAs: your-report}`).says("why", "stays open")
	d.Approvals().Approve(ask, testapp.Ada)
	d.call("do_action", `{action: pay, input: {card: 5}, confirm: true}`).has(`{reason: APPROVAL_REQUIRED}`)
	d.wantNoFire()
	d.call("do_action", pay).has(`{ok: true}`)
	d.call("do_action", pay).has(`{judgment: rejected, reason: APPROVAL_SPENT}`).says("why", "used up")
}

func TestARemoteAgentIsRefusedAHighEffectActionUntilTheAppDecides(t *testing.T) {
	for _, transport := range []string{"webmcp", "relay"} {
		options := remote(t, transport)
		options.SkipConfirm = true
		d := openShop(t, "", options)
		for _, a := range []answer{d.call("do_action", `{action: pay, confirm: true}`), d.call("journey", `{journey: buy, step: pay}`)} {
			a.has(`{ok: false, judgment: rejected, did: cart.pay, reason: APPROVAL_NOT_CONFIGURED}`).says("why", "requireHumanApproval")
		}
		d.wantLastGap(`{affordanceId: cart.pay, rejectionReason: APPROVAL_NOT_CONFIGURED}`)
		if d.wantNoFire(); len(d.Host.Warnings) != 1 {
			t.Errorf("warned %q, want once", d.Host.Warnings)
		}
		d.call("do_action", `{action: add}`).has(`{ok: true}`)

		openShop(t, "requireHumanApproval: false", options).call("do_action", `{action: pay, confirm: true}`).has(`{ok: true}`)
		openShop(t, "requireHumanApproval: true", options).call("do_action", `{action: pay, confirm: true}`).has(`{reason: APPROVAL_REQUIRED}`)
	}
}

func TestARefusalComesWithItsDetailsAndAdvice(t *testing.T) {
	const principals = "enforcePrincipalPolicy: true"
	for _, c := range []struct{ action, handler, session, want, why string }{
		{"", "", "", `reason: NOT_MATERIALIZED`, "allowUnmaterializedFires"},
		{"input: {type: object, required: [a]}", "Returns()", "", `reason: PAYLOAD_INVALID, expects: {type: object, required: [a]}, why: undefined`, ""},
		{"enabledWhen: {n: {gt: 0}}", "Returns()", "", `reason: TOOL_DISABLED, retriable: true`, "guarantees nothing"},
		{"principalPolicy: {mayInvoke: [human]}", "Returns()", principals, `reason: PRINCIPAL_NOT_ALLOWED, required: [human]`, "to the person"},
		{"principalPolicy: {mayInvoke: [system]}", "Returns()", principals, `reason: PRINCIPAL_NOT_ALLOWED, attempted: agent`, "required"},
		{"confirm: true", "Returns()", "effectPolicy: {highEffectRequiresVerify: true}", `reason: EFFECT_NOT_VERIFIABLE`, "developer"},
	} {
		openOne(t, c.action, c.handler, c.session, Options{}).call("do_action", `{action: go, input: {}, confirm: true}`).
			has(`{ok: false, judgment: rejected, did: home.go, transitionId: undefined, `+c.want+`}`).says("why", c.why)
	}
}

func TestABusyControlIsNotBlamedForARefusal(t *testing.T) {
	d := openOne(t, "", "", "", Options{})
	d.Mount("home", `{handlers: {go: Returns()}, enabled: {go: false}, busy: {go: Saving}}`)
	d.call("do_action", `{action: go}`).has(`{reason: TOOL_DISABLED, busy: Saving}`).says("why", "Switched off", ". The control is mid-task")
}

func TestEachFreshnessRefusalHasItsOwnAdvice(t *testing.T) {
	d := openOne(t, "reads: [n], freshness: {readChanges: require-ack, positionChanges: refuse}", "Returns()", "maxAcknowledgements: 1", Options{})
	offerID := d.row(`{}`, "home.go").text("offerId")
	fire := func(more string) answer {
		return d.call("do_action", `{action: go, offerId: '`+offerID+`', `+more+`}`)
	}
	acknowledge := func() string {
		id, _ := d.Offers().Acknowledge(offer.Acknowledgement{ActionID: "home.go", Keys: []string{"n"}, OfferID: &offerID, Principal: world.User})
		return `acknowledgementId: '` + id + `'`
	}
	d.call("do_action", `{action: go}`).has(`{reason: OFFER_REQUIRED}`).says("why", "offerId")
	d.call("do_action", `{action: go, offerId: mine}`).has(`{reason: OFFER_NOT_ON_RECORD}`).says("why", "never issued")
	d.Push(`{n: 1}`)
	fire("").has(`{reason: ACKNOWLEDGEMENT_REQUIRED}`).says("why", "through the app")
	dropped, kept := acknowledge(), acknowledge()
	fire(dropped).has(`{reason: ACKNOWLEDGEMENT_REQUIRED}`).says("why", "dropped")
	d.Push(`{n: 2}`)
	fire(kept).has(`{reason: ACKNOWLEDGEMENT_STALE}`).says("why", "again")
	fire(acknowledge()).has(`{ok: true}`)
	d.Sync("away", session.Stimulus{})
	d.Sync("home", session.Stimulus{})
	d.Mount("home", `{actions: {more: {does: More}}}`)
	fire("").has(`{reason: WORLD_MOVED}`).says("why", "whats_here")
}
