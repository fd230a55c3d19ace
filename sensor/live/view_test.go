package live_test

import (
	"errors"
	"testing"

	"footfall/core/policy/approval"
	"footfall/core/tools/coretest/testvalue"
	"footfall/sensor/internal/fakepage"
)

func TestWhatGoesIntoASecretFieldIsHidden(t *testing.T) {
	const secret, plain = `<input id="x" type="password"/>`, `<input id="x" name="Password hint"/>`
	for _, c := range [][4]string{
		{"type", secret, `abc`, `'[REDACTED]'`},
		{"type", secret, `{value: abc, stay: true}`, `{value: '[REDACTED]', stay: true}`},
		{"type", plain, `abc`, `abc`},
		{"undefined", secret, `abc`, `'[REDACTED]'`},
		{"click", secret, `abc`, `abc`},
		{"click, fields: {pin: {selector: #x}, user: {name: User}}", secret, `{pin: abc, user: ada}`, `{pin: '[REDACTED]', user: ada}`},
		{"click, fields: {hint: {name: 'Password hint'}}", plain, `{hint: abc}`, `{hint: abc}`},
		{"click, fields: {a: {name: 'Card Number'}, cvc: {name: Code}}", "", `{a: 1, cvc: 2}`, `{a: '[REDACTED]', cvc: '[REDACTED]'}`},
	} {
		s := fakepage.Open(t, false, binding(c[0], ""), `{}`, c[1])
		payload := s.Parse(c[2])
		testvalue.Want(t, c[0]+" "+c[1], s.Live.View(action(s), nil, payload, false).Secrets.Hide(payload), c[3])
	}
}

const payment = `{pages: {p: {shows: {total: {text: {selector: h1}}}, areas: {list: {repeats: true, rows: {selector: li, key: {text: b}}, shows: {price: {text: {selector: i}}},
	actions: {it: {does: It, binding: {kind: element, locator: {role: button}, actuation: click, fields: {note: {name: Note}, to: {name: To}}}}}}}}}}`

const paymentMarkup = `<h1>9</h1><li><b>a</b><i>4</i></li><li><b>b</b><i>5</i><form><input name="Note"/><input name="To" value="Bo"/>` +
	`<input id="token" name="token" hidden/><input id="pin" name="PIN" type="password"/><button/></form></li>`

func TestAYesIsBoundToWhatIsShownAndToWhatTheFormHides(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		s := fakepage.Open(t, late, payment, `{}`, paymentMarkup)
		look := func() (view approval.PageView) {
			s.Live.Look(action(s), s.World().Node, new("b"), s.Parse(`{note: hi}`), true, func(seen approval.PageView) { view = seen })
			s.Host.Drain()
			return view
		}
		const shown = `{address: /, shows: {p: {total: '9'}, p.list: {price: '5'}}, form: [{name: To, value: Bo}]}`
		for _, unseen := range []string{"token", "pin"} {
			before := look()
			if !look().Same(before) {
				t.Error("the same page looks different")
			}
			s.Get(unseen).Attr["value"] = "changed"
			testvalue.Want(t, "shown", look().Shown, shown)
			if look().Same(before) {
				t.Errorf("a change to the %s goes unnoticed", unseen)
			}
		}
	})
}

func TestAPageThatCannotBeReadIsAllSecretsAndCannotBeApproved(t *testing.T) {
	slow, broken := fakepage.Open(t, true, payment, `{}`, paymentMarkup), fakepage.Open(t, false, payment, `{}`, paymentMarkup)
	broken.Broken = errors.New("no answer")
	for _, s := range []*fakepage.Site{slow, broken} {
		if got := s.Live.View(action(s), new("b"), s.Parse(`{note: hi}`), true); !got.Blind || !got.Secrets.Whole {
			t.Errorf("late=%v: got %+v", s.Late, got)
		}
	}
}
