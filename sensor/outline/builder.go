package outline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"footfall/sensor/protocol"
)

// builder turns nodes into lines.
type builder struct {
	page     *Page
	declared map[int]protocol.Declared
	flow
	// first and last have the parts that are taken from their place, to come before or after the rest.
	first, last []*Line
	// within counts the parts around the node at hand.
	within int
}

// flow is the lines of one element so far, and the text that has yet to become one.
type flow struct {
	lines []*Line
	text  []byte
	// links are in the text. hasWords says that there is more to it than they.
	links               []*Line
	hasWords, keepsRows bool
}

func (b *builder) mask(words string) string {
	if words == "" {
		return ""
	}
	return b.page.masker.Words(words)
}

// linesIn gives the lines of what is in an element.
func (b *builder) linesIn(n *node) []*Line { return b.apart(func() { b.children(n) }) }

func (b *builder) apart(build func()) []*Line {
	outer := b.flow
	b.flow = flow{}
	build()
	b.endText()
	lines := b.lines
	b.flow = outer
	return b.maskAcross(withoutLabels(lines))
}

func (b *builder) add(lines ...*Line) {
	b.endText()
	b.lines = append(b.lines, lines...)
}

func (b *builder) endText() {
	words := ""
	switch {
	case b.keepsRows:
		words = strings.Trim(visible(string(b.text)), "\n")
	case b.hasWords || len(b.links) == 0 && len(b.text) > 0:
		words = squash(string(b.text))
	}
	if words != "" {
		masked := b.mask(words)
		for _, link := range b.links {
			link.inText = true
			if masked != words && strings.Contains(words, link.Control.Name) {
				link.Control.Name = pieceOf(masked, link.Control.Name)
			}
		}
		b.lines = append(b.lines, &Line{Texts: []string{masked}, Children: b.links})
	} else {
		b.lines = append(b.lines, b.links...)
	}
	b.flow = flow{lines: b.lines, text: b.text[:0]}
}

func (b *builder) children(n *node) {
	var cards []*Line
	for child := n.first; child != nil; child = child.next {
		switch {
		case child.isText():
			if !child.parent.has(":hover") {
				b.text = append(b.text, child.text...)
				b.hasWords, b.keepsRows = b.hasWords || isWorded(child.text), b.keepsRows || child.kind == 'p'
			}
		case !child.isElement():
		case isCard(child):
			lines := b.card(child)
			b.add(lines...)
			if len(lines) == 1 && lines[0].Role == "row" {
				cards = append(cards, lines[0])
			}
		default:
			b.element(child)
		}
	}
	b.nameColumns(cards)
}

func (b *builder) element(n *node) {
	switch {
	case n.role == "heading":
		b.heading(n)
	case n.isControl:
		b.controlLine(n)
	case isTable(n.role) && holdsData(n):
		b.add(b.table(n)...)
	case isPart(n):
		b.part(n)
	case n.role == "img" && ownLabel(n) != "":
		b.add(&Line{Role: "img", Texts: []string{b.mask(ownLabel(n))}})
		b.children(n)
	case n.role == "progressbar":
		amount := squash(cmp.Or(n.get("aria-valuetext"), n.get("aria-valuenow"), n.get(":value")))
		b.add(&Line{Role: n.role, Texts: []string{b.mask(strings.TrimSpace(ownLabel(n) + " " + amount))}})
		b.children(n)
	case isMessage(n.role) || n.role == "iframe":
		b.add(b.message(n)...)
	case n.is("br") && b.keepsRows:
		b.text = append(b.text, '\n')
	case n.kind == '<' || n.is("br"):
		b.endText()
		b.children(n)
		b.endText()
	case n.kind == '[':
		b.text = append(b.text, ' ')
		b.children(n)
		b.text = append(b.text, ' ')
	default:
		b.children(n)
	}
}

func (b *builder) controlLine(n *node) {
	line := &Line{Role: n.role, Control: b.control(n), Note: scrollNote(n)}
	if n.holdsControl || n.holdsStructure {
		line.Children = slices.DeleteFunc(b.linesIn(n), func(l *Line) bool { return l.isText() && l.Children == nil && l.Texts[0] == line.Control.Name })
	}
	if n.kind == '(' && line.Children == nil && (n.role == "link" || n.role == clickable) && !n.has(":hover") {
		b.text, b.links = append(b.text, inlineText(n)...), append(b.links, line)
	} else {
		b.add(line)
	}
}

// inlineText keeps the spaces at a link's ends, which set it apart from the words around it.
func inlineText(n *node) string {
	if n.first != nil && n.first.next == nil && n.first.isText() {
		return n.first.text
	}
	return content(n, true)
}

