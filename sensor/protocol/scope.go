package protocol

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
)

// Scope narrows a lookup step by step, outermost first. What a step finds is itself inside the scope.
type Scope []Step

// Step is a container's element, or else its rows.
type Step struct {
	Element *graph.Locator
	Rows    *graph.Node
	// Keys picks among the rows, unless it is nil. Otherwise is the key to try if none of them is there.
	Keys      []string
	Otherwise *string
}

// ScopeOf returns where a node's elements are looked up: in its nearest element, and in its row and the element around that.
// Elements further out are not asked for, since an app may draw a container outside its parent.
func ScopeOf(node *graph.Node) (scope Scope) {
	wantElement, rows := true, node.RowsNode()
	for ; node != nil && node.Kind != graph.KindPage; node = node.Parent {
		if node == rows {
			scope, wantElement = append(scope, Step{Rows: node}), true
		}
		if node.Element != nil && wantElement {
			scope, wantElement = append(scope, Step{Element: node.Element}), false
		}
		if node.Kind == graph.KindModal {
			break
		}
	}
	slices.Reverse(scope)
	return scope
}

// ScopeFor returns where an action's elements are looked up, in one row if there is an instance.
func ScopeFor(action *graph.Action, instance *string) Scope {
	if len(action.Nodes) == 0 {
		return nil
	}
	scope := ScopeOf(action.Nodes[0])
	if at := scope.rowStep(); at >= 0 && instance != nil {
		scope[at].Keys = []string{*instance}
	}
	return scope
}

func (s Scope) rowStep() int {
	return slices.IndexFunc(s, func(step Step) bool { return step.Rows != nil })
}

// RowsNode returns the node whose rows the scope goes through, or nil.
func (s Scope) RowsNode() *graph.Node {
	if at := s.rowStep(); at >= 0 {
		return s[at].Rows
	}
	return nil
}

// Rows returns the scope as far as its rows, whose step is the last and is the caller's to change.
func (s Scope) Rows() Scope { return slices.Clone(s[:s.rowStep()+1]) }

// WithKeys returns the scope limited to some of its rows.
func (s Scope) WithKeys(keys []string) Scope {
	s = slices.Clone(s)
	if at := s.rowStep(); at >= 0 {
		s[at].Keys = append([]string{}, keys...)
	}
	return s
}

// Encode writes the step.
func (s Step) Encode(w value.Writer) {
	w.Object()
	putLocator(w, "element", s.Element)
	if s.Rows != nil {
		encodeRows(w.Key("rows"), s.Rows)
	}
	value.PutStrings(w, "keys", s.Keys)
	value.PutGiven(w, "otherwise", s.Otherwise)
	w.End()
}

func encodeRows(w value.Writer, node *graph.Node) {
	w.Object()
	w.Key("node").String(node.Path)
	w.Key("selector").String(node.Rows.Selector)
	value.PutText(w, "keySelector", node.Rows.KeySelector)
	value.PutText(w, "keyAttribute", node.Rows.KeyAttribute)
	w.End()
}

func putLocator(w value.Writer, key string, l *graph.Locator) {
	if l != nil {
		encodeLocator(w.Key(key), l)
	}
}

// encodeLocator keeps names apart from CSS, so that no text is ever spliced into a selector.
func encodeLocator(w value.Writer, l *graph.Locator) {
	w.Object()
	putRef(w, "ref", l.Element)
	value.PutText(w, "role", l.Role)
	value.PutText(w, "selector", l.Selector)
	if l.Names != nil {
		w.Key("names").Array()
		for _, pattern := range l.Names {
			value.WriteStrings(w, pattern)
		}
		w.End()
	}
	value.PutStrings(w, "text", l.Text)
	putLocator(w, "within", l.Within)
	w.End()
}
