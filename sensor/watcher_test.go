package sensor_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor"
)

func takingValue(edge sensor.Edge) sensor.Edge {
	edge.TakesValue = true
	return edge
}

func TestEachUnwatchedActionIsAdvisedOfWithItsOwnReason(t *testing.T) {
	f := (&fake{t: t}).watch(sensor.Options{ReportedElsewhere: []string{"own"}, Cadence: debounced, NoTimers: true},
		save, takingValue(bound("own", "button", "Own", "hover")), sensor.Edge{ID: "unbound", TakesValue: true},
		sensor.Edge{ID: "chord", Control: graph.Control{Kind: "keychord"}}, sensor.Edge{ID: "code", Control: graph.Control{Kind: "programmatic"}},
		sensor.Edge{ID: "tab", Control: graph.Control{Kind: "tab"}}, sensor.Edge{ID: "url", Control: graph.Control{Kind: "url"}},
		bound("vague", "button", "A", ""), bound("hover", "button", "B", "hover"), bound("drag", "button", "C", "drag"),
		takingValue(search), takingValue(bound("pay", "button", "Pay", "click")))
	f.want("at the start",
		"unwatched own door", "unwatched unbound gesture", "unwatched chord gesture", "unwatched code gesture",
		"unwatched tab gesture", "unwatched url gesture", "unwatched vague gesture", "unwatched hover gesture",
		"unwatched drag gesture", "cadence-unavailable search", "unwatched pay payload")
	said := map[string]bool{"": true}
	for _, report := range f.reports {
		if said[report.Reason] {
			t.Errorf("%s has no reason of its own: %q", report.Edge, report.Reason)
		}
		said[report.Reason] = true
	}

	own := span
	f.declare("own", &own, &control{payload: value.Null}, &sensor.Cadence{})
	f.use(sensor.Click, own)
	f.use(sensor.Click, button("Pay"))
	f.want("gestures on what is unwatched")
}

func TestAnAdvisoryIsRepeatedOnlyWhenItChanges(t *testing.T) {
	f := (&fake{t: t}).watch(sensor.Options{}, takingValue(search))
	f.want("at the start", "unwatched search payload")
	for _, f.edges = range [][]sensor.Edge{nil, {takingValue(search), save}} {
		f.Refresh()
	}
	f.want("leaving and coming back")

	bare, full := field("Search"), field("Search")
	f.declare("search", &bare, &control{}, nil)
	f.want("declared with no value", "value-not-declared search")
	f.declare("search", &full, &control{payload: value.Null}, nil)
	f.use(sensor.Change, full)
	f.want("the earliest declaration decides")
	f.Detach(bare.Declaration)
	f.Refresh()
	f.want("now it can be watched", "watching search")
	f.Detach(full.Declaration)
	f.want("and now it cannot", "unwatched search payload")
}

func TestOnlyTheMomentsThatAreNeededAreListenedFor(t *testing.T) {
	want := func(f *fake, what string, moments ...sensor.Moment) {
		t.Helper()
		if got := slices.Sorted(slices.Values(f.listening)); !slices.Equal(got, moments) {
			t.Errorf("%s: got %v, want %v", what, got, moments)
		}
	}
	f := &fake{t: t}
	want(f.watch(sensor.Options{}, takingValue(save)), "nothing watched")
	want(f.watch(sensor.Options{Cadence: sensor.Cadence{PerKeystroke: true}}, search), "each keystroke", sensor.Input)
	want(f.watch(sensor.Options{}, save, save, search, bound("go", "button", "Go", "press")), "locators", sensor.Change, sensor.Click, sensor.KeyDown)

	element := field("Search")
	f.edges = []sensor.Edge{search}
	f.declare("search", &element, &control{}, &debounced)
	want(f, "a declaration in place of a locator", sensor.Input)
	f.Detach(element.Declaration)
	want(f, "detached", sensor.Change)
}

func TestCoverageListsServedActionsAndCountsEveryKindOfReport(t *testing.T) {
	element := span
	f := (&fake{t: t}).watch(sensor.Options{}, sensor.Edge{ID: "unbound"}, save)
	f.declare("unserved", &element, &control{}, nil)
	f.use(sensor.Click, button("Save"))
	coverage, err := f.Coverage(false)
	f.use(sensor.Click, button("Save"))

	want := `{"edges":[{"edge":"unbound","status":"unwatched","reason":` + value.String(f.reports[0].Reason).Literal() + `,"blocked":"gesture"},` +
		`{"edge":"save","status":"watching"}],"reports":{"reported":1,"off-graph":0,"ambiguous":0,"synthetic-event":0,"unwatched":1,` +
		`"value-not-declared":0,"cadence-unavailable":0,"watching":0,"sensor-error":0},"declared":1}`
	if got := value.Of(coverage).Literal(); got != want || err != nil {
		t.Errorf("\n got %s, %v\nwant %s", got, err, want)
	}
}

func TestOnlyANewPathIsSynced(t *testing.T) {
	f := (&fake{t: t}).watch(sensor.Options{Pathname: "/"})
	for _, path := range []string{"/", "/cart", "/cart", "/"} {
		f.Navigated(path)
	}
	f.want("there and back", "sync /cart", "sync /")
	f.broken = errBoom
	f.Navigated("/help")
	f.want("a sync that throws", "sync /help", "sensor-error boom")
}

func TestReadOptions(t *testing.T) {
	object := func(key string, v value.Value) value.Value { return value.Object(value.F(key, v)) }
	for _, c := range []struct {
		authored value.Value
		want     sensor.Options
	}{
		{value.Undefined, sensor.Options{}},
		{object("cadence", value.String("commit")), sensor.Options{}},
		{object("cadence", value.String("per-keystroke")), sensor.Options{Cadence: sensor.Cadence{PerKeystroke: true}}},
		{object("cadence", object("debounceMs", value.Int(100))), sensor.Options{Cadence: debounced}},
		{object("verify", value.Bool(false)), sensor.Options{SkipVerify: true}},
		{object("verifyWithinMs", value.Int(0)), sensor.Options{VerifyWithinMs: new(0.0)}},
		{object("reportedElsewhere", value.Strings([]string{"a"})), sensor.Options{ReportedElsewhere: []string{"a"}}},
	} {
		got, err := sensor.ReadOptions(c.authored)
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", c.authored.Literal(), err, diff)
		}
	}
	for _, faulty := range []value.Value{
		object("cadence", value.String("often")), object("cadence", object("debounceMs", value.Int(-1))), object("verifyWithinMs", value.String("5")),
	} {
		_, err := sensor.ReadOptions(faulty)
		if _, ok := errors.AsType[value.TypeError](err); !ok || !strings.Contains(err.Error(), faulty.Keys()[0]) {
			t.Errorf("%s: got %v, want a TypeError that names the option", faulty.Literal(), err)
		}
	}
}
