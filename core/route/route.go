// Package route matches addresses against patterns such as "/orders/:id".
package route

import (
	"slices"
	"strings"

	"footfall/core/text"
)

// Segments splits a route or a path, ignoring any query and fragment.
func Segments(path string) []string {
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// HasParameter reports whether a route has a segment that something would have to fill in.
func HasParameter(route string) bool { return slices.ContainsFunc(Segments(route), isParameter) }

func isParameter(segment string) bool { return segment[0] == ':' }

// Table finds the page for a path. The zero Table is empty.
type Table struct{ patterns []pattern }

type pattern struct {
	page             string
	segments         []string
	literals, length int
}

// Add declares a page's route.
func (t *Table) Add(page, route string) {
	p := pattern{page: page, segments: Segments(route), length: text.Len(route)}
	for _, segment := range p.segments {
		if !isParameter(segment) {
			p.literals++
		}
	}
	t.patterns = append(t.patterns, p)
}

// Match returns the page whose route fits path. The most literal segments win, then the longer route, then the earlier page.
func (t *Table) Match(path string) (page string, found bool) {
	segments := Segments(path)
	fits := func(wanted, given string) bool { return isParameter(wanted) || wanted == given }
	var best pattern
	for _, p := range t.patterns {
		better := !found || p.literals > best.literals || p.literals == best.literals && p.length > best.length
		if better && slices.EqualFunc(p.segments, segments, fits) {
			best, found = p, true
		}
	}
	return best.page, found
}
