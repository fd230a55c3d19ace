package port

import (
	"strconv"
	"testing"

	"footfall/core/policy/offer"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/world"
)

func TestALookListsActionsAndTheJourneysThatStartHere(t *testing.T) {
	openShop(t, "", Options{}).call("whats_here", `null`).has(`{
		ok: true, youAreOn: cart, version: 1, routeTo: undefined, lastFire: undefined, journeysElsewhere: 1,
		actions: [
			{action: cart.add, does: Add},
			{action: cart.ship, does: Ship, humanDecides: true},
			{action: cart.pay, does: Pay, highEffect: true},
			{action: cart.gift, does: Wrap, enabled: false, unblockedBy: [{action: cart.add, writes: [items]}]},
			{action: cart.leave, does: Leave, goesTo: help}]}`).
		says("facts", "Nothing has been performed").says("brief", "cart.pay [high-effect]").says("journeysElsewhereMeans", "routeTo")
}

func TestARowSaysWhatIsUnderWay(t *testing.T) {
	d := openShop(t, "", Options{})
	d.start("do_action", `{action: add}`)
	newest := d.start("do_action", `{action: add}`).text("transitionId")
	rows := d.start("whats_here", `{}`).Get("actions").Items()
	answer{rows[0], t}.has(`{priorFireUnsettled: '` + newest + `'}`)
	answer{rows[3], t}.has(`{unblockedBy: [{action: cart.add, writes: [items], inFlight: true}]}`)
}

func TestARowOfAListGivesItsKeysUpToACap(t *testing.T) {
	app := testapp.Start(t, `{pages: {home: {areas: {card: {repeats: true, actions: {open: {does: Open}}}}}}}`, `{}`)
	d := &desk{app, New(app.Session, Options{}), t}
	for i := range 51 {
		if d.Mount("home.card", `{instance: k`+strconv.Itoa(i)+`, handlers: {open: Returns()}}`); i == 1 {
			d.row(`{}`, "home.card.open").has(`{instances: [k0, k1], instancesTotal: undefined}`)
			d.call("do_action", `{action: open}`).has(`{reason: INSTANCE_REQUIRED, instances: [k0, k1], instancesTotal: undefined}`)
		}
	}
	if row := d.row(`{}`, "home.card.open").has(`{instancesTotal: 51}`); len(row.Get("instances").Items()) != 50 {
		t.Errorf("not cut to 50: %s", row.Literal())
	}
	d.call("do_action", `{action: open}`).has(`{instancesTotal: 51}`)
	d.call("do_action", `{action: open, instance: k50}`).has(`{ok: true}`)
}

func TestAStaleKeyIsServedUntilItIsDealtWith(t *testing.T) {
	d := openShop(t, "", Options{})
	d.Push(`{total: 12, items: 3}`)
	d.row(`{sinceVersion: 99}`, "cart.pay").has(`{staleReads: undefined}`)
	d.row(`{}`, "cart.pay").has(`{staleReads: [total], staleWrites: undefined}`)
	d.row(`{sinceVersion: 99}`, "cart.pay").has(`{staleReads: [total]}`)
	d.Offers().Acknowledge(offer.Acknowledgement{ActionID: "cart.pay"})
	d.row(`{sinceVersion: 99}`, "cart.pay").has(`{staleReads: undefined}`)

	d.row(`{sinceVersion: 99}`, "cart.add").has(`{staleWrites: [items]}`)
	d.call("do_action", `{action: add}`)
	d.row(`{}`, "cart.add").has(`{action: cart.add, staleWrites: undefined}`)
}

func TestARouteIsGivenOrItsLackExplained(t *testing.T) {
	d := openShop(t, "", Options{})
	d.call("whats_here", `{routeTo: help}`).has(`{routeTo.hops: [{action: cart.leave, to: help}]}`).says("routeTo.means", "Declared")
	d.call("whats_here", `{routeTo: cart}`).has(`{routeTo: {to: cart, alreadyHere: true}}`)
	d.call("whats_here", `{routeTo: attic}`).has(`{routeTo.hops: undefined}`).says("routeTo.why", "may still exist")
	d.call("whats_here", `{routeTo: ''}`).has(`{ok: true, routeTo.reason: UNKNOWN_PAGE, routeTo.pages: [cart, help, attic]}`).says("routeTo.why", "pages")
	d.call("whats_here", `{routeTo: 5}`).has(`{routeTo: undefined}`)
}

func TestWhyNamesTheFireBehindAKey(t *testing.T) {
	d := openShop(t, "", Options{})
	d.call("why", `{key: items}`).has(`{ok: true, key: items}`).says("why", "initial state")
	id := d.Act(world.User, "cart.add")
	d.call("why", `{key: items}`).says("why", id)
}

func TestARemoteAgentIsToldItsOwnLatestFire(t *testing.T) {
	for _, transport := range []string{"webmcp", "relay"} {
		d := openShop(t, "", remote(t, transport))
		d.call("whats_here", `{}`).has(`{ok: true, lastFire: undefined, brief: undefined}`)
		d.call("do_action", `{action: ship}`)
		id := d.call("do_action", `{action: add}`).text("transitionId")
		d.Act(world.User, "cart.add")
		d.call("do_action", `{action: gift}`).has(`{reason: TOOL_DISABLED}`)
		d.call("whats_here", `{sinceVersion: 99}`).has(`{lastFire: '` + id + `'}`)

		d.port = New(d.Session, Options{Compact: true})
		d.call("whats_here", `{}`).has(`{ok: true, lastFire: undefined}`)
	}
}
