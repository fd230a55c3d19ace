package value

import (
	"math"

	"footfall/core/base/text"
)

// The limits of what is kept of a handler's result or shown to a person.
const (
	MaxText  = 200
	MaxItems = 30
	MaxKeys  = 40
	MaxDepth = 4
)

// Limits is how much of a value is looked at.
type Limits struct{ Text, Items, Keys, Depth int }

// Shown is the usual limits. Whole admits any data that fits in a call, and still ends a cycle.
var (
	Shown = Limits{MaxText, MaxItems, MaxKeys, MaxDepth}
	Whole = Limits{math.MaxInt32, 1 << 24, math.MaxInt32, 256}
)

func (l Limits) fitsText(s string) bool { return len(s) <= l.Text || text.Len(s) <= l.Text }

// Bound returns a small plain copy of v that says where it left things out. It reads no more of v
// than it keeps, and fails only if a getter in the host does.
func Bound(v Value) (Value, error) { return bounding{Shown, true}.bound(v, 0) }

// Display is Bound for a copy that must be plain data throughout, so symbols are dropped as functions are.
func (l Limits) Display(v Value) (Value, error) { return bounding{Limits: l}.bound(v, 0) }

type bounding struct {
	Limits
	keepSymbols bool
}

func (b bounding) bound(v Value, depth int) (Value, error) {
	switch {
	case v.kind == KindString:
		return String(text.Clip(v.Str(), b.Text)), nil
	case v.kind == KindBigInt:
		return String(v.Str()), nil
	case v.IsPrimitive() || b.keepSymbols && v.is(ClassSymbol):
		return v, nil
	case v.IsFunction() || v.is(ClassSymbol):
		return Undefined, nil
	case depth == b.Depth:
		return Null, nil
	}
	limit := b.Keys
	if v.IsArray() {
		limit = b.Items
	}
	entries, total, err := v.Peek(limit)
	if err != nil {
		return Undefined, err
	}
	kept := min(len(entries.Items()), limit)
	items := make([]Value, kept, kept+1)
	for i := range items {
		items[i], err = b.bound(entries.Items()[i], depth+1)
		if err != nil {
			return Undefined, err
		}
	}
	if v.IsArray() {
		if total > kept {
			items = append(items, String(text.Ellipsis+" "+text.Count(total-kept, "more item")))
		}
		return Array(items...), nil
	}
	object := ObjectOf(entries.Keys()[:kept:kept], items).Defined()
	if total > kept {
		object = object.Select(func(key string, _ Value) bool { return key != text.Ellipsis })
		object = ObjectOf(append(object.Keys(), text.Ellipsis), append(object.Items(), String(text.Count(total-kept, "more key"))))
	}
	return object, nil
}
