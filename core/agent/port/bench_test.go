package port_test

import (
	"fmt"
	"strings"
	"testing"

	"footfall/core/agent/port"
	"footfall/core/gate"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/value"
	"footfall/core/world"
)

// crowdedPage has a number of guarded actions, and beside them "tap", which is plain, and "save", which is verified.
func crowdedPage(b *testing.B, actions int) *testapp.App {
	var guarded strings.Builder
	for i := range actions {
		fmt.Fprintf(&guarded, `, a%d: {does: Use, when: {k%d: {gt: 0}}}`, i, i%3)
	}
	app := testapp.Start(b, `{pages: {q: {}, p: {actions: {tap: {does: Tap}, locked: {does: Open, when: {k1: {lt: 0}}},
		save: {does: Save, writes: [qty], verify: {qty: {gt: 0}}, input: {type: object, required: [qty]}}`+guarded.String()+`}}}}`,
		`{node: p, state: {k0: 1, k1: 1, k2: 1, qty: 0}}`)
	save := value.Func(func(payload value.Value) (value.Value, error) {
		app.UpdateState(payload, session.UpdateOptions{})
		return value.Undefined, nil
	})
	_, err := app.Surface().RegisterHandlers("app", []value.Field{value.F("p.save", save)})
	app.Must(err)
	return app
}

func quantity(i int) value.Value { return value.Object(value.F("qty", value.Int(i+1))) }

func BenchmarkSession(b *testing.B) {
	fire := func(app *testapp.App, id string, request gate.Request) {
		app.Fire(id, session.FireOptions{Request: request})
	}
	for _, c := range []struct {
		name string
		step func(app *testapp.App, p *port.Port, i int)
	}{
		{"record", func(app *testapp.App, _ *port.Port, _ int) {
			fire(app, "p.tap", gate.Request{Source: world.User, RecordOnly: true})
		}},
		{"settle", func(app *testapp.App, _ *port.Port, i int) { fire(app, "p.save", gate.Request{Payload: quantity(i)}) }},
		{"refuse", func(app *testapp.App, _ *port.Port, _ int) { fire(app, "p.locked", gate.Request{}) }},
		{"sync", func(app *testapp.App, _ *port.Port, i int) { app.Sync([]string{"q", "p"}[i%2], session.Stimulus{}) }},
		{"look", func(app *testapp.App, _ *port.Port, i int) {
			app.UpdateState(quantity(i), session.UpdateOptions{Stimulus: session.Stimulus{Kind: world.Push}})
			app.Available()
		}},
		{"turn", func(app *testapp.App, p *port.Port, i int) {
			p.Call("app.whats_here", value.Object(value.F("sinceVersion", value.Int(app.World().Version))))
			p.Call("app.do_action", value.Object(value.F("action", value.String("p.save")), value.F("input", quantity(i))))
			app.Host.Drain()
			p.Call("app.did_it_work", value.Object(value.F("transitionId", value.String(app.World().LastAgentFire().ID))))
		}},
	} {
		for _, actions := range []int{25, 250} {
			b.Run(fmt.Sprint(c.name, "/", actions), func(b *testing.B) {
				app := crowdedPage(b, actions)
				p := port.New(app.Session, port.Options{})
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					c.step(app, p, i)
					app.Host.Drain()
				}
			})
		}
	}
}
