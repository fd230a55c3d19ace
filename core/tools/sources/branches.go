package sources

import (
	"slices"
	"sort"
	"strings"

	"footfall/core/base/route"
)

// routeNode is what matching needs of a route object.
type routeNode struct {
	path                 string
	index, caseSensitive bool
	// optional counts the optional segments, with those of its parents.
	optional int
	// place is nil for a layout.
	place    *place
	children []*routeNode
}

// branch is a route with each optional segment, its parents' too, either taken or left out.
type branch struct {
	node, parent *routeNode
	// position is the route's among its siblings.
	position, score int
	// path is spelled as the router joins it, since even a trailing slash counts in the score.
	path        string
	segments    []route.Segment
	hasOptional bool
}

// rankBranches gives each place its branches, in React Router's order of preference.
func rankBranches(root *routeNode) {
	var ranked []branch
	for _, b := range branchesUnder(branch{node: root}) {
		at := sort.Search(len(ranked), func(i int) bool { return b.precedes(ranked[i]) })
		ranked = slices.Insert(ranked, at, b)
	}
	// The score leads, so that branches of two routers can be compared.
	const scoreWeight = 1 << 20
	for i, b := range ranked {
		b.node.place.branches += route.Branch{Priority: (b.score+1)*scoreWeight - i, Segments: b.segments}.String()
	}
}

func (b branch) precedes(other branch) bool {
	return b.score > other.score || b.score == other.score && b.parent == other.parent && b.position < other.position
}

// branchesUnder lists children before their parent, which is how a tie between them falls.
func branchesUnder(parent branch) (all []branch) {
	for position, node := range parent.node.children {
		for _, path := range variants(node.path) {
			b := parent
			b.node, b.parent, b.position = node, parent.node, position
			b.hasOptional = b.hasOptional || strings.Contains(node.path, "?")
			if !b.extend(path) {
				continue
			}
			all = append(all, branchesUnder(b)...)
			if node.place != nil {
				all = append(all, b)
			}
		}
	}
	return all
}

// extend adds the route's own path to its parent's. It reports false for an absolute path that belongs under another variant of the parent.
func (b *branch) extend(path string) bool {
	if strings.HasPrefix(path, "/") {
		rest, isUnder := strings.CutPrefix(path, b.path)
		if !isUnder && b.hasOptional {
			return false
		}
		if !isUnder {
			b.path, b.segments = "", nil
		}
		path = rest
	}
	b.path = strings.TrimSuffix(b.path, "/") + "/" + strings.TrimPrefix(path, "/")
	b.score = score(b.path, b.node.index)
	// What a parent's "*" takes is matched again by its children.
	b.segments = slices.DeleteFunc(slices.Clone(b.segments), func(s route.Segment) bool { return s.Text == route.Rest })
	for _, text := range segmentsOf(path) {
		b.segments = append(b.segments, route.Segment{Text: text, CaseSensitive: b.node.caseSensitive})
	}
	return true
}

// segmentsOf reads "files*" as "files/*", as the router does.
func segmentsOf(path string) []string {
	if start, takesRest := strings.CutSuffix(path, route.Rest); takesRest {
		path = start + "/" + route.Rest
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// variants spells a path out with and without each optional segment, the earlier segments being kept first.
func variants(path string) (all []string) {
	first, rest, hasMore := strings.Cut(path, "/")
	first, optional := strings.CutSuffix(first, "?")
	tails := []string{""}
	if hasMore {
		tails = variants(rest)
	}
	for _, tail := range tails {
		if tail != "" || first == "" && hasMore {
			tail = "/" + tail
		}
		all = append(all, first+tail)
	}
	if optional {
		all = append(all, tails...)
	}
	return all
}

// score weighs a path as React Router does.
func score(path string, index bool) (total int) {
	const fixedWorth, parameterWorth, emptyWorth, restWorth, indexWorth = 10, 3, 1, -2, 2
	segments := strings.Split(path, "/")
	for _, segment := range segments {
		fixed, hasParameter := route.CutParameter(segment)
		switch {
		case segment == "":
			total += emptyWorth
		case hasParameter && fixed == "":
			total += parameterWorth
		case segment != route.Rest:
			total += fixedWorth
		}
	}
	if slices.Contains(segments, route.Rest) {
		total += restWorth
	}
	if index {
		total += indexWorth
	}
	return total + len(segments)
}
