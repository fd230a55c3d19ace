package testkit_test

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/testkit"
	"footfall/core/value"
)

const (
	action = `{does: Send, binding: {kind: keychord, chord: s}, when: {in: {eq: true}}, enabledWhen: {ready: {eq: true}},
		blockedBecause: {says: Wait, clearedBy: app}, writes: [sent], reads: [ready], goTo: next, confirm: true, input: {type: object},
		verify: {sent: {eq: true}}, humanDecides: {about: Sending}, freshness: {readChanges: refuse}, concurrency: {mode: once},
		principalPolicy: {mayInvoke: [agent], decisionOwner: human}, observability: external, role: submit, handler: Returns()}`
	trip    = `{does: Trip, when: {in: {eq: true}}, steps: [send]}`
	fixture = `{page: home, actionId: home.send, journeyId: trip, action: ` + action + `, journeys: {trip: ` + trip + `}, routes: {home: {route: /, does: Home}}}`
	state   = `{state: {in: true, ready: false}}`
)

func rows(report value.Value, list string) (names []string) {
	for _, row := range report.Get(list).Items() {
		names = append(names, row.Get("field").Str()+"@"+row.Get("seam").Str())
	}
	return names
}

func conform(app *testapp.App, kind string) value.Value {
	return value.Of(testkit.Conform(app.Session, kind, testvalue.Parse(fixture)))
}

func mountedWithout(t *testing.T, field string) value.Value {
	t.Helper()
	app := testapp.Start(t, `{pages: {home: {}, next: {}}}`, state)
	kept := testvalue.Parse(action).Select(func(key string, _ value.Value) bool { return key != field })
	_, err := app.Surface().MountAction("home", "send", kept)
	app.Must(err)
	return conform(app, "live")
}

func TestEachLostFieldOfAnActionIsNamed(t *testing.T) {
	for _, field := range testvalue.Parse(action).Keys()[1:] {
		want := field + "@compile"
		if field == "enabledWhen" {
			want += " blockedBecause@serve" // A reason is served only for a control that is off.
		}
		if got := strings.Join(rows(mountedWithout(t, field), "dropped"), " "); got != want {
			t.Errorf("without %s: got %q, want %q", field, got, want)
		}
	}
	whole := mountedWithout(t, "")
	testvalue.Want(t, "dropped", whole.Get("dropped"), `[]`)
	testvalue.Want(t, "first checked", value.Strings(rows(whole, "checked")[:3]), `[does@compile does@serve binding@compile]`)
	testvalue.Want(t, "excluded", value.Strings(rows(whole, "excluded")),
		`[verify@serve freshness@serve concurrency@serve observability@serve on@compile on@serve handler@serve]`)
}

func TestLostPagesAndJourneysAreNamed(t *testing.T) {
	const home = `pages: {home: {actions: {send: {does: Send}, other: {does: Other}}}}`
	for _, c := range []struct {
		kind, definition, dropped string
		checked, excluded         int
	}{
		{"routes", `pages: {home: {route: /, does: Home}}`, ``, 2, 40},
		{"routes", `pages: {home: {route: /}}`, `page.does@compile`, 2, 40},
		{"routes", `pages: {other: {}}`, `page.route@compile page.does@compile`, 2, 40},
		{"journeys", home + `, journeys: {trip: ` + trip + `}`, ``, 6, 38},
		{"journeys", home + `, journeys: {trip: {does: Trip, steps: [other]}}`, `journey.steps@compile journey.when@compile`, 6, 38},
		{"journeys", home, `journey.does@compile journey.steps@compile journey.when@compile`, 6, 38},
	} {
		report := conform(testapp.Start(t, `{`+c.definition+`}`, state), c.kind)
		testvalue.Want(t, c.definition, value.Strings(rows(report, "dropped")), `[`+c.dropped+`]`)
		if checked, excluded := len(rows(report, "checked")), len(rows(report, "excluded")); checked != c.checked || excluded != c.excluded {
			t.Errorf("%s: checked %d and excluded %d", c.definition, checked, excluded)
		}
	}
}

func TestAMissingActionLosesEveryFieldAtCompile(t *testing.T) {
	want := strings.Join(testvalue.Parse(action).Keys(), "@compile ") + "@compile"
	testvalue.Want(t, "dropped", value.Strings(rows(conform(testapp.Start(t, `{pages: {home: {}}}`, state), "live"), "dropped")), `[`+want+`]`)
}
