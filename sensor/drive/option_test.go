package drive_test

import (
	"testing"

	"footfall/sensor/internal/fakepage"
)

func TestAListWithNoRolesIsPickedFromByItsWords(t *testing.T) {
	const (
		choose = `locator: {selector: "#x"}, actuation: select`
		towns  = `<p id="p">Bern</p><ul id="x" items><li id="a">Lima Heights</li><li id="b">Lima</li><li id="c" disabled>Rome</li></ul>`
	)
	play(t, []driveCase{
		{"the item with just those words", choose, towns, `Lima`, "click b", ""},
		{"several", choose, towns, `[Lima, "Lima Heights"]`, "click b, click a", ""},
		{"a later one is missing", choose, towns, `[Lima, Oslo]`, "click b", "unobservable VALUE_DIFFERS"},
		{"a later one is disabled", choose, towns, `[Lima, Rome]`, "click b", "unobservable VALUE_DIFFERS"},
		{"the first is missing", choose, towns, `[Oslo, Lima]`, "", "refused ELEMENT_NOT_FOUND"},
		{"words that are elsewhere on the page", choose, towns, `Bern`, "", "refused ELEMENT_NOT_FOUND"},
		{"a disabled item", choose, towns, `Rome`, "", "refused ELEMENT_DISABLED"},
		{"words that showed before it was opened", choose, `<p id="p">Bern</p><div id="x" clickable/>`, `Bern`, "click x", "refused ELEMENT_NOT_FOUND"},
	})
}

func TestAComboboxThatLacksItsChoiceIsNoSuccess(t *testing.T) {
	const (
		inForm = clickSave + `, fields: {town: {selector: "#x"}}`
		towns  = `<div id="x" role="combobox" value="Pick" expanded/><li id="a" role="option">Lima</li><li id="b" role="option">Oslo</li>` + saveButton
	)
	for _, c := range []struct {
		name, binding, payload string
		// shows is what the combobox says after a click on each option.
		shows   map[string]string
		outcome string
	}{
		{"it shows the option", inForm, `{town: Lima}`, map[string]string{"a": "Lima"}, "performed"},
		{"it shows a code", inForm, `{town: Lima}`, map[string]string{"a": "LIM"}, "performed"},
		{"the click did nothing", inForm, `{town: Lima}`, nil, `refused PAYLOAD_UNUSABLE [town] [The field for town holds "Pick".]`},
		{"it takes several", on("select"), `[Lima, Oslo]`, map[string]string{"a": "Lima", "b": "Lima, Oslo"}, "performed"},
		{"it takes only one", on("select"), `[Lima, Oslo]`, map[string]string{"a": "Lima", "b": "Oslo"},
			`unobservable VALUE_DIFFERS [value] [The field for value holds "Oslo".]`},
	} {
		r := start(t, false, onePage(bound("it", c.binding, "")), `{}`, towns)
		for id, shown := range c.shows {
			r.On["up "+id] = func() { r.Get("x").Attr["value"] = shown }
		}
		fire := r.fire("p.it", "payload: "+c.payload)
		r.Host.Advance(5000)
		if got := fakepage.Outcome(fire); got != c.outcome {
			t.Errorf("%s: %s", c.name, got)
		}
	}
}
