package wording

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

const monthNames = "jan feb mar apr may jun jul aug sep oct nov dec"

// Date gives the year, month and day of a text such as "2031-02-03", or else nil.
func Date(s string) []string {
	parts := strings.Split(s, "-")
	if len(s) != 10 || len(parts) != 3 || len(parts[0]) != 4 || len(parts[1]) != 2 || !text.IsDigits(strings.Join(parts, "")) {
		return nil
	}
	return parts
}

// DateAs writes a date as a hint such as "dd.mm.yyyy" asks. Any other text, or hint, leaves it as it is.
func DateAs(s, hint string) string {
	date, hint := Date(s), strings.ToLower(hint)
	if date == nil || len(hint) != len(s) {
		return s
	}
	for i, letters := range []string{"yyyy", "mm", "dd"} {
		hint = strings.Replace(hint, letters, date[i], 1)
	}
	if !text.IsDigits(Folded(hint)) {
		return s
	}
	return hint
}

// showsDate reports whether a text can be a way of writing a Date. A month that is named in another language than English is not compared.
func showsDate(date []string, held string) bool {
	year, month, day := date[0], strings.TrimLeft(date[1], "0"), strings.TrimLeft(date[2], "0")
	numbers := unpadded(held)
	begins := func(parts ...string) bool {
		return len(numbers) >= len(parts) && slices.Equal(numbers[:len(parts)], parts)
	}
	words := slices.DeleteFunc(strings.FieldsFunc(strings.ToLower(held), isMark), text.HasDigit)
	var named []int
	for i, name := range strings.Fields(monthNames) {
		if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, name) }) {
			named = append(named, i+1)
		}
	}
	// Beside three numbers, a word is a weekday or the like, and no month.
	isTime := func(part string) bool { return strings.Contains(part, ":") }
	lacksMonth := len(unpadded(strings.Join(slices.DeleteFunc(strings.Fields(held), isTime), " "))) < 3
	inWords := len(words) > 0 && (named == nil && lacksMonth || slices.Contains(named, int(date[1][0]-'0')*10+int(date[1][1]-'0')))
	for _, y := range []string{year, strings.TrimLeft(year[2:], "0")} {
		if begins(y, month, day) || begins(month, day, y) || begins(day, month, y) || inWords && (begins(day, y) || begins(y, day)) {
			return true
		}
	}
	return held == strings.Join(date, "") || inWords && len(numbers) == 1 && begins(day)
}

// Swapped reports whether a text has a Date's day where a hint such as "d/m/yy" puts the month.
func Swapped(s, held, hint string) bool {
	date, parts, numbers := Date(s), strings.FieldsFunc(strings.ToLower(hint), isMark), unpadded(held)
	at := slices.IndexFunc(parts, func(part string) bool { return part == "m" || part == "mm" })
	return date != nil && date[1] != date[2] && len(parts) == 3 && at >= 0 && len(numbers) >= 3 && numbers[at] == strings.TrimLeft(date[2], "0")
}

// unpadded lists a text's runs of digits without their leading zeros.
func unpadded(s string) []string {
	numbers := text.DigitRuns(s)
	for i := range numbers {
		numbers[i] = strings.TrimLeft(numbers[i], "0")
	}
	return numbers
}
