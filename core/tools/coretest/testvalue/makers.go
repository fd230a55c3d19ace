package testvalue

import (
	"strconv"
	"strings"

	"footfall/core/value"
)

var builtins = Makers{
	"Date": func(args ...value.Value) value.Value { return value.Date(args[0].Num()) },
	"Map":  func(args ...value.Value) value.Value { return container(value.KindMap, args) },
	"Set":  func(args ...value.Value) value.Value { return container(value.KindSet, args) },

	// Repeat('ab', 2) is 'abab', Items(2) is [0, 1], and Keys(2) is {k0: 0, k1: 1}.
	"Repeat": func(args ...value.Value) value.Value {
		return value.String(strings.Repeat(args[0].Str(), int(args[1].Num())))
	},
	"Items": func(args ...value.Value) value.Value { return value.Array(numbered(args[0]).Items()...) },
	"Keys":  func(args ...value.Value) value.Value { return numbered(args[0]) },

	"Returns": func(args ...value.Value) value.Value {
		return value.Func(func(value.Value) (value.Value, error) { return append(args, value.Undefined)[0], nil })
	},
	"Throws": func(args ...value.Value) value.Value {
		return value.Func(func(value.Value) (value.Value, error) { return value.Undefined, &value.Thrown{Value: args[0]} })
	},

	// These stay in the host. Instance takes its own fields, and then any that it inherits.
	"Hosted": func(args ...value.Value) value.Value {
		if args[0].IsArray() {
			return value.Opaque(&hosted{class: value.ClassArray, own: args[0]})
		}
		return value.Opaque(&hosted{class: value.ClassPlain, own: args[0]})
	},
	"Instance": func(args ...value.Value) value.Value {
		return value.Opaque(&hosted{class: value.ClassInstance, own: args[0], inherited: append(args, value.Undefined)[1]})
	},
	"RegExp": func(args ...value.Value) value.Value {
		return value.Opaque(&hosted{class: value.ClassInstance, own: value.Object(), kind: "RegExp", data: args[0]})
	},
	"Symbol":     func(...value.Value) value.Value { return value.Opaque(&hosted{class: value.ClassSymbol}) },
	"Broken":     func(args ...value.Value) value.Value { return value.Opaque(broken{err: &value.Thrown{Value: args[0]}}) },
	"Unreadable": func(args ...value.Value) value.Value { return value.Unreadable(args[0].Str()) },
}

func container(kind value.Kind, items []value.Value) value.Value {
	v := value.Container(kind, nil)
	v.Fill(nil, items)
	return v
}

func numbered(count value.Value) value.Value {
	fields := make([]value.Field, int(count.Num()))
	for i := range fields {
		fields[i] = value.F("k"+strconv.Itoa(i), value.Int(i))
	}
	return value.Object(fields...)
}

// hosted is an object that the core can reach only by asking.
type hosted struct {
	value.Inert
	class          value.Class
	own, inherited value.Value
	// kind and data are what a built-in object such as a RegExp is compared by.
	kind string
	data value.Value
}

func (h *hosted) Class() value.Class          { return h.class }
func (h *hosted) Owns(key string) bool        { return h.own.Owns(key) }
func (h *hosted) Clone() (value.Value, error) { return h.own.Copy() }
func (h *hosted) Text() (string, error)       { return h.own.Text(), nil }

func (h *hosted) Get(key string) (value.Value, error) {
	if h.Owns(key) {
		return h.own.Get(key), nil
	}
	return h.inherited.Get(key), nil
}

func (h *hosted) Peek(limit int) (value.Value, int, error) {
	items := h.own.Items()
	kept := min(limit, len(items))
	if h.class == value.ClassArray {
		return value.Array(items[:kept]...), len(items), nil
	}
	return value.ObjectOf(h.own.Keys()[:kept], items[:kept]), len(items), nil
}

func (h *hosted) Contents() (string, value.Value) {
	if h.kind != "" {
		return h.kind, h.data
	}
	return "", h.own
}

// broken is a plain object whose every getter throws.
type broken struct {
	value.Inert
	err error
}

func (broken) Class() value.Class                   { return value.ClassPlain }
func (b broken) Get(string) (value.Value, error)    { return value.Undefined, b.err }
func (b broken) Peek(int) (value.Value, int, error) { return value.Undefined, 0, b.err }
func (b broken) Text() (string, error)              { return "", b.err }

// Counted is a function that counts its calls and its holders.
type Counted struct {
	value.Inert
	Calls, Holders int
}

// Class returns ClassFunction.
func (*Counted) Class() value.Class { return value.ClassFunction }

// Call returns undefined.
func (c *Counted) Call(value.Value, ...value.Value) (value.Value, error) {
	c.Calls++
	return value.Undefined, nil
}

// Retain counts one more holder.
func (c *Counted) Retain() { c.Holders++ }

// Release counts one fewer.
func (c *Counted) Release() { c.Holders-- }
