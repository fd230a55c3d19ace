// Package session is one walk through a graph: it takes fires and reports, and says what came of them.
//
// A session only sequences. The packages that it imports own the books and hold the rules. App code
// runs in mid-call and may call back in, so every step leaves the books consistent before it calls out.
package session

import (
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/journal"
	"footfall/core/settle"
	"footfall/core/slab"
	"footfall/core/surface"
	"footfall/core/text"
	"footfall/core/value"
	"footfall/core/world"
)

// Session is not safe for use from more than one goroutine.
type Session struct {
	Events Events

	graph   *graph.Graph
	host    host.Host
	warn    host.Warner
	options Options
	world   *world.World
	surface *surface.Surface
	fires   *settle.Book
	gates   gate.Books

	newAttempts               slab.Slab[gate.Attempt]
	stateTap                  bool
	payloadMask, producedMask value.Mask
	journeyIDs                []string
	// claim is the latest fire, while a sync could still confirm that it arrived where it said.
	claim *settle.Fire
	// lastGesture is the number of the latest record-only fire.
	lastGesture int
	swapQueued  bool
	deadEnds    map[[2]string]bool
	pageChanges pageListeners
}

// New starts a session. A flat graph has no first page to default to, so it needs Options.Node.
func New(g *graph.Graph, h host.Host, options Options) (*Session, error) {
	start := "undefined"
	if options.Node != nil {
		start = *options.Node
	} else if g.Nodes.Len() > 0 {
		start = g.Pages.Keys()[0]
	}
	if err := g.CheckPage("start on", start); err != nil {
		return nil, err
	}
	s := &Session{
		graph: g, host: h, warn: host.Warner{Sink: h.Warn}, options: options,
		stateTap:    orElse(options.StateTap, options.State.Given()),
		payloadMask: value.NewMask(options.RedactedPayload), producedMask: value.NewMask(options.RedactedProduced),
		journeyIDs: g.Journeys.Keys(), deadEnds: map[[2]string]bool{},
	}
	changes := journal.New(options.Store, h.Defer)
	s.world = world.New(world.Options{
		Node: start, State: options.State, RedactedKeys: options.RedactedKeys, WholeValues: options.WholeCommitValues, Journal: changes,
	})
	s.surface = surface.New(surface.Options{
		Graph: g, World: s.world, Warn: &s.warn, Now: h.Now, Navigate: options.Navigate,
		GraceMs: orElse(options.DormantGraceMs, defaultGraceMs), PayloadMask: s.payloadMask, Touched: s.queueSwap, Admit: s.admit,
	})
	s.fires = settle.New(s.world, h, &s.warn, changes)
	s.gates = gate.Books{
		World: s.world, Surface: s.surface, Available: s.availableIDs,
		Payloads: &s.options.Payloads, Tour: options.Tour,
	}
	s.Events.init(&s.warn)
	s.options.Payloads.Warn = &s.warn
	for _, action := range g.Actions.All() {
		if err := s.admit(action); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// admit looks an action over as the session comes to know it, from the graph or from a mount.
func (s *Session) admit(action *graph.Action) error {
	return s.options.Payloads.Admit(action.ID, &action.Input)
}

func orElse[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

// Graph returns the graph that the session walks.
func (s *Session) Graph() *graph.Graph { return s.graph }

// World returns the state, the position and the ledgers, for reading only.
func (s *Session) World() *world.World { return s.world }

// Surface returns where the app mounts its components and says what is visible.
func (s *Session) Surface() *surface.Surface { return s.surface }

// Warn passes a message to the host unchanged.
func (s *Session) Warn(message string) { s.host.Warn(message) }

// actor reads who a caller says is acting. Whatever is not clearly someone else is the agent, who is trusted least.
func (s *Session) actor(source world.Principal) world.Principal {
	if source.Valid() {
		return source
	}
	if source != "" {
		s.warn.Once("source", "", "the source "+text.Quote(text.Clip(string(source), 40))+
			` is not one of "user", "agent", "system" or "unknown", so it counts as "agent".`)
	}
	return world.Agent
}
