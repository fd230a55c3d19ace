package value

import (
	"errors"
	"math"
)

// Class says what sort of thing a Handle refers to.
type Class uint8

// The classes of opaque values.
const (
	ClassFunction Class = iota
	ClassSymbol
	ClassArray
	ClassPlain
	ClassInstance
)

var classNames = [...]string{"function", "symbol", "array", "object", "object"}

// Handle refers to something that only the host can hold: a function, an error, a class instance, or
// an object whose identity matters. Any method but Class, Retain and Release may run app code.
//
// A handle is lent for the current call into the core. Whoever keeps it longer calls Retain, and
// Release when done.
type Handle interface {
	Class() Class
	// Get reads a property, inherited ones included.
	Get(key string) (Value, error)
	// Owns reports whether key is an own property.
	Owns(key string) bool
	// Peek returns the first limit own entries as an array or object, and how many there are in all.
	Peek(limit int) (entries Value, total int, err error)
	Call(this Value, args ...Value) (Value, error)
	// Clone returns a deep copy that the app cannot reach.
	Clone() (Value, error)
	// Contents returns what a clone is compared by: a kind such as "RegExp" with the data that defines it,
	// or no kind and its enumerable entries.
	Contents() (kind string, data Value)
	// Remember returns the one frozen description that the host keeps for this object, which is the
	// given one if it had none.
	Remember(description Value) Value
	// Text is JavaScript's String(x).
	Text() (string, error)
	Retain()
	Release()
}

// Opaque wraps a handle as a value.
func Opaque(h Handle) Value { return holding(KindOpaque, &Node{handle: h}) }

// Handle returns an opaque value's handle, or that of the object a container was read from, or nil.
func (v Value) Handle() Handle {
	if v.node() == nil {
		return nil
	}
	return v.node().handle
}

// Original returns the host's own object that v was read from, for when identity matters.
// Without one it returns v.
func (v Value) Original() Value {
	if v.kind == KindOpaque || v.Handle() == nil {
		return v
	}
	return Opaque(v.node().handle)
}

// Originals is Original for a value of which a Mask may have rebuilt some containers. Inside those,
// each untouched part is the host's own object again.
func (v Value) Originals() Value {
	if v.kind != KindArray && v.kind != KindObject || v.Handle() != nil || v.Shared() != nil {
		return v.Original()
	}
	items := make([]Value, len(v.node().items))
	for i, item := range v.node().items {
		items[i] = item.Originals()
	}
	return holding(v.kind, &Node{keys: v.node().keys, items: items})
}

func (v Value) is(class Class) bool { return v.kind == KindOpaque && v.node().handle.Class() == class }

// Lookup reads a property. Only a getter in the host can make it fail.
func (v Value) Lookup(key string) (Value, error) {
	switch v.kind {
	case KindOpaque:
		return v.node().handle.Get(key)
	case KindObject:
		if at := v.node().find(key); at >= 0 {
			return v.node().items[at], nil
		}
	default:
	}
	return Undefined, nil
}

// Get reads a property, giving undefined if it is absent or cannot be read.
func (v Value) Get(key string) Value {
	item, _ := v.Lookup(key)
	return item
}

// Pick reads some properties into an object.
func (v Value) Pick(keys ...string) Value {
	items := make([]Value, len(keys))
	for i, key := range keys {
		items[i] = v.Get(key)
	}
	return ObjectOf(keys, items)
}

// Owns reports whether key is an own property, even one that holds undefined.
func (v Value) Owns(key string) bool {
	if v.kind == KindOpaque {
		return v.node().handle.Owns(key)
	}
	return v.kind == KindObject && v.node().find(key) >= 0
}

// Peek returns an array or object holding at least the first limit entries of v, and how many v has
// in all. Dates, maps and sets have none.
func (v Value) Peek(limit int) (entries Value, total int, err error) {
	switch v.kind {
	case KindOpaque:
		return v.node().handle.Peek(limit)
	case KindArray, KindObject:
		return v, len(v.node().items), nil
	default:
		return Object(), 0, nil
	}
}

// Open returns an array or object with all the entries of v.
func (v Value) Open() (Value, error) {
	entries, _, err := v.Peek(math.MaxInt32)
	return entries, err
}

// Entries is Open for places where something unreadable may count as empty.
func (v Value) Entries() Value {
	entries, _ := v.Open()
	return entries
}

// Call calls a function.
func (v Value) Call(args ...Value) (Value, error) { return v.CallOn(Undefined, args...) }

// CallOn calls a function as a method of this.
func (v Value) CallOn(this Value, args ...Value) (Value, error) {
	if !v.IsFunction() {
		return Undefined, TypeError("expected a function, received " + v.TypeName())
	}
	return v.node().handle.Call(this, args...)
}

// Copy returns v in a form that the app cannot change afterwards. Data that is already all here is
// its own copy; anything else is cloned by the host, which may refuse.
func (v Value) Copy() (Value, error) {
	if v.IsPrimitive() || v.Walk(func(item Value) bool { return item.kind < KindOpaque }) {
		return v, nil
	}
	if err := v.Readable(); err != nil {
		return Undefined, err
	}
	return v.Clone()
}

// Clone is Copy, except that the host always has its say on an object that came from it.
func (v Value) Clone() (Value, error) {
	if v.node() == nil {
		return v, v.Readable()
	}
	if v.node().handle == nil {
		return v.copyItems()
	}
	clone, err := v.node().handle.Clone()
	if err != nil {
		return Undefined, err
	}
	return clone, clone.Readable()
}

func (v Value) copyItems() (Value, error) {
	items := make([]Value, len(v.node().items))
	for i, item := range v.node().items {
		var err error
		items[i], err = item.Copy()
		if err != nil {
			return Undefined, err
		}
	}
	return holding(v.kind, &Node{keys: v.node().keys, items: items}), nil
}

// Readable returns an error saying why, if some part of v could not be brought in.
func (v Value) Readable() error {
	if v.IsPrimitive() {
		return nil
	}
	return v.findUnreadable()
}

func (v Value) findUnreadable() (err error) {
	v.Walk(func(item Value) bool {
		if item.kind == KindUnreadable {
			err = errors.New(item.Str())
		}
		return err == nil
	})
	return err
}

// Retain keeps every opaque value in v alive beyond the current call, and returns v.
func (v Value) Retain() Value {
	if !v.IsPrimitive() {
		v.eachOpaque(Handle.Retain)
	}
	return v
}

// Release undoes one Retain.
func (v Value) Release() {
	if !v.IsPrimitive() {
		v.eachOpaque(Handle.Release)
	}
}

func (v Value) eachOpaque(visit func(Handle)) {
	v.Walk(func(item Value) bool {
		if item.kind == KindOpaque {
			visit(item.node().handle)
		}
		return true
	})
}

// Thrown is an error that carries what app code threw.
type Thrown struct{ Value Value }

func (t *Thrown) Error() string { return t.Value.Text() }

// FromError returns what was thrown, or the text of a Go error.
func FromError(err error) Value {
	if thrown, ok := errors.AsType[*Thrown](err); ok {
		return thrown.Value
	}
	return String(err.Error())
}

// TypeError reports an argument of the wrong type.
type TypeError string

func (e TypeError) Error() string { return string(e) }
