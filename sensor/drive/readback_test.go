package drive_test

import (
	"testing"

	"footfall/sensor/internal/fakepage"
)

const (
	twoFields = clickSave + `, fields: {a: {selector: #a}, b: {selector: #b}}`
	fillA     = "click a, type a=Tea, leave a, "
	fillB     = "click b, type b=Milk, leave b, "
)

func TestWhatAFieldCannotTakeIsRefusedBeforeAnyTouch(t *testing.T) {
	const form = `<input id="a"/><input id="b" maxlength="4"/>` + saveButton
	const slider = `<div id="x" role="slider" now="2" min="0" max="9"/>`
	play(t, []driveCase{
		{"a line break", twoFields, form, "{a: Tea, b: 'a\nb'}", "", "refused PAYLOAD_UNUSABLE [b] [The field for b takes one line, and the input has a line break.]"},
		{"too long", twoFields, form, "{a: Tea, b: Cream}", "", "refused PAYLOAD_UNUSABLE [b] [The field for b takes at most 4 characters.]"},
		{"just fits", twoFields, form, "{a: Tea, b: Milk}", fillA + fillB + "click save", ""},
		{"past a slider's end", on("type"), slider, "10", "", noValue + " [The field for value takes no more than 9.]"},
		{"a word for a slider", on("type"), slider, "loud", "", noValue + " [The field for value takes a number.]"},
	})
}

func TestEachFieldIsReadBackBeforeTheSubmit(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for name, c := range map[string]struct {
			app              func(r *rig)
			touches, outcome string
		}{
			"reset by a later field": {
				func(r *rig) { r.On["leave b"] = func() { r.Get("a").Attr["value"] = "" } },
				fillA + fillB + "hover save, " + fillA + "click save", "performed",
			},
			"reset, which keeps the button off": {
				func(r *rig) {
					r.On["leave b"] = func() {
						r.Get("a").Attr["value"] = ""
						r.Get("save").Set("disabled", true)
						r.On["leave a"] = func() { r.Get("save").Set("disabled", false) }
					}
				},
				fillA + fillB + fillA + "click save", "performed",
			},
			"cut short twice": {
				func(r *rig) {
					var cut func()
					cut = func() { r.Get("b").Attr["value"], r.On["leave b"] = "Mi", cut }
					r.On["leave b"] = cut
				},
				fillA + fillB + "hover save, " + fillB + "hover save", `refused PAYLOAD_UNUSABLE [b] [The field for b holds "Mi".]`,
			},
			"made into a chip": {
				func(r *rig) {
					r.On["leave b"] = func() { r.Get("b").Attr["value"], r.Get("b").Attr["around"] = "", "Milk ×" }
				},
				fillA + fillB + "click save", "performed",
			},
		} {
			t.Run(name, func(t *testing.T) {
				r := start(t, late, onePage(bound("it", twoFields, "")), `{}`, `<input id="a"/><input id="b"/>`+saveButton)
				c.app(r)
				r.want(r.fire("p.it", "payload: {a: Tea, b: Milk}"), c.touches, c.outcome)
			})
		}
	})
}

func TestADateWithItsDayAndMonthSwappedIsNotSubmitted(t *testing.T) {
	for shown, outcome := range map[string]string{"4/3/2031": "performed", "3/4/2031": `refused PAYLOAD_UNUSABLE [a] [The field for a holds "3/4/2031".]`} {
		r := start(t, false, onePage(bound("it", twoFields, "")), `{}`, `<input id="a" placeholder="d/m/yyyy"/>`+saveButton)
		var format func()
		format = func() { r.Get("a").Attr["value"], r.On["leave a"] = shown, format }
		r.On["leave a"] = format
		fire := r.fire("p.it", "payload: {a: '2031-03-04'}")
		r.Host.Advance(5000)
		if got := fakepage.Outcome(fire); got != outcome {
			t.Errorf("shown as %s: %s", shown, got)
		}
	}
}

func TestASliderThatCannotBePutBackIsNotCalledUntouched(t *testing.T) {
	r := start(t, false, onePage(bound("it", on("type"), "")), `{}`, `<div id="x" role="slider" now="2" min="0" max="9"/>`)
	r.On["press x"] = func() { r.Get("x").Attr["now"] = "4" }
	r.want(r.fire("p.it", "payload: 3"), "press x=ArrowRight, press x=ArrowLeft",
		"unobservable VALUE_DIFFERS [value] [The field for value cannot be moved to 3 by keys, and stops at 4.]")
}
