package graph

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// The shapes of a graph's public form.
var (
	compiledShape = loose(
		row("spec", loose(
			row("id", decode.Text), row("description", decode.Text), pageStateKey, ignoreRequestsKey, routinesKey,
			row("pages", decode.Owners(compiledPage), nullable),
			row("affordances", decode.Owners(compiledAction), nullable),
			row("journeys", decode.Owners(compiledJourney), nullable),
		), required),
		row("nodes", decode.Owners(compiledNode), nullable),
	)
	compiledPage    = loose(row("route", decode.Text), row("branches", decode.Text), row("description", decode.Text))
	compiledJourney = loose(row("description", decode.Text), row("steps", decode.Texts, falsy))
	compiledNode    = loose(append([]decode.Key{
		row("id", decode.Text, falsy), row("kind", decode.Text, falsy), row("parent", decode.Text, falsy), row("page", decode.Text, falsy),
		row("overlay", decode.Bool, nullable), row("repeats", decode.Bool, nullable), row("description", decode.Text),
	}, placeShape.Keys...)...)
	compiledAction = loose(append([]decode.Key{
		row("description", decode.Text), row("on", decode.Texts, falsy),
		row("highEffect", decode.Bool, nullable), row("noInput", decode.Bool, nullable),
		row("effect", loose(row("writes", decode.Texts, falsy), row("reads", decode.Texts, falsy), row("navigatesTo", decode.Text, falsy))),
	}, behaviourKeys...)...)
)

func loose(keys ...decode.Key) *decode.Shape { return decode.Object(decode.IgnoreOthers, keys...) }

// Load reads a graph from its public form, {spec, nodes, actionNodes}, and obeys whatever that holds.
// With spec alone the graph is flat. It retains all that the graph refers to, for good.
func Load(compiled value.Value) (*Graph, error) {
	c := &compiler{graph: &Graph{}}
	root := c.read("the compiled graph", decode.Owner{}, compiledShape, compiled)
	spec := root.child("spec")
	c.graph.ID, c.graph.Description = spec.sentence("id"), spec.optionalText("description")
	spec.each("pages", func(id string, page value.Value) {
		f := c.read("page "+text.Quote(id), decode.Owner{Kind: "node", ID: id}, compiledPage, page)
		c.graph.addPage(&Page{ID: id, Route: f.optionalText("route"), Branches: f.optionalText("branches"), Description: f.optionalText("description")})
	})
	root.each("nodes", c.loadNode)
	actionNodes := root.get("actionNodes")
	spec.each("affordances", func(id string, action value.Value) { c.loadAction(id, action, actionNodes.Get(id)) })
	spec.each("journeys", func(id string, journey value.Value) {
		f := c.read("journey "+text.Quote(id), decode.Owner{Kind: "journey", ID: id}, compiledJourney, journey)
		j := &Journey{ID: id, Description: f.sentence("description"), Steps: f.names("steps"), Precondition: f.filter("precondition")}
		if len(j.Steps) == 0 || slices.ContainsFunc(j.Steps, func(step string) bool { return !c.graph.Actions.Has(step) }) {
			f.fault("steps", "must list one or more of the graph's actions")
		}
		keepOperands(j.Precondition)
		c.graph.Journeys.Set(id, j)
	})
	spec.each("routines", c.compileRoutine)
	c.readPageState(spec)
	c.graph.Faults = c.faults
	return c.graph, c.result()
}

func (c *compiler) loadNode(path string, compiled value.Value) {
	f := c.read("node "+text.Quote(path), decode.Owner{Kind: "node", ID: path}, compiledNode, compiled)
	node := &Node{
		Path: path, Name: f.text("id"), Kind: NodeKind(f.text("kind")), Parent: c.graph.Nodes.Get(f.text("parent")),
		Page: f.text("page"), Overlay: f.flag("overlay"), Repeats: f.flag("repeats"),
		Guard: f.filter("guard"), Description: f.optionalText("description"), Instances: f.get("instances").Retain(),
	}
	c.readPlace(f, node)
	keepOperands(node.Guard)
	c.graph.addNode(node)
}

func (c *compiler) loadAction(id string, compiled, paths value.Value) {
	f := c.read("action "+text.Quote(id), decode.Owner{Kind: "action", ID: id}, compiledAction, compiled)
	a := &Action{
		ID: id, Description: f.sentence("description"), On: f.names("on"), Guard: f.filter("guard"),
		Input: readInput(f, "schema"), HighEffect: f.flag("highEffect"),
	}
	if f.flag("noInput") {
		a.Input = input.Contract{Form: input.None}
	}
	if f.get("effect").Given() {
		effect := f.child("effect")
		a.Writes, a.Reads, a.GoTo = effect.names("writes"), effect.names("reads"), effect.text("navigatesTo")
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
