package jsontext

import (
	"strconv"
	"strings"

	"footfall/core/base/text"
)

// Each escaped letter stands for the character at its place.
const escapeLetters, escapedCharacters = `"\/bfnrt`, "\"\\/\b\f\n\r\t"

// String reads a string. Unless it has escapes, it shares the memory of the text.
func (s *Scanner) String() string {
	if !s.Take('"') {
		s.Expected("a string in double quotes")
		return ""
	}
	rest := s.text[s.at:]
	for end := 0; end < len(rest) && rest[end] != '\\'; end++ {
		if rest[end] == '"' {
			s.at += end + 1
			return rest[:end]
		}
	}
	return s.escaped()
}

// escaped goes by code units, which joins the halves of a pair as JavaScript does.
func (s *Scanner) escaped() string {
	var units []uint16
	for {
		rest := s.text[s.at:]
		plain := strings.IndexAny(rest, `"\`)
		if plain < 0 || plain == len(rest)-1 && rest[plain] == '\\' {
			s.at = len(s.text)
			s.Expected("a closing quote")
			return ""
		}
		units, rest, s.at = text.AppendUnits(units, rest[:plain]), rest[plain:], s.at+plain
		if rest[0] == '"' {
			s.at++
			return text.FromUnits(units)
		}
		if at := strings.IndexByte(escapeLetters, rest[1]); at >= 0 {
			units, s.at = append(units, uint16(escapedCharacters[at])), s.at+2
			continue
		}
		unit, err := strconv.ParseUint(rest[2:min(6, len(rest))], 16, 16)
		if rest[1] != 'u' || len(rest) < 6 || err != nil {
			s.Fail(`a backslash in a string must be written \\, and there is a lone one`)
			return ""
		}
		units, s.at = append(units, uint16(unit)), s.at+6
	}
}

// AppendString writes a string. Half a surrogate pair is escaped, so that it survives being saved as UTF-8.
func AppendString(out []byte, s string) []byte {
	out = append(out, '"')
	plain := 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' && (c != 0xED || i+2 >= len(s) || s[i+1] < 0xA0) {
			continue
		}
		out = append(append(out, s[plain:i]...), '\\')
		if at := strings.IndexByte(escapedCharacters, c); at >= 0 {
			out = append(out, escapeLetters[at])
		} else {
			unit := int64(c)
			if c == 0xED {
				unit, i = 0xD000|int64(s[i+1]&0x3F)<<6|int64(s[i+2]&0x3F), i+2
			}
			out = append(append(out, 'u'), strconv.FormatInt(0x10000+unit, 16)[1:]...)
		}
		plain = i + 1
	}
	return append(append(out, s[plain:]...), '"')
}
