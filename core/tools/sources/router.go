package sources

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
)

const router factory = "fromReactRouter"

const (
	deepestRoute = 256
	// Each optional segment doubles a route's branches. React Router has the same limit.
	mostOptional = 12
	howToName    = `. Name it with the option "nameOf", or on the route as handle: {footfall: {name: "..."}}`
)

// slotNames lists where in a route's handle its page may be described. The first that is there counts.
var slotNames = []string{"footfall", "hcifootprint"}

// place is what the routes at one address say about its page.
type place struct {
	segments []string
	name     string
	does     value.Value
	branches string
}

type tree struct {
	nameOf value.Value
	places ordered.Map[string, *place]
}

// FromReactRouter makes a page of each address in a tree of route objects. It reads only their path, index,
// caseSensitive, children and handle. nameOf is a function of a route and its address, or undefined.
func FromReactRouter(routes, nameOf, crossLinks value.Value) (value.Value, error) {
	if !nameOf.IsNullish() && !nameOf.IsFunction() {
		return value.Undefined, router.refuse(`needs a function as "nameOf", not ` + nameOf.TypeName())
	}
	t := &tree{nameOf: nameOf}
	root := &routeNode{}
	if err := t.visitAll(routes, "routes", root, nil, 0); err != nil {
		return value.Undefined, err
	}
	rankBranches(root)
	var pages []value.Field
	addresses := map[string]string{}
	for address, p := range t.places.All() {
		name, err := p.pageName(address)
		if err != nil {
			return value.Undefined, err
		}
		if other, taken := addresses[name]; taken {
			return value.Undefined, router.refuse("would call both " + text.Quote(other) + " and " + text.Quote(address) + " " + text.Quote(name) + howToName)
		}
		addresses[name], pages = address, append(pages, value.F(name, page(value.String(address), p.does, value.F("branches", value.String(p.branches)))))
	}
	return router.routes(pages, crossLinks)
}

func (t *tree) visitAll(routes value.Value, position string, parent *routeNode, segments []string, depth int) error {
	if !routes.IsArray() {
		return router.refuse("needs an array as " + position + ", not " + routes.TypeName())
	}
	if depth > deepestRoute {
		return router.refuse("found routes nested more than " + strconv.Itoa(deepestRoute) + " deep. Look for one that is among its own children")
	}
	entries, err := routes.Open()
	for i, entry := range entries.Items() {
		if err == nil {
			node := &routeNode{optional: parent.optional}
			parent.children = append(parent.children, node)
			err = t.visit(entry, position+"["+strconv.Itoa(i)+"]", node, segments, depth)
		}
	}
	return err
}

func (t *tree) visit(route value.Value, position string, node *routeNode, segments []string, depth int) error {
	if !route.IsObject() {
		return router.refuse("needs a route object at " + position + ", not " + route.TypeName())
	}
	path, index, children := route.Get("path"), route.Get("index"), route.Get("children")
	own := segmentsOf(path.Str())
	node.path, node.index, node.caseSensitive = path.Str(), index.IsTrue(), route.Get("caseSensitive").IsTrue()
	node.optional += strings.Count(node.path, "?")
	switch {
	case path.Given() && !path.IsString():
		return router.refuse("needs a string as " + position + ".path, not " + path.TypeName())
	case index.Given() && index.Kind() != value.KindBool:
		return router.refuse("needs true or false as " + position + ".index, not " + index.TypeName())
	case children.Given() && !children.IsArray():
		return router.refuse("needs an array as " + position + ".children, not " + children.TypeName())
	case node.index && children.Given():
		return router.refuse("found an index route with children at " + position + ". It can have none")
	case node.index && depth == 0 && len(own) > 0:
		return router.refuse("found an index route with a path and no parent at " + position + `. Remove "index", which it does not need`)
	case node.optional > mostOptional:
		return router.refuse("found more than " + strconv.Itoa(mostOptional) + " optional segments at " + position + ", counting its parents'. Split the route")
	case strings.HasPrefix(path.Str(), "/"):
		segments = nil
	case len(own) > 0 && len(segments) > 0 && segments[len(segments)-1] == "*":
		segments = segments[:len(segments)-1]
	}
	segments = slices.Concat(segments, own)
	isPlace := path.Given() || node.index
	err := t.describe(route, segments, isPlace)
	if isPlace {
		node.place = t.places.Get("/" + strings.Join(segments, "/"))
	}
	if err == nil && children.Given() {
		err = t.visitAll(children, position+".children", node, segments, depth+1)
	}
	return err
}

// describe folds a route into the page at its address. One that is no place only wraps others, and has no page.
func (t *tree) describe(route value.Value, segments []string, isPlace bool) error {
	address := "/" + strings.Join(segments, "/")
	slot, err := slotOf(route.Get("handle"), address, isPlace)
	if err != nil || !isPlace {
		return err
	}
	name := slot.Get("name")
	if t.nameOf.IsFunction() {
		answer, err := t.nameOf.Call(route, value.String(address))
		if err == nil {
			err = checkName(answer, `what "nameOf" returned`, address)
		}
		if err != nil {
			return err
		} else if answer.Given() {
			name = answer
		}
	}
	p := cmp.Or(t.places.Get(address), &place{segments: segments})
	if p.name != "" && name.Given() && !name.Is(p.name) {
		return router.refuse("was given two names for " + text.Quote(address) + ": " + text.Quote(p.name) + " and " + name.Literal() + ". Keep one")
	}
	p.name = cmp.Or(p.name, name.Str())
	if !p.does.Given() {
		p.does = slot.Get("does")
	}
	t.places.Set(address, p)
	return nil
}

func slotOf(handle value.Value, address string, isPlace bool) (value.Value, error) {
	at := slices.IndexFunc(slotNames, handle.Owns)
	if at < 0 || !handle.IsObject() {
		return value.Undefined, nil
	}
	slot, owner := handle.Get(slotNames[at]), "handle."+slotNames[at]+" of "+text.Quote(address)
	if !slot.IsObject() {
		return slot, router.refuse("needs an object as " + owner + ", not " + slot.TypeName())
	}
	err := cmp.Or(router.refuseOtherKeys(owner, slot, "name", "does"), checkName(slot.Get("name"), "handle."+slotNames[at]+".name", address))
	switch does := slot.Get("does"); {
	case err != nil:
	case does.Given() && !does.IsString():
		err = router.refuse(`needs a string as "does" in ` + owner + ", not " + does.TypeName())
	case !isPlace:
		err = router.refuse("found " + owner + " on a layout route, which has no page. Put it on a route with a path, or an index route")
	}
	return slot, err
}

func checkName(name value.Value, origin, address string) error {
	if name.Given() && (!name.IsString() || !graph.IsName(name.Str())) {
		return router.refuse("cannot use " + name.Summary() + ", " + origin + ", as the name of " + text.Quote(address) + ". It must be a string. " + nameRule)
	}
	return nil
}

func (p *place) pageName(address string) (string, error) {
	joined := strings.Join(p.segments, "-")
	var reason string
	switch {
	case p.name != "":
		return p.name, nil
	case joined == "":
		reason = "it is the root"
	case strings.Contains(address, "/:") || strings.ContainsAny(address, "*?"):
		reason = "it has a parameter, a wildcard or an optional segment"
	case !graph.IsName(joined):
		reason = text.Quote(joined) + " has a character that a name cannot"
	default:
		return joined, nil
	}
	return "", router.refuse("cannot make a page name from " + text.Quote(address) + ", because " + reason + howToName)
}
