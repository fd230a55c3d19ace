package outline

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// A card with more texts than this, or with a longer one, keeps its lines.
	mostCardTexts   = 16
	longestCardText = 400
	// mostColumns limits what a cell's span can add to a row.
	mostColumns = 100
)

// flatten takes the words out of some lines, and leaves the rest. A link's name counts as words, and with withButtons any name does.
func flatten(lines []*Line, withButtons bool) (words []string, rest []*Line) {
	for _, line := range lines {
		c := line.Control
		if c == nil && line.Role != "row" && line.Note == "" {
			more, controls := flatten(line.Children, withButtons)
			words, rest = append(append(words, line.Texts...), more...), append(rest, controls...)
			continue
		}
		if c != nil && !line.inText && !c.IsPart && c.Name != "" && (c.Role == "link" || c.Role == clickable || withButtons && !c.HoldsValue()) {
			words = append(words, c.Name)
		}
		line.inText = true
		rest = append(rest, line)
	}
	return words, rest
}

// holdsData is false of a table that only lays other things out.
func holdsData(table *node) bool {
	nested, headed := false, false
	table.each(func(n *node) bool {
		nested, headed = nested || n != table && isStructure(n.role), headed || n.role == "columnheader"
		return !headed && (n == table || !isStructure(n.role))
	})
	return headed || !nested
}

// tableRow is a row while its table is being read.
type tableRow struct {
	*Line
	// named marks the cells whose text is only the names of their controls.
	named    []bool
	isHeader bool
}

// lines gives just the control of a row that has nothing else but its label.
func (r tableRow) lines() []*Line {
	if r.Control != nil || r.isHeader || len(r.Children) != 1 || r.Children[0].Control == nil {
		return []*Line{r.Line}
	}
	c := r.Children[0].Control
	if slices.ContainsFunc(r.Texts, func(cell string) bool {
		return cell != "" && !c.isLabelledBy(cell) && (cell != c.Name || c.Role != "button")
	}) {
		return []*Line{r.Line}
	}
	return r.Children
}

func (b *builder) table(n *node) []*Line {
	var rows []tableRow
	// spans counts, for each column, the further rows that a cell above covers.
	var spans []int
	var collect func(parent *node)
	collect = func(parent *node) {
		for at := parent.first; at != nil; at = at.next {
			switch {
			case at.role == "row":
				rows = append(rows, b.row(at, &spans))
				b.add(rows[len(rows)-1].lines()...)
			case at.isElement() && !at.isControl && !isStructure(at.role) && holdsRow(at):
				n.scrolling = max(n.scrolling, at.scrolling)
				collect(at)
			case at.isElement():
				b.element(at)
			case at.isText():
				b.text, b.hasWords = append(b.text, at.text...), b.hasWords || isWorded(at.text)
			}
		}
	}
	b.within++
	lines := b.apart(func() { collect(n) })
	b.within--
	if len(rows) > 0 && rows[0].isHeader && rows[0].Control == nil {
		rows[0].Role = "columns"
	}
	dropRepeatedNames(rows)
	lines = slices.DeleteFunc(lines, func(l *Line) bool {
		return l.Role == "row" && len(l.Texts) == 0 && l.Children == nil && l.Control == nil
	})
	if len(lines) == 0 {
		return nil
	}
	line := b.partLine(n, lines)
	if total := n.number("aria-rowcount"); total > len(rows) {
		line.Note = strings.TrimSpace(strconv.Itoa(len(rows)) + " of " + strconv.Itoa(total) + " rows " + line.Note)
	}
	return []*Line{line}
}

func holdsRow(n *node) (found bool) {
	n.each(func(at *node) bool {
		found = found || at.role == "row"
		return !found
	})
	return found
}

func (b *builder) row(n *node, spans *[]int) tableRow {
	row := tableRow{Line: &Line{Role: "row"}, isHeader: true}
	if n.isControl {
		row.Control = b.control(n)
	} else if n.says("aria-selected") {
		row.Note = "selected"
	}
	put := func(words string, named bool) {
		row.Texts, row.named = append(row.Texts, words), append(row.named, named)
	}
	for _, cell := range cellsOf(n, nil) {
		for len(row.Texts) < len(*spans) && (*spans)[len(row.Texts)] > 0 {
			(*spans)[len(row.Texts)]--
			put("", false)
		}
		words, named := b.cell(cell, row.Line)
		row.isHeader = row.isHeader && (cell.role == "columnheader" || words == "" || named)
		for range max(min(cell.number("colspan"), mostColumns-len(row.Texts)), 1) {
			if len(*spans) <= len(row.Texts) {
				*spans = append(*spans, 0)
			}
			(*spans)[len(row.Texts)] = cell.number("rowspan") - 1
			put(words, named)
			words = ""
		}
	}
	for at := len(row.Texts); at < len(*spans); at++ {
		(*spans)[at]--
	}
	row.isHeader = row.isHeader && slices.ContainsFunc(cellsOf(n, nil), func(cell *node) bool { return cell.role == "columnheader" })
	return row
}

// cellsOf takes whatever else a row has for a cell too, unless cells are in it.
func cellsOf(parent *node, cells []*node) []*node {
	for at := parent.first; at != nil; at = at.next {
		switch {
		case !at.isElement():
			if isWorded(at.text) {
				cells = append(cells, &node{kind: '<', first: &node{kind: 't', text: at.text, parent: parent}})
			}
		case !isCell(at.role) && !at.isControl && at.first != nil && (isCell(at.first.role) || at.first.next != nil && isCell(at.first.next.role)):
			cells = cellsOf(at, cells)
		case isCell(at.role) || at.first != nil || at.isControl:
			cells = append(cells, at)
		}
	}
	return cells
}

// cell adds a cell's controls to its row.
func (b *builder) cell(n *node, row *Line) (text string, named bool) {
	var lines []*Line
	switch {
	case !isCell(n.role):
		lines = b.apart(func() { b.element(n) })
	case n.isControl && !n.holdsControl:
		lines = []*Line{{Role: n.role, Control: b.control(n)}}
	default:
		lines = b.linesIn(n)
	}
	named = len(lines) > 0 && !slices.ContainsFunc(lines, func(l *Line) bool { return l.Control == nil })
	words, controls := flatten(lines, true)
	if n.role == "columnheader" && len(controls) == 1 && controls[0].Control != nil {
		c := controls[0].Control
		if drawn := content(n, true); drawn != "" && named {
			words, c.Shows = []string{b.mask(drawn)}, ""
		}
		if !n.isControl {
			c.States = append(c.States, statesOf(n)...)
		}
	}
	row.Children = append(row.Children, controls...)
	return strings.Join(words, " "), named
}

// dropRepeatedNames empties the cells that only name the same controls as the one above or below, and drops empty cells at the end.
func dropRepeatedNames(rows []tableRow) {
	var above []string
	for i, row := range rows {
		whole := slices.Clone(row.Texts)
		for at, words := range whole {
			asBelow := i+1 < len(rows) && at < len(rows[i+1].Texts) && rows[i+1].Texts[at] == words
			isLast := !slices.Contains(row.named[at:], false)
			if row.named[at] && isLast && (asBelow || at < len(above) && above[at] == words) {
				row.Texts[at] = ""
			}
		}
		for len(row.Texts) > 0 && row.Texts[len(row.Texts)-1] == "" {
			row.Texts = row.Texts[:len(row.Texts)-1]
		}
		above = whole
	}
}
