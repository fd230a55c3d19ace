package outline

import (
	"cmp"
	"strings"
)

const (
	longestAddress = 70
	// longestPiece is the most of a line that is never split between answers.
	longestPiece = 600
)

const cutNote = "(The page is too large to read whole: only its first 100,000 elements or 6 million characters are here, to a depth of 300.)"

// printed is a line as an agent gets it.
type printed struct {
	text  string
	depth int
	line  *Line
}

// print lists the page's own line, and then all the others.
func (p *Page) print() []printed {
	var head strings.Builder
	head.WriteString("page ")
	quote(&head, clip(p.Title, 200))
	head.WriteString(" at ")
	quote(&head, clip(p.Address, 200))
	all := []printed{{text: head.String(), line: &Line{}}}
	if p.Cut {
		all = append(all, printed{text: cutNote, line: &Line{}})
	}
	// A link's address is worth its room if another link of that name leads elsewhere.
	addresses, differ := map[string]string{}, map[string]bool{}
	for _, c := range p.Controls {
		if c.Role == "link" {
			address := c.node.get(":address")
			differ[c.Name] = differ[c.Name] || cmp.Or(addresses[c.Name], address) != address
			addresses[c.Name] = address
		}
	}
	var add func(lines []*Line, depth int)
	add = func(lines []*Line, depth int) {
		for _, l := range lines {
			all = append(all, printed{p.describe(l, l.Control != nil && differ[l.Control.Name] && !l.inText), depth, l})
			add(l.Children, depth+1)
		}
	}
	add(p.Lines, 0)
	return all
}

func (p *Page) describe(l *Line, withAddress bool) string {
	var out strings.Builder
	out.Grow(48)
	c := l.Control
	if c != nil && l.showsRef() {
		out.WriteByte('[')
		out.WriteString(c.Ref)
		out.WriteString("] ")
	}
	out.WriteString(l.Role)
	isNamed := c != nil && (!c.IsPart || c.Name != "")
	if l.Role != "" && (len(l.Texts) > 0 || isNamed) {
		out.WriteByte(' ')
	}
	switch {
	case len(l.Texts) > 0 && (l.Role == "row" || l.Role == "columns"):
		quoteCells(&out, l.Texts)
	case len(l.Texts) > 0:
		quote(&out, l.Texts...)
	case isNamed:
		quote(&out, c.Name)
	}
	if c != nil {
		p.describeControl(&out, c, withAddress, l.Texts == nil)
	}
	if l.Note != "" {
		out.WriteString(" (" + l.Note + ")")
	}
	return out.String()
}

// showsRef is false of a part that an agent has little reason to refer to.
func (l *Line) showsRef() bool {
	c := l.Control
	return !c.IsPart || c.Name != "" || l.Note != "" || isDialog(c.Role) || isTable(c.Role)
}

func (p *Page) describeControl(out *strings.Builder, c *Control, withAddress, withWords bool) {
	put := func(word, words string) {
		if words != "" {
			out.WriteString(" " + word + " ")
			quote(out, words)
		}
	}
	put("=", c.Value)
	if withWords {
		put("shows", c.Shows)
		put("hint", c.Hint)
	}
	for _, state := range c.States {
		out.WriteString(" " + state)
	}
	attribute := func(names ...string) (given string) {
		for _, name := range names {
			given = cmp.Or(given, c.node.get(name))
		}
		if given == "" {
			return ""
		}
		return p.masker.Words(squash(given))
	}
	if c.HoldsValue() {
		put("because", attribute(":invalid"))
		if placeholder := attribute("placeholder"); c.Value == "" && placeholder != c.Name {
			put("placeholder", placeholder)
		}
		put("min", attribute("min", "aria-valuemin"))
		put("max", attribute("max", "aria-valuemax"))
		put("accepts", attribute("accept"))
	}
	if c.Options != nil {
		out.WriteString(" options ")
		quoteCells(out, c.Options)
	}
	if c.Role == "link" {
		put("to", p.destination(c, withAddress))
	}
	put("action", c.ActionID)
}

// destination is "" where a link's name says enough.
func (p *Page) destination(c *Control, wanted bool) string {
	address := c.node.get(":address")
	if p.isOwn(address) {
		if !wanted && isWorded(c.Name+c.Hint) || len(c.node.get("href")) <= 1 && c.node.get("href") != "/" {
			return ""
		}
		return clip(p.masker.Address(squash(address[len(p.source.Origin):])), longestAddress)
	}
	scheme, rest, _ := strings.Cut(p.masker.Address(squash(address)), ":")
	switch scheme {
	case "http", "https":
		rest = strings.TrimPrefix(rest, "//")
		if !wanted && isWorded(c.Name) {
			rest = rest[:strings.IndexAny(rest+"/", "/?#")]
		}
		if strings.Contains(c.Name, rest) {
			return ""
		}
	case "mailto", "tel":
		rest = scheme + ":" + rest
	default:
		return ""
	}
	return clip(rest, longestAddress)
}

func (p *Page) isOwn(address string) bool { return strings.HasPrefix(address, p.source.Origin+"/") }
