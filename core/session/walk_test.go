package session_test

import (
	"testing"

	"pgregory.net/rapid"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

// Every value that the session is told to hide has this word in it, and nothing else has.
const secret = "SECRET"

const (
	walkedGraph = `{
		pages: {
			p: {actions: {
				pay: {does: Pay, confirm: true, input: {safeParse: Validator()}, verify: Predicate(), concurrency: {mode: once, scope: payload}},
				wipe: {does: Wipe, confirm: true, when: {pin: {ne: locked}}, writes: [list]},
				book: {does: Book, writes: [a], verify: {a: {eq: 1}, pin: {ne: locked}}, concurrency: {mode: once}},
				mail: {does: Mail, verify: Predicate(), verifyWithinMs: 5, concurrency: {mode: once, scope: instance}},
				save: {does: Save, writes: [a, pin], enabledWhen: {pin: {ne: locked}}, concurrency: {mode: single-flight}},
				go: {does: Go, when: {a: {eq: 1}, pin: {ne: locked}}, goTo: q}}},
			q: {actions: {back: {does: Back, goTo: p}}}},
		journeys: {buy: {does: Buy, steps: [p.go, p.wipe], when: {pin: {ne: locked}}}}}`
	walkedOptions = `{
		state: {a: 0, list: [], pin: SECRET0}, redactedKeys: [pin], redactedFields: {payload: [card], produced: [token]},
		requireHumanApproval: {expiresAfterMs: 10}}`
	yesLastsMs = 10

	// App code calls back in at most this deep, and a walk ends after this many calls.
	deepestCall, mostCalls = 3, 150
)

// walk is an app that makes random calls on a session, from outside and from within each of its callbacks.
// It notes what it asked for and what it was told, and leaves the judging to the properties.
type walk struct {
	host.Manual
	t       *rapid.T
	session *session.Session
	initial value.Value

	// afterCall, if set, runs when any call has returned, nested or not.
	afterCall func(*call)
	stack     []*call
	calls     int
	promises  []*host.Promise

	accepted  []*call
	runs      []run
	questions map[string]request
	rests     map[*world.Record][]rest
	// told is all the events, results, warnings and stored rows so far, as text.
	told []string
}

// request is what a fire or an ask is about. The payload is plain data, even if the session got it behind getters.
type request struct {
	actionID string
	payload  value.Value
	instance *string
}

// call is one call of the session.
type call struct {
	request
	source world.Principal
	// result is set once a fire has returned.
	result *session.FireResult
	// wrote includes what the nested calls wrote, and gaps does not.
	wrote  tally
	gaps   []*world.Gap
	nested []*call
}

// wroteItself leaves out what the nested calls wrote.
func (c *call) wroteItself() tally {
	own := c.wrote
	for _, nested := range c.nested {
		own = own.minus(nested.wrote)
	}
	return own
}

type tally struct{ records, commits, versions int }

func (t tally) minus(other tally) tally {
	return tally{t.records - other.records, t.commits - other.commits, t.versions - other.versions}
}

// run is one start of a handler.
type run struct {
	fire    *world.Record
	payload value.Value
}

// rest is a settlement as it was delivered, with the number of the first record to come after it.
type rest struct {
	settlement string
	before     int
}

// forAllWalks checks a property. The property returns how many cases it judged, so that one that never applies cannot pass.
func forAllWalks(t *testing.T, property func(w *walk) (judged int)) {
	t.Helper()
	judged := 0
	testvalue.Property(t, func(t *rapid.T) { judged += property(newWalk(t)) })
	t.Logf("judged %d cases", judged)
	if judged == 0 {
		t.Error("no walk came to a case that the property is about")
	}
}

func newWalk(t *rapid.T) *walk {
	w := &walk{t: t, questions: map[string]request{}, rests: map[*world.Record][]rest{}}
	makers := testvalue.Makers{
		"Validator": func(...value.Value) value.Value {
			return w.answering("validation", `{success: true} {success: true} {success: false, error: no}`)
		},
		"Predicate": func(...value.Value) value.Value { return w.answering("verdict", `true false maybe`) },
	}
	g, _, err := graph.Compile(value.String("app"), testvalue.ParseAll(walkedGraph, makers)[0])
	w.must(err)
	options, _, err := session.ReadOptions(testvalue.Parse(walkedOptions), value.Undefined)
	w.must(err)
	options.StateTap, options.WholeCommitValues, options.StrictAttribution = new(w.flip("tap")), w.flip("whole"), w.flip("strict")
	w.initial = options.State
	if w.flip("stored") {
		options.Store, options.Key = &slowStore{walk: w}, "k"
	}
	w.session, err = session.New(g, w, options)
	w.must(err)

	var handlers []value.Field
	for _, id := range g.Actions.Keys() {
		handlers = append(handlers, value.F(id, value.Func(w.handle)))
	}
	_, err = w.session.Surface().RegisterHandlers("app", handlers)
	w.must(err)
	w.session.Surface().DeclareHolds("p.save", w.answering("held", `{card: SECRET9}`))
	w.listen()
	return w
}

// listen subscribes the note-takers first, so that they hear of each event before anything can call back in.
func (w *walk) listen() {
	events := &w.session.Events
	events.Gap.On(func(gap *world.Gap) error {
		w.current().gaps = append(w.current().gaps, gap)
		return nil
	})
	events.Confirm.On(func(row *approval.Row) error {
		if row.Kind == approval.Asked {
			w.questions[row.AskID] = w.current().request
		}
		return nil
	})
	events.Transition.On(func(copied *world.Record) error {
		w.follow(w.session.World().Record(copied.ID))
		return nil
	})
	for _, name := range []string{"transition", "state", "structure", "gap", "confirm"} {
		events.On(name, func(event value.Encoder) error {
			w.hear(event)
			w.meddle()
			return nil
		})
	}
	w.session.WhenPageChanges(func() error {
		w.meddle()
		return nil
	})
}

func (w *walk) follow(r *world.Record) {
	if _, followed := w.rests[r]; followed || !r.Cause.Fired() {
		return
	}
	w.rests[r] = nil
	w.session.WhenSettled(r, func(s *world.Settlement) {
		w.rests[r] = append(w.rests[r], rest{value.Of(s).Literal(), w.session.World().NextNumber()})
		w.hear(s)
		w.meddle()
	})
}

// play makes the calls, and then lets all that can finish do so.
func (w *walk) play() {
	for w.calls < mostCalls {
		if w.oneIn(4, "pause") {
			w.calls++
			w.makeCall(func(*call) { w.Advance(oneOf(w, "ms", 0.0, 0, 1, 6)) })
		} else {
			w.move()
		}
	}
	w.makeCall(func(*call) { w.Advance(2000) })
}

// meddle is what app code does while the session is in mid-call: now and then, it calls back in.
func (w *walk) meddle() {
	for len(w.stack) <= deepestCall && w.calls < mostCalls && w.oneIn(5, "meddle") {
		w.move()
	}
}

func (w *walk) makeCall(run func(*call)) {
	c, before := &call{}, w.tally()
	w.stack = append(w.stack, c)
	run(c)
	w.stack = w.stack[:len(w.stack)-1]

	c.wrote = w.tally().minus(before)
	if len(w.stack) > 0 {
		w.current().nested = append(w.current().nested, c)
	}
	if w.afterCall != nil {
		w.afterCall(c)
	}
}

func (w *walk) current() *call { return w.stack[len(w.stack)-1] }

func (w *walk) tally() tally {
	world := w.session.World()
	return tally{world.NextNumber(), len(world.Commits()), world.Version}
}

// handle is every action's handler. Only work can tell a handler which fire it runs for.
func (w *walk) handle(payload value.Value) (value.Value, error) {
	work := w.session.Work().Begin("", nil)
	w.session.Work().End(work)
	w.runs = append(w.runs, run{work.Fire, payload})
	w.meddle()
	switch oneOf(w, "ending", "returns", "returns", "promises", "throws", "fails") {
	case "promises":
		w.promises = append(w.promises, &host.Promise{})
		return value.Opaque(w.promises[len(w.promises)-1]), nil
	case "throws":
		return value.Undefined, &value.Thrown{Value: value.String("broken")}
	case "fails":
		return testvalue.Parse(`{ok: false}`), nil
	}
	return produced, nil
}

var produced = testvalue.Parse(`[{token: SECRET8}]`)

// answering makes a function that may call back in, and then gives one of some answers.
func (w *walk) answering(label, answers string) value.Value {
	return value.Func(func(value.Value) (value.Value, error) {
		w.meddle()
		return w.literal(label, answers), nil
	})
}

// Warn is app code too.
func (w *walk) Warn(message string) {
	w.told = append(w.told, message)
	w.meddle()
}

// slowStore acknowledges a little later, so that calls come between a fire and its handler.
type slowStore struct {
	testvalue.Store
	walk *walk
}

func (s *slowStore) Set(key, text string) error {
	s.walk.told = append(s.walk.told, text)
	return s.Store.Set(key, text)
}

func (s *slowStore) Flush(done func(error)) { s.walk.After(1, func() { done(nil) }) }

func (w *walk) hear(what value.Encoder) { w.told = append(w.told, value.Of(what).Literal()) }

func (w *walk) must(err error) {
	if err != nil {
		w.t.Fatal(err)
	}
}

func oneOf[T any](w *walk, label string, among ...T) T {
	return rapid.SampledFrom(among).Draw(w.t, label)
}

func (w *walk) flip(label string) bool { return rapid.Bool().Draw(w.t, label) }

func (w *walk) oneIn(n int, label string) bool { return rapid.IntRange(1, n).Draw(w.t, label) == n }

// literal picks one of several values, written with spaces between them.
func (w *walk) literal(label, among string) value.Value {
	values := testvalue.ParseAll(among, nil)
	at := rapid.IntRange(0, len(values)-1).Draw(w.t, label+" from "+among)
	return values[at]
}
