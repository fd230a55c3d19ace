package port

import (
	"testing"

	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/value"
	"footfall/core/world"
)

func TestASettledFireGivesItsFacts(t *testing.T) {
	for _, c := range []struct{ action, handler, session, want string }{
		{"writes: [n]", "Reports({n: 1})", "", `effectStatus: performed, outcome: committed, effectVerified: true, writesObserved: true, toNode: home`},
		{"writes: [n]", "Reports({m: 1})", "", `effectVerified: false, writesObserved: false`},
		{"", "Returns({id: 7n})", "", `effectVerified: unobservable, writesObserved: undefined, data: {id: '7'}, error: undefined`},
		{"verify: Returns(false)", "Returns()", "", `effectStatus: refused, verifyHeld: false`},
		{"", "Throws({reason: R, explanation: 'Out of stock'})", "", `effectStatus: refused, error: 'Out of stock'`},
		{"", "Throws({explanation: 'Out of stock'})", "", `error: '[object Object]'`},
		{"", "Throws(null)", "", `error: 'null'`},
		{"goTo: away", "Returns()", "", `arrival: claimed, toNode: away`},
		{"", "", "allowUnmaterializedFires: true", `materialized: false`},
	} {
		d := openOne(t, c.action, c.handler, c.session, Options{})
		id := d.call("do_action", `{action: go}`).text("transitionId")
		d.outcome(id).has(`{ok: true, settled: true, did: home.go, judgment: undefined, transitionId: undefined, ` + c.want + `}`)
		facts, err := d.port.SettledAnswer(id)
		d.Must(err)
		answer{value.Of(facts), t}.has(`{ok: undefined, did: undefined, version: undefined, ` + c.want + `}`)
	}
}

func TestWhatChangesAfterSettlingStandsBesideTheSettlement(t *testing.T) {
	d := openOne(t, "goTo: away", "Returns()", "", Options{})
	id := d.call("do_action", `{action: go}`).text("transitionId")
	d.Sync("away", session.Stimulus{})
	work := d.Work().Begin("Mailing", &id)
	d.outcome(id).has(`{arrival: observed, stillWorking: true, outcomeNow: undefined}`).says("arrivalMeans", "not proof")
	d.Work().End(work)
	d.Undo(id, world.RolledBack)
	d.outcome(id).has(`{outcome: committed, outcomeNow: rolled-back, stillWorking: undefined}`).says("howToAct", "whats_here")
}

func TestAnOpenFireCanBeSettledFromOutside(t *testing.T) {
	d := openOne(t, "writes: [n]", "Hangs()", "", Options{})
	id := d.call("do_action", `{action: go}`).text("transitionId")
	d.outcome(id).has(`{ok: true, settled: false, judgment: still-pending, effectStatus: undefined}`).says("howToAct", "Do not repeat")
	d.outcome("other").has(`{reason: UNKNOWN_TRANSITION, pending: ['` + id + `'], awaitingSettlement: ['` + id + `']}`)
	d.ObserveEffect(id, d.Parse(`{source: bank, status: performed, evidenceRef: ref}`))
	d.outcome(id).has(`{settledBy: external-report, reportedBy: bank, evidenceOnRecord: true, evidenceRef: undefined}`).says("settledByMeans", "nobody checked")
}

func TestAnAskIsFollowedToItsFire(t *testing.T) {
	d := openShop(t, "requireHumanApproval: {refuseWhenWorldMoved: true}", Options{})
	stands := func(id, judgment string) {
		t.Helper()
		d.outcome(id).has(`{ok: true, settled: false, performed: false, did: cart.pay, askId: '` + id + `', judgment: ` + judgment + `}`)
	}
	refused := func(input, reason, why string) {
		t.Helper()
		d.call("do_action", `{action: pay, confirm: true, input: `+input+`}`).has(`{reason: `+reason+`}`).says("why", why)
	}
	used, declined, revoked, lapsed := d.Ask("cart.pay", "1"), d.Ask("cart.pay", "2"), d.Ask("cart.pay", "3"), d.Ask("cart.pay", "4")
	stands(used, "awaiting-human")
	d.Approvals().Decline(declined, testapp.Ada)
	d.Approvals().Approve(revoked, testapp.Ada)
	d.Approvals().Revoke(revoked, nil, testapp.Ada)
	d.Approvals().Approve(lapsed, testapp.Ada)
	d.Push(`{total: 11}`)
	d.outcome("other").has(`{awaitingHuman: [{askId: '` + used + `', action: cart.pay}]}`)
	d.Approvals().Approve(used, testapp.Ada)

	stands(declined, "declined")
	refused("2", "APPROVAL_DECLINED", "Do not ask again")
	stands(revoked, "approval-withdrawn")
	refused("3", "APPROVAL_REVOKED", "withdrawn")
	stands(lapsed, "approval-no-longer-valid")
	refused("4", "APPROVAL_STALE", "afresh")
	stands(used, "approved-not-yet-done")
	d.call("do_action", `{action: pay, confirm: true, input: 1}`)
	d.outcome(used).has(`{settled: true, effectStatus: performed, data: {receipt: 7}}`)
	if _, err := d.port.SettledAnswer(used); err == nil {
		t.Error("SettledAnswer took the id of an ask")
	}
}

func TestAnIDOfBothAFireAndAnAskIsNotGuessedAt(t *testing.T) {
	app := testapp.Start(t, `{pages: {home: {}}, actions: {ask: {does: Ask, on: [home]}, pay: {does: Pay, on: [home]}}}`, `{}`)
	d := &desk{app, New(app.Session, Options{}), t}
	id := d.Ask("pay", "1")
	d.Act(world.User, "ask")
	d.Act(world.User, "ask")
	d.outcome(id).has(`{ok: false, reason: AMBIGUOUS_ID, askedAbout: pay, did: ask, effectStatus: undefined}`).says("why", "Renaming")
	if _, err := d.port.SettledAnswer(id); err == nil {
		t.Error("SettledAnswer picked one")
	}
}
