package teach_test

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/sensor/teach"
)

var shop = testvalue.Parse(`{id: shop, pages: {cart: {route: '/', actions: {pay: {does: Pay, confirm: true, verifyPage: {route: '/done'}}, add: {does: Add}}}},
	journeys: {buy: {does: Buy, steps: ['cart.pay']}}}`)

func TestEditing(t *testing.T) {
	for change, want := range map[string]map[string]string{
		`{name: order}`:                 {"pages.cart.actions.pay": "", "pages.cart.actions.order.does": `Pay`, "journeys.buy.steps": `['cart.order']`},
		`{risky: false, does: ' Buy '}`: {"pages.cart.actions.pay": `{does: Buy, verifyPage: {route: '/done'}}`},
		`{once: true, check: false}`:    {"pages.cart.actions.pay": `{does: Pay, confirm: true, concurrency: {mode: once, scope: payload}}`},
	} {
		m, err := teach.Edit(shop, "cart.pay", testvalue.Parse(change))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, m, want)
	}
	m, err := teach.Remove(shop, "cart.add")
	if err != nil || len(teach.ActionsOf(m)) != 1 {
		t.Errorf("removing gave %s, %v", m.Literal(), err)
	}
}

func TestAFaultyEditSaysWhy(t *testing.T) {
	for change, want := range map[string]string{`{name: add}`: "another action", `{name: 'a.b'}`: "cannot be a name", `{does: ' '}`: "a few words"} {
		if _, err := teach.Edit(shop, "cart.pay", testvalue.Parse(change)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", change, err, want)
		}
	}
	for id, want := range map[string]string{"cart.pay": "is a step", "cart.none": "no action"} {
		if _, err := teach.Remove(shop, id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", id, err, want)
		}
	}
}

func TestRenamingDoesNotReopenAOnceAction(t *testing.T) {
	m, _ := teach.Edit(shop, "cart.pay", testvalue.Parse(`{once: true}`))
	for _, c := range [][3]string{{"pay", "order", `cart.pay`}, {"order", "buy", `cart.pay`}, {"buy", "pay", ""}} {
		var err error
		m, err = teach.Edit(m, "cart."+c[0], testvalue.Parse(`{once: true, name: `+c[1]+`}`))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, m, map[string]string{"pages.cart.actions." + c[1] + ".concurrency.formerly": c[2]})
	}
}
