// Package graph compiles an app's definition into the immutable map that sessions walk.
package graph

import (
	"errors"
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/host"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// NodeKind is a page or one of the containers inside it.
type NodeKind string

// The kinds of node.
const (
	KindPage  NodeKind = "page"
	KindArea  NodeKind = "area"
	KindTab   NodeKind = "tab"
	KindModal NodeKind = "modal"
)

// Graph is a compiled definition. Sessions on one goroutine can share it.
type Graph struct {
	ID          string
	Description *string
	Pages       ordered.Map[string, *Page]
	// Nodes lists a parent before its children. It is empty in a flat graph.
	Nodes ordered.Map[string, *Node]
	// Actions lists a node's descendants' actions before its own, and root actions last.
	Actions  ordered.Map[string, *Action]
	Journeys ordered.Map[string, *Journey]
	Routines ordered.Map[string, *Routine]
	Routes   route.Table
	// PageState lists the state keys that are read from a live page.
	PageState Readings
	// IgnoreRequests lists the routes of requests that are never a fire's.
	IgnoreRequests []string
	// Faults lists what was wrong in the definition without stopping it from compiling.
	Faults []decode.Fault

	authored []value.Field
}

// Page is a place that the cursor can be.
type Page struct {
	ID    string
	Route *string
	// Branches say how the app's router matches the route, if that came from one.
	Branches    *string
	Description *string
}

// Node is a page or a container.
type Node struct {
	Path, Name string
	Kind       NodeKind
	Parent     *Node
	Page       string
	Children   []*Node
	// Overlay is set on a modal that masks the rest of its page.
	Overlay bool
	Repeats bool
	// Guard is the node's own condition, without its ancestors'.
	Guard       filter.Filter
	Description *string
	// Instances is a function from state to the instance keys, or undefined.
	Instances value.Value
	Place
}

// Journey is a named list of steps.
type Journey struct {
	ID, Description string
	Steps           []string
	Precondition    filter.Filter
}

// Within reports whether n is ancestor or lies inside it.
func (n *Node) Within(ancestor *Node) bool {
	for ; n != nil; n = n.Parent {
		if n == ancestor {
			return true
		}
	}
	return false
}

// CheckPage returns an error listing the pages if id is not one. attempt says what was being tried.
func (g *Graph) CheckPage(attempt, id string) error {
	if g.Pages.Has(id) {
		return nil
	}
	return errors.New(host.Prefix + "cannot " + attempt + " " + text.Quote(id) +
		": the graph has no such page. Declare it, or use one of: " + text.List(g.Pages.Keys()) + ".")
}

// PageAt returns the page that a page id or an address stands for.
func (g *Graph) PageAt(position string) (page string, found bool) {
	if g.Pages.Has(position) {
		return position, true
	}
	return g.Routes.Match(position)
}

// RequiredStateKeys returns, sorted, the keys that guards, preconditions and decisions read.
func (g *Graph) RequiredStateKeys() []string {
	keys := []string{}
	for _, action := range g.Actions.All() {
		keys = append(keys, action.Guard.Keys()...)
		if action.HumanDecides != nil {
			keys = append(keys, action.HumanDecides.DoneWhen.Keys()...)
		}
	}
	for _, node := range g.Nodes.All() {
		keys = append(keys, node.Guard.Keys()...)
	}
	for _, journey := range g.Journeys.All() {
		keys = append(keys, journey.Precondition.Keys()...)
	}
	slices.SortFunc(keys, text.Compare)
	return slices.Compact(keys)
}

// Pattern returns what addresses are matched against. The page must have a route.
func (p *Page) Pattern() route.Pattern {
	if p.Branches == nil {
		return route.Parse(*p.Route)
	}
	return route.Parse(*p.Route).WithBranches(*p.Branches)
}

func (g *Graph) addPage(page *Page) {
	g.Pages.Set(page.ID, page)
	if page.Route != nil {
		g.Routes.Add(page.ID, page.Pattern())
	}
}

func (g *Graph) addNode(node *Node) {
	g.Nodes.Set(node.Path, node)
	if node.Parent != nil {
		node.Parent.Children = append(node.Parent.Children, node)
	}
}
