package teach

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"footfall/core/base/secrecy"
	"footfall/core/value"
)

const mostWordsInName = 4

func wordsOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return r < 0x80 && !isLetter(r) && !isDigit(r) || unicode.IsSpace(r) })
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
func isDigit(r rune) bool  { return r >= '0' && r <= '9' }

// identifier turns "Add to cart" into "addToCart". It is otherwise if there are no words.
func identifier(s, otherwise string) string {
	words := wordsOf(spaced(s))
	if len(words) == 0 {
		return otherwise
	}
	for i := 1; i < len(words); i++ {
		words[i] = capitalized(words[i])
	}
	return strings.Join(words[:min(len(words), mostWordsInName)], "")
}

func capitalized(s string) string {
	if s == "" || !isLetter(rune(s[0])) {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// unused numbers a name until taken lets it through.
func unused(name string, taken func(string) bool) string {
	numbered := name
	for n := 2; taken(numbered); n++ {
		numbered = name + strconv.Itoa(n)
	}
	return numbered
}

func mentionsAny(s string, words ...string) bool {
	return slices.ContainsFunc(wordsOf(spaced(s)), func(word string) bool { return slices.Contains(words, word) })
}

// spaced parts the words of "deleteUser".
func spaced(s string) string {
	var out []byte
	for i := range len(s) {
		if i > 0 && 'A' <= s[i] && s[i] <= 'Z' && 'a' <= s[i-1] && s[i-1] <= 'z' {
			out = append(out, ' ')
		}
		out = append(out, s[i])
	}
	return string(out)
}

// sameWords takes "Blue Moon" for "blue-moon".
func sameWords(a, b string) bool { return isWorded(a) && slices.Equal(wordsOf(a), wordsOf(b)) }

func isWorded(s string) bool {
	return len(wordsOf(s)) > 0 && strings.ContainsFunc(s, func(r rune) bool {
		return isLetter(r) || isDigit(r) || r >= 0xc0 && r < 0x2000 || r >= 0x3040 && r < 0xd800
	})
}

// soundsRisky recognises what deletes, pays or sends. The person reviews it.
func soundsRisky(s string) bool {
	return mentionsAny(s, "delete", "destroy", "remove", "erase", "trash", "purge", "revoke", "pay", "buy", "purchase", "checkout", "place",
		"donate", "send", "invite", "transfer", "refund", "publish")
}

// isGenerated recognises a word that a build or a database made up, which will not be the same next time.
func isGenerated(word string) bool {
	digits := len(keep([]rune(word), isDigit))
	return digits >= 2 || isMasked(word) || strings.ContainsAny(word, ":«»") || strings.HasPrefix(word, "_") || secrecy.LooksRandom(word) ||
		slices.ContainsFunc([]string{"css-", "sc-", "jsx-", "svelte-", "radix-"}, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}

func isMasked(s string) bool { return strings.Contains(s, strings.Trim(value.Redacted, "[]")) }

// namesState recognises a class that comes and goes.
func namesState(word string) bool {
	return mentionsAny(word, "active", "selected", "checked", "completed", "done", "open", "closed", "focus", "focused", "hover", "disabled", "hidden",
		"visible", "editing", "is", "has", "ng", "odd", "even", "first", "last", "loading", "dirty", "ripple", "transition", "animating", "empty")
}

// namesLook recognises a class that says how a thing looks, which other things share by chance.
func namesLook(word string) bool {
	return mentionsAny(word, "tw", "ui", "gt", "flex", "grid", "col", "align", "left", "right", "center", "muted", "small", "tiny", "mini", "medium",
		"large", "size", "color", "padding", "basic", "primary", "secondary", "root", "group", "clearfix", "no", "pad") || len(word) < 3
}
