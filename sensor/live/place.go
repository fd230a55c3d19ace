package live

import (
	"slices"

	"footfall/core/base/route"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

// place is a page that an address can lead to.
type place struct {
	page string
	route.Pattern
	// tie is zero in a flat graph.
	tie graph.Place
}

func placesOf(g *graph.Graph) (places []place) {
	for id, p := range g.Pages.All() {
		if p.Route == nil {
			continue
		}
		found := place{page: id, Pattern: route.Parse(*p.Route)}
		if node := g.Nodes.Get(id); node != nil {
			found.tie = node.Place
		}
		places = append(places, found)
	}
	return places
}

func (p *Page) followsRoutes() bool { return p.options.Routes && p.places != nil }

// position is where an address leads: to a page, or else off the graph under its own path.
type position struct {
	page, href string
	record     *string
}

// locationFor returns the part of an address that a route is about, or nil.
func locationFor(pattern route.Pattern, address protocol.Address) *protocol.Location {
	if pattern.InFragment {
		return address.Fragment
	}
	return &address.Path
}

// askPlace gives where the session should go, or nil if the address has nothing new to say.
func (p *Page) askPlace(b *batch) func(protocol.Snapshot) *position {
	if !p.followsRoutes() {
		return func(protocol.Snapshot) *position { return nil }
	}
	marks := map[string]int{}
	for _, at := range p.places {
		if at.tie.Element != nil {
			marks[at.page] = b.ask(protocol.Query{Find: at.tie.Element, Want: protocol.Rendered, Limit: protocol.Every})
		}
	}
	return func(s protocol.Snapshot) *position {
		to := p.resolve(s, marks)
		if to == nil || p.resolved != nil && to.page == p.resolved.page && to.href == p.resolved.href && !p.claimHasLapsed(s) {
			return nil
		}
		return to
	}
}

// resolve prefers the better route, and then the page whose own element is showing, or at least there.
func (p *Page) resolve(s protocol.Snapshot, marks map[string]int) *position {
	var best *place
	bestProof := 0
	for i := range p.places {
		at, proof := &p.places[i], 0
		if mark, marked := marks[at.page]; marked {
			if s.Results[mark].Count == 0 {
				continue
			}
			proof = 1
			if anyRendered(s.Results[mark]) {
				proof = 2
			}
		}
		if location := locationFor(at.Pattern, s.Address); location != nil && at.Fits(location.Segments) &&
			(best == nil || at.Beats(best.Pattern) || !best.Beats(at.Pattern) && proof > bestProof) {
			best, bestProof = at, proof
		}
	}
	if best == nil {
		if s.Address.Fragment == nil && p.resolved != nil && slices.ContainsFunc(p.places, func(at place) bool { return at.InFragment }) {
			return nil // A link to a part of the page has taken the fragment over.
		}
		return &position{page: s.Address.Pathname, href: s.Address.Href}
	}
	to := &position{page: best.page, href: s.Address.Href}
	if at := slices.Index(best.Segments, ":"+best.tie.InstanceParameter); at >= 0 {
		to.record = &locationFor(best.Pattern, s.Address).Segments[at]
	}
	return to
}

// claimHasLapsed reports whether a fire has claimed a page with a route of its own, which the address never came to.
func (p *Page) claimHasLapsed(s protocol.Snapshot) bool {
	w := p.session.World()
	if !w.Unconfirmed || s.Departure != 0 || len(p.session.Awaiting()) > 0 || !slices.ContainsFunc(p.places, func(at place) bool { return at.page == w.Node }) {
		return false
	}
	fires := w.FiresSince(0)
	return len(fires) == 0 || p.host.Now()-fires[len(fires)-1].Timestamp > max(p.WithinMs(), settle.DefaultWithinMs)
}

// moveTo names no principal, so that a reload never reopens what may be done only once.
func (p *Page) moveTo(to *position) {
	if to != nil {
		p.resolved = to
		p.session.Surface().SetRecord(to.page, to.record)
		p.session.Sync(to.page, session.Stimulus{})
	}
}
