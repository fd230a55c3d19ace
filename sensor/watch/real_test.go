package watch_test

import (
	"slices"
	"testing"

	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// live makes a gesture a person's on a real page, in a turn of its own.
func (f *fake) live(g watch.Gesture, target protocol.Element) {
	f.turn++
	target.AccessibleName = target.Name()
	target.Ref = 1
	g.ByPerson, g.Live, g.Turn, g.Path = true, true, f.turn, protocol.Path{target}
	f.Gesture(g)
}

func TestWhatCountsOnARealPage(t *testing.T) {
	type gesture = watch.Gesture
	enter, space := gesture{Moment: watch.KeyDown, Key: "Enter"}, gesture{Moment: watch.KeyDown, Key: " "}
	it := func(role, actuation string) watch.Edge { return bound("it", role, "It", actuation) }
	drawn := func(role string) protocol.Element {
		return protocol.Element{Tag: "div", RoleAttribute: role, Text: "It"}
	}
	entered, left := it("textbox", "type"), it("textbox", "type")
	entered.SubmitKey, left.SubmitKey, left.SubmitOnBlur = true, true, true
	input, area, region := field("It"), protocol.Element{Tag: "textarea", AriaLabel: "It"}, drawn("textbox")
	region.Editable = true
	for _, c := range []struct {
		name    string
		edge    watch.Edge
		gesture gesture
		target  protocol.Element
		counts  bool
	}{
		{"Space on a drawn button", it("button", "click"), space, drawn("button"), true},
		{"Enter on a native one, which clicks itself", it("button", "click"), enter, button("It"), false},
		{"Enter on a drawn link", it("link", "click"), enter, drawn("link"), true},
		{"Space on it", it("link", "click"), space, drawn("link"), false},
		{"Space on a drawn checkbox", it("checkbox", "check"), space, drawn("checkbox"), true},
		{"Enter on it", it("checkbox", "check"), enter, drawn("checkbox"), false},
		{"Space in a field", it("textbox", "press"), space, input, false},
		{"Enter for an input method", it("textbox", "press"), gesture{Moment: watch.KeyDown, Key: "Enter", Composing: true}, input, false},
		{"Enter after typing", entered, enter, input, true},
		{"the change that goes with it", entered, gesture{Moment: watch.Change}, input, false},
		{"Shift and Enter in one line", entered, gesture{Moment: watch.KeyDown, Key: "Enter", Shift: true}, input, true},
		{"Shift and Enter in several", entered, gesture{Moment: watch.KeyDown, Key: "Enter", Shift: true}, area, false},
		{"leaving the field", entered, gesture{Moment: watch.Leave}, input, false},
		{"leaving one that submits then", left, gesture{Moment: watch.Leave}, input, true},
		{"leaving it after Escape", left, gesture{Moment: watch.Leave, Cancelled: true}, input, false},
		{"leaving an editable region", it("textbox", "type"), gesture{Moment: watch.Leave}, region, true},
		{"a double click", it("button", "dblclick"), gesture{Moment: watch.DoubleClick}, button("It"), true},
		{"half of one", it("button", "dblclick"), gesture{Moment: watch.Click}, button("It"), false},
		{"a pick", it("combobox", "select"), gesture{Moment: watch.Click, Picked: new("M")}, drawn("combobox"), true},
		{"typing to find it", it("combobox", "select"), gesture{Moment: watch.Change}, drawn("combobox"), false},
		{"a pick, for the action that opens the list", it("combobox", "click"), gesture{Moment: watch.Click, Picked: new("M")}, drawn("combobox"), false},
	} {
		f := (&fake{t: t}).watch(watch.Options{}, c.edge)
		f.live(c.gesture, c.target)
		if c.counts {
			f.want(c.name, "row it")
		} else {
			f.want(c.name)
		}
	}
}

func TestAHeldGestureCountsOnlyOnceItLands(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		element, c := span, &control{}
		f.watch(watch.Options{}, save).declare("close", &element, c, nil)
		f.live(watch.Gesture{Moment: watch.Click, Held: true}, element)
		f.live(watch.Gesture{Moment: watch.Click, Held: true}, button("Save"))
		f.want("held")
		f.edges = nil
		f.Land()
		f.Land()
		f.want("the latest lands, as what it was", "row save")

		f.live(watch.Gesture{Moment: watch.Click, Held: true}, element)
		f.Stop()
		f.Land()
		f.want("stopped")
		if c.holders != 0 {
			f.t.Errorf("%d holders are left", c.holders)
		}
	})
}

func TestRowsThatArePutOffKeepTheirPlace(t *testing.T) {
	edit, typing, click := watch.Gesture{Moment: watch.Change}, watch.Gesture{Moment: watch.Input}, watch.Gesture{Moment: watch.Click}
	onBothAdapters(t, func(f *fake) {
		a, b, c, send := field("A"), field("B"), field("C"), span
		controls := []*control{{payload: value.Int(1)}, {payload: value.Int(2)}, {payload: value.Int(3)}, {}}
		f.watch(watch.Options{}, save)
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

		f.Stop()
		if slices.ContainsFunc(controls, func(c *control) bool { return c.holders != 0 }) {
			f.t.Error("a control is still held")
		}
	})
}
