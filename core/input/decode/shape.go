// Package decode holds what an app wrote against a table of the keys, types and values that it may have.
// Maps and options each state their table once, and their readers then take values without checking them again.
package decode

import (
	"math"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

// Type is the sort of value that a Shape describes.
type Type uint8

// The types. A value of TypeAny is left to its reader, which has a grammar of its own for it.
const (
	TypeAny Type = iota
	TypeBool
	TypeText
	TypeNumber
	TypeFunction
	TypeList
	TypeTable
	TypeObject
	TypeEither
)

// Others says what becomes of a key that an object's shape does not list.
type Others uint8

// The ways to treat such a key.
const (
	WarnOfOthers Others = iota
	// WarnOfLikely is for an object that also carries keys for other readers: only a likely slip is a fault.
	WarnOfLikely
	RefuseOthers
	IgnoreOthers
)

// Shape describes the values that a field may have.
type Shape struct {
	Type Type
	// Words lists the only texts allowed, if there is such a list.
	Words []string
	// Min and Max bound a number, and Wanted says so in words.
	Min, Max float64
	Wanted   string
	// Of is the shape of a list's items or a table's entries.
	Of *Shape
	// LenientItems makes a faulty item of a list a warning, whatever the rule for the list.
	LenientItems bool
	// Apart marks a table whose entries own their faults, so that its reader checks each one itself.
	Apart bool
	// Choices are the alternatives of TypeEither. They differ in type.
	Choices []*Shape
	Keys    []Key
	Others  Others
}

// Rule is a set of ways in which a key departs from the usual: optional, absent only if undefined, and refused if faulty.
type Rule uint8

// The rules.
const (
	Required Rule = 1 << iota
	// Nullable has null count as absent, and Falsy has any falsy value do so.
	Nullable
	Falsy
	// Tolerated makes a fault in the value a warning. The keys of an object in it follow their own rules.
	Tolerated
)

// Key is one row of an object's table.
type Key struct {
	Name  string
	Shape *Shape
	Rule  Rule
	// ForKind is the value that the object's "kind" must have for this key to apply, or "".
	ForKind string
	// Advice ends the message about a faulty value.
	Advice string
}

// The shapes that need no arguments.
var (
	Any       = &Shape{}
	Bool      = &Shape{Type: TypeBool}
	Text      = &Shape{Type: TypeText}
	Texts     = List(Text)
	Function  = &Shape{Type: TypeFunction}
	AnyObject = Object(IgnoreOthers)
	// Wait is a delay that a JavaScript timer can hold.
	Wait = Number(0, math.MaxInt32, "a number of milliseconds, 0 or more")
)

// Word is one of a fixed set of texts.
func Word(words ...string) *Shape { return &Shape{Type: TypeText, Words: words} }

// Number is a number within bounds, which wanted describes.
func Number(lowest, highest float64, wanted string) *Shape {
	return &Shape{Type: TypeNumber, Min: lowest, Max: highest, Wanted: wanted}
}

// List is an array.
func List(of *Shape) *Shape { return &Shape{Type: TypeList, Of: of} }

// Table is an object whose keys the author chooses.
func Table(of *Shape) *Shape { return &Shape{Type: TypeTable, Of: of} }

// Owners is a Table whose entries are checked one by one, by its reader.
func Owners(of *Shape) *Shape { return &Shape{Type: TypeTable, Of: of, Apart: true} }

// Either is whichever of the choices has the value's type.
func Either(choices ...*Shape) *Shape { return &Shape{Type: TypeEither, Choices: choices} }

// Object is an object with known keys. Of two that are equally near a misspelt key, the first is suggested.
func Object(others Others, keys ...Key) *Shape {
	return &Shape{Type: TypeObject, Keys: keys, Others: others}
}

// Recursive makes a shape that contains itself.
func Recursive(build func(self *Shape) *Shape) *Shape {
	self := &Shape{}
	*self = *build(self)
	return self
}

// Row makes a key.
func Row(name string, shape *Shape, rules ...Rule) Key {
	key := Key{Name: name, Shape: shape}
	for _, rule := range rules {
		key.Rule |= rule
	}
	return key
}

// For limits a key to objects of one kind.
func (k Key) For(kind string) Key {
	k.ForKind = kind
	return k
}

// Saying adds advice to the message about a faulty value.
func (k Key) Saying(advice string) Key {
	k.Advice = advice
	return k
}

// Safeguard makes the row of a switch that protects something. Read it with SwitchedOn.
func Safeguard(name string) Key {
	return Row(name, Bool, Nullable, Tolerated).Saying("To be safe it is taken as true")
}

// SwitchedOn reads a safeguard: whatever is given turns it on, except false.
func SwitchedOn(v value.Value) bool { return !v.IsNullish() && !v.IsFalse() }

// GivenNumber reads a number, or nil if v is anything else.
func GivenNumber(v value.Value) *float64 {
	if v.Kind() != value.KindNumber {
		return nil
	}
	return new(v.Num())
}

// Names lists an object's keys.
func (s *Shape) Names() []string {
	names := make([]string, len(s.Keys))
	for i, key := range s.Keys {
		names[i] = key.Name
	}
	return names
}

func (s *Shape) knows(name string) bool {
	return slices.ContainsFunc(s.Keys, func(key Key) bool { return key.Name == name })
}

// holds reports whether the shape, or one that it is made of, is an object with this key.
func (s *Shape) holds(name string) bool {
	return s.knows(name) || s.Of != nil && s.Of.holds(name) ||
		slices.ContainsFunc(s.Choices, func(choice *Shape) bool { return choice.holds(name) })
}

// KnowsAnywhere reports whether any object in the shape, however deep, has this key.
func (s *Shape) KnowsAnywhere(name string) bool {
	met := []*Shape{s}
	for i := 0; i < len(met); i++ {
		if met[i].knows(name) {
			return true
		}
		inner := append([]*Shape{met[i].Of}, met[i].Choices...)
		for _, key := range met[i].Keys {
			inner = append(inner, key.Shape)
		}
		for _, shape := range inner {
			if shape != nil && !slices.Contains(met, shape) {
				met = append(met, shape)
			}
		}
	}
	return false
}

// For returns the shape or choice that has v's type, or nil.
func (s *Shape) For(v value.Value) *Shape {
	fits := true
	switch s.Type {
	case TypeAny:
	case TypeBool:
		fits = v.Kind() == value.KindBool
	case TypeText:
		fits = v.IsString()
	case TypeNumber:
		fits = v.Kind() == value.KindNumber
	case TypeFunction:
		fits = v.IsFunction()
	case TypeList:
		fits = v.IsArray()
	case TypeTable, TypeObject:
		fits = v.IsObject()
	case TypeEither:
		for _, choice := range s.Choices {
			if choice.For(v) != nil {
				return choice
			}
		}
		fits = false
	}
	if !fits {
		return nil
	}
	return s
}

// allows reports whether a value of the right type is within the shape's set or bounds.
func (s *Shape) allows(v value.Value) bool {
	if s.Type == TypeNumber {
		return v.Num() >= s.Min && v.Num() <= s.Max
	}
	return s.Words == nil || slices.Contains(s.Words, v.Str())
}

func (s *Shape) describe() string {
	switch {
	case s.Wanted != "":
		return s.Wanted
	case s.Words != nil:
		return "one of " + text.List(s.Words)
	case s.Type == TypeBool:
		return "true or false"
	case s.Type == TypeText:
		return "a string"
	case s.Type == TypeFunction:
		return "a function"
	case s.Type == TypeList && s.Of == Text:
		return "an array of strings"
	case s.Type == TypeList && s.Of.Words != nil:
		return "an array of some of " + text.List(s.Of.Words)
	case s.Type == TypeList:
		return "an array"
	case s.Type == TypeEither:
		choices := make([]string, len(s.Choices))
		for i, choice := range s.Choices {
			choices[i] = choice.describe()
		}
		return strings.Join(choices, ", or ")
	}
	return "an object"
}
