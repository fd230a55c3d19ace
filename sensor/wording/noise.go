// Package wording reads a page's text as a person would: what in it is a sum of money, what changes by itself,
// and whether a field has only formatted what was typed.
package wording

import (
	"slices"
	"strings"
	"unicode"

	"footfall/core/base/text"
)

func isMark(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// elided stands where a clock or a relative time was.
const elided = text.Ellipsis

// bare gives each word in lower case, without the punctuation around it.
func bare(words []string) []string {
	plain := make([]string, len(words))
	for i, word := range words {
		plain[i] = strings.ToLower(strings.TrimFunc(word, isMark))
	}
	return plain
}

// Steady returns a line without its clocks, relative times and counters, or "" if nothing else is in it.
func Steady(line string) string {
	words := strings.Fields(line)
	plain := bare(words)
	if isCounter(line, plain) || isSpinner(line, plain) {
		return ""
	}
	var kept []string
	namesDay := slices.ContainsFunc(plain, isDay)
	for i := 0; i < len(words); {
		length := max(clockAt(plain[i:], namesDay), relativeTimeAt(plain[i:]))
		switch {
		case length == 0:
			kept = append(kept, words[i])
		case len(kept) == 0 || kept[len(kept)-1] != elided:
			kept = append(kept, elided)
		}
		i += max(length, 1)
	}
	steady := strings.Join(kept, " ")
	if strings.TrimFunc(steady, isMark) == "" {
		return ""
	}
	return steady
}

func isDay(word string) bool {
	const days = "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun tomorrow " +
		"january february march april may june july august september october november december jan feb mar apr jun jul aug sep oct nov dec"
	isDate := text.IsDigits(strings.NewReplacer("-", "", "/", "", ".", "").Replace(word)) && len(strings.FieldsFunc(word, isMark)) == 3
	return isDate || text.Among(word, days)
}

// clockAt counts the words of a clock at the start. A time without seconds on a named day is an appointment, and no clock.
func clockAt(words []string, namesDay bool) int {
	parts := strings.Split(strings.TrimRight(words[0], "apmz"), ":")
	if len(parts) < 2 || !text.IsDigits(parts[1]) || len(parts[1]) != 2 || strings.TrimRight(parts[0], text.Digits) == parts[0] || namesDay && len(parts) == 2 {
		return 0
	}
	if len(words) > 1 && text.Among(words[1], "am pm a.m p.m") {
		return 2
	}
	return 1
}

// relativeTimeAt counts the words of a time such as "about 3 minutes ago", "in 20s" or "just now" at the start.
func relativeTimeAt(words []string) int {
	const seconds, minutes = "s sec secs second seconds", "m min mins minute minutes"
	const longer = "h hr hrs hour hours d day days week weeks month months year years moment moments"
	at := func(i int) string {
		if i < len(words) {
			return words[i]
		}
		return ""
	}
	if at(0) == "just" && at(1) == "now" {
		return 2
	}
	i := 0
	for text.Among(at(i), "in about less than over almost a an few") {
		i++
	}
	counted, ticks, end := i > 0, false, 0
	for {
		unit := strings.TrimLeft(at(i), text.Digits)
		counted = counted || unit != at(i)
		if text.IsDigits(at(i)) {
			i++
			unit = at(i)
		}
		if !counted || !text.Among(unit, seconds+" "+minutes+" "+longer) {
			break
		}
		i++
		ticks, end = ticks || text.Among(unit, seconds) || at(0) == "in" && text.Among(unit, minutes), i
	}
	switch {
	case end > 0 && text.Among(at(end), "ago left remaining"):
		return end + 1
	case ticks:
		return end
	}
	return 0
}

// isCounter knows "12/200" and "188 characters left". A small limit is more likely a date or a page number.
func isCounter(line string, words []string) bool {
	used, limit, _ := strings.Cut(strings.ReplaceAll(line, " ", ""), "/")
	isYear := len(limit) == 4 && !strings.HasSuffix(limit, "00")
	if text.IsDigits(used) && text.IsDigits(limit) && !isYear && (len(limit) > 2 || strings.HasSuffix(limit, "0")) {
		return true
	}
	return len(words) <= 6 && text.HasDigit(line) &&
		slices.ContainsFunc(words, func(word string) bool { return text.Among(word, "character characters chars word words") })
}

func isSpinner(line string, words []string) bool {
	return len(words) > 0 && len(words) <= 3 && strings.HasSuffix(words[0], "ing") && !text.HasDigit(line) &&
		(strings.HasSuffix(line, "…") || strings.HasSuffix(line, "..."))
}
