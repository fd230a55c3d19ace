package port

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

const shop = `{
	pages: {
		cart: {
			actions: {
				add: {does: Add, writes: [items]},
				ship: {does: Ship, writes: [speed], humanDecides: {about: 'How soon', doneWhen: {speed: {ne: ''}}}},
				pay: {does: Pay, confirm: true, when: {items: {gt: 0}}, reads: [total]},
				gift: {does: Wrap, enabledWhen: {items: {gt: 5}}},
				leave: {does: Leave, goTo: help}},
			modals: {tip: {actions: {close: {does: Close}}}}},
		help: {actions: {search: {does: Search}}},
		attic: {}},
	journeys: {
		buy: {does: 'Buy a book', steps: [add, pay]},
		bulk: {does: 'Buy many', when: {items: {gt: 5}}, steps: [gift]},
		post: {does: 'Post it', steps: [ship, gift]},
		learn: {does: 'Find help', steps: [search]}}}`

const shopHandlers = `{handlers: {add: Reports({items: 2}), ship: Returns(), pay: Returns({receipt: 7}), gift: Returns(), leave: Returns()}}`

// desk is an app with a port on it.
type desk struct {
	*testapp.App
	port *Port
	t    *testing.T
}

// openShop starts with one item in the cart. more is further session options.
func openShop(t *testing.T, more string, options Options) *desk {
	t.Helper()
	app := testapp.Start(t, shop, `{state: {items: 1, total: 10, speed: ''}, `+more+`}`)
	app.Mount("cart", shopHandlers)
	return &desk{app, New(app.Session, options), t}
}

// openOne starts an app whose only action is home.go. An empty handler leaves it unwired.
func openOne(t *testing.T, action, handler, more string, options Options) *desk {
	t.Helper()
	app := testapp.Start(t, `{pages: {home: {actions: {go: {does: Go, `+action+`}}}, away: {}}}`, `{state: {n: 0}, `+more+`}`)
	if handler != "" {
		app.Mount("home", `{handlers: {go: `+handler+`}}`)
	}
	return &desk{app, New(app.Session, options), t}
}

// answer is a tool's result.
type answer struct {
	value.Value
	t *testing.T
}

// start calls a tool by its own name, and runs no handler yet.
func (d *desk) start(tool, args string) answer {
	names := namer{naming: d.port.options.Names, graphID: "app"}
	return answer{value.Of(d.port.Call(names.builtIn(tool), d.Parse(args))), d.t}
}

func (d *desk) call(tool, args string) answer {
	defer d.Host.Drain()
	return d.start(tool, args)
}

func (d *desk) outcome(id string) answer { return d.call("did_it_work", `{transitionId: '`+id+`'}`) }

// row returns an action's row from a new look.
func (d *desk) row(args, actionID string) answer {
	for _, row := range d.call("whats_here", args).Get("actions").Items() {
		if row.Get("action").Is(actionID) {
			return answer{row, d.t}
		}
	}
	return answer{value.Undefined, d.t}
}

func (d *desk) wantNoFire() {
	d.t.Helper()
	if got := len(d.World().FiresSince(0)); got > 0 {
		d.t.Errorf("%d fires are on record, want none", got)
	}
}

func (d *desk) wantLastGap(fields string) {
	d.t.Helper()
	gaps := d.World().Gaps()
	if len(gaps) == 0 {
		d.t.Fatalf("no gap row, want %s", fields)
	}
	answer{value.Of(gaps[len(gaps)-1]), d.t}.has(fields)
}

// has checks the given fields, whose keys may be dotted paths. One that is undefined must be absent.
func (a answer) has(fields string) answer {
	a.t.Helper()
	for _, f := range testvalue.Parse(fields).Fields() {
		if got := a.at(f.Key); !value.Equal(got, f.Value) {
			a.t.Errorf("%s is %s, want %s, in %s", f.Key, got.Literal(), f.Value.Literal(), a.Literal())
		}
	}
	return a
}

func (a answer) at(path string) value.Value {
	v := a.Value
	for key := range strings.SplitSeq(path, ".") {
		v = v.Get(key)
	}
	return v
}

func (a answer) says(path string, parts ...string) answer {
	a.t.Helper()
	testvalue.WantMention(a.t, path, a.at(path).Str(), parts...)
	return a
}

func (a answer) text(key string) string { return a.Get(key).Str() }

func remote(t *testing.T, transport string) Options {
	t.Helper()
	options, err := ReadOptions(value.Undefined, world.Agent, Transport(transport))
	if err != nil {
		t.Fatal(err)
	}
	return options
}
