package watch_test

import (
	"testing"

	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

func TestADeclaredElementsRolePicksItsMoment(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		for _, c := range []struct {
			element protocol.Element
			cadence *watch.Cadence
			want    watch.Moment
		}{
			{span, nil, watch.Click},
			{protocol.Element{Tag: "input", Type: "checkbox"}, &debounced, watch.Click},
			{field("Name"), nil, watch.Change},
			{protocol.Element{Tag: "div", RoleAttribute: "slider"}, &watch.Cadence{PerKeystroke: true}, watch.Input},
		} {
			f.watch(watch.Options{}, save, bound("edit", "button", "Elsewhere", "press"))
			f.declare("edit", &c.element, &control{}, c.cadence)
			for _, moment := range []watch.Moment{watch.Click, watch.KeyDown, watch.Change, watch.Input} {
				// Even at the wrong moment, the climb ends before the button around it.
				f.use(moment, c.element, button("Save"))
				if moment == c.want {
					f.want(string(moment), "row edit")
				} else {
					f.want(string(moment))
				}
			}
			f.use(watch.KeyDown, button("Elsewhere"))
			f.want("its locator no longer matches")
		}
	})
}

func TestCommitsIsAskedAtEachGesture(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		element, c := span, &control{declines: true}
		f.watch(watch.Options{}, save).declare("unserved", &element, c, nil)
		f.use(watch.Click, element, button("Save"))
		f.want("declined")
		c.declines = false
		f.use(watch.Click, element)
		f.Gesture(watch.Gesture{Moment: watch.Click, Path: protocol.Path{element}})
		f.want("accepted, though it is not served", "row unserved", "synthetic-event unserved click")
	})
}

func TestAPayloadComesOnlyFromAValueFunction(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		for _, c := range []struct {
			edge    watch.Edge
			payload value.Value
			want    string
			reads   int
		}{
			{watch.Edge{TakesValue: true}, value.String(""), `row send ""`, 1},
			{watch.Edge{}, value.Null, `row send null`, 1},
			{watch.Edge{TakesNothing: true}, value.Int(1), `row send`, 0},
			{watch.Edge{}, value.Undefined, `row send`, 0},
		} {
			element, source := span, &control{payload: c.payload}
			f.watch(watch.Options{}).declare("send", &element, source, nil)
			c.edge.ID = "send"
			f.edges = []watch.Edge{c.edge}
			f.use(watch.Click, element)
			f.want(c.payload.Literal(), c.want)
			if source.reads != c.reads {
				f.t.Errorf("%s: read %d times, want %d", c.want, source.reads, c.reads)
			}
		}
	})
}

func TestALaterDeclarationReplacesAnElementsEarlierOne(t *testing.T) {
	f := (&fake{t: t}).watch(watch.Options{})
	element, first, second := span, &control{payload: value.Int(1)}, &control{payload: value.Int(2)}
	f.declare("first", &element, first, nil)
	replaced := element.Declaration
	f.declare("second", &element, second, nil)
	f.Detach(replaced)
	f.use(watch.Click, element)
	f.want("replaced", "row second 2")
	if first.holders != 0 || f.served != 1 {
		t.Errorf("the first has %d holders, and %d values are served", first.holders, f.served)
	}

	f.Detach(element.Declaration)
	f.Detach(element.Declaration)
	f.use(watch.Click, element)
	f.want("detached")
	if second.holders != 0 || f.served != 0 {
		t.Errorf("the second has %d holders, and %d values are served", second.holders, f.served)
	}
	f.declare("row[a]", &element, first, nil)
	if f.served != 0 {
		t.Error("one card's value is served for the whole list")
	}
}

func TestDebouncingWaitsForAPauseAndThenReads(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		a, b := field("A"), field("B")
		typed := &control{payload: value.String("h")}
		f.watch(watch.Options{Cadence: debounced}, save, search)
		f.declare("name[a]", &a, typed, nil)
		f.declare("name[b]", &b, &control{}, nil)
		f.use(watch.Input, a)
		f.use(watch.Input, b)
		f.use(watch.Input, field("Search"))
		f.clock.Advance(60)
		f.use(watch.Input, a)
		f.clock.Advance(39)
		f.want("still typing")
		f.clock.Advance(60)
		f.want("each has its own wait", "row name[b]", "row search")

		typed.payload = value.String("hi")
		f.Detach(a.Declaration)
		f.clock.Advance(1)
		f.want("the pause, though the field has gone", `row name[a] "hi"`)
		if typed.reads != 1 || typed.holders != 0 || !f.rows[2].Afterwards {
			f.t.Errorf("%d reads, %d holders, afterwards: %v", typed.reads, typed.holders, f.rows[2].Afterwards)
		}
		f.use(watch.Click, button("Save"))
		f.want("a click is never delayed", "row save")
	})
}

