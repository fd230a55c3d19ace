package session

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/input/upload"
	"footfall/core/policy/offer"
	"footfall/core/policy/once"
	"footfall/core/state/surface"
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
	*Description
	Offer offer.Offer
}

// Description is all of an edge but its offer. It must not be changed, since later looks may share it.
type Description struct {
	// Lasting numbers the action on its page, from 1, if later looks will share this while nothing that it rests on changes.
	Lasting int
	Action  *graph.Action
	Guard   filter.Result
	// Materialized says whether something would perform it. It is nil while the app has wired nothing at all.
	Materialized *bool
	// Off is set if it is served but cannot be fired now.
	Off            bool
	BlockedBecause *graph.Block
	Busy           *string
	// MapFault says why agents cannot use it, or is "".
	MapFault       string
	Holds, Expects value.Value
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
	all, showWiring := s.listed(slice.Node), s.options.Tour || s.surface.AnyWiring()
	edges, listing := make([]Edge, 0, len(all)), s.offers.List()
	for i := range all {
		if entry := &all[i]; entry.passes(&s.world.State) {
			minted := listing.Offer(entry.track, entry.action, entry.guard.Unevaluated)
			edges = append(edges, Edge{s.description(entry, i+1, showWiring), minted})
		}
	}
	slice.Edges = make([]*Edge, 0, len(edges))
	var placed Placement
	for i := range edges {
		if edge := &edges[i]; s.place(edge.Action, slice.Node, &placed) {
			if edge.Placement != placed {
				edge.Description = relocate(all, edge.Description, placed)
			}
			slice.Edges = append(slice.Edges, edge)
		}
	}
	return slice
}

// Served returns the actions that Available would list, without asking the app's readers about them.
// The caller must not change the slice.
func (s *Session) Served() []*graph.Action {
	s.checkDormancy()
	page, last := s.world.Node, &s.listings.served
	var placed Placement
	if last.at == s.standpoint() {
		if len(last.actions) > 0 {
			s.place(last.actions[0], page, &placed) // That keeps the clock of a modal that masks the page.
		}
		return last.actions
	}
	before, all := s.standpoint(), s.listed(page)
	served, listing := make([]*graph.Action, 0, len(all)), s.offers.List()
	for i := range all {
		if entry := &all[i]; entry.passes(&s.world.State) {
			listing.Offer(entry.track, entry.action, entry.guard.Unevaluated)
			if s.place(entry.action, page, &placed) {
				served = append(served, entry.action)
			}
		}
	}
	last.at = before
	if !slices.Equal(served, last.actions) || last.ids == nil {
		last.actions, last.ids = served, surface.IDs(served)
	}
	return last.actions
}

// ServedWithIDs is Served, with the id of each action.
func (s *Session) ServedWithIDs() (served []*graph.Action, ids []string) {
	served = s.Served()
	return served, s.listings.served.ids
}

func (s *Session) servedIDs() []string {
	_, ids := s.ServedWithIDs()
	return ids
}

// Describe returns the edge of one action that is served, but for its guard, offer, wiring and placement.
func (s *Session) Describe(action *graph.Action) *Edge {
	described := &Description{Action: action}
	s.describe(described, false)
	return &Edge{Description: described}
}

var yes, no = true, false

func (s *Session) describe(edge *Description, showWiring bool) {
	action := edge.Action
	action.Retain() // A reader may unmount it.
	defer action.Release()
	binding := s.surface.Binding(action, nil)
	if showWiring {
		edge.Materialized = &no
		if binding != nil || s.surface.Materialized(action) {
			edge.Materialized = &yes
		}
	}
	if binding != nil {
		edge.Off, edge.Busy = !binding.Enabled, binding.Busy
	}
	edge.Off = edge.Off || !action.EnabledWhen.Passes(&s.world.State)
	if edge.Off {
		edge.BlockedBecause = s.surface.BlockedBecause(action)
	}
	edge.Holds, edge.Expects = s.surface.Holds(action), action.Input.Expects()
	if !edge.Expects.Given() && action.Control.Actuation == "upload" && action.Control.Fields == nil {
		edge.Expects = value.String(upload.Expects)
	}
	edge.MapFault = s.gates.FaultOf(action)
	edge.MustCiteOffer = s.offers.MustCite(action)
	if once.Governs(action) {
		edge.HeldByPriorFire, edge.AlreadyPerformed = s.once.Held(action), s.once.Spent(action, s.approvals.Enforced())
	}
}

// place finds an action on screen and reports whether it can be reached.
// A node's actions stand together, so its judgement is carried over in placed.
func (s *Session) place(action *graph.Action, page string, placed *Placement) bool {
	node := action.NodeOn(page)
	if node != placed.Node {
		*placed = (Placement{Node: node})
		if node != nil {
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
