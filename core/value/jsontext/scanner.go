// Package jsontext reads and writes JSON, for snapshots and map files.
//
// The standard library's would add a third to the download, and would lose the order of keys.
package jsontext

import (
	"errors"
	"strconv"
	"strings"

	"footfall/core/base/text"
)

// Scanner reads JSON a piece at a time. After the first fault it is at the end, and gives only zeros.
type Scanner struct {
	text string
	at   int
	err  error
}

// Scan starts at the beginning of a text.
func Scan(json string) Scanner { return Scanner{text: json} }

// Err returns the first fault, with its place.
func (s *Scanner) Err() error { return s.err }

// Fail notes a fault at the current place.
func (s *Scanner) Fail(problem string) {
	if s.err != nil {
		return
	}
	before := s.text[:s.at]
	line, column := strings.Count(before, "\n")+1, text.Len(before[strings.LastIndexByte(before, '\n')+1:])+1
	s.err, s.at = errors.New(problem+" at line "+strconv.Itoa(line)+", column "+strconv.Itoa(column)), len(s.text)
}

// Expected notes that something else stands where what was described should.
func (s *Scanner) Expected(what string) {
	switch next := s.Peek(); {
	case s.at == len(s.text):
		s.Fail("the text is cut off, ending too early")
	case next == '/':
		s.Fail("JSON allows no comments, and there is one")
	default:
		s.Fail("expected " + what + " but found " + text.Quote(text.StripControls(text.Clip(s.text[s.at:min(s.at+40, len(s.text))], 12))))
	}
}

// Peek skips white space and returns the next byte, or 0 at the end.
func (s *Scanner) Peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

// Take steps over a byte if it comes next.
func (s *Scanner) Take(c byte) bool {
	if s.Peek() != c {
		return false
	}
	s.at++
	return true
}

// Need steps over a byte that must come next.
func (s *Scanner) Need(c byte) {
	if s.at < len(s.text) && s.text[s.at] == c {
		s.at++
	} else if !s.Take(c) {
		s.Expected(text.Quote(string(c)))
	}
}

// More reports whether an open list has another item, and otherwise leaves its closing bracket to be taken.
// It is called before each item.
func (s *Scanner) More(first bool, closing byte) bool {
	switch next := s.Peek(); {
	case next == closing || s.err != nil:
		return false
	case first:
		return true
	case next != ',':
		s.Expected("a comma or " + text.Quote(string(closing)))
		return false
	}
	comma := s.at
	s.at++
	if s.Peek() == closing {
		s.at = comma
		s.Fail("JSON allows no trailing comma, and there is one")
	}
	return s.err == nil
}

// Item is More for an array, and then Peek. It returns "]" if there is no item.
func (s *Scanner) Item(first bool) byte {
	// Stored text has no white space, and a call is slow in WebAssembly.
	if rest := s.text[s.at:]; len(rest) > 1 {
		if rest[0] == ']' || first && rest[0] > ' ' {
			return rest[0]
		}
		if rest[0] == ',' && rest[1] > ' ' && rest[1] != ']' {
			s.at++
			return rest[1]
		}
	}
	if !s.More(first, ']') {
		return ']'
	}
	return s.Peek()
}

// Step passes the byte that Peek or Item has just returned.
func (s *Scanner) Step() { s.at++ }

// End checks that nothing is left, and returns the first fault.
func (s *Scanner) End() error {
	s.Peek()
	if s.at < len(s.text) {
		s.Expected("the end of the text")
	}
	return s.err
}

// Word steps over true, false or null if it comes next.
func (s *Scanner) Word(word string) bool {
	s.Peek()
	if !strings.HasPrefix(s.text[s.at:], word) {
		return false
	}
	s.at += len(word)
	return true
}

const mostExactDigits = 15

// Number reads a number.
func (s *Scanner) Number() float64 {
	s.Peek()
	start, end, whole := s.at, s.at, 0
	for ; end < len(s.text) && s.text[end]-'0' <= 9; end++ {
		whole = 10*whole + int(s.text[end]-'0')
	}
	digits := end - start
	for end < len(s.text) && inNumber(s.text[end]) {
		end++
	}
	if end-start == digits && digits > 0 && digits <= mostExactDigits {
		s.at = end
		return float64(whole)
	}
	n, err := strconv.ParseFloat(s.text[start:end], 64)
	if err != nil {
		s.Expected("a value")
		return 0
	}
	s.at = end
	return n
}

func inNumber(c byte) bool {
	return c-'0' <= 9 || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E'
}

// Fields calls field for each key of an object, to read its value.
func (s *Scanner) Fields(field func(key string)) {
	s.Need('{')
	for first := true; s.More(first, '}'); first = false {
		key := s.String()
		s.Need(':')
		if s.err == nil {
			field(key)
		}
	}
	s.Need('}')
}

// Items calls item for each item of an array, to read it.
func (s *Scanner) Items(item func()) {
	s.Need('[')
	for first := true; s.More(first, ']'); first = false {
		item()
	}
	s.Need(']')
}

// Skip steps over a value by its brackets alone, and returns a scanner that will read it.
func (s *Scanner) Skip() Scanner {
	s.Peek()
	later := *s
	for depth := 0; s.err == nil; {
		switch c := s.Peek(); {
		case s.at == len(s.text):
			s.Expected("a value")
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return later
		case c == '"':
			_ = s.String()
		case c == '[' || c == '{':
			depth, s.at = depth+1, s.at+1
		case c == ']' || c == '}':
			depth, s.at = depth-1, s.at+1
		default:
			s.at++
		}
	}
	return *s
}
