package graph

import (
	"iter"

	"footfall/core/input"
	"footfall/core/value"
)

// Encode writes the graph's public form, which Load reads back.
func (g *Graph) Encode(w value.Writer) {
	w.Object()
	w.Key("id").String(g.ID)
	w.Key("spec").Object()
	w.Key("id").String(g.ID)
	writeOptional(w.Key("description"), g.Description)
	writeTable(w.Key("pages"), g.Pages.All())
	writeTable(w.Key("affordances"), g.Actions.All())
	writeTable(w.Key("journeys"), g.Journeys.All())
	if g.Routines.Len() > 0 {
		writeTable(w.Key("routines"), g.Routines.All())
	}
	putFields(w, g.authored)
	w.End()
	writeTable(w.Key("nodes"), g.Nodes.All())
	w.Key("actionNodes").Object()
	for id, action := range g.Actions.All() {
		writePaths(w.Key(id), action.Nodes)
	}
	w.End()
	w.End()
}

// Encode writes the page.
func (p *Page) Encode(w value.Writer) {
	w.Object()
	w.Key("id").String(p.ID)
	writeOptional(w.Key("route"), p.Route)
	value.PutGiven(w, "branches", p.Branches)
	writeOptional(w.Key("description"), p.Description)
	w.End()
}

// Encode writes the journey.
func (j *Journey) Encode(w value.Writer) {
	w.Object()
	w.Key("id").String(j.ID)
	w.Key("description").String(j.Description)
	value.WriteStrings(w.Key("steps"), j.Steps)
	j.Precondition.Encode(w.Key("precondition"))
	w.End()
}

// Encode writes the node.
func (n *Node) Encode(w value.Writer) {
	w.Object()
	w.Key("path").String(n.Path)
	w.Key("id").String(n.Name)
	w.Key("kind").String(string(n.Kind))
	if n.Parent == nil {
		w.Key("parent").Value(value.Null)
	} else {
		w.Key("parent").String(n.Parent.Path)
	}
	w.Key("page").String(n.Page)
	writePaths(w.Key("children"), n.Children)
	w.Key("overlay").Bool(n.Overlay)
	w.Key("repeats").Bool(n.Repeats)
	n.Guard.Encode(w.Key("guard"))
	writeOptional(w.Key("description"), n.Description)
	w.Key("instances").Value(n.Instances)
	putFields(w, n.authored)
	w.End()
}

// Encode writes the action.
func (a *Action) Encode(w value.Writer) {
	w.Object()
	w.Key("id").String(a.ID)
	value.WriteStrings(w.Key("on"), a.On)
	w.Key("description").String(a.Description)
	w.Key("binding").Constant(a.Binding)
	a.Guard.Encode(w.Key("guard"))
	a.encodeEffect(w.Key("effect"))
	w.Key("schema").Value(a.Input.Schema)
	value.PutFlag(w, "noInput", a.Input.Form == input.None)
	if a.EnabledWhen != nil {
		a.EnabledWhen.Encode(w.Key("enabledWhen"))
	}
	value.PutValue(w, "blockedBecause", a.BlockedBecause)
	value.PutValue(w, "verify", a.Verify.Predicate)
	if a.Verify.Filter != nil {
		a.Verify.Filter.Encode(w.Key("verify"))
	}
	putFields(w, a.onPage)
	if a.VerifyWithinMs != nil {
		w.Key("verifyWithinMs").Number(*a.VerifyWithinMs)
	}
	for _, key := range []string{"humanDecides", "freshness", "concurrency", "principalPolicy", "observability"} {
		value.PutValue(w, key, value.Object(a.authored...).Get(key))
	}
	w.Key("highEffect").Bool(a.HighEffect)
	w.Key("role").String(a.Role)
	w.Key("descriptionSource").String("declared")
	w.End()
}

func (a *Action) encodeEffect(w value.Writer) {
	if a.Writes == nil && a.Reads == nil && a.GoTo == "" {
		w.Value(value.Undefined)
		return
	}
	w.Object()
	value.PutStrings(w, "writes", a.Writes)
	value.PutStrings(w, "reads", a.Reads)
	value.PutText(w, "navigatesTo", a.GoTo)
	w.End()
}

func writeOptional(w value.Writer, s *string) {
	if s == nil {
		w.Value(value.Undefined)
	} else {
		w.String(*s)
	}
}

func writePaths(w value.Writer, nodes []*Node) {
	w.Array()
	for _, node := range nodes {
		w.String(node.Path)
	}
	w.End()
}

func writeTable[E value.Encoder](w value.Writer, rows iter.Seq2[string, E]) {
	w.Object()
	for id, row := range rows {
		row.Encode(w.Key(id))
	}
	w.End()
}
