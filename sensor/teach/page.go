package teach

import (
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/value"
)

// address has the segments of the path, or of a fragment that is a route, and the query that goes with them.
type address struct {
	// start is "/" or "#/".
	start    string
	segments []string
	query    []pair
}

type pair struct{ key, value string }

func readAddress(href string) address {
	a := address{start: "/"}
	path, fragment, _ := strings.Cut(href, "#")
	if strings.HasPrefix(fragment, "/") {
		a.start, path = "#/", fragment
	}
	for _, segment := range route.Segments(path) {
		a.segments = append(a.segments, route.Unescape(segment))
	}
	_, query, _ := strings.Cut(path, "?")
	for written := range strings.SplitSeq(strings.ReplaceAll(query, "+", " "), "&") {
		if key, given, _ := strings.Cut(written, "="); key != "" {
			a.query = append(a.query, pair{route.Unescape(key), route.Unescape(given)})
		}
	}
	return a
}

// upTo spells the address as far as a number of segments.
func (a address) upTo(count int) string { return a.start + strings.Join(a.segments[:count], "/") }

func (a address) path() string { return a.upTo(len(a.segments)) }

// page is one of the map's.
type page struct {
	route string
	// element tells it from others on its route, and label is the word for that.
	element value.Value
	label   string
	// views has those that a gesture began or ended on.
	views []*view
}

func (p *page) key() string { return p.route + " " + p.label }

// site is what is known of the addresses.
type site struct {
	// records has each start of an address whose last segment names a record.
	records map[string]bool
	// named has each part of a query that came from what was entered, or from a row.
	named []pair
	pages []*page
}

func isID(segment string) bool {
	isVersion := len(segment) < 4 && segment != "" && segment[0] == 'v'
	return text.IsDigits(segment) || !isVersion && isGenerated(segment) || strings.ContainsAny(segment, "/$*?#@ ")
}

// pattern gives the segments of a route, with a parameter for each that names a record or is one of some texts.
func (s *site) pattern(a address, texts ...string) []string {
	pattern := slices.Clone(a.segments)
	for i, segment := range a.segments {
		if isID(segment) || s.records[a.upTo(i+1)] || slices.ContainsFunc(texts, func(t string) bool { return sameWords(t, segment) }) {
			pattern[i] = unused(":id", func(name string) bool { return slices.Contains(pattern[:i], name) })
		}
	}
	return pattern
}

func (s *site) routeOf(a address, texts ...string) string {
	return a.start + strings.Join(s.pattern(a, texts...), "/")
}

// recordsIn lists the segments of an address that name records.
func (s *site) recordsIn(a address) (names []string) {
	for i, segment := range s.pattern(a) {
		if segment != a.segments[i] {
			names = append(names, a.segments[i])
		}
	}
	return names
}

// noteNamed finds the segments, and the parts of a query, that a gesture brought into the address from what was entered, or from its row.
func (s *site) noteNamed(g *gesture, texts []string) {
	a := g.last().address
	for _, q := range a.query {
		if !slices.Contains(g.before.address.query, q) && slices.ContainsFunc(texts, func(t string) bool { return sameWords(t, q.value) }) {
			s.named = append(s.named, q)
		}
	}
	for i, segment := range a.segments {
		isNew := !slices.Contains(g.before.address.segments, segment)
		if isNew && slices.ContainsFunc(texts, func(t string) bool { return sameWords(t, segment) }) && !g.before.linksTo(a.upTo(i+1)) {
			s.records[a.upTo(i+1)] = true
		}
	}
}

// noteCrumbs finds a trail of links that spell the address letter for letter, as an owner and a project do.
func (s *site) noteCrumbs(v *view) {
	a := v.address
	for i := 1; i < len(a.segments); i++ {
		if slices.Contains(v.crumbs, a.segments[i-1]) && slices.Contains(v.crumbs, a.segments[i]) {
			s.records[a.upTo(i)], s.records[a.upTo(i+1)] = true, true
		}
	}
}

// noteAlike finds the one segment in which two pages with the same controls differ. Those that a menu leads to are no records.
func (s *site) noteAlike(v, w *view) {
	a, b := v.address, w.address
	if a.start != b.start || len(a.segments) != len(b.segments) || v.linksTo(b.path()) || w.linksTo(a.path()) || v.likeness(w) < 1 {
		return
	}
	var differing []int
	for i := range a.segments {
		if a.segments[i] != b.segments[i] {
			differing = append(differing, i)
		}
	}
	if len(differing) == 1 && differing[0] > 0 && !isID(a.segments[differing[0]]) && !isID(b.segments[differing[0]]) {
		s.records[a.upTo(differing[0]+1)], s.records[b.upTo(differing[0]+1)] = true, true
	}
}

// linksTo reports whether a link that stands around the content leads to a path.
func (v *view) linksTo(path string) bool {
	return slices.ContainsFunc(v.controls, func(c element) bool { return c.path != "" && readAddress(c.path).path() == path })
}

func (v *view) hasControl(name string) bool {
	return slices.ContainsFunc(v.controls, func(c element) bool { return c.name == name })
}

// likeness is the share of their buttons that two views have in common, or -1 if either has none.
func (v *view) likeness(other *view) float64 {
	isButton := func(c element) bool { return c.path == "" }
	own, others := keep(v.controls, isButton), keep(other.controls, isButton)
	if own == nil || others == nil {
		return -1
	}
	return float64(len(keep(own, func(c element) bool { return other.hasControl(c.name) }))) / float64(max(len(own), len(others)))
}

