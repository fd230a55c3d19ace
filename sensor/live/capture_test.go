package live_test

import (
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
)

// binding is a map whose one action is bound to the element with the id "x".
func binding(actuation, more string) string {
	return `{pages: {p: {actions: {it: {does: It, binding: {kind: element, locator: {selector: #x}, actuation: ` + actuation + `}, ` + more + `}}}}}`
}

func TestACapturedPayloadHasTheShapeThatItsInputAsksFor(t *testing.T) {
	const number, object = `input: {type: integer}`, `input: {type: object, properties: {value: {type: number}}}`
	const choices = `<button id="x"/><input type="radio" name="S"/><input type="radio" name="M" checked/>` +
		`<input type="checkbox" name="Milk" checked/><input type="checkbox" name="Sugar"/><input id="n" value="3"/><input id="pin" type="password"/>`
	for _, c := range []struct {
		actuation, more, markup string
		picked                  *string
		want                    string
		partial                 bool
	}{
		{"type", "", `<input id="x" value="12"/>`, nil, `'12'`, false},
		{"type", number, `<input id="x" value="12"/>`, nil, `12`, false},
		{"type", number, `<input id="x" value=" "/>`, nil, `undefined`, false},
		{"type", number, `<input id="x" value="many"/>`, nil, `many`, false},
		{"type", object, `<input id="x" value="1.5"/>`, nil, `{value: 1.5}`, false},
		{"type", "", `<input id="x" type="password" value="1234"/>`, nil, `'[REDACTED]'`, true},
		{"check", "", `<input id="x" type="checkbox" checked/>`, nil, `false`, false},
		{"check", "", `<input id="x" type="radio" name="M" checked/>`, nil, `true`, false},
		{"select", "", `<input id="x" type="radio" name="M" checked/>`, nil, `M`, false},
		{"select", "", `<select id="x"><option>S</option><option checked>M</option></select>`, nil, `M`, false},
		{"select", "", `<div id="x" role="combobox" value="S"/>`, new("M"), `M`, false},
		{"click", "", `<li id="x" role="option">M</li>`, nil, `M`, false},
		{"click", "", `<button id="x" value="go"/>`, nil, `undefined`, false},
		{"click, fields: {size: {role: radio}, extras: {role: checkbox}, cups: {selector: #n}, note: {name: Note}}",
			`input: {type: object, properties: {cups: {type: integer}}}`, choices, nil, `{size: M, extras: [Milk], cups: 3}`, false},
		{"click, fields: {milk: {name: Milk}, pin: {selector: #pin}}", "", choices, nil, `{milk: true, pin: '[REDACTED]'}`, true},
		{"click, fields: {size: {role: radio}}", "", `<button id="x"/><input type="radio"/><input type="radio"/>`, nil, `{}`, false},
	} {
		s := fakepage.Open(t, false, binding(c.actuation, c.more), `{}`, c.markup)
		used := &s.Path("x", &protocol.Plan{})[0]
		got := s.Live.Capture(action(s), nil, used, nil, c.picked)
		testvalue.Want(t, c.actuation+" "+c.markup, got.Payload, c.want)
		if got.Partial != c.partial {
			t.Errorf("%s: partial is %v", c.markup, got.Partial)
		}
		s.Late = true
		if got := s.Live.Capture(action(s), nil, used, nil, c.picked); got.Payload.Given() || !got.Partial {
			t.Errorf("%s: a page that has not answered gives %+v", c.markup, got)
		}
	}
}

func TestFieldsAreCapturedFromTheRowOrElseItsPopup(t *testing.T) {
	s := fakepage.Open(t, false, inList(`binding: {kind: element, locator: {role: button}, actuation: click, fields: {note: {role: textbox}}, opener: {locator: {selector: b}}}`), `{}`,
		`<li><b>a</b><input value="in a"/></li><li><b>b</b></li><input value="in the popup"/><button id="x"/>`)
	for row, want := range map[string]string{"a": `{note: 'in a'}`, "b": `{note: 'in the popup'}`} {
		testvalue.Want(t, row, s.Live.Capture(action(s), &row, &s.Path("x", &protocol.Plan{})[0], nil, nil).Payload, want)
	}
}
