package port

import (
	"testing"

	"footfall/core/value"
)

func TestAJourneyIsOpenedWalkedAndCompleted(t *testing.T) {
	d := openShop(t, "", Options{})
	d.Push(`{items: 0}`)
	d.call("journey.buy", `{}`).has(`{
		ok: true, journey: buy, frame: open, judgment: one-ready-step,
		readySteps: [{step: cart.add, does: Add}], laterSteps: [{step: cart.pay, status: blocked}]}`).says("howToAct", "readySteps")
	d.call("journey.buy", `{step: refund}`).has(`{reason: UNKNOWN_STEP, steps: [cart.add, cart.pay], frame: undefined}`)
	d.call("journey.buy", `{step: pay}`).has(`{judgment: rejected, reason: GUARD_FAILED, frame: open}`)
	d.call("journey.buy", `{step: add}`).has(`{ok: true, did: cart.add, judgment: navigate-or-wait, awaitingState: [cart.add], readySteps: []}`)
	ask := d.call("journey.buy", `{step: pay}`).has(`{judgment: needs-confirm, step: cart.pay, action: undefined, frame: undefined}`).text("askId")
	d.call("journey.buy", `{}`).has(`{awaitingHuman: [{askId: '` + ask + `', step: cart.pay}], readySteps: []}`)
	d.call("journey.buy", `{step: pay, confirm: true}`).has(`{ok: true, frame: completed, judgment: done, standing: done, readySteps: undefined}`)
}

func TestAPersonsChoiceAndASwitchedOffStepAreNotReady(t *testing.T) {
	openShop(t, "", Options{}).call("journey.post", `{}`).has(`{
		judgment: navigate-or-wait, readySteps: [], withTheHuman: [{step: cart.ship, made: false, about: 'How soon'}],
		laterSteps: [{step: cart.gift, status: ready, enabled: false, unblockedBy: [{action: cart.add, writes: [items]}]}]}`).
		says("withTheHumanMeans", "no approval").says("howToAct", "Do not retry")
}

func TestARefusedSwitchKeepsTheOpenJourney(t *testing.T) {
	d := openShop(t, "", Options{OneJourneyTool: true})
	d.call("journey", `{journey: bulk}`).has(`{judgment: blocked, reason: undefined, keptFrame: undefined}`).says("why", "precondition")
	d.call("journey", `{journey: buy}`).has(`{judgment: needs-choice}`)
	d.call("journey", `{journey: bulk}`).has(`{judgment: blocked, journey: bulk, keptFrame: buy}`).says("why", "precondition", "keptFrame stays open")
	d.call("journey", `{journey: learn}`).has(`{judgment: error, reason: ENTRY_NOT_MATERIALIZED, keptFrame: buy}`)
	d.call("journey", `{journey: sell}`).has(`{reason: UNKNOWN_JOURNEY, journey: sell, journeys: [buy bulk post]}`)
	if open := d.Journeys().Current(); open == nil || open.Journey.ID != "buy" {
		t.Errorf("the open frame is %v", open)
	}
	d.call("journey", `{journey: post}`).has(`{ok: true, journey: post, frame: open}`)
}

func TestTheFoldBringsAResultUpToDate(t *testing.T) {
	d := openShop(t, "", Options{})
	sent := d.start("journey.buy", `{step: add}`).has(`{effectStatus: pending, awaitingState: [cart.add], version: 3}`)
	if d.port.Fold(sent.Value) != nil {
		t.Error("folded before the fire settled")
	}
	d.Host.Drain()
	answer{value.Of(d.port.Fold(sent.Value)), t}.has(`{
		ok: true, did: cart.add, journey: buy, effectStatus: performed, effectVerified: true, version: 4,
		frame: open, judgment: one-ready-step, awaitingState: undefined, readySteps: [{step: cart.pay, does: Pay, highEffect: true}],
		settlement: undefined, howToSettle: undefined, settleWith: undefined}`)
}

func TestTheFoldCanCompleteAJourney(t *testing.T) {
	d := openShop(t, "", Options{})
	d.call("journey.buy", `{step: pay, confirm: true}`)
	sent := d.call("journey.buy", `{step: add}`).has(`{frame: open}`)
	answer{value.Of(d.port.Fold(sent.Value)), t}.has(`{frame: completed, judgment: done, readySteps: undefined, howToAct: undefined}`)
}

func TestTheFoldOfAFailureIsStillOK(t *testing.T) {
	d := openOne(t, "goTo: away", "Throws(broken)", "", Options{})
	sent := d.call("do_action", `{action: go}`).has(`{youAreOn: away}`)
	answer{value.Of(d.port.Fold(sent.Value)), t}.has(`{ok: true, effectStatus: refused, error: broken, youAreOn: home}`)
}
