package drive_test

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testapp"
	"footfall/sensor/internal/fakepage"
)

func TestOneActionIsNoWayRoundAnothersGate(t *testing.T) {
	const guarded, form = "refused ELEMENT_GUARDED", `<form><input id="x"/><input id="y"/><button id="save"><b id="icon"/>Save</button></form><a id="own" declaredFor="p.pay"/>`
	const byEnter = `locator: {selector: #y}, actuation: type, submitKey: Enter`
	click := func(id string) string { return bound("it", `locator: {selector: #`+id+`}, actuation: click`, "") }
	chord := func(name, keys, more string) string {
		return name + `: {does: It, binding: {kind: keychord, chord: '` + keys + `'}, ` + more + `} `
	}
	pay, typing, entering := bound("pay", clickSave, "confirm: true"), bound("it", on("type"), ""), bound("it", on("type, submitKey: Enter"), "")
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range [][4]string{
			{"its button", click("save") + pay, "", guarded},
			{"inside its button", click("icon") + pay, "", guarded},
			{"its declared control", click("own") + pay, "", guarded},
			{"one that is not offered", click("save") + bound("pay", clickSave, "confirm: true, when: {ready: {eq: true}}"), "", guarded},
			{"one that runs once", click("save") + bound("pay", clickSave, "concurrency: {mode: once}"), "", guarded},
			{"an ordinary action's button", click("save") + bound("pay", clickSave, ""), "click save", "performed"},
			{"Enter in its form", entering + pay, "", guarded},
			{"only typing in its form", typing + pay, "click x, type x=hi, commit x", "performed"},
			{"Enter beside its field", entering + bound("pay", byEnter, "confirm: true"), "", guarded},
			{"the button that submits its field", click("save") + bound("pay", byEnter, "confirm: true"), "", guarded},
			{"only typing beside its field", typing + bound("pay", byEnter, "confirm: true"), "click x, type x=hi, commit x", "performed"},
			{"a key where the focus is", chord("it", "Enter", "") + pay, "", guarded},
			{"a key that presses nothing", chord("it", "Escape", "") + pay, "press x=Escape", "performed"},
			{"its chord", chord("it", "Ctrl+P", "") + chord("pay", "Mod+p", "confirm: true"), "", guarded},
			{"another chord", chord("it", "Ctrl+Shift+P", "") + chord("pay", "Mod+p", "confirm: true"), "press x=Ctrl+Shift+p", "performed"},
		} {
			t.Run(c[0], func(t *testing.T) {
				r := start(t, late, onePage(c[1]), `{state: {ready: false}}`, form)
				r.Focused = "x"
				with := ""
				if strings.HasPrefix(c[1], typing) || strings.HasPrefix(c[1], entering) {
					with = "payload: hi"
				}
				r.want(r.fire("p.it", with), c[2], c[3])
			})
		}
	})
}

func TestAYesHoldsOnlyWhileThePageIsAsThePersonSawIt(t *testing.T) {
	definition := `{pages: {p: {shows: {total: {text: {selector: #total}}}, actions: {` + bound("it", clickSave+`, fields: {note: {selector: #x}}`, "confirm: true") + `}}}}`
	const mismatch, whole = "refused APPROVAL_MISMATCH", "click x, type x=hi, leave x, click save"
	for _, c := range []struct {
		name             string
		change           func(r *rig)
		touches, outcome string
	}{
		{"a field that the payload sets", func(r *rig) { r.Get("x").Attr["value"] = "other" }, whole, "performed"},
		{"a reading", func(r *rig) { r.Get("total").Text = "900" }, "", mismatch},
		{"the address", func(r *rig) { r.Href = "/?account=2" }, "", mismatch},
		{"another field", func(r *rig) { r.Get("to").Attr["value"] = "Bo" }, "", mismatch},
		{"a hidden field", func(r *rig) { r.Get("token").Attr["value"] = "2" }, "", mismatch},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := start(t, false, definition, `{requireHumanApproval: true}`,
				`<p id="total">9</p><form><input id="x"/><input id="to" name="To"/><input id="token" hidden/>`+saveButton+`</form>`)
			ask := r.Ask("p.it", "{note: hi}")
			r.Approvals().Approve(ask, testapp.Ada)
			fire := r.fire("p.it", "payload: {note: hi}, askId: "+ask)
			c.change(r)
			r.want(fire, c.touches, c.outcome)
		})
	}
}
