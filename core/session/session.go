// Package session is one walk through a graph: it takes fires and reports, and says what came of them.
//
// A session only sequences. The packages that it imports own the books and hold the rules. App code
// runs in mid-call and may call back in, so every step leaves the books consistent before it calls out.
package session

import (
	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/policy/journey"
	"footfall/core/policy/offer"
	"footfall/core/policy/once"
	"footfall/core/state/capture"
	"footfall/core/state/settle"
	"footfall/core/state/surface"
	"footfall/core/state/trail"
	"footfall/core/state/work"
	"footfall/core/store/journal"
	"footfall/core/value"
	"footfall/core/world"
)

// Session is not safe for use from more than one goroutine.
type Session struct {
	Events Events
	// closed is set once another session is to continue this one. Its handlers then go, which makes no dead end.
	closed bool

	graph     *graph.Graph
	host      host.Host
	warn      host.Warner
	options   Options
	world     *world.World
	surface   *surface.Surface
	fires     *settle.Book
	work      *work.Book
	once      once.Book
	offers    *offer.Book
	approvals *approval.Book
	journeys  *journey.Book
	gates     gate.Books
	journal   *journal.Journal
	listings  listings
	callers   callers
	trails    trail.Book
	callsMade int

	stimulusNames, syncNames names
	trimmer                  trimmer

	// spareAttempt is reused from fire to fire. A nested fire finds it taken.
	spareAttempt              *gate.Attempt
	stateTap                  bool
	payloadMask, producedMask value.Mask
	journeyIDs                []string
	// claim is the latest fire, while a sync could still confirm that it arrived where it said.
	claim claim
	// home is the page that the app last said it was on, or nil. revisited is set if that document had been shown before.
	home      *string
	revisited bool
	address   string
	// lastGesture is the number of the latest record-only fire.
	lastGesture int
	swapQueued  bool
	lapseQueued bool
	deadEnds    deadEnds
	pageChanges pageListeners

	// page and driver are nil unless the session is on a live page. While steady is above 0 it is not read again.
	page     Page
	driver   Driver
	outliner Outliner
	observer Observer
	watches  watches
	steady   int
	// made holds the actions that were made on the spot, the least recent first.
	made ordered.Map[string, *UsePlan]
	// driving is set while the driver is at work, and drove from then until a person is back.
	driving, drove bool
	gestures       gestures
	// These are nil until an action is contextful or sensed.
	captures *capture.Book
	wrappers map[*surface.Binding]*Wrapper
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
		journeyIDs: g.Journeys.Keys(), home: options.Node, revisited: options.Revisited,
	}
	s.trimmer.init(options.Retention)
	s.world = world.New(world.Options{RedactedKeys: options.RedactedKeys, WholeValues: options.WholeCommitValues, ErrorOfClass: options.ErrorOfClass})
	s.surface = surface.New(surface.Options{
		Graph: g, World: s.world, Warn: &s.warn, Now: h.Now, Navigate: options.Navigate,
		GraceMs: orElse(options.DormantGraceMs, defaultGraceMs), PayloadMask: s.payloadMask,
		Touching: func() { s.makeWay(false) }, Touched: s.queueSwap, Looked: s.trimLedgers, Admit: s.admit, Bound: s.bound, Declared: s.declared,
	})
	s.surface.Actions.Made = s.madeAction
	s.fires = settle.New(fireOwner{s}, s.world, h, &s.warn)
	s.work = work.New(s.world, s.fires, &s.warn, h.Now)
	s.openPolicies()
	s.Events.init(&s.warn)
	for _, action := range g.Actions.All() {
		if err := s.admit(action); err != nil {
			return nil, err
		}
	}
	if err := s.begin(start); err != nil {
		return nil, err
	}
	for _, action := range g.Actions.All() {
		s.declared(action)
	}
	return s, nil
}

func (s *Session) openPolicies() {
	options, now := &s.options, s.host.Now
	options.Payloads.Warn = &s.warn
	s.once.Strict, s.once.Shared = options.StrictOnce, once.Shared{Store: options.Shared, Seed: options.Seed, Host: s.host}
	s.offers = offer.New(s.world, &s.warn, now, options.Offers)
	s.approvals = approval.New(approval.Options{
		Policy: options.Approval, World: s.world, Warn: &s.warn, Now: now, Action: s.surface.Actions.Get,
		Complete: s.wholeQuestion, Announce: s.announceConfirm, PayloadMask: s.payloadMask, StateTap: func() bool { return s.stateTap },
		Driven: func() bool { return s.driver != nil },
	})
	s.journeys = journey.New(journey.Options{Graph: s.graph, World: s.world, Surface: s.surface, Approvals: s.approvals, Tour: options.Tour})
	s.gates = gate.Books{
		World: s.world, Surface: s.surface, Once: &s.once, Offers: s.offers, Approvals: s.approvals, Now: now,
		Available: s.servedIDs, Payloads: &options.Payloads, PayloadMask: s.payloadMask, Tour: options.Tour,
		EnforcePrincipals: options.EnforcePrincipals, RequireVerifiable: options.RequireVerifiable,
		FromMap: options.FromMap, MapFault: options.MapFault,
		CanStoreReceipt: func(size int) bool { return s.journal.HasRoomForReceipt(size) }, MostReceipts: s.trimmer.rows,
	}
	s.world.OnGone = s.approvals.Forget
}

// admit may refuse an action that the session is about to know, from the graph or from a mount.
func (s *Session) admit(action *graph.Action) error {
	return s.options.Payloads.Admit(action.ID, &action.Input)
}

func (s *Session) declared(action *graph.Action) {
	if warning := s.options.unenforcedApproval(action); warning != "" {
		s.warn.Once("unenforced approval", action.ID, warning)
	}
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

// Approvals returns where asks are put and a person's answers are recorded.
func (s *Session) Approvals() *approval.Book { return s.approvals }

// Offers returns the offers, acknowledgements and carried keys.
func (s *Session) Offers() *offer.Book { return s.offers }

// Journeys returns frames, plans and decisions, for reading only.
func (s *Session) Journeys() *journey.Book { return s.journeys }

// Work returns where the app says that it is still busy.
func (s *Session) Work() *work.Book { return s.work }

// Policies returns what the session was set up to refuse, for reading only.
func (s *Session) Policies() *Policies { return &s.options.Policies }

// Warn passes a message to the host unchanged.
func (s *Session) Warn(message string) { s.host.Warn(message) }

// Warner returns where the core's own warnings go.
func (s *Session) Warner() *host.Warner { return &s.warn }

// Actor reads who a caller says is acting. Whatever is not clearly someone else is the agent, who is trusted least.
func (s *Session) Actor(source world.Principal) world.Principal {
	if source.Valid() {
		return source
	}
	if source != "" {
		s.warn.Once("source", "", "the source "+text.Quote(text.Clip(string(source), 40))+
			` is not one of "user", "agent", "system" or "unknown", so it counts as "agent".`)
	}
	return world.Agent
}
