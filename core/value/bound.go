package value

import "footfall/core/text"

// The limits of what is kept of a handler's result or shown to a person.
const (
	MaxText  = 200
	MaxItems = 30
	MaxKeys  = 40
	MaxDepth = 4
)

// Bound returns a small plain copy of v that says where it left things out. It reads no more of v
// than it keeps, and fails only if a getter in the host does.
func Bound(v Value) (Value, error) { return bound(v, 0) }

func bound(v Value, depth int) (Value, error) {
	switch {
	case v.kind == KindString:
		return String(text.Clip(v.Str(), MaxText)), nil
	case v.kind == KindBigInt:
		return String(v.Str()), nil
	case v.IsPrimitive() || v.is(ClassSymbol):
		return v, nil
	case v.IsFunction():
		return Undefined, nil
	case depth == MaxDepth:
		return Null, nil
	}
	limit := MaxKeys
	if v.IsArray() {
		limit = MaxItems
	}
	entries, total, err := v.Peek(limit)
	if err != nil {
		return Undefined, err
	}
	kept := min(len(entries.Items()), limit)
	items := make([]Value, kept, kept+1)
	for i := range items {
		if items[i], err = bound(entries.Items()[i], depth+1); err != nil {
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
