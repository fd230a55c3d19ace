package drive_test

import (
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/sensor/internal/fakepage"
)

// on binds the element whose id is "x".
func on(actuation string) string { return `locator: {selector: #x}, actuation: ` + actuation }

const (
	textField = `<input id="x"/>`
	noValue   = "refused PAYLOAD_UNUSABLE [value]"
)

func TestEachActuationSendsWhatAPersonWould(t *testing.T) {
	const button, box, ticked = `<button id="x"/>`, `<input id="x" type="checkbox"/>`, `<input id="x" type="checkbox" checked/>`
	play(t, []driveCase{
		{"a double click", on("dblclick"), button, "", "click x, click x again", ""},
		{"hovering", on("hover"), button, "", "hover x", ""},
		{"a press", on("press"), button, "", "press x=Enter", ""},
		{"a press on a checkbox", on("press"), box, "", "press x=Space", ""},
		{"no actuation, on a button", on("undefined"), button, "", "click x", ""},
		{"no actuation, on a field", on("undefined"), textField, "hi", "click x, type x=hi, commit x", ""},
		{"typing", on("type"), textField, "12", "click x, type x=12, commit x", ""},
		{"typing a payload's value", on("type"), textField, "{value: ''}", "click x, type x=, commit x", ""},
		{"typing and Enter", on("type, submitKey: Enter"), textField, "hi", "click x, type x=hi, press x=Enter", ""},
		{"nothing to type", on("type"), textField, "", "", noValue},
		{"a list to type", on("type"), textField, "[a]", "", noValue},
		{"a read-only field", on("type"), `<input id="x" readonly/>`, "hi", "", "refused ELEMENT_DISABLED"},
		{"no field at all", on("type"), button, "hi", "", "refused ELEMENT_DISABLED"},
		{"ticking", on("check"), box, "true", "click x", ""},
		{"unticking", on("check"), ticked, "false", "click x", ""},
		{"ticked already", on("check"), ticked, "true", "", ""},
		{"a word for a tick", on("check"), box, "yes", "", noValue},
		{"unticking a radio button", on("check"), `<input id="x" type="radio" checked/>`, "false", "", noValue},
	})
}

func TestOptionsArePickedByNameOrElseByValue(t *testing.T) {
	const options = `<option value="M">S</option><option value="m">M</option><option value="l" disabled>L</option>` +
		`<option value="1">Twin</option><option value="2">Twin</option></select>`
	const single, multiple = `<select id="x">` + options, `<select id="x" multiple>` + options
	const radios = `<div id="x"><input id="s" type="radio" name="S" checked/><input id="m" type="radio" name="M"/></div>`
	const boxes = `<div id="x"><input id="s" type="checkbox" name="S" checked/><input id="m" type="checkbox" name="M"/>` +
		`<input id="l" type="checkbox" name="L" checked/></div>`
	const list = `<ul id="x" role="listbox" aria-multiselectable="true" multiple><li id="s" role="option" checked>S</li><li id="m" role="option">M</li><li id="l" role="option">L</li></ul>`
	play(t, []driveCase{
		{"a name", on("select"), single, "' M '", "click x, choose x=[1]", ""},
		{"a value", on("select"), single, "2", "click x, choose x=[4]", ""},
		{"a value whose twin is chosen", on("select"), `<select id="x"><option value="1" checked>Twin</option><option value="2">Twin</option></select>`, "2", "click x, choose x=[1]", ""},
		{"neither", on("select"), single, "XL", "", "refused ELEMENT_NOT_FOUND [S,M,L,Twin,Twin]"},
		{"a disabled option", on("select"), single, "L", "", "refused ELEMENT_DISABLED"},
		{"two of a name", on("select"), single, "Twin", "", "refused ELEMENT_AMBIGUOUS"},
		{"several where one fits", on("select"), single, "[S, M]", "", noValue},
		{"several", on("select"), multiple, "[S, M]", "click x, choose x=[0 1]", ""},
		{"a radio button", on("select"), radios, "M", "click m", ""},
		{"the one that is on", on("select"), radios, "S", "", ""},
		{"radio buttons found one by one", `locator: {role: radio}, actuation: select`, radios, "M", "click m", ""},
		{"two radio buttons", on("select"), radios, "[S, M]", "", noValue},
		{"no such radio button", on("select"), radios, "L", "", "refused ELEMENT_NOT_FOUND [S,M]"},
		{"checkboxes", on("select"), boxes, "[M, L]", "click s, click m", ""},
		{"nothing to choose from", on("select"), `<div id="x"/>`, "M", "", noValue},
		{"the app's own list", on("select"), list + `<li role="option">M</li>`, "[M, L]", "click s, click m, click l", ""},
		{"a click would unpick what is picked", on("select"), list, "[S, M]", "click m", ""},
	})
}

