package session

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/offer"
	"footfall/core/once"
	"footfall/core/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// Slice is what can be done at one moment.
type Slice struct {
	Version int
	Node    string
	Edges   []*Edge
}

// Edge is one action as it is served.
type Edge struct {
	Action *graph.Action
	Guard  filter.Result
	// Materialized says whether something would perform it. It is nil while the app has wired nothing at all.
	Materialized *bool
	// Off is set if it is served but cannot be fired now.
	Off            bool
	BlockedBecause *graph.Block
	Busy           *string
	Holds, Expects value.Value
	Offer          offer.Offer
	// These say that a fire must cite Offer, or is sure to be refused for an earlier one.
	MustCiteOffer, HeldByPriorFire, AlreadyPerformed bool
	Placement
}

// Placement is where an action is on screen. Node is nil in a flat graph.
type Placement struct {
	Node      *graph.Node
	Standing  surface.Standing
	Instances *surface.Instances
}

// Available lists the actions on this page whose guard passes and whose node is on screen.
func (s *Session) Available() Slice {
	s.Refresh()
	s.checkDormancy()
	slice := Slice{Version: s.world.Version, Node: s.world.Node}
	actions := s.surface.Actions.OnPage(slice.Node)
	edges, showWiring := make([]Edge, 0, len(actions)), s.options.Tour || s.surface.AnyWiring()
	listing := s.offers.List()
	for _, action := range actions {
		if guard := action.Guard.Evaluate(&s.world.State); guard.Passed() {
			edges = append(edges, Edge{Action: action, Guard: guard, Offer: listing.Offer(action, guard.Unevaluated)})
			s.describe(&edges[len(edges)-1], showWiring)
		}
	}
	slice.Edges = make([]*Edge, 0, len(edges))
	var placed Placement
	for i := range edges {
		if s.place(edges[i].Action, slice.Node, &placed) {
			edges[i].Placement = placed
			slice.Edges = append(slice.Edges, &edges[i])
		}
	}
	return slice
}

// Served returns the actions that Available would list, without asking the app's readers about them.
func (s *Session) Served() []*graph.Action {
	s.checkDormancy()
	page := s.world.Node
	actions := s.surface.Actions.OnPage(page)
	served := make([]*graph.Action, 0, len(actions))
	var placed Placement
	listing := s.offers.List()
	for _, action := range actions {
		if passes, unevaluated := action.Guard.Check(&s.world.State); passes {
			if listing.Offer(action, unevaluated); s.place(action, page, &placed) {
				served = append(served, action)
			}
		}
	}
	return served
}

func (s *Session) availableIDs() []string { return surface.IDs(s.Served()) }

// Describe returns the edge of one action that is served, but for its guard, offer, wiring and placement.
func (s *Session) Describe(action *graph.Action) *Edge {
	edge := &Edge{Action: action}
	s.describe(edge, false)
	return edge
}

var yes, no = true, false

func (s *Session) describe(edge *Edge, showWiring bool) {
	action := edge.Action
	action.Retain() // A reader may unmount it.
	defer action.Release()
	binding := s.surface.Binding(action, nil)
	if showWiring {
		if edge.Materialized = &no; binding != nil || s.surface.Materialized(action) {
			edge.Materialized = &yes
		}
	}
	if binding != nil {
		edge.Off, edge.Busy = !binding.Enabled, binding.Busy
	}
	if edge.Off = edge.Off || !action.EnabledWhen.Passes(&s.world.State); edge.Off {
		edge.BlockedBecause = s.surface.BlockedBecause(action)
	}
	edge.Holds, edge.Expects = s.surface.Holds(action), action.Input.Expects()
	if edge.MustCiteOffer = s.offers.MustCite(action); once.Governs(action) {
		edge.HeldByPriorFire, edge.AlreadyPerformed = s.once.Held(action), s.once.Spent(action)
	}
}

// place finds an action on screen and reports whether it can be reached.
// A node's actions stand together, so its judgement is carried over in placed.
func (s *Session) place(action *graph.Action, page string, placed *Placement) bool {
	node := action.NodeOn(page)
	if node != placed.Node {
		if *placed = (Placement{Node: node}); node != nil {
			placed.Standing = s.surface.Judge(node)
		}
	}
	reachable := placed.Standing.Reachable()
	if reachable && node != nil && node.Repeats {
		placed.Instances = s.surface.Instances(node)
	}
	return reachable
}

func (s *Session) checkDormancy() {
	s.surface.CheckDormancy(func(problem string) {
		s.ReportGap(GapReport{Request: problem, Reason: "sensor-drift", Principal: world.System})
	})
}

// Explanation says why an action is or is not offered, going by the page and the guard alone.
type Explanation struct {
	ActionID, Node    string
	OfferedOnThisNode bool
	Guard             filter.Result
}

// Explain evaluates an action's guard, wherever the action is.
func (s *Session) Explain(actionID string) (Explanation, error) {
	s.Refresh()
	action, err := s.surface.Actions.Require(actionID)
	if err != nil {
		return Explanation{}, err
	}
	return Explanation{actionID, s.world.Node, action.OfferedOn(s.world.Node), action.Guard.Evaluate(&s.world.State)}, nil
}

// HowToReach returns the fewest declared hops to a page: empty if already there, nil if there is no way.
func (s *Session) HowToReach(page string) ([]graph.Hop, error) {
	if err := s.graph.CheckPage("find a way to", page); err != nil {
		return nil, err
	}
	return graph.Route(s.surface.Actions.All(), s.world.Node, page), nil
}

// WhatUnblocks returns the other actions that write a key on which this one is failing now.
func (s *Session) WhatUnblocks(actionID string) []graph.Dependency {
	var unmet []string
	if action := s.surface.Actions.Get(actionID); action != nil {
		for _, failing := range slices.Concat(action.Guard, action.EnabledWhen).Evaluate(&s.world.State).Failing() {
			unmet = append(unmet, failing.Key)
		}
	}
	return graph.Writers(s.surface.Actions.All(), unmet, actionID)
}
