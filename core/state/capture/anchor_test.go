package capture_test

import (
	"testing"

	"footfall/core/state/capture"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

// anchor holds its changes back until it is flushed, as a mutation observer does.
type anchor struct {
	id, listeners int
	blind         bool
	event         func(capture.Event)
	change        func(capture.Change)
	changes       []capture.Change
	afterGesture  []func()
}

func (a *anchor) ID() int                  { return a.id }
func (a *anchor) AfterGesture(task func()) { a.afterGesture = append(a.afterGesture, task) }

func (a *anchor) Listen(event func(capture.Event), change func(capture.Change)) (func(), bool) {
	a.event, a.change = event, change
	a.listeners++
	return func() { a.listeners-- }, !a.blind
}

func (a *anchor) Flush() {
	for ; len(a.changes) > 0; a.changes = a.changes[1:] {
		a.change(a.changes[0])
	}
}

func (a *anchor) hear(times int, e capture.Event) {
	for range times {
		a.event(e)
	}
}

func (a *anchor) watchedBy(o *capture.Options) *capture.Options {
	o.Anchor = func() capture.Anchor { return a }
	return o
}

var (
	click  = capture.Event{Type: "click", Trusted: true, Target: capture.Target{Tag: "button"}}
	typing = capture.Event{Type: "input", Trusted: true}
)

// start has one action that settles at once, and one that waits for a report.
func start(t *testing.T) *testapp.App {
	app := testapp.Start(t, `{pages: {p: {actions: {go: {does: Go}, slow: {does: Slow, writes: [n]}}}}}`, `{state: {}}`)
	app.Mount("p", `{handlers: {go: Returns(), slow: Returns()}}`)
	return app
}

func sensed(app *testapp.App, id string) value.Value {
	return app.World().Record(id).Captured.Sensed.Select(func(key string, _ value.Value) bool { return key != "rule" && key != "association" })
}

func TestOnlyAPersonsClickAtASensedAnchorIsAFire(t *testing.T) {
	app, a, wrapped := start(t), &anchor{}, &anchor{}
	var stimuli []value.Value
	o := a.watchedBy(options(`{}`))
	o.OnStimulus = value.Func(func(e value.Value) (value.Value, error) {
		stimuli = append(stimuli, e.Get("type"))
		return testvalue.Parse(`Throws(boom)`).Call()
	})
	app.Captures().Sense("p.go", o)
	app.Captures().Adopt("p.slow", wrapped.watchedBy(options(`{}`)))
	wrapped.event(click)
	a.event(capture.Event{Type: "click"})
	a.event(typing)
	app.Host.Drain()
	a.event(click)
	app.Host.Drain()

	fires := app.World().FiresSince(0)
	if len(fires) != 1 || fires[0].Attribution.Basis != world.SensedClick || len(app.Host.Warnings) != 2 {
		t.Fatalf("fires: %v, warnings: %q", fires, app.Host.Warnings)
	}
	testvalue.Want(t, "stimuli", value.Array(stimuli...), `[click, input]`)
	testvalue.Want(t, "sensed", sensed(app, fires[0].ID), `{trail: {shape: inline, events: [{type: click, targetTag: button, at: 0}]}, changes: 0}`)
}

func TestARealGestureKeepsItsWindowUntilTheAppHasHandledIt(t *testing.T) {
	app, a := start(t), &anchor{}
	app.Captures().Sense("p.go", a.watchedBy(options(`{}`)))
	a.event(capture.Event{Type: "click", Trusted: true, Turn: 1})
	app.Host.Advance(0)
	a.event(capture.Event{Type: "click", Trusted: true, Turn: 1})
	a.event(capture.Event{Type: "input", Trusted: true, Turn: 2})
	a.changes = make([]capture.Change, 1)
	for _, task := range a.afterGesture {
		task()
	}
	fires := app.World().FiresSince(0)
	if len(fires) != 1 {
		t.Fatalf("%d fires", len(fires))
	}
	testvalue.Want(t, "sensed", sensed(app, fires[0].ID), `{trail: {shape: inline, events: [{type: click, at: 0}, {type: click, at: 0}]}, changes: 1}`)
}

func TestAWindowIsBoundedAndItsEffectIsTheFirstExpectedChange(t *testing.T) {
	const none = `trail: {shape: inline, events: []}, `
	for _, c := range []struct {
		events, others int
		blind          bool
		want           string
	}{
		{0, 49, false, `{` + none + `changes: 50, effect: {status: observed, expectation: grew, at: 0}}`},
		{0, 50, false, `{` + none + `changes: 50, changesDropped: 1}`},
		{21, 50, true, `{trail: {shape: by-reference, count: 21}, changes: unobservable, changesDropped: 1}`},
		{203, 50, false, `{trail: {shape: by-reference, count: 200}, changes: 50, changesDropped: 1, eventsDropped: 3}`},
	} {
		app, a := start(t), &anchor{blind: c.blind, changes: []capture.Change{{Kind: "added"}}}
		o := a.watchedBy(options(`{expect: {name: grew}}`))
		o.Matches = value.Func(func(change value.Value) (value.Value, error) {
			if change.Get("kind").Is("added") {
				return value.Bool(true), nil
			}
			return value.Int(1), nil
		})
		app.Captures().Sense("p.slow", o)
		id := app.Act(world.Agent, "p.slow")
		a.hear(c.events, click)
		a.changes = append(make([]capture.Change, c.others), capture.Change{Kind: "added"})
		app.Report(id, `{n: 1}`)
		testvalue.Want(t, "sensed", sensed(app, id), c.want)
	}
}

func TestOnlyTheLatestLongTrailsAreKept(t *testing.T) {
	app, a := start(t), &anchor{}
	unwatched := app.Act(world.Agent, "p.go")
	app.Captures().Sense("p.slow", a.watchedBy(options(`{}`)))
	var ids []string
	for i := range 23 {
		ids = append(ids, app.Act(world.Agent, "p.slow")) // Each fire ends the window before it.
		a.hear(20+i, typing)
	}
	for id, want := range map[string]int{ids[0]: 20, ids[2]: 22, ids[21]: 41} {
		if trail, err := app.Captures().Trail(id); len(trail.Items()) != want || err != nil {
			t.Errorf("%s: got %d events, %v; want %d", id, len(trail.Items()), err, want)
		}
	}
	for id, mentions := range map[string][]string{ids[1]: {"evicted", "21 events"}, unwatched: {"no trail"}, "unknown": {"no trail"}} {
		if _, err := app.Captures().Trail(id); err == nil {
			t.Errorf("%s has a trail", id)
		} else {
			testvalue.WantMention(t, id, err.Error(), mentions...)
		}
	}
	if got := app.Captures().TrailsDropped(); got != 1 {
		t.Errorf("%d were dropped", got)
	}
}

func TestAnAnchorIsSharedUntilItsLastReleaseOrItsReplacement(t *testing.T) {
	app, a, other, function := start(t), &anchor{id: 1}, &anchor{id: 2}, &testvalue.Counted{}
	declare := func(at *anchor) func() {
		return app.Captures().Sense("p.slow", at.watchedBy(&capture.Options{OnStimulus: value.Opaque(function)}))
	}
	want := func(what string, first, second int) {
		t.Helper()
		if isSensed := app.Captures().Sensed("p.slow") != nil; a.listeners != first || other.listeners != second || isSensed != (first+second > 0) {
			t.Errorf("%s: %d and %d listeners, sensed: %v", what, a.listeners, other.listeners, isSensed)
		}
	}
	older, newer := declare(a), declare(a)
	older()
	older()
	want("shared", 1, 0)
	newer()
	want("both released", 0, 0)

	older = declare(a)
	id := app.Act(world.Agent, "p.slow")
	a.event(typing)
	newer = declare(other)
	older()
	want("replaced", 0, 1)
	testvalue.Want(t, "the open fire", sensed(app, id), `{trail: {shape: inline, events: [{type: input, at: 0}]}, changes: 0}`)
	newer()
	app.Report(id, `{n: 1}`)
	if function.Holders != 0 {
		t.Errorf("%d holders are left", function.Holders)
	}
}

func TestAListenerThatEndsTheWatchHearsNoMore(t *testing.T) {
	app, a, calls := start(t), &anchor{}, 0
	var release func()
	release = app.Captures().Sense("p.go", a.watchedBy(&capture.Options{OnStimulus: value.Func(func(value.Value) (value.Value, error) {
		calls++
		release()
		return value.Undefined, nil
	})}))
	a.hear(2, typing)
	app.Host.Drain()
	if calls != 1 {
		t.Errorf("it was called %d times", calls)
	}
}

func TestAMissingAnchorIsWarnedOfOnceAndTheRestIsCaptured(t *testing.T) {
	app := start(t)
	for range 2 {
		app.Captures().Sense("p.go", &capture.Options{Anchor: func() capture.Anchor { return nil }})
	}
	captured := app.World().Record(app.Act(world.Agent, "p.go")).Captured
	if len(app.Host.Warnings) != 1 || !captured.After.Given() || captured.Sensed.Given() {
		t.Errorf("warnings: %q, captured: %+v", app.Host.Warnings, captured)
	}
}
