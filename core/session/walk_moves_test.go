package session_test

import (
	"footfall/core/agent/summary"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// move makes one random call, or a few that belong together.
func (w *walk) move() {
	w.calls++
	moves := map[string]func(){
		"fire":        func() { w.fire(w.request(), w.recentAsk()) },
		"fire again":  w.fireAgain,
		"get a yes":   w.fireWithYes,
		"ask":         func() { w.ask(w.request()) },
		"answer":      w.answer,
		"report":      w.report,
		"close":       w.close,
		"go":          w.goSomewhere,
		"end promise": w.endPromise,
		"look":        w.look,
	}
	name := oneOf(w, "move", "fire again", "fire", "get a yes", "report", "close", "answer", "fire", "end promise", "ask", "go", "look", "fire again")
	w.makeCall(func(*call) { moves[name]() })
}

func (w *walk) request() request {
	return request{
		actionID: oneOf(w, "action", "p.pay", "p.wipe", "p.book", "p.mail", "p.save", "p.go", "q.back", "p.unknown"),
		payload:  w.literal("payload", `{card: SECRET1} {card: SECRET2} undefined [{card: SECRET1, on: Date(1)}]`),
		instance: w.literal("instance", `undefined undefined x`).GivenText(),
	}
}

// passed returns the payload as the session gets it: now and then behind getters that call back in.
func (w *walk) passed(r request) value.Value {
	if r.payload.IsPlainObject() && w.oneIn(4, "getters") {
		return value.Opaque(&getters{data: r.payload, read: w.meddle})
	}
	return r.payload
}

// getters is a plain object that runs app code whenever it is read.
type getters struct {
	value.Inert
	data value.Value
	read func()
}

func (*getters) Class() value.Class { return value.ClassPlain }

func (g *getters) Clone() (value.Value, error) {
	g.read()
	return g.data, nil
}

func (g *getters) Peek(int) (value.Value, int, error) {
	g.read()
	return g.data, len(g.data.Keys()), nil
}

func (w *walk) fire(r request, askID *string) {
	w.makeCall(func(c *call) {
		c.request, c.source = r, oneOf(w, "source", world.Agent, world.Agent, world.Unknown, world.System, world.User, world.Agent)
		var options session.FireOptions
		options.Source, options.Payload, options.Instance, options.AskID = c.source, w.passed(r), r.instance, askID
		options.RecordOnly = w.oneIn(8, "record only")
		if options.RecordOnly && c.source == world.User {
			options.Sensed = &session.Sensing{WithinMs: new(5.0)}
		}
		c.result = new(w.session.Fire(r.actionID, options))
		if c.result.Refusal != nil {
			w.hear(c.result.Refusal)
		} else {
			w.hear(c.result.Payload)
			w.accepted = append(w.accepted, c)
		}
	})
}

// fireAgain repeats a fire or ask that is still in mid-call, or else the last accepted fire, with the yes that it used.
func (w *walk) fireAgain() {
	for _, c := range w.stack {
		if c.actionID != "" {
			w.fire(c.request, w.recentAsk())
			return
		}
	}
	if len(w.accepted) > 0 {
		last := w.accepted[len(w.accepted)-1]
		w.fire(last.request, &last.result.Transition.AskID)
	}
}

func (w *walk) ask(r request) (askID string) {
	w.makeCall(func(c *call) {
		c.request = r
		askID = w.session.Approvals().Ask(approval.Question{ActionID: r.actionID, Input: w.passed(r), Instance: r.instance}, world.Agent).AskID
	})
	return askID
}

var byAnn = approval.Signature{By: new("ann")}

// fireWithYes goes the whole way to a gated fire, which single random calls would seldom do. It sometimes strays at the end.
func (w *walk) fireWithYes() {
	r := w.request()
	r.actionID = oneOf(w, "gated action", "p.pay", "p.wipe")
	askID := w.ask(r)
	w.hear(w.session.Approvals().Approve(askID, byAnn))
	switch other := w.request(); oneOf(w, "stray", "no", "no", "payload", "instance", "revoke", "wait") {
	case "payload":
		r.payload = other.payload
	case "instance":
		r.instance = other.instance
	case "revoke":
		w.hear(w.session.Approvals().Revoke(askID, nil, byAnn))
	case "wait":
		if len(w.stack) == 1 {
			w.Advance(yesLastsMs + 1)
		}
	}
	w.fire(r, &askID)
}

func (w *walk) recentAsk() *string {
	if asks := w.session.Approvals().Asks(); len(asks) > 0 {
		return &recent(w, asks).ID
	}
	return nil
}

func recent[T any](w *walk, rows []T) T { return rows[max(len(rows)-oneOf(w, "age", 1, 2, 3), 0)] }

func (w *walk) answer() {
	book, askID, r := w.session.Approvals(), w.recentAsk(), w.request()
	if askID == nil {
		return
	}
	switch oneOf(w, "answer", "approve", "grant", "revoke", "revoke grants", "decline", "relay") {
	case "approve":
		w.hear(book.Approve(*askID, byAnn))
	case "decline":
		w.hear(book.Decline(*askID, byAnn))
	case "revoke":
		w.hear(book.Revoke(*askID, nil, byAnn))
	case "relay":
		w.hear(book.RelayNo(r.actionID, world.User, byAnn))
	case "grant":
		w.hear(book.Grant(r.actionID, r.instance, oneOf(w, "lifetime", new(3.0), nil), byAnn))
	case "revoke grants":
		w.hear(book.RevokeGrants(r.actionID, r.instance, byAnn))
	}
}

// someRecord is usually a fire that is still open.
func (w *walk) someRecord() string {
	if open := w.session.AwaitingSettlement(); len(open) > 0 && !w.oneIn(4, "any record") {
		return recent(w, open)
	}
	if records := w.session.World().Records(); len(records) > 0 {
		return recent(w, records).ID
	}
	return "none"
}

func (w *walk) report() {
	delta := value.Object(
		value.F("a", w.literal("a", `undefined 1 0 null`)),
		value.F("list", w.literal("list", `undefined [1] [1, 2] [1, 2, {b: 3}] [2, 1] [] 1`)),
		value.F("pin", w.literal("pin", `undefined SECRET3 [SECRET4] [SECRET4, SECRET5] locked {SECRET6: 1}`)))
	var options session.UpdateOptions
	switch oneOf(w, "about", "nothing", "a fire", "a push", "a person") {
	case "a fire":
		options.TransitionID = new(w.someRecord())
	case "a push":
		options.Kind = "push"
	case "a person":
		options.Principal = world.User
	}
	w.session.UpdateState(delta, options)
}

// close ends a fire from outside. Often that comes too late, and is refused.
func (w *walk) close() {
	if id := w.someRecord(); w.flip("observe") {
		w.hear(w.session.ObserveEffect(id, w.literal("observation", `{source: bank, status: refused} {source: bank, status: performed}`)))
	} else if _, err := w.session.Reject(id, oneOf(w, "outcome", "", world.Superseded)); err != nil {
		w.told = append(w.told, err.Error())
	}
}

func (w *walk) goSomewhere() {
	w.session.Sync(oneOf(w, "page", "p", "p", "p", "q"), session.Stimulus{Principal: oneOf(w, "mover", "", world.User)})
}

func (w *walk) endPromise() {
	if len(w.promises) > 0 {
		recent(w, w.promises).Finish(produced, oneOf[error](w, "failure", nil, &value.Thrown{Value: value.String("down")}))
	}
}

// look reads all that shows how things stand now, and starts or leaves the journey.
func (w *walk) look() {
	w.hear(w.session.Available())
	explanation, err := w.session.Explain("p.go")
	w.must(err)
	w.hear(explanation)

	journeys := w.session.Journeys()
	buy, err := journeys.Require("buy")
	w.must(err)
	w.hear(value.All(journeys.List()))
	w.hear(journeys.Plan(buy))
	w.hear(journeys.Standing(buy))
	w.told = append(w.told, w.session.World().Why("pin"), w.session.World().Why("list"))
	served, window := w.session.Served(), summary.Window{Most: summary.DefaultMost}
	w.told = append(w.told, summary.Brief(w.session, served, window), summary.Truth(w.session, served, window), summary.Digest(w.session, served, window))
	if w.session.LeaveJourney("") == nil {
		w.hear(w.session.CommitJourney("buy", world.Agent, nil))
	}
}
