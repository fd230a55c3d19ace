package wording

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

// sameFigures is for two texts with the same digits. It reports whether their signs and points give those the same meaning.
func sameFigures(typed, held string) bool {
	t, h := text.DigitRuns(typed), text.DigitRuns(held)
	switch {
	case isNegative(typed) != isNegative(held):
		return false
	case decimals(typed) != "":
		return len(h) >= len(t) && slices.Contains(h, decimals(typed))
	case text.IsDigits(typed):
		return decimals(held) == ""
	case len(t) == len(h) && strings.ContainsAny(typed, "./:") && !strings.Contains(typed, " "):
		return slices.Equal(t, h)
	}
	return true
}

// isNegative reports whether a text's first number has a minus sign. A hyphen after a word is none.
func isNegative(s string) bool {
	lead := strings.TrimRightFunc(s[:max(strings.IndexAny(s, text.Digits), 0)], isCurrencySign)
	sign := strings.TrimLeftFunc(lead[strings.LastIndexByte(lead, ' ')+1:], isCurrencySign)
	return sign == "-" || sign == "−"
}

// decimals gives the digits after a text's decimal point or comma. Three of them may be thousands, and a mark that recurs is no point.
func decimals(s string) string {
	at := strings.LastIndexAny(s, ".,")
	if at < 1 || !text.IsDigits(s[at-1:at]) || strings.Count(s, s[at:at+1]) > 1 {
		return ""
	}
	after := s[at+1:]
	if count := len(after) - len(strings.TrimLeft(after, text.Digits)); count != 3 {
		return after[:count]
	}
	return ""
}
