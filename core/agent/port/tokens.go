package port

import (
	"strings"
	"unicode/utf8"

	"footfall/core/value"
)

// token is the unit of cost. A tokenizer's vocabulary is larger than the whole download, so costs are estimates that err high.
const token = 12

// costOf estimates a value as JSON. It stops counting once it has passed limit.
func costOf(v value.Value, limit int) int {
	if v.IsString() {
		_, cost := prefixWithin(v.Str(), limit)
		return token + cost
	}
	if v.IsPrimitive() {
		return costOf(value.String(v.Text()), limit)
	}
	if v.Kind() == value.KindDate {
		return 16 * token
	}
	entries, cost := v.Entries(), token
	for i, item := range entries.Items() {
		if cost > limit {
			break
		}
		cost += keyCost(entries, i, limit-cost) + costOf(item, limit-cost)
	}
	return cost
}

func keyCost(container value.Value, i, limit int) int {
	if i >= len(container.Keys()) {
		return 0
	}
	return costOf(value.String(container.Keys()[i]), limit)
}

// prefixWithin returns how many bytes of a text fit in limit. The cost is above limit if that is not all of them.
func prefixWithin(s string, limit int) (length, cost int) {
	var m meter
	for at, r := range s {
		cost += m.next(r)
		if cost > limit {
			return at, cost
		}
	}
	return len(s), cost
}

// meter prices a text one character at a time. Words are cheap, and what does not look like one is not.
type meter struct {
	last rune
	// run counts the letters of this word or the digits of this number, and consonants those since the last vowel.
	run, consonants int
}

func (m *meter) next(r rune) int {
	last := m.last
	m.last = r
	switch {
	case isLower(r) && (isLower(last) || isUpper(last)):
		return m.letter(r)
	case isUpper(r) && isUpper(last):
		return token * 2 / 3
	case isLower(r) || isUpper(r):
		m.run, m.consonants = 0, 0
		return token + m.letter(r)
	case isDigit(r) && isDigit(last):
		return token / 3
	case isDigit(r) && last == ' ':
		return 2 * token
	case r == ' ' && last != ' ':
		return 0
	case r < ' ' && r != '\n':
		return 4 * token
	case r == '"' || r == '\\':
		return token * 3 / 2
	case r < utf8.RuneSelf, 0x410 <= r && r <= 0x44f: // The second is Cyrillic.
		return token
	case 0x3041 <= r && r <= 0x30ff: // Kana.
		return token * 3 / 2
	case 0x4e00 <= r && r <= 0x9fff: // Han.
		return 2 * token
	}
	return utf8.RuneLen(r) * token
}

func (m *meter) letter(r rune) int {
	m.run++
	m.consonants++
	if strings.ContainsRune("aeiouAEIOU", r) {
		m.consonants = 0
	}
	switch {
	case m.consonants > 2:
		return token
	case m.run > 3:
		return token / 3
	}
	return 0
}

func isLower(r rune) bool { return 'a' <= r && r <= 'z' }
func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }
