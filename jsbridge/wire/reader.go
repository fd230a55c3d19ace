package wire

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"footfall/core/base/text"
	"footfall/core/value"
)

const (
	recentStrings = 1024
	longestRecent = 64
	// Scratch space that one large message made larger than this is let go.
	largestKept = 1 << 16
)

// Reader decodes messages from JavaScript.
type Reader struct {
	// Lend makes the handle for the object that JavaScript has lent under a number.
	Lend func(number int, class value.Class, private bool) value.Handle

	words []uint16
	// first is the number of the first object lent with this message.
	first int
	met   []met
	// keys and items stack the contents of the open containers, so that each is allocated at its final size.
	keys  []string
	items []value.Value
	// borrowed holds what is needed only for a call: its arguments and their options. Those cost no allocation.
	borrowed struct {
		keys    []string
		items   []value.Value
		objects []value.Value
		used    int
	}
	// recent spares the ids and keys that every call repeats from being allocated again.
	recent [recentStrings]struct{ units, text string }
}

type met struct {
	value  value.Value
	height int
}

// Mark is how much a Reader has out on loan.
type Mark struct{ keys, items, objects int }

// Mark returns what to pass to Reclaim once the messages read from now on have been dealt with.
func (r *Reader) Mark() Mark {
	return Mark{len(r.borrowed.keys), len(r.borrowed.items), r.borrowed.used}
}

// Reclaim takes back the lists and options that Read has returned since the mark.
func (r *Reader) Reclaim(mark Mark) {
	b := &r.borrowed
	clear(b.items[mark.items:])
	b.keys, b.items, b.used = b.keys[:mark.keys], b.items[:mark.items], mark.objects
}

// Read decodes a message: the number of its first lent object, and then values up to End.
func (r *Reader) Read(words []uint16) []value.Value {
	r.words, r.met, r.keys, r.items = words, r.met[:0], r.keys[:0], r.items[:0]
	r.first = r.count()
	r.stack(false, 0, false)
	values := lendOut(&r.borrowed.items, r.items)
	clear(r.met)
	if cap(r.met)+cap(r.items) > largestKept {
		r.met, r.keys, r.items = nil, nil, nil
	}
	r.words = nil
	return values
}

func (r *Reader) take(n int) []uint16 {
	taken := r.words[:n]
	r.words = r.words[n:]
	return taken
}

func (r *Reader) count() int {
	words := r.take(2)
	return int(words[0]) | int(words[1])<<16
}

func (r *Reader) float() float64 {
	words := r.take(4)
	return math.Float64frombits(uint64(words[0]) | uint64(words[1])<<16 | uint64(words[2])<<32 | uint64(words[3])<<48)
}

// value returns the next value and how many containers deep it goes.
func (r *Reader) value(depth int, private bool) (v value.Value, height int) {
	switch tag := r.take(1)[0]; tag {
	case Undefined:
		return value.Undefined, 0
	case Null:
		return value.Null, 0
	case False, True:
		return value.Bool(tag == True), 0
	case Float:
		return value.Number(r.float()), 0
	case Date:
		return value.Date(r.float()), 0
	case String:
		return value.String(r.units()), 0
	case Utf8:
		return value.String(r.bytes()), 0
	case BigInt:
		return value.BigInt(r.string()), 0
	case Unreadable:
		return value.Unreadable(r.string()), 0
	case Array, Object, Map, Set:
		return r.container(tag, depth, private)
	case Again:
		earlier := r.met[r.count()-r.first]
		if depth+earlier.height > MaxDepth+1 {
			return value.Unreadable("the data is nested more than " + strconv.Itoa(MaxDepth) + " deep"), 0
		}
		return earlier.value.Share(), earlier.height
	case Lent:
		v = value.Opaque(r.Lend(r.first+len(r.met), value.Class(r.take(1)[0]), private))
		r.met = append(r.met, met{value: v})
		return v, 0
	case Private:
		return r.value(depth, true)
	case Options:
		return r.options(), 0
	default:
		if tag&smallBit == 0 {
			panic("unknown tag " + strconv.Itoa(int(tag)))
		}
		return value.Int(int(tag &^ smallBit)), 0
	}
}

var containerKinds = [...]value.Kind{value.KindArray, value.KindObject, value.KindMap, value.KindSet}

func (r *Reader) container(tag Tag, depth int, private bool) (value.Value, int) {
	at := len(r.met)
	var origin value.Handle
	if !private {
		origin = r.Lend(r.first+at, [...]value.Class{value.ClassArray, value.ClassPlain, value.ClassInstance, value.ClassInstance}[tag-Array], false)
	}
	v := value.Container(containerKinds[tag-Array], origin)
	r.met = append(r.met, met{value: v})
	firstKey, firstItem := len(r.keys), len(r.items)
	height := r.stack(tag == Object, depth+1, private)
	v.Fill(exactCopy(r.keys[firstKey:]), exactCopy(r.items[firstItem:]))
	r.keys, r.items = r.keys[:firstKey], r.items[:firstItem]
	r.met[at].height = height + 1
	return v, height + 1
}

func (r *Reader) options() value.Value {
	b, firstKey, firstItem := &r.borrowed, len(r.keys), len(r.items)
	r.stack(true, 1, false)
	if b.used == len(b.objects) {
		b.objects = append(b.objects, value.Container(value.KindObject, nil))
	}
	object := b.objects[b.used]
	b.used++
	object.Fill(lendOut(&b.keys, r.keys[firstKey:]), lendOut(&b.items, r.items[firstItem:]))
	r.keys, r.items = r.keys[:firstKey], r.items[:firstItem]
	return object
}

func lendOut[T any](pool *[]T, list []T) []T {
	first := len(*pool)
	*pool = append(*pool, list...)
	return slices.Clip((*pool)[first:])
}

func exactCopy[T any](list []T) []T {
	copied := make([]T, len(list))
	copy(copied, list)
	return copied
}

// stack pushes the contents of a container, and returns how deep the deepest of them goes.
func (r *Reader) stack(keyed bool, depth int, private bool) (tallest int) {
	for r.words[0] != End {
		if keyed {
			r.keys = append(r.keys, r.string())
		}
		item, height := r.value(depth, private)
		r.items, tallest = append(r.items, item), max(tallest, height)
	}
	r.take(1)
	return tallest
}

func (r *Reader) string() string {
	r.take(1)
	return r.units()
}

func (r *Reader) bytes() string {
	count := r.count()
	return strings.Clone(unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(r.take((count+1)/2)))), count))
}

func (r *Reader) units() string {
	units := r.take(r.count())
	if len(units) > longestRecent {
		return text.FromUnits(units)
	}
	if len(units) == 0 {
		return ""
	}
	// A loop is slow in WebAssembly, so the hash takes samples. Ids differ most at their ends.
	last := len(units) - 1
	hash := (((last*31+int(units[0]))*31+int(units[last/2]))*31+int(units[max(last-1, 0)]))*31 + int(units[last])
	recent := &r.recent[uint(hash)%recentStrings]
	if spelt := unsafe.String((*byte)(unsafe.Pointer(&units[0])), 2*len(units)); recent.units != spelt {
		recent.units, recent.text = strings.Clone(spelt), text.FromUnits(units)
	}
	return recent.text
}
