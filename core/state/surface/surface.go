// Package surface owns what is on screen: mounts, handlers, visibility and focus.
package surface

import (
	"errors"

	"footfall/core/base/ledger"
	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/store/journal"
	"footfall/core/value"
	"footfall/core/world"
)

// Options sets a surface up.
type Options struct {
	Graph *graph.Graph
	World *world.World
	Warn  *host.Warner
	Now   func() float64
	// Navigate is the app's router, or undefined.
	Navigate value.Value
	// GraceMs is how long something may look out of step before it is called drift.
	GraceMs float64
	// PayloadMask hides fields in what controls hold.
	PayloadMask value.Mask
	// Touching is called before anything that may change what can be reached.
	Touching func()
	// Touched is called after anything that may have changed the structure.
	Touched func()
	// Looked is called after the focus has been set from outside.
	Looked func()
	// Admit may refuse an action that a mount is about to declare.
	Admit func(*graph.Action) error
	// Bound is told of each handler once it is registered.
	Bound func(b *Binding, actionID string, card *string)
	// Declared is told of that action once the mount is open.
	Declared func(*graph.Action)
}

// Surface is one session's picture of the screen.
type Surface struct {
	Actions  Catalog
	Bindings Registry
	Presence Presence
	// OnFocusMoves, if set, is told of each change to the history of focus: how many moves it lost at its start, and those that it gained.
	OnFocusMoves func(lost int, gained []FocusMove)

	env       Options
	structure structure
	mounted   int
	// groups holds the handles from RegisterHandlers that are still live, by group name.
	groups  map[string][]*HandlerGroup
	readers readers
	// overlays lists each page's blocking modals.
	overlays map[string][]*graph.Node
	// maskingSince and dormantSince are the clocks of the two drift warnings.
	maskingSince map[*graph.Node]float64
	dormantSince ordered.Map[*graph.Node, float64]
	page         onPage
	focus        string
	focusMoves   ledger.Log[FocusMove]
	storedMoves  journal.Book
}

// New returns a surface with nothing mounted.
func New(options Options) *Surface {
	s := &Surface{
		env: options, groups: map[string][]*HandlerGroup{},
		overlays: map[string][]*graph.Node{}, maskingSince: map[*graph.Node]float64{},
	}
	s.Actions = Catalog{graph: options.Graph, byPage: map[string][]*graph.Action{}, structure: &s.structure}
	s.Bindings.structure, s.Presence.structure = &s.structure, &s.structure
	options.Navigate.Retain()
	for _, node := range options.Graph.Nodes.All() {
		if node.Overlay {
			s.overlays[node.Page] = append(s.overlays[node.Page], node)
		}
	}
	return s
}

// TakeChange reports whether the structure differs from the last time this was asked.
func (s *Surface) TakeChange() bool { return s.structure.takeChange() }

// Fingerprint identifies the present structure exactly.
func (s *Surface) Fingerprint() string { return s.structure.fingerprint() }

// Handler returns what would perform a fire: the card's handler, the action's, the router or the driver.
// It is undefined if nothing would. The router has yet to be given its address, by Navigator.
func (s *Surface) Handler(action *graph.Action, instance *string) value.Value {
	if b := s.Binding(action, instance); b != nil {
		return b.Handler
	}
	if s.routed(action) {
		return s.env.Navigate
	}
	if s.driven(action) {
		return byDriver
	}
	return value.Undefined
}

// Binding returns the card's binding if there is one, or else the action's, or nil.
func (s *Surface) Binding(action *graph.Action, instance *string) *Binding {
	if instance != nil {
		if b := s.Bindings.Get(Key(action.ID, instance)); b != nil {
			return b
		}
	}
	return s.Bindings.Get(action.ID)
}

// Materialized reports whether a fire without an instance would find a handler.
func (s *Surface) Materialized(action *graph.Action) bool {
	return s.routed(action) || s.Bindings.Get(action.ID) != nil || s.driven(action)
}

// Wired reports whether any fire of the action would find a handler.
func (s *Surface) Wired(action *graph.Action) bool {
	return s.Materialized(action) || s.Bindings.cards[action.ID] > 0
}

// AnyWiring reports whether the app has wired anything at all, so that a lack of wiring means something.
func (s *Surface) AnyWiring() bool {
	return s.Bindings.Any() || s.env.Navigate.Given() || s.page.drives != nil
}

func (s *Surface) routed(action *graph.Action) bool {
	return action.HasAddress() && s.env.Navigate.Given()
}

// ByRouter reports whether a fire would be performed by going to the action's address.
func (s *Surface) ByRouter(action *graph.Action, instance *string) bool {
	return s.routed(action) && s.Binding(action, instance) == nil
}

// Navigator returns a handler that takes the router to an address.
func (s *Surface) Navigator(href string) value.Value {
	return value.Func(func(value.Value) (value.Value, error) { return s.env.Navigate.Call(value.String(href)) })
}

func (s *Surface) node(path string) (*graph.Node, error) {
	if node := s.env.Graph.Nodes.Get(path); node != nil {
		return node, nil
	}
	return nil, errors.New(host.Prefix + "there is no node " + text.Quote(path) + ". The nodes are: " + text.List(s.env.Graph.Nodes.Keys()) + ".")
}
