package drive_test

import (
	"testing"

	"footfall/core/session"
	"footfall/core/tools/backlog"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
)

// suggester proposes the page's first button, under a locator that fits several and then under its own.
type suggester struct {
	session.Outliner
	*rig
}

func (s suggester) Likeliest(_ session.Missing, answer func([]session.Candidate)) {
	first := s.Graph().Actions.Get("p.any").Control.Locator
	s.DOM.Read([]protocol.Query{{Find: first, Limit: 1}}, func(page protocol.Snapshot, _ error) {
		locators := s.Parse(`[{role: button}, {role: button, name: Store}]`).Items()
		answer([]session.Candidate{{Ref: "ab1234", Words: "Store", Element: page.Results[0].Found[0].Ref, Locators: locators}})
	})
}

func TestALocatorThatMatchesNothingGetsARepairAndNoGesture(t *testing.T) {
	const buttons = `<button>Store</button><button>Delete</button>`
	offered := func(path, was string) string {
		return `{action: p.it, path: ` + path + `, was: ` + was + `, candidates: [{control: Store, locator: {role: button, name: Store}}]}`
	}
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range []struct{ name, binding, markup, payload, candidates, repair string }{
			{"its own", clickSave, buttons, "undefined", "[Store]", offered(`[locator]`, `{role: button, name: Save}`)},
			{"an opener's", clickSave + `, opener: {locator: {name: More}}`, buttons, "undefined", "[Store]", offered(`[opener, locator]`, `{name: More}`)},
			{"a field's", clickSave + `, fields: {year: {name: Year}}`, buttons, "{year: 1}", "[Store]", offered(`[fields, year]`, `{name: Year}`)},
			{"a hidden control", clickSave, buttons + `<button hidden="">Save</button>`, "undefined", "undefined", "undefined"},
			{"a container that has gone", `locator: {role: button, name: Store, within: {selector: '#box'}}, actuation: click`, buttons, "undefined", "undefined", "undefined"},
			{"a name from the input", `locator: {role: button, name: '$payload'}, actuation: click`, buttons, "Emma", "undefined", "undefined"},
		} {
			r := start(t, late, onePage(bound("it", c.binding, "")+bound("any", `locator: {role: button}`, "")), `{}`, c.markup)
			r.SetOutliner(suggester{rig: r})
			fire := r.fire("p.it", "payload: "+c.payload)
			r.Host.Advance(5000)
			if touched := r.Touches(); touched != "" {
				t.Errorf("%s: %s was touched", c.name, touched)
			}
			testvalue.Want(t, c.name, fire.Latest().Error.Get("candidates"), c.candidates)
			row := backlog.Rows(r.World(), r.Graph())[0]
			testvalue.Want(t, c.name, value.Of(row).Get("repair"), c.repair)
		}
	})
}
