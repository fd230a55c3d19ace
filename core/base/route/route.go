// Package route matches addresses against patterns such as "/orders/:id".
package route

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

// Segments splits a route or a path, ignoring any query and fragment.
func Segments(path string) []string {
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// HasParameter reports whether a route has a segment that something would have to fill in.
func HasParameter(route string) bool { return slices.ContainsFunc(Parse(route).Segments, IsParameter) }

// IsParameter reports whether a segment of a route stands for any one.
func IsParameter(segment string) bool { return segment[0] == ':' }

// Pattern is a route, taken apart.
type Pattern struct {
	Segments []string
	// InFragment is set on a route that starts with "#/".
	InFragment       bool
	literals, length int
}

// Parse reads a route.
func Parse(route string) Pattern {
	if !strings.HasPrefix(route, "#/") {
		return parsePath(route)
	}
	p := parsePath(route[1:])
	p.InFragment = true
	return p
}

func parsePath(route string) Pattern {
	p := Pattern{Segments: Segments(route), length: text.Len(route)}
	for _, segment := range p.Segments {
		if !IsParameter(segment) {
			p.literals++
		}
	}
	return p
}

// Fits reports whether the segments of an address are those of the route.
func (p Pattern) Fits(segments []string) bool {
	return slices.EqualFunc(p.Segments, segments, func(wanted, given string) bool { return IsParameter(wanted) || wanted == given })
}

// Beats reports whether p is the better of two that fit: it is in the fragment, or has more literal segments, or is longer.
func (p Pattern) Beats(other Pattern) bool {
	if p.InFragment != other.InFragment {
		return p.InFragment
	}
	return p.literals > other.literals || p.literals == other.literals && p.length > other.length
}

// Table finds the page for a path. The zero Table is empty.
type Table struct {
	pages    []string
	patterns []Pattern
}

// Add declares a page's route. One that is in the fragment fits no path.
func (t *Table) Add(page, route string) {
	if p := Parse(route); !p.InFragment {
		t.pages, t.patterns = append(t.pages, page), append(t.patterns, p)
	}
}

// Match returns the page whose route fits path best. A tie goes to the earlier page.
func (t *Table) Match(path string) (page string, found bool) {
	segments := Segments(path)
	var best Pattern
	for i, p := range t.patterns {
		if (!found || p.Beats(best)) && p.Fits(segments) {
			page, best, found = t.pages[i], p, true
		}
	}
	return page, found
}
