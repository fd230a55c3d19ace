package port

import (
	"math"
	"testing"

	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

// counter is an app behind a server. Its action home.go stays open until state is reported.
type counter struct {
	*testapp.App
	server     *Server
	first      answer
	unfinished value.Value
	answers    []answer
	id, client string
	instance   string
	t          *testing.T
}

func openCounter(t *testing.T, transport Transport, settleWithinMs value.Value, storage session.Storage) *counter {
	t.Helper()
	app := testapp.StartStored(t, `{pages: {home: {actions: {go: {does: Go, writes: [n]}}}}}`, `{state: {n: 0}}`, storage)
	app.Mount("home", `{handlers: {go: Hangs()}}`)
	server := NewServer(New(app.Session, remote(t, string(transport))), &app.Host, transport, settleWithinMs)
	return &counter{App: app, server: server, t: t}
}

func (c *counter) call(tool, args string) {
	names := namer{naming: c.server.options.Names, graphID: "app"}
	c.id = c.server.Call(names.builtIn(tool), c.Parse(args), c.caller())
	c.Host.Drain()
}

func (c *counter) caller() Caller {
	return Caller{Client: c.client, Instance: c.instance, Answer: c.hear, Progress: func(r *Result) {
		c.unfinished = value.Of(r)
		c.first = answer{c.unfinished.Get("first"), c.t}
	}}
}

func (c *counter) hear(r *Result) { c.answers = append(c.answers, answer{value.Of(r), c.t}) }

func (c *counter) wantAnswers(when string, want int) {
	c.t.Helper()
	if len(c.answers) != want {
		c.t.Fatalf("%s: %d answers, want %d", when, len(c.answers), want)
	}
}

func TestACallWaitsAsLongAsItsTransportAllows(t *testing.T) {
	for _, c := range []struct {
		name      string
		transport Transport
		option    value.Value
		waitMs    float64
	}{
		{"in process", InProcess, value.Undefined, 250},
		{"WebMCP", WebMCP, value.Undefined, 25_000},
		{"the inspector", Inspector, value.Int(3000), 3000},
		{"the relay", Relay, value.Undefined, 25_000},
		{"the app's own wait", WebMCP, value.Int(9000), 9000},
		{"a longer wait over the relay", Relay, value.Int(90_000), 90_000},
		{"no number", InProcess, value.Number(math.NaN()), 250},
		{"for ever", InProcess, value.Number(math.Inf(1)), math.MaxInt32},
	} {
		t.Run(c.name, func(t *testing.T) {
			app := openCounter(t, c.transport, c.option, session.Storage{})
			app.call("do_action", `{action: go}`)
			app.Host.Advance(c.waitMs - 1)
			app.wantAnswers("just before the end", 0)
			app.Host.Advance(1)
			app.wantAnswers("at the end", 1)
			app.answers[0].has(`{effectStatus: pending}`)
			app.Report(app.first.text("transitionId"), `{n: 1}`)
			app.wantAnswers("after a late outcome", 1)
		})
	}
}

func TestAnOutcomeEndsTheWait(t *testing.T) {
	app := openCounter(t, Relay, value.Undefined, session.Storage{})
	app.call("do_action", `{action: go}`)
	app.Report(app.first.text("transitionId"), `{n: 1}`)
	app.wantAnswers("once settled", 1)
	app.answers[0].has(`{effectStatus: performed}`)
	app.call("whats_here", `{}`)
	app.wantAnswers("a call that fires nothing", 2)
}

func TestAnAnswerWaitsForTheStore(t *testing.T) {
	store := &testvalue.Store{}
	app := openCounter(t, Relay, value.Undefined, session.Storage{Store: store, Key: "k"})
	app.call("do_action", `{action: go}`)
	store.Late = true
	app.Report(app.first.text("transitionId"), `{n: 1}`)
	app.Host.Advance(60_000)
	app.wantAnswers("with the outcome unsaved", 0)
	store.Late = false
	store.AcknowledgeAll()
	app.Host.Drain()
	app.wantAnswers("with it saved", 1)
	app.answers[0].has(`{effectStatus: performed}`)
}

func TestASuccessorFinishesACall(t *testing.T) {
	storage := session.Storage{Store: &testvalue.Store{}, Key: "k"}
	before := openCounter(t, Relay, value.Undefined, storage)
	before.call("do_action", `{action: go}`)
	id := before.first.text("transitionId")
	unfinished := before.unfinished
	before.first.has(`{effectStatus: pending}`)
	before.Report(id, `{n: 1}`)

	after := openCounter(t, Relay, value.Undefined, storage)
	after.server.Resume(unfinished, 1000, after.caller())
	after.Host.Drain()
	after.wantAnswers("resumed", 1)
	after.answers[0].has(`{effectStatus: performed, transitionId: '` + id + `'}`)
}

func TestAResumedCallWaitsOnlyForWhatIsLeft(t *testing.T) {
	app := openCounter(t, Relay, value.Undefined, session.Storage{})
	app.call("do_action", `{action: go}`)
	app.server.Resume(app.unfinished, RemoteWaitMs-100, app.caller())
	app.wantAnswers("once the call that it replaces has ended", 1)
	app.answers = nil
	app.Host.Advance(99)
	app.wantAnswers("just before the end", 0)
	app.Host.Advance(1)
	app.wantAnswers("at the end", 1)
}

func TestLeavingAnswersEveryCallOnce(t *testing.T) {
	app := openCounter(t, Relay, value.Undefined, session.Storage{})
	app.call("do_action", `{action: go}`)
	app.call("did_it_work", `{transitionId: '`+app.first.text("transitionId")+`'}`)
	app.server.Leaving()
	app.wantAnswers("on leaving", 2)
	app.answers[1].has(`{effectStatus: pending}`)
	app.Host.Advance(60_000)
	app.wantAnswers("later", 2)
}

func TestDescribeIsHeldBackWhileThePageLeaves(t *testing.T) {
	app := openCounter(t, Relay, value.Undefined, session.Storage{})
	described := 0
	describe := func() { app.server.Describe(func(session.Tab) { described++ }) }
	want := func(when string, count int) {
		t.Helper()
		if described != count {
			t.Fatalf("%s: described %d times, want %d", when, described, count)
		}
	}
	app.server.Leaving()
	app.Host.Advance(500)
	describe()
	app.Host.Advance(LeavingMs - 501)
	want("while leaving", 0)
	app.Host.Advance(1)
	want("when no page came", 1)

	app.server.Leaving()
	app.server.Staying()
	describe()
	want("once the document is back", 2)
}
