package testkit_test

import (
	"testing"

	"footfall/core/policy/journey"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/testkit"
	"footfall/core/value"
	"footfall/core/world"
)

const shop = `{
	pages: {
		home: {
			actions: {add: {does: Add, writes: [items], when: {unknown: {eq: 1}}}, save: {does: Save}},
			areas: {bare: {areas: {deep: {actions: {save: {does: Save}}}}}},
			tabs: {tab: {areas: {inner: {actions: {sort: {does: Sort}}}}}},
			modals: {dialog: {actions: {ok: {does: OK}}}},
		},
		cart: {},
		empty: {},
	},
	actions: {help: {does: Help, on: [home, cart]}},
	journeys: {buy: {does: Buy, steps: [add]}},
}`

func start(t *testing.T, options string) (*testapp.App, testkit.Kit) {
	t.Helper()
	app := testapp.Start(t, shop, options)
	return app, testkit.Kit{Session: app.Session}
}

// wantFailure takes the parts of a failure's message, or none for a pass.
func wantFailure(t *testing.T, err error, parts ...string) {
	t.Helper()
	if (err == nil) != (len(parts) == 0) {
		t.Errorf("got %v, want a failure with %q", err, parts)
	} else if err != nil {
		testvalue.WantMention(t, "failure", err.Error(), parts...)
	}
}

func TestOnlyWhatNothingHidesIsMocked(t *testing.T) {
	for page, want := range map[string]string{"home": `[home, home.bare.deep]`, "cart": `[cart]`, "empty": `[]`} {
		_, kit := start(t, `{node: `+page+`}`)
		testvalue.Want(t, page, value.Strings(kit.AlwaysShown()), want)
	}
	_, kit := start(t, `{}`)
	testvalue.Want(t, "actions", value.Strings(kit.ActionsAt("home")), `[home.add, home.save, help]`)
	kit.Wrapped = true
	testvalue.Want(t, "wrapped", value.Strings(append(kit.AlwaysShown(), kit.Resolve("add"))), `[add]`)
}

func TestANameResolvesOnlyIfItHasOneMeaning(t *testing.T) {
	_, kit := start(t, `{}`)
	for name, want := range map[string]string{"add": "home.add", "deep.save": "home.bare.deep.save", "save": "save", "dd": "dd"} {
		if got := kit.Resolve(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestDriftIsAFireThatDidNotReportItsWrites(t *testing.T) {
	app, kit := start(t, `{state: {items: 0}}`)
	app.Report(app.Act(world.User, "home.add"), `{items: 1}`)
	app.Act(world.User, "nothing")
	wantFailure(t, kit.ExpectClean(false))
	wantFailure(t, kit.ExpectClean(true), "1 gap")

	app.Report(app.Act(world.User, "home.add"), `{other: 1}`)
	wantFailure(t, kit.ExpectClean(false), `"home.add"`, `"items"`)
	testvalue.Want(t, "report", value.Of(kit).Pick("ok", "effectDrift", "unevaluatedGuards"), `{ok: false,
		effectDrift: [{transitionId: home.add#1, affordanceId: home.add, declaredWrites: [items]}],
		unevaluatedGuards: [{transitionId: home.add#0, affordanceId: home.add, keys: [unknown]}, {transitionId: home.add#1, affordanceId: home.add, keys: [unknown]}]}`)
	kit.Wrapped = true
	testvalue.Want(t, "wrapped", value.Of(kit).Get("effectDrift").Items()[0].Get("declaredWrites"), `[]`)
}

func TestStateIsComparedByExactContent(t *testing.T) {
	for _, c := range []struct {
		actual, expected string
		same             bool
	}{
		{`{a: 1, b: [2]}`, `{b: [2], a: 1}`, true},
		{`[Date(1), Map(a 1), Set(1 2), NaN]`, `[Date(1), Map(a 1), Set(2 1), NaN]`, true},
		{`1`, `'1'`, false},
		{`null`, `undefined`, false},
		{`[]`, `{}`, false},
		{`{a: 1, b: 2}`, `{a: 1}`, false},
		{`[{a: 1, b: undefined}]`, `[{a: 1}]`, false},
		{`{a: undefined}`, `{b: undefined}`, false},
		{`Date(1)`, `Date(2)`, false},
		{`Map(a 1)`, `Map(a 2)`, false},
		{`Set(1)`, `Set(2)`, false},
	} {
		_, kit := start(t, `{state: {other: 0, k: `+c.actual+`}}`)
		if err := kit.ExpectState(testvalue.Parse(`{k: ` + c.expected + `}`)); (err == nil) != c.same {
			t.Errorf("%s against %s: got %v", c.actual, c.expected, err)
		}
	}
}

func TestAFailureSaysWhatIsAvailable(t *testing.T) {
	_, kit := start(t, `{node: cart}`)
	wantFailure(t, kit.ExpectAvailable("help"))
	wantFailure(t, kit.ExpectAvailable("add"), `"home.add"`, `"help"`)
	_, kit = start(t, `{node: empty}`)
	wantFailure(t, kit.ExpectAvailable("help"), "nothing")
}

func TestOnlyAClosedFrameCompletesAJourney(t *testing.T) {
	app, kit := start(t, `{}`)
	wantFailure(t, kit.ExpectCompleted("buy"), "never")
	for _, status := range []journey.Status{journey.Cancelled, journey.Completed} {
		app.CommitJourney("buy", world.User, nil)
		wantFailure(t, kit.ExpectCompleted("buy"), `"open"`)
		app.LeaveJourney(status)
	}
	wantFailure(t, kit.ExpectCompleted("buy"))
	wantFailure(t, kit.ExpectCompleted("other"), "never")
}
