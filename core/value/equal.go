package value

import (
	"math"
	"slices"
)

// Identical is JavaScript's === between private copies, so no object is identical to anything.
func Identical(a, b Value) bool {
	return a.kind == b.kind && a.IsPrimitive() && a.Num() == b.Num() && a.Str() == b.Str()
}

// SameValue is Identical, except that NaN matches NaN.
func SameValue(a, b Value) bool {
	return Identical(a, b) || a.kind == KindNumber && b.kind == KindNumber && math.IsNaN(a.Num()) && math.IsNaN(b.Num())
}

// Equal compares by content. Key order and undefined entries do not matter, and cycles end.
func Equal(a, b Value) bool {
	var c comparison
	return c.equal(a, b)
}

// comparison remembers the pairs of shared containers it has met. A pair still being compared counts as equal.
type comparison struct {
	met    map[[2]*Node]bool
	opened int
}

// Opaque values have no identity here by which to spot a cycle, so they are opened only this deep.
const deepestOpened = 8

func (c *comparison) equal(a, b Value) bool {
	switch {
	case a.IsPrimitive() || b.IsPrimitive():
		return SameValue(a, b)
	case a.kind == KindOpaque || b.kind == KindOpaque:
		return c.sameOpened(a, b)
	case a.kind != b.kind || a.kind == KindUnreadable:
		return false
	case a.kind == KindDate:
		return SameValue(Number(a.Num()), Number(b.Num()))
	case a.node() == b.node():
		return true
	case !a.node().shared && !b.node().shared:
		return c.sameContents(a, b)
	}
	pair := [2]*Node{a.node(), b.node()}
	if same, met := c.met[pair]; met {
		return same
	}
	if c.met == nil {
		c.met = map[[2]*Node]bool{}
	}
	c.met[pair] = true
	c.met[pair] = c.sameContents(a, b)
	return c.met[pair]
}

func (c *comparison) sameOpened(a, b Value) bool {
	if c.opened == deepestOpened {
		return true
	}
	c.opened++
	defer func() { c.opened-- }()
	aKind, a := a.contents()
	bKind, b := b.contents()
	return aKind == bKind && c.equal(a, b)
}

func (v Value) contents() (kind string, data Value) {
	if v.kind == KindOpaque {
		return v.node().handle.Contents()
	}
	return "", v
}

func (c *comparison) sameContents(a, b Value) bool {
	switch a.kind {
	case KindArray:
		return slices.EqualFunc(a.node().items, b.node().items, c.equal)
	case KindSet:
		return c.sameEntries(a.node().items, b.node().items, 1)
	case KindMap:
		return c.sameEntries(a.node().items, b.node().items, 2)
	default:
		a, b = a.Defined(), b.Defined()
		if len(a.node().keys) != len(b.node().keys) {
			return false
		}
		for i, key := range a.node().keys {
			if !c.equal(a.node().items[i], b.Get(key)) {
				return false
			}
		}
		return true
	}
}

// sameEntries pairs off entries of size values each, in any order.
func (c *comparison) sameEntries(a, b []Value, size int) bool {
	if len(a) != len(b) {
		return false
	}
	unmatched := map[string][][]Value{}
	for entry := range slices.Chunk(b, size) {
		key := bucket(entry[0])
		unmatched[key] = append(unmatched[key], entry)
	}
	for entry := range slices.Chunk(a, size) {
		key := bucket(entry[0])
		candidates := unmatched[key]
		at := slices.IndexFunc(candidates, func(other []Value) bool { return slices.EqualFunc(entry, other, c.equal) })
		if at < 0 {
			return false
		}
		candidates[at] = candidates[0]
		unmatched[key] = candidates[1:]
	}
	return true
}

// bucket gives equal values the same text, so that a large map or set is not compared pair by pair.
func bucket(v Value) string {
	if v.IsPrimitive() {
		return v.Text()
	}
	var parts []string
	for _, item := range v.Items() {
		if item.Given() && item.IsPrimitive() {
			parts = append(parts, item.Text())
		}
	}
	slices.Sort(parts)
	return Strings(parts).Text()
}
