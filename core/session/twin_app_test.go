package session_test

import (
	"strings"

	"footfall/core/agent/port"
	"footfall/core/agent/summary"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

const (
	loadedGraph = `{
		pages: {
			p: {actions: {
				pay: {does: Pay, confirm: true, concurrency: {mode: once, scope: payload}},
				wipe: {does: Wipe, confirm: true, when: {pin: {ne: locked}}, writes: [list]},
				book: {does: Book, verify: {a: {eq: 1}}, concurrency: {mode: once}},
				mail: {does: Mail, verify: {a: {eq: 0}}, verifyWithinMs: 5, concurrency: {mode: once, scope: instance}},
				save: {does: Save, writes: [a, pin], when: {a: {ne: 2}}, concurrency: {mode: single-flight}},
				go: {does: Go, when: {a: {ne: 0}}, goTo: q}}},
			q: {actions: {back: {does: Back, goTo: p}}}},
		journeys: {buy: {does: Buy, steps: [p.book, p.wipe, p.save], when: {a: {ne: 2}}}}}`
	loadedOptions = `{
		state: {a: 0, list: [], pin: SECRET0}, redactedKeys: [pin], redactedFields: {payload: [card], produced: [token]},
		requireHumanApproval: true, maxOffers: 20}`
)

// loadedApp is an app that goes through page loads. It notes each answer that it is given.
type loadedApp struct {
	*session.Session
	host    *host.Manual
	port    *port.Port
	options session.Options
	// ending is what the next handler returns. Null stands for a promise.
	ending   value.Value
	promises []*host.Promise
	answers  []string
}

func orPanic[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func newLoadedApp(rows int) *loadedApp {
	options, _, err := session.ReadOptions(testvalue.Parse(loadedOptions), value.Undefined)
	a := &loadedApp{options: orPanic(options, err), host: &host.Manual{}}
	a.options.Retention = session.Retention{Rows: rows, OnDrop: value.Func(func(rows value.Value) (value.Value, error) {
		a.hear(rows)
		return value.Undefined, nil
	})}
	return a
}

// open starts a session on a new host, so that nothing that the last one had scheduled can run.
func (a *loadedApp) open(storage session.Storage) error {
	g, _, err := graph.Compile(value.String("app"), testvalue.Parse(loadedGraph))
	a.host, a.options.Storage = &host.Manual{Time: a.host.Time}, storage
	a.Session, err = session.New(orPanic(g, err), a.host, a.options)
	if err == nil {
		a.port = port.New(a.Session, orPanic(port.ReadOptions(value.Object(), world.Agent, "")))
	}
	return err
}

func (a *loadedApp) register() {
	handler := value.Func(func(value.Value) (value.Value, error) {
		if a.ending.Kind() != value.KindNull {
			return a.ending, nil
		}
		a.promises = append(a.promises, &host.Promise{})
		return value.Opaque(a.promises[len(a.promises)-1]), nil
	})
	var handlers []value.Field
	for _, id := range a.Graph().Actions.Keys() {
		handlers = append(handlers, value.F(id, handler))
	}
	orPanic(a.Surface().RegisterHandlers("app", handlers))
	a.host.Drain()
}

// leave ends what a page load is documented not to carry over: running handlers, open asks, unspent yeses and grants.
// Fires that wait for a report stay open.
func (a *loadedApp) leave() {
	a.host.Drain()
	for _, promise := range a.promises {
		promise.Finish(produced, nil)
	}
	a.host.Advance(10)
	for _, ask := range a.Approvals().Unspent() {
		if ask.Unanswered() {
			a.Approvals().Decline(ask.ID, byAnn)
		} else {
			a.Approvals().Revoke(ask.ID, nil, byAnn)
		}
	}
	a.Approvals().RevokeGrants("p.wipe", nil, byAnn)
	a.Surface().UnregisterGroup("app")
	a.host.Drain()
	a.options.State = value.Object(value.F("pin", a.World().State.Get("pin")))
}

func (a *loadedApp) hear(answer value.Encoder) {
	a.answers = append(a.answers, value.Of(answer).Literal())
}

func (a *loadedApp) fire(r request, source world.Principal, askID *string) {
	var options session.FireOptions
	options.Source, options.Payload, options.Instance, options.AskID = source, r.payload, r.instance, askID
	if fired := a.Fire(r.actionID, options); fired.Refusal != nil {
		a.hear(fired.Refusal)
	} else {
		a.hear(fired.Transition)
	}
}

func (a *loadedApp) ask(r request) string {
	return a.Approvals().Ask(approval.Question{ActionID: r.actionID, Input: r.payload, Instance: r.instance}, world.Agent).AskID
}

func (a *loadedApp) askPort(tool, id string) {
	a.hear(a.port.Call("app."+tool, value.Object(value.F("transitionId", value.String(id)))))
}

// readAll goes through every ledger and summary.
func (a *loadedApp) readAll() {
	w, buy := a.World(), orPanic(a.Journeys().Require("buy"))
	for _, answer := range []value.Encoder{
		&w.Position, w.State.Value(), value.All(w.Records()), value.All(w.Commits()), value.All(w.Gaps()), value.All(a.Pending()), value.All(a.Awaiting()),
		value.All(a.Approvals().Rows()), value.All(a.Approvals().Asks()), value.All(a.Offers().Offers.Rows()), a.Kept(),
		a.Journeys().Plan(buy), a.Journeys().Standing(buy), value.Strings(w.KeysChangedSince(0, world.Agent)),
	} {
		a.hear(answer)
	}
	a.hear(a.Available())
	for _, r := range w.KeptFires() {
		a.askPort("did_it_work", r.ID)
		if r.AtRest() {
			a.hear(r.Settlement())
		}
	}
	for _, row := range a.Approvals().Rows() {
		if strings.HasPrefix(row.AskID, "ask#") {
			a.askPort("did_it_work", row.AskID)
		}
	}
	a.askPort("whats_here", "")
	served, window := a.Served(), summary.Window{Most: summary.DefaultMost}
	a.answers = append(a.answers, w.Why("a"), w.Why("pin"), summary.Brief(a.Session, served, window), summary.Truth(a.Session, served, window))
}

func (a *loadedApp) takeAnswers() []string {
	answers := strings.Split(strings.ReplaceAll(strings.Join(a.answers, "\n"), "}, {", "},\n{"), "\n")
	a.answers = nil
	return answers
}
