// Package testapp plays an app and its user for tests. Values are literals, as testvalue reads them.
package testapp

import (
	"testing"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/state/surface"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

// Ada signs the person's answers.
var Ada = approval.Signature{By: new("Ada")}

// App is a session of the graph "app", on a manual host. A step that goes wrong fails the test.
type App struct {
	*session.Session
	Host host.Manual
	t    testing.TB
}

// Start compiles a definition and opens a session with the given options.
func Start(t testing.TB, definition, options string) *App {
	t.Helper()
	return StartStored(t, definition, options, session.Storage{})
}

// StartStored is Start for a session that is kept in a store.
func StartStored(t testing.TB, definition, options string, storage session.Storage) *App {
	t.Helper()
	a := &App{t: t}
	g, _, err := graph.Compile(value.String("app"), a.Parse(definition))
	a.Must(err)
	read, _, err := session.ReadOptions(a.Parse(options), value.Undefined)
	a.Must(err)
	if storage.Store != nil {
		read.Storage = storage
	}
	a.Session, err = session.New(g, &a.Host, read)
	a.Must(err)
	return a
}

// Must ends the test on an error.
func (a *App) Must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

// Parse reads a literal in which Reports(delta) is a handler that reports state, and Hangs() one that never finishes.
func (a *App) Parse(literal string) value.Value {
	return testvalue.ParseAll(literal, testvalue.Makers{
		"Reports": func(args ...value.Value) value.Value {
			return value.Func(func(value.Value) (value.Value, error) {
				a.UpdateState(args[0], session.UpdateOptions{})
				return value.Undefined, nil
			})
		},
		"Hangs": func(...value.Value) value.Value {
			return value.Func(func(value.Value) (value.Value, error) { return value.Opaque(&host.Promise{}), nil })
		},
	})[0]
}

// Mount mounts a node, and lets the change be recorded.
func (a *App) Mount(path, options string) *surface.Mount {
	a.t.Helper()
	m, err := a.Surface().MountAuthored(path, a.Parse(options))
	a.Must(err)
	a.Host.Drain()
	return m
}

// Act fires an action and runs its handler. It returns the fire's id, or "" after a refusal.
func (a *App) Act(source world.Principal, actionID string) string {
	defer a.Host.Drain()
	fired := a.Fire(actionID, session.FireOptions{Request: gate.Request{Source: source}})
	if fired.Refusal != nil {
		return ""
	}
	return fired.Transition.ID
}

// Push reports state that no action wrote.
func (a *App) Push(delta string) {
	a.UpdateState(a.Parse(delta), session.UpdateOptions{Stimulus: session.Stimulus{Kind: world.Push}})
	a.Host.Drain()
}

// Report gives the state that a fire wrote.
func (a *App) Report(fireID, delta string) {
	a.UpdateState(a.Parse(delta), session.UpdateOptions{TransitionID: &fireID})
	a.Host.Drain()
}

// Undo has the app take a fire back.
func (a *App) Undo(fireID string, outcome world.Outcome) {
	a.t.Helper()
	_, err := a.Reject(fireID, outcome)
	a.Must(err)
	a.Host.Drain()
}

// Ask puts an agent's question to the person, and returns its id.
func (a *App) Ask(actionID, input string) string {
	return a.Approvals().Ask(approval.Question{ActionID: actionID, Input: a.Parse(input)}, world.Agent).AskID
}
