// Package value is the one data model of the core: what an app passes in and gets back.
//
// Values are immutable once built. Objects keep their key order, absent differs
// from null, and what only the host can hold is carried as an opaque Handle.
package value

import (
	"math"
	"slices"
	"unsafe"
)

// Kind says what a Value is.
type Kind uint8

// The kinds. The zero Value is KindUndefined.
const (
	KindUndefined Kind = iota
	KindNull
	KindBool
	KindNumber
	KindBigInt
	KindString
	KindDate
	KindArray
	KindObject
	KindMap
	KindSet
	KindOpaque
	// KindUnreadable stands in for data that could not be brought in. Its Str says why.
	KindUnreadable
)

// Value is any piece of app data. Compare values with Identical or Equal, not with ==.
//
// It is packed into three words, since the compiler copies anything larger through memory, which in
// WebAssembly costs both time and code.
type Value struct {
	kind Kind
	// bits is a float, or the length of a text. pointer is the bytes of that text, or a Node.
	bits    uint64
	pointer unsafe.Pointer
}

const (
	textKinds = 1<<KindBigInt | 1<<KindString | 1<<KindUnreadable
	nodeKinds = 1<<KindArray | 1<<KindObject | 1<<KindMap | 1<<KindSet | 1<<KindOpaque
	trueBits  = 0x3FF << 52 // The float 1.
)

func spelling(kind Kind, s string) Value {
	return Value{kind, uint64(len(s)), unsafe.Pointer(unsafe.StringData(s))}
}

func holding(kind Kind, n *Node) Value { return Value{kind: kind, pointer: unsafe.Pointer(n)} }

func (v Value) among(kinds uint64) bool { return kinds>>(v.kind&63)&1 != 0 }

func (v Value) node() *Node {
	if !v.among(nodeKinds) {
		return nil
	}
	return (*Node)(v.pointer)
}

// Node is the identity and contents of a container or an opaque value.
type Node struct {
	keys   []string
	items  []Value
	index  map[string]int
	handle Handle
	shared bool
}

// Field is one entry of an object.
type Field struct {
	Key   string
	Value Value
}

// Objects with more keys than this get an index on first lookup.
const largestScanned = 16

// The two values that carry no data.
var (
	Undefined = Value{}
	Null      = Value{kind: KindNull}
)

// Bool makes a boolean.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, bits: trueBits}
	}
	return Value{kind: KindBool}
}

// Number makes a number.
func Number(n float64) Value { return Value{kind: KindNumber, bits: math.Float64bits(n)} }

// Int makes a number from an integer.
func Int(n int) Value { return Number(float64(n)) }

// BigInt makes an integer of any size from its decimal digits.
func BigInt(digits string) Value { return spelling(KindBigInt, digits) }

// String makes a string.
func String(s string) Value { return spelling(KindString, s) }

// Date makes a date from epoch milliseconds.
func Date(ms float64) Value { return Value{kind: KindDate, bits: math.Float64bits(ms)} }

// Unreadable makes the stand-in for data that could not be brought in.
func Unreadable(why string) Value { return spelling(KindUnreadable, why) }

// Array makes an array that owns items.
func Array(items ...Value) Value { return holding(KindArray, &Node{items: items}) }

// Strings makes an array of strings.
func Strings[S ~string](list []S) Value {
	items := make([]Value, len(list))
	for i, s := range list {
		items[i] = String(string(s))
	}
	return Array(items...)
}

// Object makes an object from fields with distinct keys.
func Object(fields ...Field) Value {
	keys, items := make([]string, len(fields)), make([]Value, len(fields))
	for i, field := range fields {
		keys[i], items[i] = field.Key, field.Value
	}
	return ObjectOf(keys, items)
}

// ObjectOf makes an object that owns the two parallel slices.
func ObjectOf(keys []string, items []Value) Value {
	return holding(KindObject, &Node{keys: keys, items: items})
}

// F makes a Field.
func F(key string, v Value) Field { return Field{key, v} }

// Container makes an empty array, object, map or set for a decoder to Fill, so that its contents can
// refer back to it. origin is the host's object that it is read from, or nil.
func Container(kind Kind, origin Handle) Value {
	return holding(kind, &Node{handle: origin})
}

// Fill completes a Container. A map's items alternate between key and value.
func (v Value) Fill(keys []string, items []Value) {
	n := v.node()
	n.keys, n.items, n.index = keys, items, nil
}

// Share notes that a container is referred to from more than one place, perhaps from within itself.
func (v Value) Share() Value {
	v.node().shared = true
	return v
}

// Shared returns the identity of a container that Share was called on, and nil for any other value.
// A walk needs to remember only these to visit everything once.
func (v Value) Shared() *Node {
	if n := v.node(); n != nil && n.shared {
		return n
	}
	return nil
}

// Kind returns what v is.
func (v Value) Kind() Kind { return v.kind }

// Num returns a number's value, or a date's epoch milliseconds.
func (v Value) Num() float64 {
	if v.among(textKinds) {
		return 0
	}
	return math.Float64frombits(v.bits)
}

// Str returns a string's text, or a bigint's digits.
func (v Value) Str() string {
	if !v.among(textKinds) {
		return ""
	}
	return unsafe.String((*byte)(v.pointer), v.bits)
}