func (b *builder) heading(n *node) {
	level := "2"
	if given := n.number("aria-level"); 1 <= given && given <= 9 {
		level = n.get("aria-level")[len(n.get("aria-level"))-1:]
	} else if !n.has("role") {
		level = n.text[1:]
	}
	words, controls := flatten(b.linesIn(n), true)
	line := &Line{Role: "h" + level, Texts: []string{strings.Join(words, " ")}, Children: controls}
	if n.isControl {
		line.Children = append(line.Children, &Line{Role: n.role, Control: b.control(n)})
	}
	if line.Texts[0] == "" {
		b.add(line.Children...)
	} else {
		b.add(line)
	}
}

func (b *builder) message(n *node) []*Line {
	line := &Line{Role: n.role, Children: b.linesIn(n)}
	switch {
	case n.has(":foreign"):
		line.Note = "of another site, which cannot be read"
	case line.Children == nil:
		return nil
	}
	if title := squash(n.get("title")); n.role == "iframe" && title != "" {
		line.Texts = []string{b.mask(title)}
	} else if n.role != "iframe" && line.Children != nil && line.Children[0].isText() {
		line.Texts, line.Children = line.Children[0].Texts, slices.Concat(line.Children[0].Children, line.Children[1:])
	}
	return []*Line{line}
}

func isPart(n *node) bool {
	switch n.role {
	case "main", "search", "menu", "tablist", "tree":
		return true
	case "form", "group", "region", "tabpanel", "toolbar", "list":
		if ownLabel(n) != "" || n.role == "form" && n.holdsControl {
			return true
		}
	}
	return isDialog(n.role) || isAside(n.role) || n.scrolling != "" || n.has(":away")
}

// mostOutOfSight is how many lines are listed unasked of a part that a person cannot see.
const mostOutOfSight = 10

func (b *builder) part(n *node) {
	b.within++
	lines := b.linesIn(n)
	b.within--
	if lines == nil {
		return
	}
	line := b.partLine(n, lines)
	switch {
	case n.has(":away"):
		line.Note, line.folded = "out of sight", len(lines) > mostOutOfSight
		if line.folded {
			line.Note += ": read its ref for " + strconv.Itoa(len(lines)) + " lines"
		}
		b.add(line)
	case isDialog(n.role) || n.role == "menu" && b.within == 0:
		b.first = append(b.first, line)
	case isAside(n.role) && b.within == 0:
		b.last = append(b.last, line)
	default:
		b.add(line)
	}
}

func (b *builder) partLine(n *node, lines []*Line) *Line {
	name := ownLabel(n)
	c := &Control{Element: n.element(), Role: cmp.Or(n.role, "group"), Name: b.mask(name), Tag: n.text, IsPart: true, node: n, trueName: name}
	if n.says("aria-busy") {
		c.States = []string{"busy"}
	}
	return &Line{Role: c.Role, Control: c, Children: lines, Note: scrollNote(n)}
}

// scrollNote says that there is more only of a box that does not draw it all.
func scrollNote(n *node) string {
	above, below := strings.Contains(n.scrolling, "above"), strings.Contains(n.scrolling, "below")
	switch {
	case n.scrolling == "":
		return ""
	case !strings.Contains(n.scrolling, "windowed"):
		return "scrolls"
	case above && below:
		return "scroll for more above and below"
	case above:
		return "scroll for more above"
	}
	return "scroll for more below"
}

// withoutLabels drops each text that is only the name of a field beside it.
func withoutLabels(lines []*Line) []*Line {
	names := func(at int, label string) bool {
		return 0 <= at && at < len(lines) && lines[at].Control != nil && lines[at].Control.isLabelledBy(label)
	}
	kept := make([]*Line, 0, len(lines))
	for i, line := range lines {
		if !line.isText() || line.Children != nil || !slices.ContainsFunc([]int{i - 2, i - 1, i + 1, i + 2}, func(at int) bool { return names(at, line.Texts[0]) }) {
			kept = append(kept, line)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

// maskAcross finds a secret whose pieces are boxes of their own, as the groups of a card's number often are.
func (b *builder) maskAcross(lines []*Line) []*Line {
	kept := lines[:0]
	for from := 0; from < len(lines); {
		var pieces []string
		for _, line := range lines[from:] {
			if !line.isText() || line.Children != nil || strings.Contains(line.Texts[0], " ") {
				break
			}
			pieces = append(pieces, line.Texts[0])
		}
		count := max(len(pieces), 1)
		if joined := strings.Join(pieces, " "); len(pieces) > 1 && b.mask(joined) != joined {
			kept = append(kept, &Line{Texts: []string{b.mask(joined)}})
		} else {
			kept = append(kept, lines[from:from+count]...)
		}
		from += count
	}
	return kept
}
