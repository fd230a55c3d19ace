package input

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"footfall/core/value"
)

// The limits of one call. They are checked again here because a getter can hide any depth, and one
// object that is used many times is small until it is written out.
const (
	deepestJSON = 256
	largestJSON = 32 << 20
)

var kindsNotJSON = map[value.Kind]string{
	value.KindUndefined: "undefined", value.KindBigInt: "a bigint", value.KindDate: "a Date", value.KindMap: "a Map", value.KindSet: "a Set",
}

// jsonFault is the first part of a value that JSON cannot hold.
type jsonFault struct {
	path    []string
	problem string
}

// describe says what is wrong and where. whole names the value itself.
func (f *jsonFault) describe(whole string) string {
	if len(f.path) == 0 {
		return whole + " " + f.problem
	}
	return Place(f.path) + " " + f.problem
}

func (f *jsonFault) dotted() string { return strings.Join(f.path, ".") }

func notJSON(what string) *jsonFault {
	return &jsonFault{problem: "is " + what + ", which JSON cannot hold"}
}

// writeJSON leaves out keys that hold undefined. Unlike JSON.stringify it converts nothing, since a
// handler is given the payload itself and not what was checked in its place.
func writeJSON(v value.Value) (string, *jsonFault) {
	var w jsonWriter
	if fault := w.write(v); fault != nil {
		slices.Reverse(fault.path)
		return "", fault
	}
	return string(w.out), nil
}

type jsonWriter struct {
	out []byte
	// open lists the containers being written, outermost first. Only those that are shared are not nil.
	open []*value.Node
}

// write returns a fault whose path runs from the inside out.
func (w *jsonWriter) write(v value.Value) *jsonFault {
	v, fault := bringIn(v)
	if fault != nil {
		return fault
	}
	switch v.Kind() {
	case value.KindArray:
		return w.container(v, '[', ']')
	case value.KindObject:
		return w.container(v, '{', '}')
	case value.KindNumber:
		if math.IsNaN(v.Num()) || math.IsInf(v.Num(), 0) {
			return notJSON("a number that is not finite")
		}
	case value.KindNull, value.KindBool, value.KindString:
	default:
		return notJSON(kindsNotJSON[v.Kind()])
	}
	w.out = append(w.out, v.Literal()...)
	return nil
}

// bringIn reads what the host holds. Cloning an instance tells an object of the app's own class, which
// counts as its fields, from a built-in one such as a Date or a File.
func bringIn(v value.Value) (value.Value, *jsonFault) {
	var err error
	switch {
	case v.Kind() < value.KindOpaque:
		return v, nil
	case v.IsPlainObject() || v.IsArray():
		v, err = v.Open()
	case v.IsObject():
		v, err = v.Clone()
		if err != nil || v.Kind() == value.KindOpaque {
			return v, notJSON("an instance of a class")
		}
	case v.Kind() == value.KindOpaque:
		return v, notJSON("a " + v.TypeName())
	}
	if err != nil || v.Kind() == value.KindUnreadable {
		return v, &jsonFault{problem: "cannot be read"}
	}
	return v, nil
}

func (w *jsonWriter) container(v value.Value, opening, closing byte) *jsonFault {
	if v.Shared() != nil && slices.Contains(w.open, v.Shared()) {
		return notJSON("a circular reference")
	}
	if len(w.open) > deepestJSON {
		return &jsonFault{problem: "is circular, or nested more than " + strconv.Itoa(deepestJSON) + " deep"}
	}
	w.open, w.out = append(w.open, v.Shared()), append(w.out, opening)
	v = v.Defined()
	for i, item := range v.Items() {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		if v.Kind() == value.KindObject {
			w.out = append(append(w.out, value.String(v.Keys()[i]).Literal()...), ':')
		}
		fault := w.write(item)
		if fault == nil && len(w.out) > largestJSON {
			fault = &jsonFault{problem: "takes the data past 32 MB"}
		}
		if fault != nil {
			fault.path = append(fault.path, keyAt(v, i))
			return fault
		}
	}
	w.open, w.out = w.open[:len(w.open)-1], append(w.out, closing)
	return nil
}

func keyAt(container value.Value, i int) string {
	if container.Kind() == value.KindObject {
		return container.Keys()[i]
	}
	return strconv.Itoa(i)
}
