package drive

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
)

// lacksChoice reports whether a combobox plainly does not hold what was picked. One may show a choice as a code or a count,
// or as chips beside itself, so it is enough that something has changed.
func lacksChoice(before, now protocol.Found, names []string) bool {
	if now.Element.Role() != "combobox" || now.Element.TakesText() || len(names) == 0 {
		return false
	}
	shown := wording.Folded(now.Entry.Text())
	if len(names) > 1 {
		keptOnlyLast := shown == wording.Folded(names[len(names)-1])
		return keptOnlyLast && (now.Use.Expanded || !strings.Contains(wording.Folded(now.Field.Around), wording.Folded(names[0])))
	}
	unmoved := shown == wording.Folded(before.Entry.Text()) && (now.Use.Expanded || now.Field.Around == before.Field.Around)
	return unmoved && !strings.Contains(shown, wording.Folded(names[0]))
}

func optionNames(f protocol.Found, indexes []int) (names []string) {
	for _, at := range indexes {
		names = append(names, f.Use.Options[at].Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// stateOf is what some controls hold, as text. Of several toggles it names those that are on.
func stateOf(found []protocol.Found) string {
	var parts []string
	for _, f := range withoutTwins(slices.Clone(found)) {
		switch {
		case len(found) == 1 && f.Field.Now.Given():
			parts = append(parts, f.Field.Now.Text())
		case len(found) == 1 && f.Entry.Given():
			parts = append(parts, f.Entry.Text())
		case f.Checked:
			parts = append(parts, f.Element.Name())
		}
	}
	return strings.Join(parts, ", ")
}

// holdsText reports whether a field has taken a text. Formatting may differ, and content may not.
func holdsText(before, now protocol.Found, words string) bool {
	held, field := now.Value.Str(), now.Field
	switch {
	case now.Secret && now.Element.Type == "password":
		return field.Length == text.Len(words)
	case now.Secret:
		return field.Length >= text.Len(wording.Folded(words))
	case field.Code:
		return showsEnd(field.Lines, words)
	case now.Element.Is("input") && field.Behind.Is("") && !text.IsBlank(words) && !before.Field.Behind.Is(""):
		return false // The widget has turned it down.
	case wording.Swapped(words, held, field.Hint) || wording.Swapped(words, field.Behind.Str(), "yyyy-mm-dd"):
		return false
	}
	return wording.Kept(words, held) || len(inChips(before, now, words)) == len(pieces(words)) && len(pieces(words)) > 0
}

// showsEnd judges an editor that draws only the lines around its caret, which a paste leaves at the end.
func showsEnd(lines []string, words string) bool {
	bare := func(s string) string { return strings.Join(strings.Fields(s), "") }
	whole, last := bare(words), ""
	for _, line := range lines {
		if line = bare(line); line != "" {
			last = line
		}
		if !strings.Contains(whole, line) {
			return false
		}
	}
	return strings.HasSuffix(whole, last) && (last != "" || whole == "")
}

func pieces(words string) []string {
	return slices.DeleteFunc(strings.FieldsFunc(words, func(r rune) bool { return r == ',' || r == ';' }), text.IsBlank)
}

// inChips lists the pieces of a text that a field has put beside itself, with the last if it still holds that.
func inChips(before, now protocol.Found, words string) (shown []string) {
	was, is, held := wording.Folded(before.Field.Around), wording.Folded(now.Field.Around), wording.Folded(now.Value.Str())
	all := pieces(words)
	for i, piece := range all {
		piece = wording.Folded(piece)
		if strings.Count(is, piece) > strings.Count(was, piece) && (held == "" || i < len(all)-1) || shown != nil && i == len(all)-1 && piece == held {
			shown = append(shown, piece)
		}
	}
	return shown
}
