package live

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
)

// holdsInput reports whether the elements of one field hold what it was given. Formatting may differ, and content may not.
// A field that is no longer shown cannot be asked, and nor can a secret one, whose value stays on the page.
func holdsInput(parts []protocol.FormValue, wanted value.Value) bool {
	parts = slices.DeleteFunc(slices.Clone(parts), func(f protocol.FormValue) bool { return f.Hidden || f.Secret })
	if len(parts) == 0 {
		return true
	}
	var names, codes []string
	for _, part := range parts {
		names, codes = append(names, chosenIn(part)...), append(codes, part.Codes...)
	}
	if wanted.Kind() == value.KindBool && !parts[0].Value.IsString() {
		return wanted.IsTrue() == (names != nil)
	}
	given := textsOf(wanted)
	if parts[0].Drawn {
		// A list that moves its choices into chips shows nothing itself.
		shown := wording.Folded(strings.Join(names, ""))
		return wanted.Kind() == value.KindBool || !slices.ContainsFunc(given, func(one string) bool {
			return !strings.Contains(shown, wording.Folded(one)) && !strings.Contains(wording.Folded(one), shown)
		})
	}
	if given == nil {
		return parts[0].Blank || wording.Folded(strings.Join(names, "")) == ""
	}
	return len(names) <= len(given) && !slices.ContainsFunc(given, func(one string) bool {
		return !slices.Contains(codes, one) && !slices.ContainsFunc(names, func(name string) bool { return wording.SameContent(one, name) })
	})
}

// chosenIn gives a field's text or choices. A toggle that is on stands for its own name.
func chosenIn(f protocol.FormValue) []string {
	switch {
	case f.Value.IsTrue():
		return []string{f.Name}
	case f.Value.IsFalse():
		return nil
	}
	return textsOf(f.Value)
}

func textsOf(v value.Value) (texts []string) {
	items := []value.Value{v}
	if v.IsArray() {
		items = v.Items()
	}
	for _, item := range items {
		if words, _ := protocol.TextOf(item); !text.IsBlank(words) {
			texts = append(texts, words)
		}
	}
	return texts
}
