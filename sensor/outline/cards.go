package outline

import (
	"slices"
	"strings"
)

// isCard is true of an item of a list, and of a box that has a like one beside it.
func isCard(n *node) bool {
	if n.kind == '(' || n.holdsStructure || n.first == nil || n.scrolling != "" || n.has(":away") || n.isControl && (n.role != clickable && n.role != "row" || !n.holdsControl) {
		return false
	}
	return n.role == "listitem" || n.role == "article" || (n.role == "" || n.isControl) && n.repeats
}

// card gives one row, with its controls under it. What is too little or too much for that keeps its lines.
func (b *builder) card(n *node) []*Line {
	lines := b.linesIn(n)
	texts, isPlain := countTexts(lines)
	row := &Line{Role: "row"}
	switch {
	case isPlain && texts <= mostCardTexts && (texts > 1 || texts == 1 && len(lines) > 1 && (n.role != "" || !holdsField(lines))):
		row.Texts, row.Children = flatten(lines, false)
	case n.isControl || n.role == "article" && len(lines) > 1:
		row.Role, row.Children = n.role, lines
	default:
		return lines
	}
	if n.isControl {
		row.Control = b.control(n)
	}
	return []*Line{row}
}

func countTexts(lines []*Line) (count int, isPlain bool) {
	for _, line := range lines {
		switch {
		case line.Control != nil && !line.Control.IsPart && line.Role != "row" || line.Role == "form" && !slices.ContainsFunc(line.Children, (*Line).isText):
		case (line.isText() || line.isHeading() || line.Role == "img") && len(line.Texts[0]) <= longestCardText:
			count++
		default:
			return 0, false
		}
	}
	return count, true
}

func holdsField(lines []*Line) bool {
	return slices.ContainsFunc(lines, func(l *Line) bool { return l.Control != nil && l.Control.HoldsValue() && !isToggle(l.Role) })
}

// nameColumns takes the labels that every card repeats, such as "Price:", and puts them once before the first.
func (b *builder) nameColumns(cards []*Line) {
	if len(cards) < 3 || slices.ContainsFunc(cards, func(card *Line) bool { return len(card.Texts) != len(cards[0].Texts) }) {
		return
	}
	var columns []string
	cells, named := make([][]string, len(cards)), false
	label := ""
	for at, first := range cards[0].Texts {
		prefix := first[:strings.Index(first+" ", ": ")+1]
		if slices.ContainsFunc(cards, func(card *Line) bool { return !strings.HasPrefix(card.Texts[at], prefix) }) {
			prefix = ""
		}
		isLabel := prefix != "" && at+1 < len(cards[0].Texts) && label == ""
		if isLabel && !slices.ContainsFunc(cards, func(card *Line) bool { return card.Texts[at] != prefix }) {
			label = prefix
			continue
		}
		named = named || label+prefix != ""
		columns, label = append(columns, strings.TrimSuffix(label+prefix, ":")), ""
		for i, card := range cards {
			cells[i] = append(cells[i], strings.TrimSpace(card.Texts[at][len(prefix):]))
		}
	}
	if !named {
		return
	}
	for i, card := range cards {
		card.Texts = cells[i]
	}
	b.lines = slices.Insert(b.lines, slices.Index(b.lines, cards[0]), &Line{Role: "columns", Texts: columns})
}
