package graph

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/host"
	"footfall/core/input/decode"
	"footfall/core/value"
)

var buckets = []struct {
	key  string
	kind NodeKind
}{{"areas", KindArea}, {"tabs", KindTab}, {"modals", KindModal}}

// compiler adds to a graph, or for a mount only reads it.
type compiler struct {
	findings
	graph *Graph
}

// Compile checks an authored definition and returns its graph, with warnings about keys it ignored.
// The error is a ValidationError for the first fault met.
func Compile(id, definition value.Value) (*Graph, []string, error) {
	return compile(id, definition, DefinitionShape, false)
}

// CompileFile is Compile for a definition that is in a file, where each message also gives the path of its field.
// shape is DefinitionShape with the file's own keys added.
// The warnings come even with an error, since a mistyped key may be its cause.
func CompileFile(id, definition value.Value, shape *decode.Shape) (*Graph, []string, error) {
	return compile(id, definition, shape, true)
}

func compile(id, definition value.Value, shape *decode.Shape, located bool) (*Graph, []string, error) {
	if !id.IsString() || text.IsBlank(id.Str()) {
		return nil, nil, ValidationError(host.Prefix + "a graph's id must be a string that is not blank, not " + id.Literal() + ".")
	}
	c := &compiler{findings{located: located}, &Graph{ID: id.Str()}}
	root := c.read("the definition of graph "+text.Quote(id.Str()), decode.Owner{}, shape, definition)
	c.compileRoot(root)
	if err := c.result(); err != nil {
		return nil, c.warnings, err
	}
	c.graph.Faults = c.faults
	return c.graph, c.warnings, nil
}

func (c *compiler) compileRoot(root fields) {
	if err := root.authored.Readable(); err != nil {
		root.refuse("cannot be read: " + err.Error())
	}
	sources := root.get("sources")
	root.authored = mergeSources(root)
	root.refuseRenamed("tools", "actions")
	root.refuseRenamed("skills", "journeys")
	c.graph.Description = root.optionalText("does")

	// An action may go to a page that is declared after it.
	root.each("pages", func(name string, page value.Value) {
		p := &Page{ID: name}
		if route := page.Get("route"); route.IsString() {
			p.Route, p.Branches = new(route.Str()), branchesIn(sources, name, route.Str())
		}
		c.graph.addPage(p)
	})
	if c.graph.Pages.Len() == 0 {
		root.fault("pages", "is missing or empty. Declare at least one page")
	}
	root.each("pages", func(name string, page value.Value) {
		node := c.compileNode(nil, KindPage, name, page)
		c.graph.Pages.Get(name).Description = node.Description
	})
	root.each("actions", c.compileRootAction)
	root.each("journeys", c.compileJourney)
	root.each("routines", c.compileRoutine)
	c.readPageState(root)
}

func (c *compiler) compileNode(parent *Node, kind NodeKind, name string, authored value.Value) *Node {
	node := &Node{Path: name, Name: name, Kind: kind, Parent: parent, Page: name}
	if parent != nil {
		node.Path, node.Page = parent.Path+"."+name, parent.Page
	}
	f := c.read(string(kind)+" "+text.Quote(node.Path), decode.Owner{Kind: "node", ID: node.Path}, nodeShape, authored)
	f.checkName(name)
	if c.graph.Nodes.Has(node.Path) {
		f.refuse("is declared twice. The areas, tabs and modals of one parent need different names")
	}
	f.refuseRenamed("tools", "actions")
	node.Guard = f.filter("when")
	node.Repeats = f.flag("repeats")
	if node.Repeats && kind == KindPage {
		f.fault("repeats", "is not allowed on a page. Put it on an area inside the page")
	}
	if instances := f.get("instances"); !instances.IsNullish() {
		node.Instances = instances
		if !node.Repeats {
			f.fault("instances", `needs "repeats: true" beside it`)
		}
	}
	node.Overlay = !f.get("blocks").IsFalse() && kind == KindModal
	node.Description = f.optionalText("does")
	f.refuseFaults()
	c.readPlace(f, node)
	c.graph.addNode(node)

	for _, bucket := range buckets {
		f.each(bucket.key, func(name string, child value.Value) { c.compileNode(node, bucket.kind, name, child) })
	}
	f.each("actions", func(name string, authored value.Value) {
		action := c.compileNodeAction("action ", node, name, authored)
		c.graph.Actions.Set(action.ID, action)
	})
	return node
}

// CompileMounted checks an action that a mount declares on a node. The graph is not changed.
func (g *Graph) CompileMounted(node *Node, name string, authored value.Value) (*Action, []string, error) {
	c := &compiler{graph: g}
	if err := authored.Readable(); err != nil {
		return nil, nil, ValidationError(host.Prefix + "mount-declared action " + text.Quote(node.Path+"."+name) + " cannot be read: " + err.Error() + ".")
	}
	action := c.compileNodeAction("mount-declared action ", node, name, authored)
	action.MountDeclared, action.Faults = true, c.faults
	return action, c.warnings, c.result()
}

