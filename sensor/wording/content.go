package wording

import (
	"math"
	"slices"
	"strings"

	"footfall/core/base/text"
)

// Folded keeps only a text's letters and digits, in lower case.
func Folded(s string) string { return strings.ToLower(strings.Join(strings.FieldsFunc(s, isMark), "")) }

// SameContent reports whether a field that holds one text was given another. It may differ in case, in the punctuation
// of a mask, in a prefix such as a country code, and in how a number or a date is written.
func SameContent(typed, held string) bool {
	typed, held = text.Squash(typed), text.Squash(held)
	if strings.EqualFold(typed, held) {
		return true
	}
	wanted, got := readings(typed), readings(held)
	if wanted != nil && got != nil && held[0] != '+' {
		return slices.Contains(got, wanted[0])
	}
	prefix, ends := strings.CutSuffix(Folded(held), Folded(typed))
	switch {
	case Folded(typed) == "" || strings.Contains(typed, "@"):
		return Folded(typed)+Folded(held) == ""
	case !ends:
		date := Date(strings.NewReplacer("/", "-", ".", "-").Replace(typed))
		return date != nil && showsDate(date, held)
	case !sameFigures(typed, held):
		return false
	case text.IsDigits(Folded(typed)):
		return !text.HasDigit(prefix) || held[0] == '+' && len(prefix) <= 3
	}
	return prefix == "" || text.Among(prefix, "http https")
}

// readings gives the numbers that a text can mean: with a decimal point, and then with a decimal comma.
func readings(s string) (numbers []float64) {
	s = strings.TrimFunc(s, func(r rune) bool { return isCurrencySign(r) || r == ' ' || r == '%' })
	if number, unit, found := strings.Cut(s, " "); found && isCurrency(unit) {
		s = number
	}
	for _, point := range []string{".", ","} {
		whole, fraction, _ := strings.Cut(s, point)
		if whole == "" && fraction != "" {
			whole = "0"
		}
		groups := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(".,' ’", r) })
		if len(groups) == 0 || slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
			continue
		}
		// A long run of digits is an identifier, which a float would round.
		plain := strings.Join(groups, "")
		if n := text.ToNumber(plain + "." + fraction); !math.IsNaN(n) && len(plain) < 16 {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// maskMarks are what a mask may add, drop or move.
const maskMarks = " -./():,"

// Kept reports whether a field that holds one text has kept another that was typed in it. It is SameContent, but for
// text that has lost its end or its symbols, and for what a field shows of a date, a time, a unit or nothing.
func Kept(typed, held string) bool {
	typed, held = text.Squash(typed), text.Squash(held)
	number, unit, _ := strings.Cut(held, " ")
	isLost := func(r rune) bool { return isMark(r) && !strings.ContainsRune(maskMarks+held, r) }
	switch {
	case typed == held || strings.Contains(held, ":") && typed == held+":00":
		return true
	case typed == "":
		// An empty mask shows its fixed parts.
		return strings.Trim(Folded(held), "0") == "" || strings.Contains(held, "__") || held[0] == '+' && len(Folded(held)) <= 3
	case Date(typed) != nil:
		return showsDate(Date(typed), held)
	case !text.IsDigits(Folded(typed)):
		return SameContent(typed, held) && !strings.HasPrefix(typed, held) && !strings.ContainsFunc(typed, isLost)
	}
	return SameContent(typed, held) || len(unit) <= 4 && !text.HasDigit(unit) && SameContent(typed, number)
}