func TestAComboboxIsOpenedBeforeItsOptionIsPicked(t *testing.T) {
	const option = `<li id="m" role="option">M</li>`
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range [][3]string{
			{`<div id="x" role="combobox"/><li role="option">M</li>`, "up x", "click x, click m"},
			{`<input id="x" role="combobox"/>`, "type x", "click x, type x=M, click m"},
			{`<input id="x" role="combobox" readonly/>`, "up x", "click x, click m"},
			{`<div id="x" role="combobox" expanded/>` + option, "", "click m"},
			{`<div id="x" role="combobox" value="M"/>`, "up x", ""},
		} {
			r := start(t, late, onePage(bound("it", on("select"), "")), `{}`, c[0])
			r.On[c[1]] = func() { r.Append("body", option) }
			r.want(r.fire("p.it", "payload: M"), c[2], "performed")
		}
	})
}

func TestAFormIsFilledInTheBindingsOrderAndThenSubmitted(t *testing.T) {
	const binding = clickSave + `, fields: {title: {name: Title}, urgent: {role: checkbox}, owner: {name: Owner}}`
	const form = `<form><input id="t" name="Title" value="old" required/><input id="u" type="checkbox"/>` + saveButton
	play(t, []driveCase{
		{"all", binding, form, "{urgent: true, title: Tea}", "click t, type t=Tea, leave t, click u, click save", ""},
		{"none", binding, form, "", "click save", ""},
		{"a field that is not there", binding, form, "{owner: Ada}", "", "refused ELEMENT_NOT_FOUND [owner]"},
		{"blocked by a field that was set", binding, form, "{title: null}", "click t, type t=, leave t, click save", "refused FORM_INVALID [title] [Required]"},
		{"blocked by another", binding, form + `<input name="Due" required/>`, "", "click save", "refused FORM_INVALID [Due] [Required]"},
	})
}

func TestEnterGoesToTheFieldThoughSuggestionsCoverIt(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := start(t, late, onePage(bound("it", `locator: {role: textbox}, actuation: type, submitKey: Enter`, "")), `{}`, textField)
		r.On["type x"] = func() {
			r.Get("x").Set("covered", true)
			r.Append("body", `<input id="suggested"/>`)
		}
		r.want(r.fire("p.it", "payload: hi"), "click x, type x=hi, press x=Enter", "performed")
	})
}

func TestWhatIsTypedIntoASecretFieldIsRedactedEvenIfTheFieldComesLate(t *testing.T) {
	r := start(t, false, onePage(bound("it", clickSave+`, fields: {user: {name: User}, pin: {selector: #x}}`, "")), `{}`, `<input id="u" name="User"/>`+saveButton)
	r.On["leave u"] = func() { r.Append("body", `<input id="x" type="password"/>`) }
	fire := r.fire("p.it", "payload: {user: ada, pin: '1234'}")
	r.want(fire, "click u, type u=ada, leave u, click x, type x=1234, leave x, click save", "performed")
	testvalue.Want(t, "the record", fire.Payload, `{user: ada, pin: '[REDACTED]'}`)
}

func TestAChordIsPressedWhereTheFocusIs(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for chord, touches := range map[string]string{
			"Mod+Shift+K": "press body=Mod+Shift+k", "control + option + DEL": "press body=Ctrl+Alt+Delete", "cmd++": "press body=Meta++",
			"+": "press body=+", "g i": "press body=g, press body=i", "pageup": "press body=PageUp", "Hyper+K": "", "Ctrl+": "", "g bogus": "",
		} {
			r := start(t, late, onePage(`it: {does: It, binding: {kind: keychord, chord: '`+chord+`'}}`), `{}`, ``)
			if drives := r.Drives(r.Surface().Actions.Get("p.it")); drives != (touches != "") {
				t.Errorf("%q: driven is %v", chord, drives)
			} else if drives {
				r.want(r.fire("p.it", ""), touches, "performed")
			}
		}
	})
}
