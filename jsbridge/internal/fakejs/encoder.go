// Package fakejs is JavaScript's half of the codec, written in Go so that the bridge can be tested natively.
//
// It spells out the format and shares no code with wire's Reader and Writer, so their faults do not cancel out.
package fakejs

import (
	"math"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/jsbridge/wire"
)

// A word with one of these bits is a whole value.
const (
	cachedBit = 0x8000
	smallBit  = 0x4000
)

var containerTags = map[value.Kind]wire.Tag{
	value.KindArray: wire.Array, value.KindObject: wire.Object, value.KindMap: wire.Map, value.KindSet: wire.Set,
}

// Encoder writes messages for Go.
type Encoder struct {
	// Lent holds the objects that have been lent, by number.
	Lent []value.Value

	words []uint16
	met   map[*value.Node]int
}

// Message encodes values. modes has a letter for each, as in the table of operations, and its last goes on.
func (e *Encoder) Message(modes string, values ...value.Value) []uint16 {
	e.words, e.met = nil, map[*value.Node]int{}
	e.count(len(e.Lent))
	for i, v := range values {
		switch mode := modes[min(i, len(modes)-1)]; {
		case v.IsPrimitive():
			e.value(v)
		case mode == 'r':
			e.lend(v)
		case mode == 'o':
			e.contents(wire.Options, v)
		case mode == 'c':
			e.words = append(e.words, wire.Private)
			e.value(v)
		default:
			e.value(v)
		}
	}
	return append(e.words, wire.End)
}

func (e *Encoder) count(n int) { e.words = append(e.words, uint16(n), uint16(n>>16)) }

func (e *Encoder) float(tag wire.Tag, n float64) {
	e.words = append(e.words, tag)
	for shift := 0; shift < 64; shift += 16 {
		e.words = append(e.words, uint16(math.Float64bits(n)>>shift))
	}
}

func (e *Encoder) string(s string) {
	e.words = append(e.words, wire.String)
	e.count(text.Len(s))
	e.words = text.AppendUnits(e.words, s)
}

func (e *Encoder) lend(v value.Value) {
	class := value.ClassPlain
	if v.Kind() == value.KindOpaque {
		class = v.Handle().Class()
	} else if v.IsArray() {
		class = value.ClassArray
	}
	e.words, e.Lent = append(e.words, wire.Lent, uint16(class)), append(e.Lent, v)
}

func (e *Encoder) value(v value.Value) {
	switch v.Kind() {
	case value.KindUndefined:
		e.words = append(e.words, wire.Undefined)
	case value.KindNull:
		e.words = append(e.words, wire.Null)
	case value.KindBool:
		e.words = append(e.words, wire.False)
		if v.IsTrue() {
			e.words[len(e.words)-1] = wire.True
		}
	case value.KindNumber:
		if n := v.Num(); n == math.Trunc(n) && !math.Signbit(n) && n < smallBit {
			e.words = append(e.words, smallBit|uint16(n))
		} else {
			e.float(wire.Float, n)
		}
	case value.KindDate:
		e.float(wire.Date, v.Num())
	case value.KindString:
		e.string(v.Str())
	case value.KindBigInt:
		e.words = append(e.words, wire.BigInt)
		e.string(v.Str())
	case value.KindUnreadable:
		e.words = append(e.words, wire.Unreadable)
		e.string(v.Str())
	case value.KindOpaque:
		e.lend(v)
	default:
		e.container(v)
	}
}

func (e *Encoder) container(v value.Value) {
	if number, met := e.met[v.Shared()]; met {
		e.words = append(e.words, wire.Again)
		e.count(number)
		return
	}
	if v.Shared() != nil {
		e.met[v.Shared()] = len(e.Lent)
	}
	e.Lent = append(e.Lent, v)
	e.contents(containerTags[v.Kind()], v)
}

func (e *Encoder) contents(tag wire.Tag, v value.Value) {
	e.words = append(e.words, tag)
	for i, item := range v.Items() {
		if v.Kind() == value.KindObject {
			e.string(v.Keys()[i])
		}
		e.value(item)
	}
	e.words = append(e.words, wire.End)
}
