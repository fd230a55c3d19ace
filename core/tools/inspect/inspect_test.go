package inspect_test

import (
	"testing"

	"footfall/core/gate"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/inspect"
	"footfall/core/value"
	"footfall/core/world"
)

func start(t *testing.T) *testapp.App {
	app := testapp.Start(t, `{pages: {
		home: {
			actions: {
				add: {does: "Add", writes: ["items"], verify: {items: {gt: 0}}},
				guarded: {does: "Guarded", when: {items: {gt: 5}}},
				off: {does: "Off", enabledWhen: {items: {gt: 5}}},
				unwired: {does: "Unwired"},
				human: {does: "Human", principalPolicy: {mayInvoke: ["human"]}},
				single: {does: "Single", concurrency: {mode: "once"}},
				pay: {does: "Pay", confirm: true},
			},
			areas: {drawer: {actions: {close: {does: "Close"}}}, list: {repeats: true, actions: {pin: {does: "Pin"}}}},
		},
		help: {actions: {read: {does: "Read"}}},
	}}`, `{state: {items: 0, token: "secret"}, redactedKeys: ["token"], requireHumanApproval: true, enforcePrincipalPolicy: true}`)
	app.Mount("home", `{handlers: {add: Reports({items: 1}), off: Hangs(), human: Hangs(), single: Hangs(), pay: Hangs()}}`)
	app.Must(app.Surface().SetVisible("home.drawer", false))
	app.Act(world.Agent, "home.single")
	return app
}

func TestEachRefusalIsForeseenAsAFireGetsItAndLeavesNoTrace(t *testing.T) {
	app := start(t)
	want := map[string]gate.Reason{
		"home.guarded": gate.GuardFailed, "home.off": gate.ToolDisabled, "home.unwired": gate.NotMaterialized,
		"home.human": gate.PrincipalNotAllowed, "home.single": gate.PriorFirePending, "home.drawer.close": gate.NodeNotVisible,
		"home.list.pin": gate.InstanceRequired, "help.read": gate.NotOnNode,
	}
	before := value.Of(inspect.Overview(app.Session)).Literal()
	actions := value.Of(inspect.Actions(app.Session)).Items()
	if after := value.Of(inspect.Overview(app.Session)).Literal(); after != before || len(actions) != len(want)+2 {
		t.Fatalf("listing %d actions turned %s into %s", len(actions), before, after)
	}
	for _, action := range actions {
		id, foreseen := action.Get("id").Str(), gate.Reason(action.Get("refusal").Get("reason").Str())
		if foreseen != want[id] || action.Get("needsApproval").IsTrue() != (id == "home.pay") {
			t.Errorf("%s: got %s, want the refusal %q", id, action.Literal(), want[id])
		}
		if foreseen == "" {
			continue
		}
		if got := app.Fire(id, session.FireOptions{Request: gate.Request{Source: world.Agent}}).Refusal; got == nil || got.Reason != foreseen {
			t.Errorf("%s: foresaw %s, and a fire got %v", id, foreseen, got)
		}
	}
}

func TestHistoryIsCutToTheWindowAndKeepsTheThreeAnswersApart(t *testing.T) {
	app := start(t)
	n := app.World().Record(app.Act(world.Agent, "home.add")).Number
	app.Push(`{items: 2}`)
	rows := value.Of(inspect.History(app.Session, n, n+1)).Items()
	if len(rows) != 1 || len(value.Of(inspect.History(app.Session, n, n+100)).Items()) != 2 {
		t.Fatalf("the window is not kept to: %v", rows)
	}
	testvalue.Want(t, "the answers", value.Array(rows[0].Get("effectStatus"), rows[0].Get("writesObserved"), rows[0].Get("verifyHeld")), `["performed", true, true]`)
}

func TestARedactedKeyShowsNoValue(t *testing.T) {
	app := start(t)
	testvalue.Want(t, "the list", value.Of(inspect.State(app.Session)).Items()[1].Get("summary"), `"[REDACTED]"`)
	testvalue.Want(t, "the key", value.Of(inspect.Key(app.Session, "token")).Get("value"), `"[REDACTED]"`)
}

func TestAnAskIsListedWithItsOwnReceiptsUntilItIsOver(t *testing.T) {
	app := start(t)
	answered := app.Ask("home.pay", `{amount: 1}`)
	app.Ask("home.pay", `{amount: 2}`)
	app.Approvals().Approve(answered, testapp.Ada)
	testvalue.Want(t, "the unused yes", value.Of(inspect.Asks(app.Session)).Items()[0].Get("answer"), `"approved"`)
	app.Approvals().Revoke(answered, nil, testapp.Ada)
	asks := value.Of(inspect.Asks(app.Session)).Items()
	if len(asks) != 1 {
		t.Fatalf("got %d asks", len(asks))
	}
	testvalue.Want(t, "the input", asks[0].Get("receipts").Get("willUse").Get("input"), `{amount: 2}`)
}

func TestOnlyAnActionThatCouldUnblockIsListed(t *testing.T) {
	app := testapp.Start(t, `{pages: {home: {actions: {
		pay: {does: Pay, when: {items: {gt: 0}}},
		add: {does: Add, writes: [items]},
		remove: {does: Remove, when: {inCart: {eq: true}}, writes: [items]},
		clear: {does: Clear, writes: [items], verify: {items: {eq: 0}}},
	}}}}`, `{state: {items: 0, inCart: false}}`)
	testvalue.Want(t, "the list", value.Of(inspect.Actions(app.Session)).Items()[0].Get("unblockedBy"), `[{id: "home.add", does: Add}]`)
}