// CheckMount refuses the faults that a mount's options share with a node's definition.
func CheckMount(path string, options value.Value) error {
	f := new(findings).read("the mount of "+text.Quote(path), decode.Owner{Kind: "node", ID: path}, mountShape, options)
	f.refuseRenamed("tools", "actions")
	f.each("actions", func(name string, action value.Value) {
		id := path + "." + name
		f.read("mount-declared action "+text.Quote(id), decode.Owner{Kind: "action", ID: id}, decode.AnyObject, action)
	})
	return f.result()
}

func (c *compiler) compileNodeAction(label string, node *Node, name string, authored value.Value) *Action {
	id := node.Path + "." + name
	f := c.read(label+text.Quote(id), decode.Owner{Kind: "action", ID: id}, actionShape, authored)
	f.checkName(name)
	if c.graph.Nodes.Has(id) {
		f.refuse("has the same name as a container beside it. Rename one of them")
	}
	action := c.compileAction(f, id, name)
	action.On, action.Nodes = []string{node.Page}, []*Node{node}
	checkRowsOf(f, action, node)
	guard, err := inherit(node, action.Guard)
	if err != nil {
		f.fault("when", "clashes with the conditions around it: together they are a guard that "+err.Error())
	}
	action.Guard = guard
	return action
}

// inherit puts the conditions of node and its ancestors before own, outermost first.
func inherit(node *Node, own filter.Filter) (filter.Filter, error) {
	if node == nil {
		return own, nil
	}
	outer, err := inherit(node.Parent, node.Guard)
	if err != nil {
		return nil, err
	}
	return outer.And(own)
}

func (c *compiler) compileRootAction(name string, authored value.Value) {
	f := c.read("action "+text.Quote(name), decode.Owner{Kind: "action", ID: name}, actionShape, authored)
	f.checkName(name)
	entries := []value.Value{f.get("on")}
	if entries[0].IsArray() {
		entries = entries[0].Entries().Items()
	}
	if len(entries) == 0 {
		f.fault("on", "is empty. List the pages that offer it, from: "+text.List(c.graph.Pages.Keys()))
	}
	var on []string
	var nodes []*Node
	for _, entry := range entries {
		c.checkPage(f, "on", entry)
		on, nodes = append(on, entry.Str()), append(nodes, c.graph.Nodes.Get(entry.Str()))
	}
	if c.graph.Pages.Has(name) {
		f.refuse("has the same name as a page. Rename one of them")
	}
	action := c.compileAction(f, name, name)
	action.On, action.Nodes = on, nodes
	checkRowsOf(f, action, nil)
	c.graph.Actions.Set(name, action)
}

func (c *compiler) checkPage(f fields, key string, page value.Value) {
	if !page.IsString() || !c.graph.Pages.Has(page.Str()) {
		f.fault(key, "must name a page, not "+page.Literal()+". The pages are: "+text.List(c.graph.Pages.Keys()))
	}
}

func (c *compiler) compileJourney(name string, authored value.Value) {
	f := c.read("journey "+text.Quote(name), decode.Owner{Kind: "journey", ID: name}, journeyShape, authored)
	f.checkName(name)
	journey := &Journey{ID: name, Description: f.sentence("does")}
	steps := f.get("steps")
	if len(steps.Entries().Items()) == 0 {
		f.fault("steps", "must be an array of at least one action")
	}
	journey.Precondition = f.filter("when")
	for _, step := range steps.Entries().Items() {
		if step.IsObject() {
			step = step.Get("step")
		}
		if text.IsBlank(step.Str()) {
			f.fault("steps", "must hold action names, each a string or {step: string}, not "+step.Literal())
		}
		if c.err != nil {
			return
		}
		journey.Steps = append(journey.Steps, c.resolveStep(f, step.Str()))
	}
	c.graph.Journeys.Set(name, journey)
}

func (c *compiler) resolveStep(f fields, name string) string {
	if c.graph.Actions.Has(name) {
		return name
	}
	ids := c.graph.Actions.Keys()
	switch matches := Matching(ids, name); len(matches) {
	case 0:
		f.fault("steps", "names "+text.Quote(name)+", which is no action. The actions are: "+text.List(ids))
	case 1:
		return matches[0]
	default:
		f.fault("steps", "names "+text.Quote(name)+", which is ambiguous. Use one of: "+text.List(matches))
	}
	return ""
}

// Matching returns the id equal to name, or else every id that ends with a dot and name.
func Matching(ids []string, name string) []string {
	if slices.Contains(ids, name) {
		return []string{name}
	}
	suffix := "." + name
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !strings.HasSuffix(id, suffix) })
}
