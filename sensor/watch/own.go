package watch

import (
	"slices"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
)

// Own is a Session that is in this very program, and not a stand-in. The watcher can do more with it.
type Own struct {
	session *session.Session
	// live is nil unless the page is real.
	live  *live.Page
	edges map[*graph.Action]*Edge
	// served is good for as long as the session stands at servedAt.
	served   []*Edge
	servedAt position
}

type position struct {
	node                     string
	state, surface, declared int
}

// NewOwn wraps a session. p is its live page, or nil.
func NewOwn(s *session.Session, p *live.Page) *Own {
	return &Own{session: s, live: p, edges: map[*graph.Action]*Edge{}}
}

// Edges implements Session.
func (o *Own) Edges() ([]*Edge, error) {
	w, surface := o.session.World(), o.session.Surface()
	at := position{w.Node, w.State.Revision, surface.Revision(), surface.Actions.Revision}
	if at.declared != o.servedAt.declared {
		clear(o.edges)
	}
	if at != o.servedAt || o.served == nil {
		o.served, o.servedAt = o.edgesOf(o.session.Reachable()), at
	}
	return o.served, nil
}

func (o *Own) everyEdge() []*Edge {
	return o.edgesOf(o.session.Surface().Actions.OnPage(o.session.World().Node))
}

func (o *Own) edgesOf(actions []*graph.Action) []*Edge {
	edges := make([]*Edge, len(actions))
	for i, action := range actions {
		edges[i] = o.edges[action]
		if edges[i] == nil {
			edges[i] = o.newEdge(action)
			o.edges[action] = edges[i]
		}
	}
	return edges
}

func (o *Own) newEdge(action *graph.Action) *Edge {
	form := action.Input.Form
	edge := &Edge{
		ID: action.ID, Control: action.Control, Scope: protocol.ScopeFor(action, nil),
		TakesValue: form != "" && form != input.None, TakesNothing: form == input.None,
	}
	if len(action.Nodes) > 0 && action.Nodes[0].Repeats {
		edge.Instances = func() []string { return o.session.Surface().Instances(action.Nodes[0]).Keys }
	}
	if o.session.Offers().MustCite(action) {
		edge.OfferID = func() string {
			edges := o.session.Available().Edges
			if at := slices.IndexFunc(edges, func(e *session.Edge) bool { return e.Action == action }); at >= 0 {
				return edges[at].Offer.ID()
			}
			return ""
		}
	}
	return edge
}

// Record implements Session. Its result has only "ok" and the transition's id, or the refusal.
func (o *Own) Record(row Row) (value.Value, error) {
	request := gate.Request{Source: world.User, RecordOnly: true, Instance: row.Instance, Payload: row.Payload}
	if row.OfferID != "" {
		request.OfferID = &row.OfferID
	}
	result := o.session.Fire(row.Edge, session.FireOptions{Request: request, Sensed: &row.Sensing})
	if result.Refusal != nil {
		return value.Of(result.Refusal), nil
	}
	return value.Object(value.F("ok", value.Bool(true)), value.F("transition", value.Object(value.F("id", value.String(result.Transition.ID))))), nil
}

func (o *Own) action(edge string) *graph.Action { return o.session.Surface().Actions.Get(edge) }

// RunsOnce implements Session.
func (o *Own) RunsOnce(edge string) bool {
	action := o.action(edge)
	return action != nil && action.Concurrency.Mode == graph.Once
}

// Witness implements Session.
func (o *Own) Witness(target Target) {
	o.session.WitnessGesture(target.Edge, target.Instance, value.Undefined)
}

// Sync implements Session.
func (o *Own) Sync(path string) error {
	o.session.Sync(path, session.Stimulus{})
	return nil
}

// ServeHolds implements Session, for a control that is the function which reads it.
func (o *Own) ServeHolds(edge string, control value.Value) (release func()) {
	return o.session.Surface().DeclareHolds(edge, control)
}

// observe reads what has to be read before the app's handlers: what the contract compares with, and a captured payload.
func (o *Own) observe(row *Row, g *Gesture, used *protocol.Element, capture bool) {
	action := o.action(row.Edge)
	if o.live == nil || action == nil {
		return
	}
	if row.WithinMs != nil && !g.Afterwards && o.session.Follows(action) {
		row.PageCheck = o.live.NewMarkedCheck(action, row.Instance)
	}
	row.Partial = capture && g.Elsewhere
	if capture && !g.Elsewhere {
		captured := o.live.Capture(action, row.Instance, used, g.destination(&action.Control), g.Picked)
		row.Payload, row.Partial = captured.Payload, captured.Partial
	}
}

// recording runs record on the page as it was at the gesture, unless something else has recorded that gesture.
func (o *Own) recording(row *Row, record func()) {
	if _, recorded := o.session.RowOfTurn(row.Turn, row.Edge, row.Instance); recorded {
		return
	}
	if action := o.action(row.Edge); action != nil && row.Instance != nil && o.live != nil {
		if node := protocol.ScopeFor(action, nil).RowsNode(); node != nil {
			o.session.Surface().AddRows(node, *row.Instance)
		}
	}
	o.session.Steadily(record)
}

// correct takes what Record returned.
func (o *Own) correct(result, payload value.Value) {
	if r := o.session.World().Record(result.Get("transition").Get("id").Str()); r != nil {
		o.session.CorrectPayload(r, payload)
	}
}
