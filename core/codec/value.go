package codec

import (
	"math"
	"slices"
	"strings"

	"footfall/core/jsontext"
	"footfall/core/text"
	"footfall/core/value"
)

// App data is stored as the JSON that it looks like. What JSON lacks is {"$": [tag, data...]}.
const tagKey = "$"

// Value is app data, in an array of its own. What cannot be stored is undefined, and is noted in LeftOut.
func (c *Row) Value(v *value.Value) {
	if !c.Open(v.Given()) {
		return
	}
	if c.in != nil {
		if c.More() {
			*v, _ = (&reader{in: c.in}).value(0)
		}
	} else {
		w := writer{out: c.out, end: len(c.out) + c.Longest}
		if w.value(*v); len(w.out) <= w.end {
			c.out = w.out
		} else {
			w.leftOut = "data that is too large"
		}
		if w.leftOut != "" {
			c.LeftOut = w.leftOut
		}
	}
	c.Close()
}

type writer struct {
	out []byte
	// end is the length at which to give up.
	end     int
	shared  map[*value.Node]int
	leftOut string
}

func (w *writer) value(v value.Value) {
	if node := v.Shared(); node != nil {
		if number, met := w.shared[node]; met {
			w.tagged("again", value.Int(number))
			return
		}
		if w.shared == nil {
			w.shared = map[*value.Node]int{}
		}
		w.shared[node] = len(w.shared)
		w.out = append(w.out, `{"$":["shared",`...)
		defer func() { w.out = append(w.out, "]}"...) }()
	}
	switch n := v.Num(); v.Kind() {
	case value.KindNull, value.KindBool:
		w.out = append(w.out, v.Text()...)
	case value.KindString:
		w.out = jsontext.AppendString(w.out, v.Str())
	case value.KindNumber:
		w.number(n)
	case value.KindBigInt:
		w.tagged("bigint", value.String(v.Str()))
	case value.KindDate:
		w.tagged("date", value.Number(n))
	case value.KindArray:
		w.out = append(w.out, '[')
		w.items(nil, v.Items())
		w.out = append(w.out, ']')
	case value.KindObject:
		w.object(v)
	case value.KindMap:
		w.tagged("map", v.Items()...)
	case value.KindSet:
		w.tagged("set", v.Items()...)
	case value.KindOpaque, value.KindUnreadable:
		w.leftOut = "a value that is not plain data (" + v.TypeName() + ")"
		fallthrough
	default:
		w.tagged("undefined")
	}
}

func (w *writer) number(n float64) {
	switch {
	case n == 0 && math.Signbit(n):
		w.tagged("number", value.String("-0"))
	case math.IsNaN(n) || math.IsInf(n, 0):
		w.tagged("number", value.String(text.FromNumber(n)))
	default:
		w.out = append(w.out, text.FromNumber(n)...)
	}
}

func (w *writer) object(v value.Value) {
	if slices.Contains(v.Keys(), tagKey) {
		w.tagged("object", slices.Concat([]value.Value{value.Strings(v.Keys())}, v.Items())...)
		return
	}
	w.out = append(w.out, '{')
	w.items(v.Keys(), v.Items())
	w.out = append(w.out, '}')
}

func (w *writer) tagged(tag string, data ...value.Value) {
	if w.out = jsontext.AppendString(append(w.out, `{"$":[`...), tag); len(data) > 0 {
		w.out = append(w.out, ',')
	}
	w.items(nil, data)
	w.out = append(w.out, "]}"...)
}

func (w *writer) items(keys []string, items []value.Value) {
	for i := 0; i < len(items) && len(w.out) <= w.end; i++ {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		if keys != nil {
			w.out = append(jsontext.AppendString(w.out, keys[i]), ':')
		}
		w.value(items[i])
	}
}

type reader struct {
	in *jsontext.Scanner
	// shared holds the containers that may come up again. sharing is set if the next one is such.
	shared  []sharedContainer
	sharing bool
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
	start := *r.in
	if r.in.Need('{'); r.in.Peek() == '"' && r.in.String() == tagKey {
		r.in.Need(':')
		r.in.Need('[')
		v, height = r.tagged(r.in.String(), depth)
		r.in.Need('}')
		return v, height
	}
	*r.in = start
	v, done := r.container(value.KindObject)
	var keys []string
	var items []value.Value
	r.in.Fields(func(key string) {
		item, below := r.value(depth + 1)
		keys, items, height = append(keys, key), append(items, item), max(height, below)
	})
	return v, done(keys, items, height)
}

// container makes one before its contents, which may refer back to it.
func (r *reader) container(kind value.Kind) (v value.Value, done func([]string, []value.Value, int) int) {
	v, number := value.Container(kind, nil), -1
	if r.sharing {
		number, r.sharing, r.shared = len(r.shared), false, append(r.shared, sharedContainer{value: v.Share()})
	}
	return v, func(keys []string, items []value.Value, below int) int {
		if v.Fill(keys, items); number >= 0 {
			r.shared[number].height = below + 1
		}
		return below + 1
	}
}

// list reads the rest of an open array as a container's contents. An object's start with its keys.
func (r *reader) list(kind value.Kind, first bool, depth int) (v value.Value, height int) {
	v, done := r.container(kind)
	var keys []string
	var items []value.Value
	for ; r.in.More(first, ']'); first = false {
		item, below := r.value(depth + 1)
		items, height = append(items, item), max(height, below)
	}
	r.in.Need(']')
	if kind == value.KindObject && len(items) > 0 && !slices.ContainsFunc(items[0].Items(), func(key value.Value) bool { return !key.IsString() }) {
		keys, items = items[0].Texts(), items[1:]
	}
	if kind == value.KindObject && len(keys) != len(items) || kind == value.KindMap && len(items)%2 == 1 {
		r.in.Fail("keys and values do not pair up")
		keys, items = nil, nil
	}
	return v, done(keys, items, height)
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
		if r.in.Need(','); r.sharing {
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
