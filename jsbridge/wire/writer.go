package wire

import (
	"math"
	"unsafe"

	"footfall/core/base/text"
	"footfall/core/value"
)

const (
	cachedStrings = 1 << 13
	longestCached = 256
)

// Sendable is a handle that can cross to JavaScript.
type Sendable interface {
	Send(w *Writer)
	// Retained reports whether JavaScript will still have the object after the current call.
	Retained() bool
}

// Writer encodes messages for JavaScript, which must read every one of them, in order.
type Writer struct {
	words []uint16
	// sent mirrors JavaScript's string cache. A string is found by its address, which costs no hashing of
	// its text, and which cannot be reused while the string is kept here.
	sent [cachedStrings]string
	// turns picks which of two full slots is given up.
	turns uint8
	// shared numbers the containers of the current value that may come up again.
	shared map[*value.Node]int
	depth  int
}

// Take returns the message so far, which is valid until the next write, and starts a new one.
func (w *Writer) Take() []uint16 {
	message := w.words
	w.words = w.words[:0]
	if cap(message) > 16*largestKept {
		w.words = nil
	}
	return message
}

// Len returns how many words have been written.
func (w *Writer) Len() int { return len(w.words) }

// Truncate discards what was written after Len returned n.
func (w *Writer) Truncate(n int) {
	w.words, w.shared, w.depth = w.words[:n], nil, 0
	clear(w.sent[:])
}

// Word writes a tag or another single word.
func (w *Writer) Word(word uint16) { w.words = append(w.words, word) }

// Counted writes a tag and a count.
func (w *Writer) Counted(tag Tag, n int) { w.words = append(w.words, tag, uint16(n), uint16(n>>16)) }

// Count writes a count alone.
func (w *Writer) Count(n int) { w.words = append(w.words, uint16(n), uint16(n>>16)) }

// Key names the next value in an open object.
func (w *Writer) Key(name string) value.Writer {
	if slot, sent := w.slotOf(name); sent {
		w.words = append(w.words, cachedBit|slot)
	} else {
		w.spell(name, slot)
	}
	return w
}

// slotOf returns where in the string cache s belongs, and whether it is there.
func (w *Writer) slotOf(s string) (slot uint16, sent bool) {
	address := unsafe.StringData(s)
	slot = uint16((uint32(uintptr(unsafe.Pointer(address))) + uint32(len(s))<<20) * 0x9E3779B1 >> 19)
	return slot, unsafe.StringData(w.sent[slot]) == address && len(w.sent[slot]) == len(s) && s != ""
}

// String writes a string, or its slot if JavaScript has it already.
func (w *Writer) String(s string) {
	if slot, sent := w.slotOf(s); sent {
		w.words = append(w.words, cachedBit|slot)
	} else {
		w.spell(s, slot)
	}
}

// spell first tries the slot beside its own, or else two strings that every message has could evict each other for ever.
func (w *Writer) spell(s string, slot uint16) {
	if beside := w.sent[slot^1]; unsafe.StringData(beside) == unsafe.StringData(s) && len(beside) == len(s) && s != "" {
		w.words = append(w.words, cachedBit|slot^1)
		return
	}
	if len(s) <= longestCached && s != "" {
		w.turns = w.turns*5 + 1
		if w.sent[slot] != "" && (w.sent[slot^1] == "" || w.turns>>7 == 1) {
			slot ^= 1
		}
		w.sent[slot] = s
		w.words = append(w.words, Define, slot)
	}
	w.Counted(String, 0)
	start := len(w.words)
	w.words = text.AppendUnits(w.words, s)
	units := len(w.words) - start
	w.words[start-2], w.words[start-1] = uint16(units), uint16(units>>16)
}

// Int writes a whole number.
func (w *Writer) Int(n int) {
	if n >= 0 && n < smallBit {
		w.words = append(w.words, smallBit|uint16(n))
	} else {
		w.float(Float, float64(n))
	}
}

// Number writes a number.
func (w *Writer) Number(n float64) { w.float(Float, n) }

func (w *Writer) float(tag Tag, n float64) {
	bits := math.Float64bits(n)
	w.words = append(w.words, tag, uint16(bits), uint16(bits>>16), uint16(bits>>32), uint16(bits>>48))
}

// Bool writes a boolean.
func (w *Writer) Bool(b bool) {
	if b {
		w.words = append(w.words, True)
	} else {
		w.words = append(w.words, False)
	}
}

// Object opens an object.
func (w *Writer) Object() { w.words = append(w.words, Object) }

// Row opens an object whose first values have these names.
func (w *Writer) Row(names string) {
	w.words = append(w.words, Row)
	w.Key(names)
}

// Numbered writes "name#n", which as one string would be new each time.
func (w *Writer) Numbered(name string, n int) {
	w.words = append(w.words, Numbered)
	w.Key(name)
	w.Int(n)
}

// Array opens an array.
func (w *Writer) Array() { w.words = append(w.words, Array) }

// End closes a container.
func (w *Writer) End() { w.words = append(w.words, End) }

// Constant writes the very object that v was read from if that was retained, or else a frozen copy.
func (w *Writer) Constant(v value.Value) {
	if origin, ok := v.Handle().(Sendable); ok && origin.Retained() {
		origin.Send(w)
		return
	}
	if !v.IsPrimitive() {
		w.Word(Frozen)
	}
	w.Value(v)
}

// Value writes a copy of v. An opaque value crosses as itself.
func (w *Writer) Value(v value.Value) {
	switch v.Kind() {
	case value.KindUndefined, value.KindUnreadable:
		w.Word(Undefined)
	case value.KindNull:
		w.Word(Null)
	case value.KindBool:
		w.Bool(v.IsTrue())
	case value.KindNumber:
		w.Number(v.Num())
	case value.KindDate:
		w.float(Date, v.Num())
	case value.KindString:
		w.String(v.Str())
	case value.KindBigInt:
		w.Word(BigInt)
		w.String(v.Str())
	case value.KindOpaque:
		v.Handle().(Sendable).Send(w)
	case value.KindArray:
		w.container(Array, v)
	case value.KindObject:
		w.container(Object, v)
	case value.KindMap:
		w.container(Map, v)
	case value.KindSet:
		w.container(Set, v)
	}
}

func (w *Writer) container(tag Tag, v value.Value) {
	if node := v.Shared(); node != nil {
		if number, met := w.shared[node]; met {
			w.Counted(Again, number)
			return
		}
		if w.shared == nil {
			w.shared = map[*value.Node]int{}
		}
		w.Counted(Shared, len(w.shared))
		w.shared[node] = len(w.shared)
	}
	w.Word(tag)
	w.depth++
	for i, item := range v.Items() {
		if tag == Object {
			w.String(v.Keys()[i])
		}
		w.Value(item)
	}
	w.End()
	w.depth--
	if w.depth == 0 {
		w.shared = nil // Two rows never share anything, even where their data does here.
	}
}
