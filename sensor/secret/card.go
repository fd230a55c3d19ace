package secret

import (
	"slices"
	"strings"

	"footfall/core/base/secrecy"
)

// CardPrefixes gives, for each length of a card number, how one can begin. With the check digit, that tells it from most ids.
var CardPrefixes = [][]string{
	14: {"30", "36", "38"},
	15: {"34", "37"},
	16: {"22", "23", "24", "25", "26", "27", "35", "4", "5", "6"},
	19: {"4", "62"},
}

// HasCard reports whether a text holds a card number.
func HasCard(text string) bool { return cardsIn(text) != nil }

// cardsIn finds card numbers that are written whole or in groups, but not as a part of a word or of a decimal.
func cardsIn(text string) (found []span) {
	for from := 0; from+14 <= len(text); from++ {
		isFraction := from > 0 && text[from-1] == '.' && secrecy.ClassAt(text, from-2) == secrecy.Digit
		if secrecy.ClassOf(text[from]) != secrecy.Digit || secrecy.ClassAt(text, from-1) != secrecy.Other || isFraction {
			continue
		}
		if to := cardEnd(text, from); to > 0 {
			found = append(found, span{from, to})
			from = to
		}
	}
	return found
}

// cardEnd is 0 if no card number starts there. Only its last group can be shorter than four digits.
func cardEnd(text string, from int) (end int) {
	digits := ""
	for len(digits) < len(CardPrefixes) {
		to := from
		for secrecy.ClassAt(text, to) == secrecy.Digit {
			to++
		}
		digits += text[from:to]
		if to > from && secrecy.ClassAt(text, to) == secrecy.Other && isCard(digits) {
			end = to
		}
		if to-from < 4 || to == len(text) || !isSeparator(text[to]) {
			break
		}
		from = to + 1
	}
	return end
}

func isCard(digits string) bool {
	if len(digits) >= len(CardPrefixes) || !slices.ContainsFunc(CardPrefixes[len(digits)], func(p string) bool { return strings.HasPrefix(digits, p) }) {
		return false
	}
	sum := 0
	for i := range len(digits) {
		n := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += n/10 + n%10
	}
	return sum%10 == 0
}
