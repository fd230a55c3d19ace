package drive_test

import (
	"testing"

	"footfall/core/gate"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/world"
)

func TestAnInputThatNothingUsesIsRefusedAtTheGate(t *testing.T) {
	const fields, check = clickSave + `, fields: {title: {name: Title}}`, `verifyPage: {target: {role: status}, text: 'Saved $payload.id'}`
	for _, c := range []struct {
		binding, more, payload string
		refused                bool
	}{
		{clickSave, "", "{amount: 5}", true},
		{clickSave, "", "5", true},
		{clickSave, "", "{}", false},
		{fields, "", "Tea", true},
		{fields, "input: {type: object, properties: {title: {}, colour: {}}}", "{title: Tea, colour: red}", true},
		{fields, check, "{title: Tea, id: 7}", false},
		{"locator: {name: Title}, actuation: type", "", "{value: Tea}", false},
		{"locator: {name: Title}, actuation: type", "", "{value: Tea, also: 1}", true},
	} {
		r := start(t, false, onePage(bound("it", c.binding, c.more)), `{}`, `<input name="Title"/>`+saveButton)
		refusal := r.Fire("p.it", session.FireOptions{Request: gate.Request{Source: world.Agent, Payload: r.Parse(c.payload)}}).Refusal
		if (refusal != nil) != c.refused || c.refused && refusal.Reason != gate.PayloadUnusable {
			t.Errorf("%s with %s: got %+v", c.binding, c.payload, refusal)
		}
	}
}

func TestAYesIsVoidedByTimeAndByAnotherActionThatTouchesThePage(t *testing.T) {
	definition := onePage(bound("it", clickSave, "confirm: true") + "," +
		bound("other", "locator: {selector: #other}, actuation: click", "") + "," + bound("absent", "locator: {selector: #absent}, actuation: click", ""))
	for _, c := range []struct {
		name, action string
		waitMs       float64
		stale        bool
	}{
		{"nine minutes", "", 540_000, false},
		{"eleven minutes", "", 660_000, true},
		{"another action", "p.other", 5000, true},
		{"one that touched nothing", "p.absent", 5000, false},
	} {
		r := start(t, false, definition, `{requireHumanApproval: true}`, `<form>`+saveButton+`</form><button id="other"/>`)
		ask := r.Ask("p.it", "undefined")
		r.Approvals().Approve(ask, testapp.Ada)
		if c.action != "" {
			r.fire(c.action, "")
		}
		r.Host.Advance(c.waitMs)
		if got := r.Approvals().Find(ask).Stale; got != c.stale {
			t.Errorf("%s: stale is %v", c.name, got)
		}
	}
}
