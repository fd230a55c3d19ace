package value

import "errors"

// Inert is a Handle with no properties and nothing to free. Go hosts embed it and override what they need.
type Inert struct{}

// Class returns ClassInstance.
func (Inert) Class() Class { return ClassInstance }

// Get returns undefined.
func (Inert) Get(string) (Value, error) { return Undefined, nil }

// Owns returns false.
func (Inert) Owns(string) bool { return false }

// Peek returns an empty object.
func (Inert) Peek(int) (Value, int, error) { return Object(), 0, nil }

// Call fails.
func (Inert) Call(Value, ...Value) (Value, error) { return Undefined, TypeError("not a function") }

// Clone fails.
func (Inert) Clone() (Value, error) { return Undefined, errors.New("this value cannot be copied") }

// Contents returns an empty object.
func (Inert) Contents() (string, Value) { return "", Object() }

// Remember returns description.
func (Inert) Remember(description Value) Value { return description }

// Text returns what JavaScript gives for an object.
func (Inert) Text() (string, error) { return objectText, nil }

// Retain does nothing.
func (Inert) Retain() {}

// Release does nothing.
func (Inert) Release() {}

// Func makes a handler, predicate or reader from a Go function.
// It is given the first argument of each call, or undefined.
func Func(call func(Value) (Value, error)) Value { return Opaque(&function{call: call}) }

type function struct {
	Inert
	call func(Value) (Value, error)
}

func (*function) Class() Class { return ClassFunction }

func (f *function) Call(_ Value, args ...Value) (Value, error) {
	if len(args) == 0 {
		return f.call(Undefined)
	}
	return f.call(args[0])
}
