package sensor_test

import (
	"slices"
	"testing"

	"footfall/core/value"
	"footfall/sensor"
	"footfall/sensor/page"
)

// live makes a gesture a person's on a real page, in a turn of its own.
func (f *fake) live(g sensor.Gesture, target page.Element) {
	f.turn++
	target.AccessibleName = target.Name()
	target.Ref = 1
	g.Trusted, g.Live, g.Turn, g.Path = true, true, f.turn, page.Path{target}
	f.Gesture(g)
}

func TestWhatCountsOnARealPage(t *testing.T) {
	type gesture = sensor.Gesture
	enter, space := gesture{Moment: sensor.KeyDown, Key: "Enter"}, gesture{Moment: sensor.KeyDown, Key: " "}
	it := func(role, actuation string) sensor.Edge { return bound("it", role, "It", actuation) }
	drawn := func(role string) page.Element { return page.Element{Tag: "div", RoleAttribute: role, Text: "It"} }
	entered, left := it("textbox", "type"), it("textbox", "type")
	entered.SubmitKey, left.SubmitKey, left.SubmitOnBlur = true, true, true
	input, area, region := field("It"), page.Element{Tag: "textarea", AriaLabel: "It"}, drawn("textbox")
	region.Editable = true
	for _, c := range []struct {
		name    string
		edge    sensor.Edge
		gesture gesture
		target  page.Element
		counts  bool
	}{
		{"Space on a drawn button", it("button", "click"), space, drawn("button"), true},
		{"Enter on a native one, which clicks itself", it("button", "click"), enter, button("It"), false},
		{"Enter on a drawn link", it("link", "click"), enter, drawn("link"), true},
		{"Space on it", it("link", "click"), space, drawn("link"), false},
		{"Space on a drawn checkbox", it("checkbox", "check"), space, drawn("checkbox"), true},
		{"Enter on it", it("checkbox", "check"), enter, drawn("checkbox"), false},
		{"Space in a field", it("textbox", "press"), space, input, false},
		{"Enter for an input method", it("textbox", "press"), gesture{Moment: sensor.KeyDown, Key: "Enter", Composing: true}, input, false},
		{"Enter after typing", entered, enter, input, true},
		{"the change that goes with it", entered, gesture{Moment: sensor.Change}, input, false},
		{"Shift and Enter in one line", entered, gesture{Moment: sensor.KeyDown, Key: "Enter", Shift: true}, input, true},
		{"Shift and Enter in several", entered, gesture{Moment: sensor.KeyDown, Key: "Enter", Shift: true}, area, false},
		{"leaving the field", entered, gesture{Moment: sensor.Leave}, input, false},
		{"leaving one that submits then", left, gesture{Moment: sensor.Leave}, input, true},
		{"leaving it after Escape", left, gesture{Moment: sensor.Leave, Cancelled: true}, input, false},
		{"leaving an editable region", it("textbox", "type"), gesture{Moment: sensor.Leave}, region, true},
		{"a double click", it("button", "dblclick"), gesture{Moment: sensor.DoubleClick}, button("It"), true},
		{"half of one", it("button", "dblclick"), gesture{Moment: sensor.Click}, button("It"), false},
		{"a pick", it("combobox", "select"), gesture{Moment: sensor.Click, Picked: new("M")}, drawn("combobox"), true},
		{"typing to find it", it("combobox", "select"), gesture{Moment: sensor.Change}, drawn("combobox"), false},
		{"a pick, for the action that opens the list", it("combobox", "click"), gesture{Moment: sensor.Click, Picked: new("M")}, drawn("combobox"), false},
	} {
		f := (&fake{t: t}).watch(sensor.Options{}, c.edge)
		if f.live(c.gesture, c.target); c.counts {
			f.want(c.name, "row it")
		} else {
			f.want(c.name)
		}
	}
}

func TestAHeldGestureCountsOnlyOnceItLands(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		element, c := span, &control{}
		f.watch(sensor.Options{}, save).declare("close", &element, c, nil)
		f.live(sensor.Gesture{Moment: sensor.Click, Held: true}, element)
		f.live(sensor.Gesture{Moment: sensor.Click, Held: true}, button("Save"))
		f.want("held")
		f.edges = nil
		f.Land()
		f.Land()
		f.want("the latest lands, as what it was", "row save")

		f.live(sensor.Gesture{Moment: sensor.Click, Held: true}, element)
		f.Stop()
		f.Land()
		if f.want("stopped"); c.holders != 0 {
			f.t.Errorf("%d holders are left", c.holders)
		}
	})
}

func TestRowsThatArePutOffKeepTheirPlace(t *testing.T) {
	edit, typing, click := sensor.Gesture{Moment: sensor.Change}, sensor.Gesture{Moment: sensor.Input}, sensor.Gesture{Moment: sensor.Click}
	onBothAdapters(t, func(f *fake) {
		a, b, c, send := field("A"), field("B"), field("C"), span
		controls := []*control{{payload: value.Int(1)}, {payload: value.Int(2)}, {payload: value.Int(3)}, {}}
		f.watch(sensor.Options{}, save)
		f.declare("a", &a, controls[0], nil)
		f.declare("b", &b, controls[1], nil)
		f.declare("c", &c, controls[2], &debounced)
		f.declare("send", &send, controls[3], nil)

		f.live(edit, a)
		f.live(edit, b)
		f.live(click, button("Save"))
		f.want("two edits and a click", "row a 1", "row b 2", "row save")

		f.live(edit, a)
		f.clock.Drain()
		f.live(click, send)
		f.handlersFinish()
		f.want("the handlers finish while a click is being weighed", "row a 1", "row send")

		f.live(typing, c)
		f.clock.Drain()
		f.live(click, send)
		f.want("typing and a click", "row c 3", "row send")
		f.clock.Advance(100)
		f.want("the pause adds nothing")

		if f.Stop(); slices.ContainsFunc(controls, func(c *control) bool { return c.holders != 0 }) {
			f.t.Error("a control is still held")
		}
	})
}
