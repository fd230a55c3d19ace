package watch_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/watch"
)

func takingValue(edge watch.Edge) watch.Edge {
	edge.TakesValue = true
	return edge
}

func TestEachUnwatchedActionIsAdvisedOfWithItsOwnReason(t *testing.T) {
	f := (&fake{t: t}).watch(watch.Options{ReportedElsewhere: []string{"own"}, Cadence: debounced, NoTimers: true},
		save, takingValue(bound("own", "button", "Own", "hover")), watch.Edge{ID: "unbound", TakesValue: true},
		watch.Edge{ID: "chord", Control: graph.Control{Kind: "keychord"}}, watch.Edge{ID: "code", Control: graph.Control{Kind: "programmatic"}},
		watch.Edge{ID: "tab", Control: graph.Control{Kind: "tab"}}, watch.Edge{ID: "url", Control: graph.Control{Kind: "url"}},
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
	f.declare("own", &own, &control{payload: value.Null}, &watch.Cadence{})
	f.use(watch.Click, own)
	f.use(watch.Click, button("Pay"))
	f.want("gestures on what is unwatched")
}

func TestAnAdvisoryIsRepeatedOnlyWhenItChanges(t *testing.T) {
	f := (&fake{t: t}).watch(watch.Options{}, takingValue(search))
	f.want("at the start", "unwatched search payload")
	for _, f.edges = range [][]watch.Edge{nil, {takingValue(search), save}} {
		f.Refresh()
	}
	f.want("leaving and coming back")

	bare, full := field("Search"), field("Search")
	f.declare("search", &bare, &control{}, nil)
	f.want("declared with no value", "value-not-declared search")
	f.declare("search", &full, &control{payload: value.Null}, nil)
	f.use(watch.Change, full)
	f.want("the earliest declaration decides")
	f.Detach(bare.Declaration)
	f.Refresh()
	f.want("now it can be watched", "watching search")
	f.Detach(full.Declaration)
	f.want("and now it cannot", "unwatched search payload")
}

func TestOnlyTheMomentsThatAreNeededAreListenedFor(t *testing.T) {
	want := func(f *fake, what string, moments ...watch.Moment) {
		t.Helper()
		if got := slices.Sorted(slices.Values(f.listening)); !slices.Equal(got, moments) {
			t.Errorf("%s: got %v, want %v", what, got, moments)
		}
	}
	f := &fake{t: t}
	want(f.watch(watch.Options{}, takingValue(save)), "nothing watched")
	want(f.watch(watch.Options{Cadence: watch.Cadence{PerKeystroke: true}}, search), "each keystroke", watch.Input)
	want(f.watch(watch.Options{}, save, save, search, bound("go", "button", "Go", "press")), "locators", watch.Change, watch.Click, watch.KeyDown)

	element := field("Search")
	f.edges = []watch.Edge{search}
	f.declare("search", &element, &control{}, &debounced)
	want(f, "a declaration in place of a locator", watch.Input)
	f.Detach(element.Declaration)
	want(f, "detached", watch.Change)
}

func TestCoverageListsServedActionsAndCountsEveryKindOfReport(t *testing.T) {
	element := span
	f := (&fake{t: t}).watch(watch.Options{}, watch.Edge{ID: "unbound"}, save)
	f.declare("unserved", &element, &control{}, nil)
	f.use(watch.Click, button("Save"))
	coverage, err := f.Coverage(false)
	f.use(watch.Click, button("Save"))

	want := `{"edges":[{"edge":"unbound","status":"unwatched","reason":` + value.String(f.reports[0].Reason).Literal() + `,"blocked":"gesture"},` +
		`{"edge":"save","status":"watching"}],"reports":{"reported":1,"off-graph":0,"ambiguous":0,"synthetic-event":0,"unwatched":1,` +
		`"value-not-declared":0,"cadence-unavailable":0,"watching":0,"sensor-error":0},"declared":1}`
	if got := value.Of(coverage).Literal(); got != want || err != nil {
		t.Errorf("\n got %s, %v\nwant %s", got, err, want)
	}
}

func TestOnlyANewPathIsSynced(t *testing.T) {
	f := (&fake{t: t}).watch(watch.Options{Pathname: "/"})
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
		want     watch.Options
	}{
		{value.Undefined, watch.Options{}},
		{object("cadence", value.String("commit")), watch.Options{}},
		{object("cadence", value.String("per-keystroke")), watch.Options{Cadence: watch.Cadence{PerKeystroke: true}}},
		{object("cadence", object("debounceMs", value.Int(100))), watch.Options{Cadence: debounced}},
		{object("verify", value.Bool(false)), watch.Options{SkipVerify: true}},
		{object("verifyWithinMs", value.Int(0)), watch.Options{VerifyWithinMs: new(0.0)}},
		{object("reportedElsewhere", value.Strings([]string{"a"})), watch.Options{ReportedElsewhere: []string{"a"}}},
	} {
		got, err := watch.ReadOptions(c.authored)
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", c.authored.Literal(), err, diff)
		}
	}
	for _, faulty := range []value.Value{
		object("cadence", value.String("often")), object("cadence", object("debounceMs", value.Int(-1))), object("verifyWithinMs", value.String("5")),
	} {
		_, err := watch.ReadOptions(faulty)
		if _, ok := errors.AsType[value.TypeError](err); !ok || !strings.Contains(err.Error(), faulty.Keys()[0]) {
			t.Errorf("%s: got %v, want a TypeError that names the option", faulty.Literal(), err)
		}
	}
}
