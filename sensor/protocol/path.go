package protocol

import (
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/graph"
	"footfall/core/value"
)

// Path is an element and its ancestors, nearest first. An adapter may leave out those that nothing could match.
type Path []Element

// ReadPath reads a path as an adapter sends it.
func ReadPath(v value.Value) (path Path) {
	for _, element := range v.Items() {
		path = append(path, ReadElement(element))
	}
	return path
}

// Ancestry is a Path that is ready to be tried against many locators.
type Ancestry []Ancestor

// Ancestor is an element with its role and name worked out.
type Ancestor struct {
	*Element
	Role, Name string
}

// Ancestry works out the role and name of each element.
func (p Path) Ancestry() Ancestry {
	ancestry := make(Ancestry, len(p))
	for i := range p {
		ancestry[i] = Ancestor{&p[i], p[i].Role(), p[i].Name()}
	}
	return ancestry
}

// CouldFit is unset for an element that no locator can match, such as the text inside a button.
func (a *Ancestor) CouldFit() bool {
	return a.Role != "" || a.Text != "" || a.Ref != 0 && (len(a.Selectors) > 0 || !a.Is("span") && !a.Is("div"))
}

// Fits reports whether the ancestry's first element matches a locator. A nil locator matches nothing.
func (a Ancestry) Fits(l *graph.Locator) bool {
	first := &a[0]
	if l == nil || l.Selector != "" && !slices.Contains(first.Selectors, l.Selector) {
		return false
	}
	if !l.FitsWords(first.Name, first.OwnText()) && (first.DrawnName == "" || !l.FitsWords(first.DrawnName, first.OwnText())) {
		return false
	}
	// A name alone finds any control, and some inputs, such as a password field, have no role.
	isControl := first.Role != "" || first.Ref != 0 && first.Is("input")
	if l.Role != "" && !first.hasRole(first.Role, l.Role) || l.Role == "" && l.Selector == "" && (l.Text == nil || l.Names != nil) && !isControl {
		return false
	}
	return l.Within == nil || a[1:].Find(l.Within) != nil
}

// Find returns the ancestry from the nearest element that matches a locator, or nil.
func (a Ancestry) Find(l *graph.Locator) Ancestry {
	for ; len(a) > 0; a = a[1:] {
		if a.Fits(l) {
			return a
		}
	}
	return nil
}

// Inside reports whether the first element is in a scope, and gives the key of its row if the scope has rows.
func (a Ancestry) Inside(scope Scope) (row *string, inside bool) {
	for _, step := range slices.Backward(scope) {
		if step.Rows == nil {
			a = a.Find(step.Element)
		} else {
			a, row = a.row(step.Rows)
		}
		if a == nil || step.Rows != nil && row == nil {
			return nil, false
		}
	}
	return row, true
}

// InAnyRow reports whether the first element is in a row of a node.
func (a Ancestry) InAnyRow(node *graph.Node) bool {
	_, key := a.row(node)
	return key != nil
}

func (a Ancestry) row(node *graph.Node) (from Ancestry, key *string) {
	for ; len(a) > 0; a = a[1:] {
		if key, isRow := a[0].Rows[node.Path]; isRow {
			return a, &key
		}
	}
	return nil, nil
}

// Plan tells an adapter what to find out about the elements of a path, so that locators can be tried on it later.
// The zero Plan asks for no more than each element's own attributes.
type Plan struct {
	// Wary asks for the Senders of each Use.
	Wary bool
	// selectors says of each whether a name goes with it, and roles lists those that one does.
	selectors ordered.Map[string, bool]
	roles     ordered.Map[string, struct{}]
	rows      ordered.Map[*graph.Node, struct{}]
	// texts says that some locator goes by an element's own text.
	texts bool
	// names holds the whole names that are asked for. An element that has one needs no other.
	names ordered.Map[string, struct{}]
}

// AddControl provides for a binding that is looked up in a scope.
func (p *Plan) AddControl(control *graph.Control, scope Scope) {
	p.add(control.Locator)
	p.add(control.To)
	if control.Opener != nil {
		p.add(control.Opener.Locator)
	}
	for _, field := range control.Fields {
		p.add(field.Locator)
	}
	for _, step := range scope {
		p.add(step.Element)
		if step.Rows != nil {
			p.rows.Set(step.Rows, struct{}{})
		}
	}
}

func (p *Plan) add(l *graph.Locator) {
	for ; l != nil; l = l.Within {
		p.texts = p.texts || l.Text != nil
		if len(l.Names) > 0 && len(l.Names[0]) == 1 {
			p.names.Set(l.Names[0][0], struct{}{})
		}
		if l.Selector != "" {
			p.selectors.Set(l.Selector, l.Names != nil || p.selectors.Get(l.Selector))
		} else {
			p.roles.Set(l.Role, struct{}{})
		}
	}
}

// Encode writes the plan.
func (p *Plan) Encode(w value.Writer) {
	w.Object()
	value.WriteStrings(w.Key("selectors"), p.selectors.Keys())
	value.WriteStrings(w.Key("namedSelectors"), slices.DeleteFunc(p.selectors.Keys(), func(css string) bool { return !p.selectors.Get(css) }))
	value.PutFlag(w, "wary", p.Wary)
	value.PutFlag(w, "texts", p.texts)
	value.PutStrings(w, "names", p.names.Keys())
	w.Key("roles").Array()
	for role := range p.roles.All() {
		encodeLocator(w, &graph.Locator{Role: role})
	}
	w.End()
	w.Key("rows").Array()
	for node := range p.rows.All() {
		encodeRows(w, node)
	}
	w.End()
	w.End()
}
