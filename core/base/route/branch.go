package route

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Branch is one way in which a router reaches a page: a path with no optional segment, and its standing among all the router's.
type Branch struct {
	// Priority is above zero. Of the branches that fit an address, the highest wins.
	Priority int
	Segments []Segment
}

// Segment is a part of a branch's path: fixed text, a parameter that fixed text may follow, or last of all Rest.
type Segment struct {
	Text          string
	CaseSensitive bool
}

// String gives the branch as a line for WithBranches, such as "9/~orders/=New". A "=" marks where case counts.
func (b Branch) String() string {
	line := strconv.Itoa(b.Priority)
	for _, segment := range b.Segments {
		mark := "/~"
		if segment.CaseSensitive {
			mark = "/="
		}
		line += mark + segment.Text
	}
	return line + "\n"
}

// WithBranches returns a pattern whose Match goes by these lines, if there are any. The highest priority must come first.
func (p Pattern) WithBranches(lines string) Pattern {
	for line := range strings.Lines(lines) {
		pieces := strings.FieldsFunc(strings.TrimSuffix(line, "\n"), func(r rune) bool { return r == '/' })
		var b Branch
		for i, piece := range pieces {
			if i == 0 {
				b.Priority, _ = strconv.Atoi(piece)
			} else {
				b.Segments = append(b.Segments, Segment{piece[1:], piece[0] == '='})
			}
		}
		p.branches = append(p.branches, b)
	}
	return p
}

// CutParameter returns the fixed text that follows a segment's parameter, as ".json" does in ":id.json". With no parameter that is all of it.
func CutParameter(segment string) (fixed string, hasParameter bool) {
	name, marked := strings.CutPrefix(segment, ":")
	fixed = strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")
	if !marked || fixed == name {
		return segment, false
	}
	return fixed, true
}

func (b Branch) match(given []string) (m Match, fits bool) {
	m.priority = b.Priority
	for i, wanted := range b.Segments {
		if wanted.Text == Rest && i == len(b.Segments)-1 {
			return m, true
		}
		if i == len(given) {
			return m, false
		}
		fixed, hasParameter := CutParameter(wanted.Text)
		taken, name := 0, wanted.Text
		if hasParameter {
			taken, name = max(len(given[i])-len(fixed), 1), name[1:]
		}
		rest := given[i][min(taken, len(given[i])):]
		if rest != fixed && (wanted.CaseSensitive || !strings.EqualFold(rest, fixed)) {
			return m, false
		}
		m.take(part{text: name, parameter: hasParameter}, given[i], fixedSegments, namedSegments)
	}
	m.rank[wholePath] = 1
	return m, len(given) == len(b.Segments)
}

// decodeAll undoes the percent-encoding of a path's segments. Like a router, it leaves all as they are if one is malformed.
func decodeAll(segments []string) []string {
	decoded := make([]string, len(segments))
	for i, segment := range segments {
		decoded[i] = Unescape(strings.ReplaceAll(segment, "+", "%2B"))
		hasStrayPercent := strings.Count(decoded[i], "%") > strings.Count(segment, "%25")
		if hasStrayPercent || !utf8.ValidString(decoded[i]) {
			return segments
		}
	}
	return decoded
}
