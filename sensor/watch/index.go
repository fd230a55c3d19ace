package watch

import (
	"slices"

	"footfall/sensor/protocol"
)

// index finds the served edges that could name an element, so that a gesture does not cost more on a larger map.
type index struct {
	edges []*Edge
	// These hold places in edges. An edge is listed under its selector, or else its whole name, or else among the rest.
	bySelector, byName map[string][]int
	rest               []int
	withOpener         []*Edge
}

func newIndex(edges []*Edge) *index {
	x := &index{edges: edges, bySelector: map[string][]int{}, byName: map[string][]int{}}
	for at, edge := range edges {
		if edge.Opener != nil {
			x.withOpener = append(x.withOpener, edge)
		}
		switch l := edge.Locator; {
		case edge.Opener != nil || edge.Fields != nil:
			x.rest = append(x.rest, at)
		case l == nil:
		case l.Selector != "":
			x.bySelector[l.Selector] = append(x.bySelector[l.Selector], at)
		case len(l.Names) > 0 && len(l.Names[0]) == 1:
			x.byName[l.Names[0][0]] = append(x.byName[l.Names[0][0]], at)
		default:
			x.rest = append(x.rest, at)
		}
	}
	return x
}

// near returns, in the order they are served, all the edges that name an element and perhaps some others.
func (x *index) near(stop *protocol.Ancestor) (edges []*Edge) {
	places := slices.Concat(x.rest, x.byName[stop.Name])
	if stop.DrawnName != "" {
		places = append(places, x.byName[stop.DrawnName]...)
	}
	for _, selector := range stop.Selectors {
		places = append(places, x.bySelector[selector]...)
	}
	slices.Sort(places)
	for _, at := range slices.Compact(places) {
		edges = append(edges, x.edges[at])
	}
	return edges
}

// indexed waits for a gesture, since the served edges can change many times between two.
func (w *Watcher) indexed() *index {
	if w.index == nil {
		w.index = newIndex(w.served)
	}
	return w.index
}
