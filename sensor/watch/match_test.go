package watch_test

import (
	"testing"

	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

func cards(edge watch.Edge, instances ...string) watch.Edge {
	edge.Instances = func() []string { return instances }
	return edge
}

func TestWhichActionAGestureIs(t *testing.T) {
	edges := []watch.Edge{
		save, search,
		bound("spaced", "button", " Add\n to cart ", "click"),
		bound("upper", "Button", "Upper", "click"),
		bound("card", "link", "Card", "click"),
		bound("submit", "textbox", "Search", "press"),
		bound("size", "combobox", "Size", "select"),
		bound("one", "button", "Twin", "click"), bound("other", "button", "Twin", "click"),
		cards(bound("only", "button", "Only", "click"), "a"),
		cards(bound("many", "button", "Many", "click"), "a", "b"),
		cards(bound("none", "button", "None", "click")),
		bound("hover", "button", "Hover", "hover"),
	}
	type path = protocol.Path
	card := protocol.Element{Tag: "a", HasHref: true, AriaLabel: "Card"}
	size := protocol.Element{Tag: "select", AriaLabel: "Size"}
	above := func(depth int) protocol.Element {
		far := card
		far.Depth = depth
		return far
	}
	for _, c := range []struct {
		name              string
		moment            watch.Moment
		path              path
		person, synthetic string
	}{
		{"role and name", watch.Click, path{button("Save")}, "row save", "synthetic-event save click"},
		{"space is reduced on both sides", watch.Click, path{button("Add to\tcart")}, "row spaced", "synthetic-event spaced click"},
		{"a press", watch.KeyDown, path{field("Search")}, "row submit", "synthetic-event submit press"},
		{"a finished edit", watch.Change, path{field("Search")}, "row search", "synthetic-event search type"},
		{"a pick", watch.Change, path{size}, "row size", "synthetic-event size select"},
		{"the nearest wins", watch.Click, path{span, button("Save"), card}, "row save", "synthetic-event save click"},
		{"an unknown control is climbed past", watch.Click, path{button("Other"), card}, "row card", "synthetic-event card click"},
		{"so is a list with no cards", watch.Click, path{button("None"), card}, "row card", "synthetic-event card click"},
		{"the last element climbed to", watch.Click, path{span, above(63)}, "row card", "synthetic-event card click"},
		{"the only card", watch.Click, path{button("Only")}, "row only[a]", "synthetic-event only a click"},
		{"several cards", watch.Click, path{button("Many")}, "ambiguous many[a],many[b]", ""},
		{"several actions", watch.Click, path{button("Twin"), card}, "ambiguous one,other", ""},
		{"case matters", watch.Click, path{button("save")}, "off-graph button save click", ""},
		{"in a locator's role too", watch.Click, path{button("Upper")}, "off-graph button Upper click", ""},
		{"the innermost stray is named", watch.Click, path{span, field("Inner"), button("Outer")}, "off-graph textbox Inner click", ""},
		{"too far up", watch.Click, path{span, above(64)}, "", ""},
		{"no control", watch.Click, path{span}, "", ""},
		{"no target", watch.Click, nil, "", ""},
		{"a known control at the wrong moment", watch.Click, path{field("Search")}, "", ""},
		{"a stray inside an unwatched control", watch.Click, path{field("Inner"), button("Hover")}, "", ""},
	} {
		for trusted, want := range map[bool]string{true: c.person, false: c.synthetic} {
			f := (&fake{t: t}).watch(watch.Options{}, edges...)
			f.want("at the start", "unwatched hover gesture")
			f.Gesture(watch.Gesture{Moment: c.moment, Key: "Enter", ByPerson: trusted, Path: c.path})
			if want == "" {
				f.want(c.name)
			} else {
				f.want(c.name, want)
			}
		}
	}
}

func TestOnlyEnterAndSpaceArePresses(t *testing.T) {
	f := (&fake{t: t}).watch(watch.Options{}, bound("go", "button", "Go", "press"))
	for turn, key := range []string{"Enter", " ", "Spacebar", "a", "Tab", ""} {
		f.Gesture(watch.Gesture{Moment: watch.KeyDown, Key: key, ByPerson: true, Turn: turn, Path: protocol.Path{button("Go")}})
	}
	f.want("six keys", "row go", "row go", "row go")
}

func TestAGestureIsMatchedAgainstWhatIsServedAtThatInstant(t *testing.T) {
	f := (&fake{t: t}).watch(watch.Options{}, save)
	f.edges = []watch.Edge{bound("renamed", "button", "Save", "click")}
	f.use(watch.Click, button("Save"))
	f.edges = nil
	f.use(watch.Click, button("Save"))
	f.want("with no refresh", "row renamed", "off-graph button Save click")
}

func TestOneGestureMakesOneRowForEachTarget(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		f.watch(watch.Options{}, save)
		a, b := span, span
		f.declare("pick[a]", &a, &control{}, nil)
		f.declare("pick[b]", &b, &control{}, nil)
		for _, element := range []protocol.Element{a, button("Save"), a, b, button("Save")} {
			f.Gesture(watch.Gesture{Moment: watch.Click, ByPerson: true, Path: protocol.Path{element}})
		}
		f.use(watch.Click, a)
		f.want("two turns", "row pick[a]", "row save", "row pick[b]", "row pick[a]")
	})
}

func TestARowIsReportedWithWhatTheSessionSaid(t *testing.T) {
	f := (&fake{t: t}).watch(watch.Options{}, cards(save, "a"))
	f.use(watch.Click, button("Save"))
	if got, want := value.Of(value.All(f.reports)).Literal(), `[{"kind":"reported","edge":"save","instance":"a","result":"result 1"}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyALivePageIsAskedForAContract(t *testing.T) {
	for _, c := range []struct {
		name    string
		options watch.Options
		live    bool
		want    float64
	}{
		{"the default", watch.Options{}, true, 1000},
		{"the watcher's own wait", watch.Options{VerifyWithinMs: new(0.0)}, true, 0},
		{"opted out", watch.Options{SkipVerify: true, VerifyWithinMs: new(5.0)}, true, -1},
		{"a stand-in page", watch.Options{}, false, -1},
	} {
		f := (&fake{t: t}).watch(c.options, save)
		f.Gesture(watch.Gesture{Moment: watch.Click, ByPerson: true, Live: c.live, Afterwards: c.live, Path: protocol.Path{button("Save")}})
		got, row := -1.0, f.rows[0]
		if row.WithinMs != nil {
			got = *row.WithinMs
		}
		if got != c.want || row.Afterwards != c.live {
			t.Errorf("%s: waits %v, want %v; afterwards: %v", c.name, got, c.want, row.Afterwards)
		}
	}
}
