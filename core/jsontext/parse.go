package jsontext

import (
	"strconv"

	"footfall/core/ordered"
	"footfall/core/text"
	"footfall/core/value"
)

// MaxDepth is how deep arrays and objects may nest.
const MaxDepth = 256

// Parse reads a whole text. A key that an object has twice is a fault, since one of the two would be lost.
func Parse(json string) (value.Value, error) {
	s := Scan(json)
	v := s.value(0)
	return v, s.End()
}

func (s *Scanner) value(depth int) value.Value {
	switch next := s.Peek(); {
	case next != '[' && next != '{':
		return s.Primitive()
	case depth > MaxDepth:
		s.Fail("the data is nested more than " + strconv.Itoa(MaxDepth) + " deep")
		return value.Undefined
	case next == '[':
		var items []value.Value
		s.Items(func() { items = append(items, s.value(depth+1)) })
		return value.Array(items...)
	}
	var fields ordered.Map[string, value.Value]
	s.Fields(func(key string) {
		if fields.Has(key) {
			s.Fail("the key " + text.Quote(text.Clip(key, value.MaxText)) + " is given for the second time")
		}
		fields.Set(key, s.value(depth+1))
	})
	return value.ObjectOf(fields.Keys(), fields.Values())
}

// Primitive reads anything but an array or an object.
func (s *Scanner) Primitive() value.Value {
	switch next := s.Peek(); {
	case next == '"':
		return value.String(s.String())
	case next == 't' && s.Word("true"), next == 'f' && s.Word("false"):
		return value.Bool(next == 't')
	case next == 'n' && s.Word("null"):
		return value.Null
	}
	return value.Number(s.Number())
}