// place gives each view its page. settled has the views that a gesture began or ended on.
func (s *site) place(views, settled []*view) {
	byRoute := map[string][]*view{}
	for _, v := range settled {
		byRoute[s.routeOf(v.address)] = append(byRoute[s.routeOf(v.address)], v)
	}
	for _, v := range views {
		p := &page{route: s.routeOf(v.address)}
		p.tellApart(v, byRoute[p.route], s.named)
		i := slices.IndexFunc(s.pages, func(known *page) bool { return known.key() == p.key() })
		if i < 0 {
			i, s.pages = len(s.pages), append(s.pages, p)
		}
		v.page = s.pages[i]
	}
	for _, v := range settled {
		v.page.views = append(v.page.views, v)
	}
}

// tellApart goes by a class that names the kind of page, else by the query, else by the heading.
func (p *page) tellApart(v *view, others []*view, named []pair) {
	for _, root := range v.roots {
		family, kind := familyOf(root)
		differs := func(other *view) bool {
			members := other.members(family)
			return len(members) == 1 && members[0] != root && other.likeness(v) < 1 && !isGenerated(members[0].word)
		}
		isInQuery := slices.ContainsFunc(v.address.query, func(q pair) bool { return q.value == kind && namesKind(q.key) })
		if family != "" && len(v.members(family)) == 1 && (isInQuery || slices.ContainsFunc(others, differs)) {
			p.element, p.label = bySelector(root.css), kind
			return
		}
	}
	p.addQuery(v.address, named)
	isOtherScreen := func(other *view) bool {
		return slices.Equal(other.address.query, v.address.query) && other.address.path() == v.address.path() && len(other.popups)+len(v.popups) == 0 &&
			len(other.headings) > 0 && v.ownHeading(other) != "" && other.ownHeading(v) != "" && other.likeness(v) >= 0 && other.likeness(v) < 1
	}
	if i := slices.IndexFunc(others, isOtherScreen); i >= 0 && !strings.Contains(p.route, ":") {
		p.label = v.ownHeading(others[i])
		p.element = value.Sparse(value.TextField("role", "heading"), value.TextField("name", p.label))
	}
}

// ownHeading is the first that another view lacks, unless it looks like a record's.
func (v *view) ownHeading(other *view) string {
	for _, heading := range v.headings {
		if !slices.Contains(other.headings, heading) && !text.HasDigit(heading) && !isMasked(heading) && !strings.Contains(heading, "$") && !v.echoesIn(heading) {
			return heading
		}
	}
	return ""
}

func (v *view) echoesIn(text string) bool {
	return slices.ContainsFunc(v.echoes, func(e element) bool { return strings.Contains(text, e.sought) })
}

// namesKind recognises a key of the query that says which page it is.
func namesKind(key string) bool {
	return slices.Contains([]string{"do", "action", "view", "mode", "screen", "route", "module", "controller", "page", "p", "r"}, key)
}

// addQuery puts into the route what says which page it is, and which record.
func (p *page) addQuery(a address, named []pair) {
	var parts []string
	for _, q := range a.query {
		switch {
		case namesKind(q.key) && slices.Contains(named, q):
			parts = append(parts, q.key+"=:"+q.key)
		case namesKind(q.key) && q.value != "" && !isID(q.value) && !strings.ContainsAny(q.value, "&=%"):
			parts = append(parts, q.key+"="+q.value)
		case q.key == "id" && text.IsDigits(q.value) && !strings.Contains(p.route, ":id"):
			parts = append(parts, "id=:id")
		}
	}
	if parts != nil {
		slices.Sort(parts)
		p.route += "?" + strings.Join(parts, "&")
	}
}

// familyOf splits a class such as "mode_edit". The family is "" unless it says what kind of page this is.
func familyOf(class handle) (family, kind string) {
	cut := strings.IndexAny(class.word, "-_") + 1
	if !mentionsAny(class.word[:cut], "mode", "page", "view", "action", "screen", "route", "controller") || isGenerated(class.word) {
		return "", ""
	}
	return strings.TrimSuffix(class.css, class.word[cut:]), class.word[cut:]
}

func (v *view) members(family string) []handle {
	return keep(v.roots, func(h handle) bool { return strings.HasPrefix(h.css, family) })
}

// parameter is the name of the route's last, or "".
func (p *page) parameter() string {
	names := route.Parse(p.route).Parameters()
	if names == nil {
		return ""
	}
	return names[len(names)-1]
}

func (p *page) name() string {
	if p.label != "" {
		return identifier(p.label, "page")
	}
	path, query, _ := strings.Cut(p.route, "?")
	words := keep(route.Segments(strings.TrimPrefix(path, "#")), func(segment string) bool { return segment[0] != ':' })
	for i := range words {
		words[i], _, _ = strings.Cut(words[i], ".")
	}
	for _, q := range readAddress("?" + query).query {
		words = append(words, strings.Replace(q.value, ":"+q.key, "item", 1))
	}
	if strings.HasPrefix(path[strings.LastIndex(path, "/")+1:], ":") {
		words = append(words, "item")
	}
	return identifier(strings.Join(words, " "), "home")
}
