package graph

import (
	"slices"

	"footfall/core/base/route"
	"footfall/core/filter"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// LeaveJourney is the name of the escape action served during a journey, so no action may have it.
const LeaveJourney = "leave-journey"

// Action is something that can be done in the app.
type Action struct {
	ID, Description string
	// Field is where it stands in its definition, with a dot at the end. A graph that was loaded has lost it.
	Field string
	// On lists the pages that offer it.
	On []string
	// Nodes holds its own node, or each page of a root action. It is empty in a flat graph.
	Nodes []*Node
	// Binding says which gesture performs it, as authored, and Control is that taken apart.
	Binding value.Value
	Control Control
	// Guard includes the conditions of the containers around it.
	Guard, EnabledWhen filter.Filter
	// Writes and Reads are nil unless declared.
	Writes, Reads []string
	GoTo          string
	Input         input.Contract
	Verify        Contract
	// RejectedWhen finds the app's own error messages, or is nil.
	RejectedWhen *Locator
	// Request names the write that the action sends, or is nil.
	Request *Request
	// VerifyWithinMs is how long a page may take to make Verify hold, if the action says.
	VerifyWithinMs *float64
	// BlockedBecause is {says, clearedBy}, a function returning that, or undefined.
	BlockedBecause value.Value
	HighEffect     bool
	Role           string
	// MountDeclared is set on an action that a mount brought, and not the graph.
	MountDeclared bool
	// Improvised is set on an action that was made on the spot, for a use beyond the map.
	Improvised *Improvised
	// Faults is to a mount-declared action what Graph.Faults is to the graph.
	Faults []decode.Fault
	Policies

	address *address
	holders int
	// onPage is verifyPage, rejectedWhen and request as they were written.
	onPage []value.Field
}

// Improvised is what a person is told of a use beyond the map. Its words are the page's.
type Improvised struct {
	Says, Record, Page string
	// Ticks says that it ticks boxes first.
	Ticks bool
	// Control is the same for the same control in any document, or "" if nothing tells it from others.
	Control string
}

// Request is a method and a route.
type Request struct{ Method, Path string }

// Contract is an action's own test of whether it worked: a filter or a predicate over state, and checks of the page.
type Contract struct {
	Filter    filter.Filter
	Predicate value.Value
	Page      []Check
}

// Declared reports whether there is anything to ask.
func (c Contract) Declared() bool { return c.Filter != nil || c.Predicate.Given() || c.Page != nil }

// Judged reports whether anything can say that a gesture did not work, so that it is worth waiting for.
func (a *Action) Judged() bool {
	return a.Verify.Declared() || a.RejectedWhen != nil || a.Request != nil
}

// OfferedOn reports whether the action belongs to a page.
func (a *Action) OfferedOn(page string) bool { return slices.Contains(a.On, page) }

// NodeOn returns the action's node on a page, or nil.
func (a *Action) NodeOn(page string) *Node {
	for _, node := range a.Nodes {
		if node.Page == page {
			return node
		}
	}
	return nil
}

// address is a whole href, or else a route that the action's input fills in.
type address struct {
	href  string
	route *route.Pattern
}

// HasAddress reports whether a router could perform the action.
func (a *Action) HasAddress() bool { return a.address != nil }

// Address returns where the router has to go for an input. unusable lists the route's parameters that it does not fill.
// An input that is one value fills the route's only parameter.
func (a *Action) Address(payload value.Value) (href string, unusable []string) {
	pattern := a.address.route
	if pattern == nil {
		return a.address.href, nil
	}
	names := pattern.Parameters()
	return pattern.Fill(func(name string) string {
		given := payload.Get(name)
		if !given.Given() && slices.Equal(names, []string{name}) {
			given = payload
			if payload.IsObject() {
				given = payload.Get("value")
			}
		}
		if given.IsNullish() || !given.IsPrimitive() {
			return ""
		}
		return given.Text()
	})
}

// GestureKind returns the kind of its binding, or "".
func (a *Action) GestureKind() string { return a.Control.Kind }

// CoveredBy reports whether the action declares writes and a delta has them all.
func (a *Action) CoveredBy(delta value.Value) bool {
	return len(a.Writes) > 0 && !slices.ContainsFunc(a.Writes, func(key string) bool { return !delta.Owns(key) })
}

// Retain keeps the app's functions and schema that a mount-declared action refers to.
// A graph's own actions keep theirs for good.
func (a *Action) Retain() {
	if !a.MountDeclared {
		return
	}
	a.holders++
	if a.holders == 1 {
		a.references().Retain()
	}
}

// Release undoes Retain.
func (a *Action) Release() {
	if !a.MountDeclared {
		return
	}
	a.holders--
	if a.holders == 0 {
		a.references().Release()
		a.Input.ForgetExpects()
	}
}

func (a *Action) references() value.Value {
	return value.Array(a.Input.Schema, a.Verify.Predicate, a.BlockedBecause, a.Binding)
}

func (g *Graph) addressOf(a *Action) *address {
	if href := a.Binding.Get("href"); a.GestureKind() == "url" && href.IsString() && !route.HasParameter(href.Str()) {
		return &address{href: href.Str()}
	}
	page := g.Pages.Get(a.GoTo)
	if page == nil || page.Route == nil || a.Binding.Given() {
		return nil
	}
	pattern := route.Parse(*page.Route)
	if takesInput := a.Input.Form != "" && a.Input.Form != input.None; takesInput && !pattern.IsAddress() {
		return &address{route: &pattern}
	}
	href, unusable := pattern.Fill(func(string) string { return "" })
	if unusable != nil {
		return nil
	}
	return &address{href: href}
}

// IsRoot reports whether it was declared at the top of the map, and not in a page.
func (a *Action) IsRoot() bool { return IsName(a.ID) }
