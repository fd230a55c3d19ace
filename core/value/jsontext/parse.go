package jsontext

import (
	"strconv"
	"strings"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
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
		start := s.at
		v := s.Primitive()
		s.checkSpelling(start)
		return v
	case depth > MaxDepth:
		s.Fail("the data is nested more than " + strconv.Itoa(MaxDepth) + " deep")
		return value.Undefined
	case next == '[':
		var items []value.Value
		s.Items(func() { items = append(items, s.value(depth+1)) })
		return value.Array(items...)
	}
	var fields ordered.Map[string, value.Value]
	start := s.at
	s.Fields(func(key string) {
		s.checkSpelling(start + strings.IndexByte(s.text[start:], '"'))
		defer func() { start = s.at }()
		if fields.Has(key) {
			s.Fail("the key " + text.Quote(text.Clip(key, value.MaxText)) + " is given for the second time")
		}
		fields.Set(key, s.value(depth+1))
	})
	return value.ObjectOf(fields.Keys(), fields.Values())
}

// checkSpelling refuses what the scanner lets pass for speed, in the string or number that starts at a place.
func (s *Scanner) checkSpelling(start int) {
	if s.err != nil {
		return
	}
	switch spelt := s.text[start:s.at]; spelt[0] {
	case 't', 'f', 'n':
	case '"':
		if at := strings.IndexFunc(spelt[:strings.LastIndexByte(spelt, '"')], func(r rune) bool { return r < ' ' }); at >= 0 {
			s.at = start + at
			s.Fail(`a string has a line break, a tab or no closing quote`)
		}
	default:
		digits := strings.TrimPrefix(spelt, "-") + "e"
		_, fraction, hasPoint := strings.Cut(digits, ".")
		if !isDigit(digits[0]) || digits[0] == '0' && isDigit(digits[1]) || hasPoint && !isDigit(fraction[0]) {
			s.at = start
			s.Expected("a number as JSON writes it")
		}
	}
}

func isDigit(c byte) bool { return c-'0' <= 9 }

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
