package live

import (
	"slices"

	"footfall/core/base/route"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/world"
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
		found := place{page: id, Pattern: p.Pattern()}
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
	// principal is who went there, if that is known.
	principal world.Principal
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
		if to == nil || p.resolved != nil && to.page == p.resolved.page && to.href == p.resolved.href && !p.isAstray() {
			return nil
		}
		if s.Address.ByPerson && (p.resolved == nil || to.href != p.resolved.href) {
			to.principal = world.User
		}
		return to
	}
}

// resolve prefers the better route, and then the page whose own element is showing, or at least there.
func (p *Page) resolve(s protocol.Snapshot, marks map[string]int) *position {
	var best *place
	var bestMatch route.Match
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
		if proof == 0 && isErrorPage(s) {
			continue // A page's own element shows that it is there after all.
		}
		location := locationFor(at.Pattern, s.Address)
		if location == nil {
			continue
		}
		match, fits := at.Match(location.Segments, location.Query)
		if fits && (best == nil || match.Beats(bestMatch) || !bestMatch.Beats(match) && proof > bestProof) {
			best, bestMatch, bestProof = at, match, proof
		}
	}
	if best == nil {
		if s.Address.Fragment == nil && p.resolved != nil && slices.ContainsFunc(p.places, func(at place) bool { return at.InFragment }) {
			return nil // A link to a part of the page has taken the fragment over.
		}
		return &position{page: s.Address.Pathname, href: s.Address.Href + s.Address.Masked}
	}
	to := &position{page: best.page, href: s.Address.Href + s.Address.Masked}
	if record, given := bestMatch.Values[best.tie.InstanceParameter]; given {
		to.record = &record
	}
	return to
}

// isAstray reports whether a fire's claim, made before the address was followed, has the session on a page with a route of its own.
func (p *Page) isAstray() bool {
	w := p.session.World()
	return w.Unconfirmed && p.Locates(w.Node)
}

// Locates implements session.Page.
func (p *Page) Locates(page string) bool {
	return p.followsRoutes() && (page == "" || slices.ContainsFunc(p.places, func(at place) bool { return at.page == page }))
}

// isErrorPage reports whether the server sent an error in place of the page at this address.
// A status with which an app sends a form back to be corrected does not count.
func isErrorPage(s protocol.Snapshot) bool {
	status := s.Document.Status
	return status >= 400 && !slices.Contains([]int{400, 401, 409, 422}, status) && s.Document.Path == s.Address.Pathname
}

// moveTo names a principal only for Back and Forward, so that a reload never reopens what may be done only once.
func (p *Page) moveTo(to *position) {
	if to != nil {
		p.resolved = to
		p.session.Surface().SetRecord(to.page, to.record)
		p.session.Sync(to.page, session.Stimulus{Principal: to.principal})
	}
}
