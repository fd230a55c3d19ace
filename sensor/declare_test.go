package sensor_test

import (
	"testing"

	"footfall/core/value"
	"footfall/sensor"
	"footfall/sensor/page"
)

func TestADeclaredElementsRolePicksItsMoment(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		for _, c := range []struct {
			element page.Element
			cadence *sensor.Cadence
			want    sensor.Moment
		}{
			{span, nil, sensor.Click},
			{page.Element{Tag: "input", Type: "checkbox"}, &debounced, sensor.Click},
			{field("Name"), nil, sensor.Change},
			{page.Element{Tag: "div", RoleAttribute: "slider"}, &sensor.Cadence{PerKeystroke: true}, sensor.Input},
		} {
			f.watch(sensor.Options{}, save, bound("edit", "button", "Elsewhere", "press"))
			f.declare("edit", &c.element, &control{}, c.cadence)
			for _, moment := range []sensor.Moment{sensor.Click, sensor.KeyDown, sensor.Change, sensor.Input} {
				// Even at the wrong moment, the climb ends before the button around it.
				if f.use(moment, c.element, button("Save")); moment == c.want {
					f.want(string(moment), "row edit")
				} else {
					f.want(string(moment))
				}
			}
			f.use(sensor.KeyDown, button("Elsewhere"))
			f.want("its locator no longer matches")
		}
	})
}

func TestCommitsIsAskedAtEachGesture(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		element, c := span, &control{declines: true}
		f.watch(sensor.Options{}, save).declare("unserved", &element, c, nil)
		f.use(sensor.Click, element, button("Save"))
		f.want("declined")
		c.declines = false
		f.use(sensor.Click, element)
		f.Gesture(sensor.Gesture{Moment: sensor.Click, Path: page.Path{element}})
		f.want("accepted, though it is not served", "row unserved", "synthetic-event unserved click")
	})
}

func TestAPayloadComesOnlyFromAValueFunction(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		for _, c := range []struct {
			edge    sensor.Edge
			payload value.Value
			want    string
			reads   int
		}{
			{sensor.Edge{TakesValue: true}, value.String(""), `row send ""`, 1},
			{sensor.Edge{}, value.Null, `row send null`, 1},
			{sensor.Edge{TakesNothing: true}, value.Int(1), `row send`, 0},
			{sensor.Edge{}, value.Undefined, `row send`, 0},
		} {
			element, source := span, &control{payload: c.payload}
			f.watch(sensor.Options{}).declare("send", &element, source, nil)
			c.edge.ID = "send"
			f.edges = []sensor.Edge{c.edge}
			f.use(sensor.Click, element)
			if f.want(c.payload.Literal(), c.want); source.reads != c.reads {
				f.t.Errorf("%s: read %d times, want %d", c.want, source.reads, c.reads)
			}
		}
	})
}

func TestALaterDeclarationReplacesAnElementsEarlierOne(t *testing.T) {
	f := (&fake{t: t}).watch(sensor.Options{})
	element, first, second := span, &control{payload: value.Int(1)}, &control{payload: value.Int(2)}
	f.declare("first", &element, first, nil)
	replaced := element.Declaration
	f.declare("second", &element, second, nil)
	f.Detach(replaced)
	f.use(sensor.Click, element)
	f.want("replaced", "row second 2")
	if first.holders != 0 || f.served != 1 {
		t.Errorf("the first has %d holders, and %d values are served", first.holders, f.served)
	}

	f.Detach(element.Declaration)
	f.Detach(element.Declaration)
	f.use(sensor.Click, element)
	f.want("detached")
	if second.holders != 0 || f.served != 0 {
		t.Errorf("the second has %d holders, and %d values are served", second.holders, f.served)
	}
	if f.declare("row[a]", &element, first, nil); f.served != 0 {
		t.Error("one card's value is served for the whole list")
	}
}

func TestDebouncingWaitsForAPauseAndThenReads(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		a, b := field("A"), field("B")
		typed := &control{payload: value.String("h")}
		f.watch(sensor.Options{Cadence: debounced}, save, search)
		f.declare("name[a]", &a, typed, nil)
		f.declare("name[b]", &b, &control{}, nil)
		f.use(sensor.Input, a)
		f.use(sensor.Input, b)
		f.use(sensor.Input, field("Search"))
		f.clock.Advance(60)
		f.use(sensor.Input, a)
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
		f.use(sensor.Click, button("Save"))
		f.want("a click is never delayed", "row save")
	})
}

func TestWithoutTimersADebouncedControlIsNotDeclared(t *testing.T) {
	element, c := field("Name"), &control{}
	f := (&fake{t: t}).watch(sensor.Options{NoTimers: true})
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
		f.watch(sensor.Options{}, save).declare("name", &name, &control{payload: value.String("Ada")}, nil)
		f.use(sensor.Change, name)
		f.use(sensor.Click, button("Save"))
		f.want("an edit and then a click", `row name "Ada"`, "row save")
	})
}

func TestAGestureThatWaitsItsTurnIsStillWhatItWasWhenItWasMade(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		name, closer := field("Name"), button("Close")
		typed, closing := &control{payload: value.String("Ada")}, &control{payload: value.Bool(true)}
		f.watch(sensor.Options{}, save)
		f.declare("name", &name, typed, nil)
		f.declare("close", &closer, closing, nil)
		f.use(sensor.Change, name)
		f.use(sensor.Click, button("Save"))
		f.use(sensor.Click, closer)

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
		f.watch(sensor.Options{}, save).declare("send", &element, &control{payload: value.Null, broken: errBoom}, nil)
		f.use(sensor.Click, element)
		f.use(sensor.Click, button("Save"))
		f.want("a value function that throws", "sensor-error boom", "row save")

		f.broken = errBoom
		f.Refresh()
		f.use(sensor.Click, button("Save"))
		f.want("a session that throws", "sensor-error boom", "sensor-error boom")
		f.broken = nil
		f.use(sensor.Click, button("Save"))
		f.want("afterwards", "row save")
	})
}

func TestStopDiscardsWhatWasWaitingAndLetsEverythingGo(t *testing.T) {
	f := (&fake{t: t, late: true}).watch(sensor.Options{}, save)
	name, send := field("Name"), span
	typed, sent := &control{payload: value.Null}, &control{payload: value.Null}
	f.declare("name", &name, typed, &debounced)
	f.declare("send", &send, sent, nil)
	f.use(sensor.Input, name)
	f.clock.Drain()
	f.use(sensor.Click, send)
	f.use(sensor.Click, button("Save"))

	f.Stop()
	f.Stop()
	f.Refresh()
	f.Navigated("/elsewhere")
	f.use(sensor.Click, button("Save"))
	f.declare("send", &send, sent, nil)
	f.want("stopped")
	if f.listening != nil || f.served != 0 || !f.clock.Idle() || send.Declaration != 0 || typed.holders != 0 || sent.holders != 0 || sent.reads != 0 {
		t.Errorf("listening for %v, %d served, idle: %v, controls: %+v, %+v", f.listening, f.served, f.clock.Idle(), typed, sent)
	}
	if coverage, err := f.Coverage(false); len(coverage.Edges) != 1 || coverage.Declared != 0 || err != nil {
		t.Errorf("coverage is %+v, %v", coverage, err)
	}
}
