package value

import (
	"slices"
	"strings"
)

// Redacted stands in for a hidden value.
const Redacted = "[REDACTED]"

// Mask hides the fields at a set of dotted paths. A nil Mask hides nothing.
type Mask [][]string

// NewMask reads paths such as "card.number". They have no wildcards or indexes.
func NewMask(paths []string) Mask {
	var mask Mask
	for _, path := range paths {
		if segments := strings.FieldsFunc(path, func(r rune) bool { return r == '.' }); len(segments) > 0 {
			mask = append(mask, segments)
		}
	}
	return mask
}

// Apply returns v with the marker at each path. It copies only the containers on the way to a marker.
func (m Mask) Apply(v Value) (masked Value, changed bool) {
	for _, path := range m {
		if hidden := new(masking).hide(v, path); hidden.Given() {
			v, changed = hidden, true
		}
	}
	return v, changed
}

// masking remembers the shared containers it has been through, and how much of the path was left.
type masking struct{ done map[maskedAt]Value }

type maskedAt struct {
	node *Node
	left int
}

// hide returns the masked value, or undefined if there is nothing to hide.
func (m *masking) hide(v Value, path []string) Value {
	if v.IsPrimitive() || v.is(ClassSymbol) {
		return Undefined
	}
	if v.Shared() == nil {
		return m.hideInside(v, path)
	}
	at := maskedAt{v.node(), len(path)}
	if hidden, done := m.done[at]; done {
		return hidden
	}
	if m.done == nil {
		m.done = map[maskedAt]Value{}
	}
	m.done[at] = String(Redacted) // An array inside itself would otherwise lead back to the unmasked one.
	m.done[at] = m.hideInside(v, path)
	return m.done[at]
}

func (m *masking) hideInside(v Value, path []string) Value {
	entries, err := v.Open()
	if err != nil || !v.IsArray() && !v.IsPlainObject() {
		return String(Redacted) // What cannot be inspected might hold the secret.
	}
	var items []Value
	for i, item := range entries.Items() {
		var hidden Value
		switch {
		case v.IsArray():
			hidden = m.hide(item, path)
		case entries.Keys()[i] != path[0] || !item.Given():
		case len(path) == 1:
			hidden = String(Redacted)
		default:
			hidden = m.hide(item, path[1:])
		}
		if hidden.Given() {
			if items == nil {
				items = slices.Clone(entries.Items())
			}
			items[i] = hidden
		}
	}
	if items == nil {
		return Undefined
	}
	return holding(entries.kind, &Node{keys: entries.Keys(), items: items})
}
