package graph

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/input"
	"footfall/core/value"
)

// Load reads a graph from its public form, {spec, nodes, actionNodes}, and obeys whatever that holds.
// With spec alone the graph is flat. It retains all that the graph refers to, for good.
func Load(compiled value.Value) (*Graph, error) {
	c := &compiler{graph: &Graph{}}
	root := c.read("the compiled graph", compiled)
	spec := root.child("spec")
	c.graph.ID, c.graph.Description = spec.sentence("id"), spec.optionalText("description")
	spec.each("pages", func(id string, page value.Value) {
		f := c.read("page "+text.Quote(id), page)
		c.graph.addPage(&Page{ID: id, Route: f.optionalText("route"), Description: f.optionalText("description")})
	})
	root.each("nodes", c.loadNode)
	actionNodes := root.get("actionNodes")
	spec.each("affordances", func(id string, action value.Value) { c.loadAction(id, action, actionNodes.Get(id)) })
	spec.each("journeys", func(id string, journey value.Value) {
		f := c.read("journey "+text.Quote(id), journey)
		j := &Journey{ID: id, Description: f.sentence("description"), Steps: f.names("steps"), Precondition: f.filter("precondition")}
		if len(j.Steps) == 0 || slices.ContainsFunc(j.Steps, func(step string) bool { return !c.graph.Actions.Has(step) }) {
			f.fault("steps", "must list one or more of the graph's actions")
		}
		keepOperands(j.Precondition)
		c.graph.Journeys.Set(id, j)
	})
	c.readPageState(spec)
	return c.graph, c.err
}

func (c *compiler) loadNode(path string, compiled value.Value) {
	f := c.read("node "+text.Quote(path), compiled)
	node := &Node{
		Path: path, Name: f.name("id"), Kind: NodeKind(f.name("kind")), Parent: c.graph.Nodes.Get(f.name("parent")),
		Page: f.name("page"), Overlay: f.flag("overlay", false), Repeats: f.flag("repeats", false),
		Guard: f.filter("guard"), Description: f.optionalText("description"), Instances: f.get("instances").Retain(),
	}
	c.readPlace(f, node)
	keepOperands(node.Guard)
	c.graph.addNode(node)
}

func (c *compiler) loadAction(id string, compiled, paths value.Value) {
	f := c.read("action "+text.Quote(id), compiled)
	a := &Action{
		ID: id, Description: f.sentence("description"), On: f.names("on"), Guard: f.filter("guard"),
		Input: readInput(f, "schema"), HighEffect: f.flag("highEffect", false),
	}
	if f.flag("noInput", false) {
		a.Input = input.Contract{Form: input.None}
	}
	if f.get("effect").Given() {
		effect := f.child("effect")
		a.Writes, a.Reads, a.GoTo = effect.names("writes"), effect.names("reads"), effect.name("navigatesTo")
	}
	c.readBehaviour(f, a)
	for _, path := range paths.Entries().Items() {
		if node := c.graph.Nodes.Get(path.Str()); node != nil {
			a.Nodes = append(a.Nodes, node)
		}
	}
	a.references().Retain()
	a.Binding.Original().Retain()
	keepOperands(slices.Concat(a.Guard, a.EnabledWhen, a.Verify.Filter))
	c.graph.Actions.Set(id, a)
}

// keepOperands lets evidence show the compiled graph's own frozen operands, and not copies of them.
func keepOperands(f filter.Filter) {
	for _, condition := range f {
		condition.Operand.Retain().Original().Retain()
	}
}
