package teach

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
	"footfall/core/world"
)

// pagesWith lists a page, and the others on which a control of this name was seen. It is nil if there are no others.
func (s *site) pagesWith(name string, own *page) []*page {
	pages := keep(s.pages, func(p *page) bool {
		return p == own || name != "" && slices.ContainsFunc(p.views, func(v *view) bool { return v.hasControl(name) })
	})
	if len(pages) < 2 {
		return nil
	}
	return pages
}

// addLink offers a menu's link to a page that was used, though nobody followed it.
func (l *Learnt) addLink(s *site, to *page, p personal) {
	if to.element.Given() || slices.ContainsFunc(l.drafts, func(d *Draft) bool { return d.goesTo == to && d.on != nil }) {
		return
	}
	for _, from := range keep(s.pages, func(from *page) bool { return from != to && from.views != nil }) {
		v := from.views[len(from.views)-1]
		for _, c := range v.controls {
			namesakes := keep(v.controls, func(other element) bool { return other.name == c.name && other.role == c.role })
			a := readAddress(c.path)
			if c.path == "" || a.query != nil || a.path() != to.route || len(namesakes) > 1 || !isWorded(c.name) || soundsRisky(c.name) || p.kind(handle{by: "label", word: c.name}) == "" {
				continue
			}
			l.add(&Draft{
				name: identifier(c.name, "open"), gesture: "Click " + text.Quote(c.name), page: from, goesTo: to, on: s.pagesWith(c.name, from),
				binding: value.Sparse(value.TextField("kind", "element"), value.F("locator", c.by(handle{by: "label", word: c.name}, "")), value.TextField("actuation", "click")),
				check:   check{declared: value.Sparse(value.TextField("route", to.route)), words: "The page becomes " + to.route}, byAgent: l.drafts[0].byAgent,
			})
			return
		}
	}
}

// addVisits gives an address to each page that no action leads to from the first.
func (l *Learnt) addVisits(pages []*page) {
	if len(pages) < 2 {
		return
	}
	reached := map[*page]bool{}
	var reach func(*page)
	reach = func(p *page) {
		reached[p] = true
		for _, d := range l.drafts {
			if d.goesTo != nil && !reached[d.goesTo] && (d.page == p || slices.Contains(d.on, p)) {
				reach(d.goesTo)
			}
		}
	}
	reach(pages[0])
	for _, to := range pages {
		if d := visitTo(to); d != nil && !reached[to] {
			d.on = keep(pages, func(p *page) bool { return p != to })
			d.page, d.byAgent = d.on[0], l.drafts[0].byAgent
			l.add(d)
			reach(to)
		}
	}
}

// visitFor gives the action that does what a use did by going to an address. It is nil unless a gesture was made at that very
// address, which is how it is known not to redirect, and the action can spell all of it.
func (l *Learnt) visitFor(use *world.Record) *Draft {
	a := readAddress(use.Payload.Str())
	isThere := func(v *view) bool { return v.address.path() == a.path() && slices.Equal(v.address.query, a.query) }
	i := slices.IndexFunc(l.pages, func(p *page) bool { return slices.ContainsFunc(p.views, isThere) })
	if !strings.HasPrefix(use.Cause.ActionID, graph.VisitPrefix) || use.Cause.ActionID == graph.BackID || i < 0 {
		return nil
	}
	d := visitTo(l.pages[i])
	if d == nil || len(readAddress(cmp.Or(d.binding.Get("href").Str(), d.goesTo.route)).query) != len(a.query) {
		return nil
	}
	d.risky = d.risky || use.Wrote()
	return d
}

// visit gives the id of the map's action that makes a visit. If there is none it adds one, on every page.
func (b *builder) visit(d *Draft) string {
	declared := b.declare(d, "")
	for _, known := range b.Get("actions").Fields() {
		if value.Equal(known.Value.Get("goTo"), declared.Get("goTo")) && value.Equal(known.Value.Get("binding"), d.binding) {
			return known.Key
		}
	}
	name := unused(d.name, b.takenIn([]string{"actions"}))
	b.Value = mapedit.With(b.Value, []string{"actions", name}, mapedit.With(declared, []string{"on"}, value.Strings(b.Get("pages").Keys())))
	return name
}

// visitTo is nil for a page that its address does not tell from others. With no binding, an action fills in its page's route.
func visitTo(to *page) *Draft {
	d := &Draft{name: identifier("go to "+to.name(), ""), gesture: "Go to the page " + text.Quote(to.name()), goesTo: to}
	for _, name := range route.Parse(to.route).Parameters() {
		d.fields = append(d.fields, field{element: &element{required: true}, key: name, label: "The :" + name + " of " + to.route})
	}
	if to.element.Given() {
		asked := &page{route: to.route}
		asked.addQuery(to.views[0].address, nil)
		if d.fields != nil || !strings.Contains(asked.route, "="+to.label) || strings.Contains(asked.route, ":") {
			return nil
		}
		d.binding = value.Sparse(value.TextField("kind", "url"), value.TextField("href", asked.route))
	}
	if soundsRisky(to.key()) || mentionsAny(to.key(), "logout") {
		d.risky = true
	}
	return d
}