func TestWithoutTimersADebouncedControlIsNotDeclared(t *testing.T) {
	element, c := field("Name"), &control{}
	f := (&fake{t: t}).watch(watch.Options{NoTimers: true})
	f.declare("name", &element, c, &debounced)
	f.declare("name", &element, c, &debounced)
	f.want("said once", "cadence-unavailable name")
	if element.Declaration != 0 || c.holders != 0 || f.listening != nil {
		t.Errorf("id %d, %d holders, listening for %v", element.Declaration, c.holders, f.listening)
	}
}

func TestRowsKeepTheOrderOfTheirGestures(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		name := field("Name")
		f.watch(watch.Options{}, save).declare("name", &name, &control{payload: value.String("Ada")}, nil)
		f.use(watch.Change, name)
		f.use(watch.Click, button("Save"))
		f.want("an edit and then a click", `row name "Ada"`, "row save")
	})
}

func TestAGestureThatWaitsItsTurnIsStillWhatItWasWhenItWasMade(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		name, closer := field("Name"), button("Close")
		typed, closing := &control{payload: value.String("Ada")}, &control{payload: value.Bool(true)}
		f.watch(watch.Options{}, save)
		f.declare("name", &name, typed, nil)
		f.declare("close", &closer, closing, nil)
		f.use(watch.Change, name)
		f.use(watch.Click, button("Save"))
		f.use(watch.Click, closer)

		// The app handles those by taking the form away.
		f.edges = nil
		f.Detach(name.Declaration)
		f.Detach(closer.Declaration)
		f.want("all three", `row name "Ada"`, "row save", "row close true")
		if typed.holders != 0 || closing.holders != 0 {
			f.t.Errorf("%d and %d holders are left", typed.holders, closing.holders)
		}
	})
}

func TestFailuresBecomeReportsAndHoldNothingUp(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		element := span
		f.watch(watch.Options{}, save).declare("send", &element, &control{payload: value.Null, broken: errBoom}, nil)
		f.use(watch.Click, element)
		f.use(watch.Click, button("Save"))
		f.want("a value function that throws", "sensor-error boom", "row save")

		f.broken = errBoom
		f.Refresh()
		f.use(watch.Click, button("Save"))
		f.want("a session that throws", "sensor-error boom", "sensor-error boom")
		f.broken = nil
		f.use(watch.Click, button("Save"))
		f.want("afterwards", "row save")
	})
}

func TestStopDiscardsWhatWasWaitingAndLetsEverythingGo(t *testing.T) {
	f := (&fake{t: t, late: true}).watch(watch.Options{}, save)
	name, send := field("Name"), span
	typed, sent := &control{payload: value.Null}, &control{payload: value.Null}
	f.declare("name", &name, typed, &debounced)
	f.declare("send", &send, sent, nil)
	f.use(watch.Input, name)
	f.clock.Drain()
	f.use(watch.Click, send)
	f.use(watch.Click, button("Save"))

	f.Stop()
	f.Stop()
	f.Refresh()
	f.Navigated("/elsewhere")
	f.use(watch.Click, button("Save"))
	f.declare("send", &send, sent, nil)
	f.want("stopped")
	if f.listening != nil || f.served != 0 || !f.clock.Idle() || send.Declaration != 0 || typed.holders != 0 || sent.holders != 0 || sent.reads != 0 {
		t.Errorf("listening for %v, %d served, idle: %v, controls: %+v, %+v", f.listening, f.served, f.clock.Idle(), typed, sent)
	}
	if coverage, err := f.Coverage(false); len(coverage.Edges) != 1 || coverage.Declared != 0 || err != nil {
		t.Errorf("coverage is %+v, %v", coverage, err)
	}
}
