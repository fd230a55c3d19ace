package teach

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const mostWordsInName = 4

func wordsOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return r < 0x80 && !isLetter(r) && !isDigit(r) || unicode.IsSpace(r) })
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
func isDigit(r rune) bool  { return r >= '0' && r <= '9' }

// identifier turns "Add to cart" into "addToCart". It is otherwise if there are no words.
func identifier(s, otherwise string) string {
	words := wordsOf(s)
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
	return slices.ContainsFunc(wordsOf(s), func(word string) bool { return slices.Contains(words, word) })
}

// soundsRisky only ticks a box that the person then reviews.
func soundsRisky(s string) bool {
	return mentionsAny(s, "delete", "destroy", "remove", "erase", "clear", "pay", "buy", "purchase", "checkout", "place", "send", "transfer", "refund", "publish")
}

// isGenerated recognises a word that a build or a database made up, which will not be the same next time.
func isGenerated(word string) bool {
	digits := len(word) - len(strings.Map(func(r rune) rune {
		if isDigit(r) {
			return -1
		}
		return r
	}, word))
	return digits >= 2 || strings.ContainsAny(word, ":«»[") || strings.HasPrefix(word, "_") ||
		slices.ContainsFunc([]string{"css-", "sc-", "jsx-", "svelte-", "radix-"}, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}

// namesState recognises a class that comes and goes.
func namesState(word string) bool {
	return mentionsAny(word, "active", "selected", "checked", "completed", "open", "focus", "focused", "hover", "disabled", "hidden", "editing", "is", "has", "ng")
}

// route writes an address as a pattern, with a parameter for each segment that names a record.
func (a address) route() string {
	prefix, segments := "/", a.path
	if len(a.fragment) > 0 {
		prefix, segments = "#/", a.fragment
	}
	pattern := make([]string, len(segments))
	for i, segment := range segments {
		pattern[i] = segment
		if segment == "" || strings.Trim(segment, "0123456789") == "" || isGenerated(segment) || strings.ContainsAny(segment, "/$*?#") {
			pattern[i] = unused(":id", func(name string) bool { return slices.Contains(pattern[:i], name) })
		}
	}
	return prefix + strings.Join(pattern, "/")
}

// lastParameter returns the name of a route's last parameter, or "".
func lastParameter(route string) string {
	_, after, _ := strings.Cut(route[max(strings.LastIndex(route, "/:"), 0):], "/:")
	name, _, _ := strings.Cut(after, "/")
	return name
}

func pageName(route string) string {
	return identifier(strings.NewReplacer(":id", "item", ".html", "", ".php", "").Replace(route), "home")
}
