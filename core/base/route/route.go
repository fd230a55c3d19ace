// Package route matches addresses against patterns such as "/:lang?/orders/:id", "/files/*" and "/index.php?do=edit&id=:page".
package route

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

// Rest is the last segment of a route that takes whatever follows, and the name of that as a parameter.
const Rest = "*"

// Segments splits a path, ignoring any query and fragment.
func Segments(path string) []string {
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// HasParameter reports whether the path of an address has a segment that something would have to fill in.
func HasParameter(href string) bool {
	return slices.ContainsFunc(Parse(href).segments, func(p part) bool { return p.parameter })
}

// part is a segment of a route, or a value in its query.
type part struct {
	// key is its name in the query. text is the parameter's name, or else what the address must have.
	key, text           string
	parameter, optional bool
}

func readPart(written string) (p part) {
	written, p.optional = strings.CutSuffix(written, "?")
	p.text, p.parameter = strings.CutPrefix(written, ":")
	return p
}

// Pattern is a route, taken apart.
type Pattern struct {
	// InFragment is set on a route that starts with "#/", and TakesRest on one whose path ends in "*".
	InFragment, TakesRest bool
	segments, query       []part
	written               string
	branches              []Branch
}

// split cuts a route into its path, its query and its fragment, which keeps its mark.
// A question mark at the end of a segment makes that optional, and any other begins the query.
func split(route string) (path, query, fragment string) {
	if at := strings.LastIndexByte(route, '#'); at > 0 || at == 0 && !strings.HasPrefix(route, "#/") {
		route, fragment = route[:at], route[at:]
	}
	for i := range len(route) - 1 {
		if route[i] == '?' && route[i+1] != '/' && route[i+1] != '?' {
			return route[:i], route[i+1:], fragment
		}
	}
	return route, "", fragment
}

// Parse reads a route.
func Parse(route string) Pattern {
	p := Pattern{written: route, InFragment: strings.HasPrefix(route, "#/")}
	path, query, _ := split(route)
	for _, segment := range strings.Split(strings.TrimPrefix(path, "#"), "/") {
		if segment != "" && segment != "?" {
			p.TakesRest = segment == Rest
			p.segments = append(p.segments, readPart(segment))
		}
	}
	if p.TakesRest {
		p.segments = p.segments[:len(p.segments)-1]
	}
	for _, pair := range strings.Split(query, "&") {
		key, written, _ := strings.Cut(pair, "=")
		if wanted := readPart(written); key != "" {
			wanted.key, wanted.text = Unescape(key), Unescape(wanted.text)
			p.query = append(p.query, wanted)
		}
	}
	return p
}

// Parameters lists the names that the route gives to parts of an address.
func (p Pattern) Parameters() (names []string) {
	for _, part := range slices.Concat(p.segments, p.query) {
		if part.parameter {
			names = append(names, part.text)
		}
	}
	return names
}

// IsAddress reports whether the route can be gone to as it is written.
func (p Pattern) IsAddress() bool {
	return !p.TakesRest && !slices.ContainsFunc(slices.Concat(p.segments, p.query), func(p part) bool { return p.parameter || p.optional })
}

// Agrees reports whether two routes differ at most in the names of their parameters and in their queries.
func (p Pattern) Agrees(other Pattern) bool {
	return p.InFragment == other.InFragment && p.TakesRest == other.TakesRest && slices.EqualFunc(p.segments, other.segments, func(a, b part) bool {
		return a.parameter == b.parameter && (a.parameter || a.text == b.text)
	})
}

// Rewrite returns the route with other text in each fixed part. That text is never read as a pattern.
func (p Pattern) Rewrite(change func(string) string) Pattern {
	p.segments, p.query = slices.Clone(p.segments), slices.Clone(p.query)
	for _, parts := range [][]part{p.segments, p.query} {
		for i := range parts {
			if !parts[i].parameter {
				parts[i].text = change(parts[i].text)
			}
		}
	}
	return p
}

// Match is how an address fits a route.
type Match struct {
	// Values has what each parameter stands for. An optional one may be missing.
	Values map[string]string
	// rank is indexed by the constants below.
	rank [ranks]int
	// priority is that of the router's branch, or zero.
	priority int
}

// What makes a match specific, from the most telling to the least.
const (
	inFragment = iota
	fixedSegments
	fixedValues
	namedSegments
	wholePath
	namedValues
	fewOptions
	routeLength
	ranks
)

// Beats reports whether m is the more specific of two matches.
func (m Match) Beats(other Match) bool {
	if m.priority > 0 && other.priority > 0 {
		return m.priority > other.priority
	}
	return slices.Compare(m.rank[:], other.rank[:]) > 0
}

// Fits reports whether a path fits the route's, whatever the query.
func (p Pattern) Fits(segments []string) bool { return p.fit(p.segments, segments, &Match{}) }

// Match tries the route on the segments of an address and the decoded values of its query.
func (p Pattern) Match(segments []string, query map[string][]string) (m Match, fits bool) {
	for _, b := range p.branches {
		if found, ok := b.match(segments); ok {
			found.rank[routeLength] = text.Len(p.written)
			return found, true
		}
	}
	if p.branches != nil || !p.fit(p.segments, segments, &m) {
		return m, false
	}
	for _, wanted := range p.query {
		given := query[wanted.key]
		at := slices.IndexFunc(given, func(s string) bool { return wanted.parameter && s != "" || !wanted.parameter && s == wanted.text })
		if at >= 0 {
			m.take(wanted, given[at], fixedValues, namedValues)
		} else if !wanted.optional {
			return m, false
		}
	}
	if p.InFragment {
		m.rank[inFragment] = 1
	}
	if !p.TakesRest {
		m.rank[wholePath] = 1
	}
	m.rank[routeLength] = text.Len(p.written)
	return m, true
}

// fit gives an optional part its segment if the rest then still fits. It changes m only if all does.
func (p Pattern) fit(parts []part, segments []string, m *Match) bool {
	if len(parts) == 0 || len(segments) > len(parts) && !p.TakesRest {
		return len(segments) == 0 || p.TakesRest
	}
	first := parts[0]
	if len(segments) > 0 && (first.parameter || first.text == segments[0]) && p.fit(parts[1:], segments[1:], m) {
		m.take(first, segments[0], fixedSegments, namedSegments)
	} else if !first.optional || !p.fit(parts[1:], segments, m) {
		return false
	}
	if first.optional {
		m.rank[fewOptions]--
	}
	return true
}

func (m *Match) take(wanted part, given string, ifFixed, ifNamed int) {
	if !wanted.parameter {
		m.rank[ifFixed]++
		return
	}
	m.rank[ifNamed]++
	if m.Values == nil {
		m.Values = map[string]string{}
	}
	m.Values[wanted.text] = given
}

// Table finds the page for a path. The zero Table is empty.
type Table struct {
	pages    []string
	patterns []Pattern
}

// Add declares a page's route. One that is in the fragment fits no path.
func (t *Table) Add(page string, p Pattern) {
	if !p.InFragment {
		t.pages, t.patterns = append(t.pages, page), append(t.patterns, p)
	}
}

// Match returns the page whose route fits a path and its query best. A tie goes to the earlier page.
func (t *Table) Match(path string) (page string, found bool) {
	segments, query := Segments(path), queryOf(path)
	decoded := decodeAll(segments)
	var best Match
	for i, p := range t.patterns {
		given := segments
		if p.branches != nil {
			given = decoded
		}
		if m, fits := p.Match(given, query); fits && (!found || m.Beats(best)) {
			page, best, found = t.pages[i], m, true
		}
	}
	return page, found
}
