// Package outline makes the page as a person meets it out of a transcript of all that it renders, and keeps the refs by which
// an agent means its controls.
package outline

import (
	"slices"
	"strings"

	"footfall/sensor/protocol"
)

// Page is the outline of a page at one moment. All its words are masked.
type Page struct {
	Title, Address string
	// Lines are in the order in which an agent gets them, and Controls in that of the document.
	Lines    []*Line
	Controls []*Control
	// Cut says that the page is past a limit, so that some of it is left out.
	Cut bool

	source protocol.Transcribed
	forms  []string
	masker Masker
	// modal is the dialog that keeps the rest from being used, or nil.
	modal *node
}

// Line is a text, a heading, a row, a control, or a part of the page.
type Line struct {
	// Role is "" for a text.
	Role string
	// Texts has one text, or a row's cells, or the columns of a table.
	Texts []string
	// Control is nil unless the line has a ref.
	Control *Control
	// Note is in our own words.
	Note     string
	Children []*Line

	parent *Line
	// heading is the last one before it among its siblings.
	heading *Line
	// columns names the cells of a row, or is nil.
	columns *Line
	// inText is set for a link whose words are also in the text above it.
	inText bool
	// folded is set if what is under it is given only to those who ask for it.
	folded bool
}

// Masker takes secrets out.
type Masker interface {
	Words(text string) string
	Address(address string) string
	Title(title string) string
}

// Read makes the outline of a transcript.
func Read(source protocol.Transcribed, masker Masker) *Page {
	t := parse(source.Text)
	p := &Page{Cut: t.cut, source: source, forms: t.forms, masker: masker}
	p.Title, p.Address = masker.Title(squash(t.title)), masker.Address(squash(source.Href))
	classify(t.root, func(n *node) bool { return source.Declared[n.element()].ActionID != "" }, false)
	b := &builder{page: p, declared: source.Declared}
	rest := b.linesIn(t.root)
	p.arrange(b.first, rest, b.last)
	adopt(nil, p.Lines)
	t.root.each(func(n *node) bool {
		if n.control != nil {
			p.Controls = append(p.Controls, n.control)
		}
		return true
	})
	identify(t.root, p.Controls, source.Href)
	return p
}

// arrange puts what lies over the page first, then messages, the main content, the rest, and what stands around it.
func (p *Page) arrange(over, rest, around []*Line) {
	slices.Reverse(over) // The last to be drawn is on top.
	for _, line := range over {
		if n := line.Control.node; p.modal == nil && (n.has(":modal") || n.says("aria-modal")) {
			p.modal, line.Note = n, strings.TrimSpace("modal "+line.Note)
		}
	}
	var alerts, main, others []*Line
	for _, line := range rest {
		switch line.Role {
		case "alert":
			alerts = append(alerts, line)
		case "main":
			main = append(main, line)
		default:
			others = append(others, line)
		}
	}
	p.Lines = slices.Concat(over, alerts, main, others, around)
}

func adopt(parent *Line, lines []*Line) {
	var heading, columns *Line
	for _, line := range lines {
		line.parent, line.heading = parent, heading
		switch line.Role {
		case "columns":
			columns = line
		case "row":
			line.columns = columns
		default:
			columns = nil
		}
		if line.isHeading() {
			heading = line
		}
		if line.Control != nil {
			line.Control.line, line.Control.node.control = line, line.Control
		}
		adopt(line, line.Children)
	}
}

func (l *Line) isHeading() bool { return len(l.Role) == 2 && l.Role[0] == 'h' }

func (l *Line) isText() bool { return l.Role == "" }
