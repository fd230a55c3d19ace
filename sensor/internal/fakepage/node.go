// Package fakepage is a page for tests. It is written as XML, and answers either at once or late.
//
// An element's "name" attribute is its accessible name, which is otherwise its text. The attributes hidden, covered,
// disabled, readonly, required, checked, expanded and editable count by being there, and "controls" holds an id.
// "invalid" marks a field and holds its message. The roles alert and status make a message, and progressbar a busy page.
// A selector is a list of tags, #ids, .classes and [attributes]. One with a "!" in it does not parse.
package fakepage

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Node is an element.
type Node struct {
	Text string
	Attr map[string]string

	ref      int
	tag      string
	parent   *Node
	children []*Node
}

// Append parses markup into the element with an id, and announces no change.
func (d *DOM) Append(id, markup string) {
	at, tokens := d.Get(id), xml.NewDecoder(strings.NewReader(markup))
	tokens.Strict = false
	for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
		switch token := token.(type) {
		case xml.StartElement:
			d.lastRef++
			n := &Node{Attr: map[string]string{}, ref: d.lastRef, tag: token.Name.Local, parent: at}
			for _, attribute := range token.Attr {
				n.Attr[attribute.Name.Local] = attribute.Value
			}
			at.children, at = append(at.children, n), n
		case xml.EndElement:
			at = at.parent
		case xml.CharData:
			at.Text += string(token)
		}
	}
}

// Get returns the element with an id, or nil. The outermost is "body".
func (d *DOM) Get(id string) *Node { return first(d.body.all(), "#"+id) }

// Remove takes an element off the page.
func (d *DOM) Remove(id string) {
	n := d.Get(id)
	n.parent.children = slices.DeleteFunc(n.parent.children, func(child *Node) bool { return child == n })
}

// Redraw replaces an element with one just like it.
func (d *DOM) Redraw(id string) {
	d.lastRef++
	d.Get(id).ref = d.lastRef
}

// Set gives an element a flag, or takes it away.
func (n *Node) Set(flag string, on bool) {
	if delete(n.Attr, flag); on {
		n.Attr[flag] = flag
	}
}

// Has reports whether it has an attribute.
func (n *Node) Has(attribute string) bool {
	_, has := n.Attr[attribute]
	return has
}

func (n *Node) all() []*Node {
	all := []*Node{n}
	for _, child := range n.children {
		all = append(all, child.all()...)
	}
	return all
}

// lineage is the element and its ancestors, nearest first.
func (n *Node) lineage() (all []*Node) {
	for ; n != nil; n = n.parent {
		all = append(all, n)
	}
	return all
}

func every(nodes []*Node, css string) []*Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return !n.matches(css) })
}

func first(nodes []*Node, css string) *Node { return append(every(nodes, css), nil)[0] }

func (n *Node) matches(css string) bool {
	return slices.ContainsFunc(strings.Split(css, ","), func(part string) bool {
		if name, wanted, compares := strings.Cut(strings.Trim(part, "[]"), "="); compares {
			return n.Attr[name] == wanted
		}
		return part == n.tag || part == "#"+n.Attr["id"] || part == "."+n.Attr["class"] || part[0] == '[' && n.Has(strings.Trim(part, "[]"))
	})
}

func (n *Node) fits(l *graph.Locator) bool {
	e := n.element()
	return (l.Selector == "" || n.matches(l.Selector)) && (l.Role == e.Role() || l.Role == "") && (l.Selector != "" || l.Text != nil || e.Role() != "") &&
		l.FitsWords(e.Name(), e.OwnText()) &&
		(l.Within == nil || slices.ContainsFunc(n.parent.lineage(), func(outer *Node) bool { return outer.fits(l.Within) }))
}

func (n *Node) rendered() bool { return first(n.lineage(), "[hidden]") == nil }
func (n *Node) secret() bool   { return n.Attr["type"] == "password" }

func (n *Node) text() string {
	var texts []string
	for _, part := range n.all() {
		texts = append(texts, part.Text)
	}
	return text.Squash(strings.Join(texts, " "))
}

func (n *Node) key(rows *graph.Rows) string {
	if rows.KeySelector != "" {
		n = first(n.all(), rows.KeySelector)
	}
	return cmp.Or(n.Attr[rows.KeyAttribute], n.text())
}

func (n *Node) element() *protocol.Element {
	return &protocol.Element{
		Ref: n.ref, Tag: n.tag, RoleAttribute: n.Attr["role"], Type: n.Attr["type"], HasHref: n.Has("href"), Multiple: n.Has("multiple"),
		Editable: n.Has("editable"), AccessibleName: cmp.Or(n.Attr["name"], n.text()), DeclaredFor: n.Attr["declaredFor"], Text: n.Text,
	}
}

func (n *Node) value() value.Value {
	if n.secret() {
		return value.Undefined
	}
	return value.String(n.Attr["value"])
}

func (n *Node) entry() value.Value {
	var chosen []string
	for _, option := range every(n.all()[1:], "[checked]") {
		chosen = append(chosen, option.text())
	}
	switch {
	case n.element().Toggles():
		return value.Bool(n.Has("checked"))
	case n.Has("multiple"):
		return value.Strings(chosen)
	case chosen != nil:
		return value.String(chosen[0])
	}
	return n.value()
}

// path has only the selectors and rows that the plan asks for.
func (n *Node) path(plan *protocol.Plan) (path protocol.Path) {
	asked := value.Of(plan)
	for depth, at := range n.lineage() {
		e := at.element()
		e.Depth, e.Rows = depth, map[string]string{}
		e.Selectors = slices.DeleteFunc(asked.Get("selectors").Texts(), func(css string) bool { return !at.matches(css) })
		for _, rows := range asked.Get("rows").Items() {
			if at.matches(rows.Get("selector").Str()) {
				e.Rows[rows.Get("node").Str()] = at.key(&graph.Rows{KeySelector: rows.Get("keySelector").Str(), KeyAttribute: rows.Get("keyAttribute").Str()})
			}
		}
		path = append(path, *e)
	}
	return path
}
