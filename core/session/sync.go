package session

import (
	"cmp"
	"strconv"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// Page-change listeners that keep moving the cursor are given up on after this many rounds.
const mostRounds = 5

// SyncResult is the answer to the app saying where it is.
type SyncResult struct {
	// Transition is nil if the cursor was there already.
	Transition *world.Record
	Node       string
	Version    int
	// OffGraph is set if the cursor moved to something that is not a page.
	OffGraph bool
}

// Sync takes the app's report of its current page. It does not turn an address into a page id.
func (s *Session) Sync(node string, stimulus Stimulus) SyncResult {
	s.keepUp()
	s.makeWay(false)
	node, stimulus.Principal = s.pageOf(node), s.credited(stimulus.Principal)
	if s.journal != nil {
		s.home = new(node)
	}
	if node == s.world.Node {
		confirms := s.world.Unconfirmed
		s.world.MoveTo(node, false)
		s.joinArrival(node)
		if confirms {
			s.pageChanged()
		}
		return SyncResult{Node: s.world.Node, Version: s.world.Version}
	}

	stimulus.Kind = cmp.Or(stimulus.Kind, world.Navigation)
	r := s.draftStimulus(s.syncNames.of("sync:", node), stimulus, world.DeclaredStimulus)
	r.ToNode, r.UnverifiedEdge = node, true
	s.world.Commit(r, value.Undefined, nil)
	s.world.MoveTo(node, false)
	s.list(r)
	s.world.Bump()
	s.checkFrame()
	s.joinArrival(node)
	s.pageChanged()
	s.surface.PageReported()
	s.surface.MoveFocus(s.world.Node, r.Attribution.Principal, "")
	s.trimLedgers()
	return SyncResult{Transition: r, Node: s.world.Node, Version: s.world.Version, OffGraph: !s.graph.Pages.Has(node)}
}

// pageOf forgives the app for syncing a container, which is a place to look and not a place to be.
func (s *Session) pageOf(path string) string {
	node := s.graph.Nodes.Get(path)
	if node == nil || node.Kind == graph.KindPage {
		return path
	}
	s.warn.Once("sync container", path, "sync was given the "+string(node.Kind)+" "+text.Quote(path)+", so its page "+
		text.Quote(node.Page)+" was synced. Use observeFocus to say where on a page someone is.")
	return node.Page
}

// claim is the number of a fire's record and the page that it goes to. The zero claim is none.
type claim struct {
	record int
	page   string
}

// joinArrival marks the latest fire's navigation as observed if the app has reported that very page.
func (s *Session) joinArrival(position string) {
	claimed := s.claim
	s.claim = (claim{})
	if claimed.page == "" {
		return
	}
	r := s.world.Numbered(claimed.record)
	if page, _ := s.graph.PageAt(position); page == claimed.page && r != nil {
		s.world.Amend(r, func() { r.Arrival = world.Observed })
		s.announce(r)
	}
}

// pageChanged lets listeners wire the new page before it is judged a dead end.
func (s *Session) pageChanged() {
	s.pageChanges.notify(s.warn.Warn)
	s.checkDeadEnd()
	s.lookAgain()
}

// WhenPageChanges subscribes to the app's own reports of a new page. A fire's claim is not one.
func (s *Session) WhenPageChanges(listener func() error) (off func()) {
	s.pageChanges.listeners.Set(&listener, struct{}{})
	return func() { s.pageChanges.listeners.Delete(&listener) }
}

type pageListeners struct {
	listeners        ordered.Map[*func() error, struct{}]
	notifying, again bool
}

// notify never nests. If a listener changes the page, the whole round runs again when it has ended.
func (p *pageListeners) notify(warn func(string)) {
	p.again = true
	if p.notifying {
		return
	}
	p.notifying = true
	defer func() { p.notifying = false }()
	for range mostRounds {
		p.again = false
		for _, listener := range p.listeners.Keys() {
			if err := (*listener)(); err != nil {
				warn("a page-change listener threw " + err.Error())
			}
		}
		if !p.again {
			return
		}
	}
	warn("page-change listeners were still moving the cursor after " + strconv.Itoa(mostRounds) +
		" rounds, so they were stopped. Look for two that sync back and forth.")
}
