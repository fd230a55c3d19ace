package codec

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

// reader reads app data.
type reader struct {
	in *jsontext.Scanner
	// shared holds the containers that may come up again. sharing is set if the next one is such.
	shared  []sharedContainer
	sharing bool
	// keys and items stack the contents of the open containers, so that each is allocated at its final size.
	keys  []string
	items []value.Value
	// lastKeys are those of the object before. The next one shares them if it has the same.
	lastKeys []string
}

type sharedContainer struct {
	value  value.Value
	height int
}

// A tag and what it wraps take up to two more levels of text than the data has.
const deepest = jsontext.MaxDepth + 2

// value also returns how many containers deep the value goes.
func (r *reader) value(depth int) (v value.Value, height int) {
	next := r.in.Peek()
	switch {
	case next != '[' && next != '{':
		return r.in.Primitive(), 0
	case depth > deepest:
		r.in.Fail("data is nested too deep")
		return v, 0
	case next == '[':
		r.in.Need('[')
		return r.list(value.KindArray, true, depth)
	}
	r.in.Need('{')
	if !r.in.Word(`"` + tagKey + `"`) {
		return r.object(depth)
	}
	r.in.Need(':')
	r.in.Need('[')
	v, height = r.tagged(r.in.String(), depth)
	r.in.Need('}')
	return v, height
}

// unfilled is a container that is made before its contents, which may refer back to it.
type unfilled struct {
	value.Value
	// number is its place among the shared ones, or -1.
	number, firstItem int
}

func (r *reader) open(kind value.Kind) unfilled {
	u := unfilled{value.Container(kind, nil), -1, len(r.items)}
	if r.sharing {
		u.number, r.sharing, r.shared = len(r.shared), false, append(r.shared, sharedContainer{value: u.Share()})
	}
	return u
}

// push stacks the next value, and returns its height.
func (r *reader) push(depth int) int {
	item, height := r.value(depth)
	r.items = append(r.items, item)
	return height
}

func (r *reader) pop(u unfilled) []value.Value {
	items := make([]value.Value, len(r.items)-u.firstItem)
	copy(items, r.items[u.firstItem:])
	r.items = r.items[:u.firstItem]
	return items
}

func (r *reader) fill(u unfilled, keys []string, items []value.Value, below int) (v value.Value, height int) {
	u.Fill(keys, items)
	if u.number >= 0 {
		r.shared[u.number].height = below + 1
	}
	return u.Value, below + 1
}

// object reads the rest of an open object.
func (r *reader) object(depth int) (v value.Value, height int) {
	u, firstKey := r.open(value.KindObject), len(r.keys)
	for first := true; r.in.More(first, '}'); first = false {
		r.keys = append(r.keys, r.in.String())
		r.in.Need(':')
		height = max(height, r.push(depth+1))
	}
	r.in.Need('}')
	if !slices.Equal(r.lastKeys, r.keys[firstKey:]) {
		r.lastKeys = slices.Clip(slices.Clone(r.keys[firstKey:]))
	}
	r.keys = r.keys[:firstKey]
	return r.fill(u, r.lastKeys, r.pop(u), height)
}

// list reads the rest of an open array as a container's contents. An object's start with its keys.
func (r *reader) list(kind value.Kind, first bool, depth int) (v value.Value, height int) {
	u := r.open(kind)
	for ; r.in.Item(first) != ']'; first = false {
		height = max(height, r.push(depth+1))
	}
	r.in.Need(']')
	var keys []string
	items := r.pop(u)
	if kind == value.KindObject && len(items) > 0 && !slices.ContainsFunc(items[0].Items(), func(key value.Value) bool { return !key.IsString() }) {
		keys, items = items[0].Texts(), items[1:]
	}
	if kind == value.KindObject && len(keys) != len(items) || kind == value.KindMap && len(items)%2 == 1 {
		r.in.Fail("keys and values do not pair up")
		keys, items = nil, nil
	}
	return r.fill(u, keys, items, height)
}

func (r *reader) tagged(tag string, depth int) (v value.Value, height int) {
	switch tag {
	case "map":
		return r.list(value.KindMap, false, depth)
	case "set":
		return r.list(value.KindSet, false, depth)
	case "object":
		return r.list(value.KindObject, false, depth)
	case "undefined":
	case "shared":
		r.in.Need(',')
		if r.sharing {
			r.in.Fail("data is marked as shared twice")
		}
		r.sharing = true
		v, height = r.value(depth)
	default:
		r.in.Need(',')
		data, _ := r.value(depth + 1)
		v, height = r.scalar(tag, data)
		if depth+height > deepest {
			r.in.Fail("data is nested too deep")
		}
	}
	r.in.Need(']')
	return v, height
}

func (r *reader) scalar(tag string, data value.Value) (v value.Value, height int) {
	switch n, digits := data.Num(), strings.TrimPrefix(data.Str(), "-"); {
	case tag == "number":
		return value.Number(text.ToNumber(data.Str())), 0
	case tag == "date":
		return value.Date(n), 0
	case tag == "bigint" && digits != "" && strings.Trim(digits, "0123456789") == "":
		return value.BigInt(data.Str()), 0
	case tag == "again" && n >= 0 && n < float64(len(r.shared)):
		return r.shared[int(n)].value, r.shared[int(n)].height
	}
	r.in.Fail("data has a tag that makes no sense")
	return v, 0
}
