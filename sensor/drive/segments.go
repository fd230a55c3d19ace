package drive

import (
	"slices"
	"strings"

	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
)

// split shares a text out among the boxes of a segmented field. It is nil unless the text fills them exactly.
func split(f protocol.Found, words string) []string {
	parts := f.Field.Parts
	if date := wording.Date(words); date != nil && len(parts) == 3 {
		return splitDate(parts, date)
	}
	groups := strings.FieldsFunc(words, func(r rune) bool { return strings.ContainsRune(" -./:()", r) })
	rest := []rune(strings.Join(groups, ""))
	switch {
	case len(parts) < 2:
		return nil
	case len(groups) == len(parts):
		return groups
	}
	var shares []string
	for _, part := range parts {
		size := part.MaxLength
		if size == 0 || size >= len(parts) && len(groups) > 0 && len([]rune(strings.Join(groups, ""))) == len(parts) {
			size = 1 // A box of a code may leave room for a paste.
		}
		if size > len(rest) {
			return nil
		}
		shares, rest = append(shares, string(rest[:size])), rest[size:]
	}
	if len(rest) > 0 {
		return nil
	}
	return shares
}

// splitDate needs each box to say which part it is for.
func splitDate(parts []protocol.Part, date []string) []string {
	shares := make([]string, len(parts))
	for i, names := range [][2]string{{"year", "yy"}, {"month", "mm"}, {"day", "dd"}} {
		at := slices.IndexFunc(parts, func(part protocol.Part) bool {
			words := strings.Fields(strings.ToLower(part.Hint))
			return slices.Contains(words, names[0]) || slices.Contains(words, names[1]) || slices.Contains(words, names[1]+names[1])
		})
		if at < 0 || shares[at] != "" {
			return nil
		}
		shares[at] = date[i]
	}
	return shares
}

// fillBoxes sets each box from s.part on as a field of its own. Only the last can be the action's own gesture.
func (r *run) fillBoxes(s sought, key string, shares []string, then func()) {
	s.part++
	share := value.String(shares[s.part-1])
	if s.part == len(shares) {
		r.set(s, key, share, then)
		return
	}
	r.prepareWith(func(done func()) { r.set(s, key, share, done) }, func() { r.fillBoxes(s, key, shares, then) })
}
