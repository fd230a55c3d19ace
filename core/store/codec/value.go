package codec

import (
	"math"
	"slices"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/core/value/jsontext"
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
			c.data.shared, c.data.sharing = nil, false
			*v, _ = c.data.value(0)
		}
	} else {
		w := writer{out: c.out, end: len(c.out) + c.Longest}
		w.value(*v)
		if len(w.out) <= w.end {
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
	w.out = jsontext.AppendString(append(w.out, `{"$":[`...), tag)
	if len(data) > 0 {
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
