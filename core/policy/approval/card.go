package approval

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

// linesInView is how much of the page's other text a card shows before it folds the rest.
const linesInView = 6

// Card arranges the page's own words for a person.
// Only empty fields and the end of a long text are folded, and nothing is said twice.
func (r *Receipts) Card() value.Value {
	words := r.InWords
	said := []string{words.Get("record").Str(), words.Get("control").Str()}
	for _, sum := range words.Get("sums").Items() {
		said = append(said, bare(sum.Get("label").Str()), sum.Get("amount").Str())
	}
	var entered, kept, empty, shows []value.Value
	for _, reading := range words.Get("shows").Items() {
		if shown := reading.Get("value").Str(); shown == "" || !slices.Contains(said, shown) {
			shows, said = append(shows, reading), append(said, shown)
		}
	}
	for _, field := range words.Get("fields").Items() {
		held := field.Get("value")
		said = append(said, bare(field.Get("label").Str()), held.Str())
		switch {
		case field.Get("key").Given():
			entered = append(entered, field)
		case held.IsNullish() || held.Is(""):
			empty = append(empty, field)
		default:
			kept = append(kept, field)
		}
	}
	lines := slices.DeleteFunc(slices.Clone(words.Get("text").Texts()), func(line string) bool { return madeOf(line, said) })
	cut := min(len(lines), linesInView)
	return value.Object(
		value.F("entered", value.Array(entered...)), value.F("kept", value.Array(kept...)), value.F("shows", value.Array(shows...)),
		value.F("lines", value.Strings(lines[:cut])), value.F("moreLines", value.Strings(lines[cut:])), value.F("empty", value.Array(empty...)),
	)
}

func bare(label string) string { return strings.Trim(label, " \t:*·") }

// madeOf reports whether a line is only phrases that were said already, one after another.
func madeOf(line string, said []string) bool {
	for line = bare(text.Squash(line)); line != ""; {
		longest := 0
		for _, phrase := range said {
			if rest, starts := strings.CutPrefix(line, phrase); starts && (rest == "" || strings.IndexByte(" :*", rest[0]) >= 0) {
				longest = max(longest, len(phrase))
			}
		}
		if longest == 0 {
			return false
		}
		line = bare(line[longest:])
	}
	return true
}
