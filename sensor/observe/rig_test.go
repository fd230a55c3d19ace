package observe_test

import (
	"maps"
	"strings"
	"testing"

	"footfall/core/gate"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/world"
	"footfall/sensor/drive"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
)

// Parts of the action "save", and of its page.
const (
	button    = `binding: {kind: element, locator: {selector: #save}, actuation: click}, `
	rowCheck  = `verifyPage: {target: {selector: #row}}, `
	rejection = `rejectedWhen: {selector: .problem}, `

	form    = `<form id="form"><input id="title" name="title" value="Tea"/><button id="save">Save</button></form><a id="other">Other</a>`
	row     = `<p id="row">Tea</p>`
	problem = `<p id="problem" class="problem" role="alert">Taken</p>`
	undo    = `<button id="undo">Undo</button>`
)

// tab is a browser's tab. Its store outlives each document and each session.
type tab struct {
	*fakepage.Site
	t          *testing.T
	definition string
	store      *testvalue.Store
	// fired is the id of the first fire.
	fired             string
	requests, loads   int
	loadedAt, actedAt float64
	// inGesture is set while the app handles one.
	inGesture bool
}

// open shows the form at /notes. keys are those of the action "save".
func open(t *testing.T, late bool, keys string) *tab {
	b := &tab{t: t, store: &testvalue.Store{}}
	b.definition = `{ignoreRequests: ['/log/:kind'], pages: {list: {route: /list}, help: {route: /help}, notes: {route: /notes, actions: {
		save: {does: Save, ` + keys + `}, other: {does: Other, binding: {kind: element, locator: {selector: #other}, actuation: click}}}}}}`
	b.Site = fakepage.Open(t, late, `{pages: {p: {}}}`, `{}`, ``)
	b.load("/notes", form, protocol.Document{})
	b.wait(100)
	return b
}

// restart begins a new session from the store, on the document that is showing. The old one gets no more time.
func (b *tab) restart() {
	b.store = &testvalue.Store{Items: maps.Clone(b.store.Items)}
	app := testapp.StartStored(b.t, b.definition, `{navigate: Returns()}`, session.Storage{Store: b.store, Key: "k"})
	app.Host.Time = b.Host.Time
	b.Site = fakepage.Attach(app, b.Late, b.DOM)
	b.Live.Configure(live.Options{Routes: true})
	drive.Start(b.Session, &b.Host, b.Live, b.DOM)
	b.CatchUp()
}

func (b *tab) load(path, markup string, document protocol.Document) {
	b.Host.Drain()
	b.loads++
	document.ID, document.Path = strings.Repeat("d", b.loads), path
	b.loadedAt, b.actedAt = b.Host.Time, b.Host.Time
	b.Load(path, markup, document)
	b.restart()
}

// reload is one that the page hears of.
func (b *tab) reload(markup string) {
	b.signal(protocol.Signal{Kind: protocol.Loading, Method: "GET", Path: b.Href, Revisit: true})
	b.load(b.Href, markup, protocol.Document{Status: 200, Revisit: true})
}

func (b *tab) wait(ms float64) { b.Host.Advance(ms) }

func (b *tab) signal(s protocol.Signal) {
	now := b.Host.Time
	s.Tick, s.At, s.InGesture, s.IdleMs, s.AgeMs = b.NextTick(), now, b.inGesture, now-b.actedAt, now-b.loadedAt
	b.Observer.Hear(s)
}

// send starts a request such as "POST /api/notes", and returns its id.
func (b *tab) send(request string) int {
	method, path, _ := strings.Cut(request, " ")
	return b.sendAs(protocol.Signal{Method: method, Path: path, Via: protocol.Script})
}

func (b *tab) sendAs(s protocol.Signal) int {
	b.requests++
	s.Kind, s.ID = protocol.Sent, b.requests
	b.signal(s)
	return s.ID
}

func (b *tab) answer(id, status int) {
	b.signal(protocol.Signal{Kind: protocol.Answered, ID: id, Status: status})
}

func (b *tab) post() { b.send("POST /api/notes") }

// reply answers the latest request.
func (b *tab) reply(status int) { b.answer(b.requests, status) }

func (b *tab) submit() {
	b.signal(protocol.Signal{Kind: protocol.Loading, Method: "POST", Path: "/notes", Submit: true, Submission: b.Submission()})
}

func (b *tab) followLink() {
	b.signal(protocol.Signal{Kind: protocol.Loading, Method: "GET", Path: "/list"})
}

func (b *tab) show(markup string) {
	b.Append("body", markup)
	b.changed()
}

func (b *tab) hide(id string) {
	b.Remove(id)
	b.changed()
}

func (b *tab) changed() {
	b.Refresh()
	b.Observer.LookAgain()
}

func (b *tab) handle(handler func()) {
	b.inGesture, b.actedAt = true, b.Host.Time
	handler()
	b.inGesture = false
}

func (b *tab) record(result session.FireResult) string {
	b.t.Helper()
	if result.Refusal != nil {
		b.t.Fatalf("the fire was not let through: %s", result.Refusal.Reason)
	}
	if b.fired == "" {
		b.fired = result.Transition.ID
	}
	return result.Transition.ID
}

// drive has an agent fire an action whose control has the same id. handler is the app's.
func (b *tab) drive(name string, handler func()) string {
	b.On["up "+name] = func() { b.handle(handler) }
	id := b.record(b.Fire("notes."+name, session.FireOptions{Request: gate.Request{Source: world.Agent}}))
	b.wait(0)
	return id
}

// press is a person's use of that control. The page is read at the gesture itself, however far away it is.
func (b *tab) press(name string, handler func()) string {
	b.signal(protocol.Signal{Kind: protocol.Acted})
	late := b.Late
	b.Late = false
	check := b.Live.NewMarkedCheck(b.Surface().Actions.Get("notes."+name), nil)
	b.Late = late
	id := b.record(b.Fire("notes."+name, session.FireOptions{
		Request: gate.Request{Source: world.User, RecordOnly: true},
		Sensed:  &session.Sensing{WithinMs: new(float64(settle.DefaultWithinMs)), PageCheck: check},
	}))
	b.Submit(name)
	b.handle(handler)
	b.wait(0)
	return id
}

// outcomeOf is the newest word on a fire.
func (b *tab) outcomeOf(id string) string {
	r := b.World().Record(id)
	if !r.AtRest() {
		return "pending"
	}
	return strings.TrimSpace(string(r.Status()) + " " + r.Latest().Reason())
}

// after lets time pass, and checks the newest word on the first fire.
func (b *tab) after(ms float64, want string) {
	b.t.Helper()
	b.wait(ms)
	if got := b.outcomeOf(b.fired); got != want {
		b.t.Errorf("got %s, want %s", got, want)
	}
}

func (b *tab) wantSeen(literal string) {
	b.t.Helper()
	testvalue.Want(b.t, "seen", b.World().Record(b.fired).Latest().Seen, literal)
}

func nothing() {}

// scenario is played with a driven and with a sensed fire. save makes that, and is given the app's handler.
type scenario struct {
	name, keys string
	play       func(b *tab, save func(handler func()))
}

func playAll(t *testing.T, scenarios []scenario) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, s := range scenarios {
			for way, gesture := range map[string]func(*tab, string, func()) string{"driven": (*tab).drive, "sensed": (*tab).press} {
				t.Run(s.name+"/"+way, func(t *testing.T) {
					b := open(t, late, button+s.keys)
					s.play(b, func(handler func()) { gesture(b, "save", handler) })
				})
			}
		}
	})
}