// Keys returns an object's keys, which the caller must not change.
func (v Value) Keys() []string {
	if n := v.node(); n != nil {
		return n.keys
	}
	return nil
}

// Items returns a container's values, which the caller must not change.
func (v Value) Items() []Value {
	if n := v.node(); n != nil {
		return n.items
	}
	return nil
}

// Fields returns an object's own entries, in order.
func (v Value) Fields() []Field {
	entries := v.Entries()
	fields := make([]Field, len(entries.Keys()))
	for i, key := range entries.Keys() {
		fields[i] = Field{key, entries.Items()[i]}
	}
	return fields
}

// GivenText returns v as text, or nil if it is undefined.
func (v Value) GivenText() *string {
	if !v.Given() {
		return nil
	}
	return new(v.Text())
}

// Texts returns each item of an array as text, or nil if v is no array.
func (v Value) Texts() []string {
	if !v.IsArray() {
		return nil
	}
	texts := []string{}
	for _, item := range v.Entries().Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Given reports whether v is anything but undefined.
func (v Value) Given() bool { return v.kind != KindUndefined }

// IsNullish reports whether v is undefined or null.
func (v Value) IsNullish() bool { return v.kind <= KindNull }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return v.kind == KindString }

// IsTrue reports whether v is exactly true.
func (v Value) IsTrue() bool { return v.kind == KindBool && v.bits != 0 }

// IsFalse reports whether v is exactly false.
func (v Value) IsFalse() bool { return v.kind == KindBool && v.bits == 0 }

// Is reports whether v is exactly the string s.
func (v Value) Is(s string) bool { return v.kind == KindString && v.Str() == s }

// IsPrimitive reports whether v is undefined, null, a boolean, a number, a bigint or a string.
func (v Value) IsPrimitive() bool { return v.kind <= KindString }

// IsArray reports whether v is an array, here or in the host.
func (v Value) IsArray() bool { return v.kind == KindArray || v.is(ClassArray) }

// IsFunction reports whether v can be called.
func (v Value) IsFunction() bool { return v.is(ClassFunction) }

// IsPlainObject reports whether v is an object that belongs to no class.
func (v Value) IsPlainObject() bool { return v.kind == KindObject || v.is(ClassPlain) }

// IsObject reports whether v is an object of any class, other than an array or a function.
func (v Value) IsObject() bool { return v.TypeName() == "object" }

// Truthy is JavaScript's Boolean(v).
func (v Value) Truthy() bool {
	switch v.kind {
	case KindUndefined, KindNull:
		return false
	case KindBool, KindNumber:
		return v.Num() < 0 || v.Num() > 0
	case KindBigInt:
		return v.Str() != "0"
	case KindString:
		return v.Str() != ""
	default:
		return true
	}
}

var typeNames = [...]string{
	KindUndefined: "undefined", KindNull: "null", KindBool: "boolean", KindNumber: "number",
	KindBigInt: "bigint", KindString: "string", KindDate: "object", KindArray: "array",
	KindObject: "object", KindMap: "object", KindSet: "object", KindUnreadable: "unreadable data",
}

// TypeName is JavaScript's typeof, except that null and arrays have their own names.
func (v Value) TypeName() string {
	if v.kind == KindOpaque {
		return classNames[v.node().handle.Class()]
	}
	if v.kind == KindUnreadable {
		return typeNames[v.kind] + " (" + v.Str() + ")"
	}
	return typeNames[v.kind]
}

// Select returns the object's fields that keep accepts. With nothing to leave out it returns v.
func (v Value) Select(keep func(key string, item Value) bool) Value {
	keys, items := v.Keys(), v.Items()
	first := 0
	for first < len(keys) && keep(keys[first], items[first]) {
		first++
	}
	if first == len(keys) {
		return v
	}
	keptKeys, keptItems := slices.Clone(keys[:first]), slices.Clone(items[:first])
	for i := first + 1; i < len(keys); i++ {
		if keep(keys[i], items[i]) {
			keptKeys, keptItems = append(keptKeys, keys[i]), append(keptItems, items[i])
		}
	}
	return ObjectOf(keptKeys, keptItems)
}

// Defined returns the object without its undefined fields.
func (v Value) Defined() Value {
	return v.Select(func(_ string, item Value) bool { return item.Given() })
}

func (n *Node) find(key string) int {
	if len(n.keys) <= largestScanned {
		return slices.Index(n.keys, key)
	}
	if n.index == nil {
		n.index = make(map[string]int, len(n.keys))
		for i, k := range n.keys {
			n.index[k] = i
		}
	}
	if at, ok := n.index[key]; ok {
		return at
	}
	return -1
}

// Walk visits v and everything inside it once, until visit returns false. It reports whether it got
// to the end. It does not look inside opaque values.
func (v Value) Walk(visit func(Value) bool) bool {
	var seen map[*Node]bool
	return v.walk(visit, &seen)
}

func (v Value) walk(visit func(Value) bool, seen *map[*Node]bool) bool {
	if node := v.Shared(); node != nil {
		if (*seen)[node] {
			return true
		}
		if *seen == nil {
			*seen = map[*Node]bool{}
		}
		(*seen)[node] = true
	}
	if !visit(v) {
		return false
	}
	for _, item := range v.Items() {
		if !item.walk(visit, seen) {
			return false
		}
	}
	return true
}
