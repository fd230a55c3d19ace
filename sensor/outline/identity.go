package outline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"footfall/core/base/secrecy"
	"footfall/core/base/text"
)

// digest stands for some words. That of none is 0.
type digest uint64

func digestOf(s string) (d digest) {
	for i := range len(s) {
		if s[i] > ' ' {
			d = (d ^ digest(s[i]) + 1) * 0x100000001b3
		}
	}
	return d
}

func (d digest) and(other digest) digest {
	if other == 0 {
		return d
	}
	d = (d*0x9e3779b97f4a7c15 + other) * 0xbf58476d1ce4e5b9
	return d ^ d>>29
}

// digests sums up what is in a node.
type digests struct {
	// words covers its text and labels, and values what its fields hold.
	words, values digest
	// key covers its text as far as the first that has a letter, which hasKey says it has met.
	key    digest
	hasKey bool
	// repeats says that it is one of a run of like elements.
	repeats bool
	// lead is its first text that is no part of a control, a row or a message.
	lead *node
}

// digest is called once those of the children are known.
func (n *node) digest() {
	if n.attributes != "" {
		n.key = keyAttribute(n)
		n.words = n.key.and(digestOf(n.get("alt"))).and(digestOf(n.get("aria-label"))).and(digestOf(n.get("href")))
		n.values = digestOf(n.get(":value"))
	}
	var before, earlier *node
	for child := n.first; child != nil; child = child.next {
		switch {
		case child.isText():
			child.words, child.hasKey = digestOf(child.text), strings.ContainsFunc(child.text, unicode.IsLetter)
			child.key = child.words
			if child.hasKey {
				child.lead = child
			}
		case child.kind == 'O':
			child.values = digestOf(child.text)
		case child.isElement():
			switch {
			case before == nil || !areAlike(before, child):
				before = nil
			case earlier != nil:
				earlier.repeats, before.repeats, child.repeats = true, true, true
			case child.has("class") && child.get("class") == before.get("class"):
				before.repeats, child.repeats = true, true
			}
			earlier, before = before, child
		}
		n.words, n.values = n.words.and(child.words), n.values.and(child.values)
		if !n.hasKey {
			n.key, n.hasKey = n.key.and(child.key), child.hasKey
		}
		if n.lead == nil && child.lead != nil && !child.isControl && !isRow(child.role) && !isMessage(child.role) && !child.has("aria-live") {
			n.lead = child.lead
		}
	}
	// "2 minutes ago" changes by itself, and the moment that it stands for does not.
	if moment := digestOf(n.get("datetime")); moment != 0 && !n.is("ins") && !n.is("del") {
		n.digests = digests{words: moment, key: moment}
	}
	if n.has(":editable") || n.role == "combobox" {
		n.digests = digests{values: n.values.and(n.words)}
	}
}

func keyAttribute(n *node) (d digest) {
	if strings.Contains(n.attributes, "@data-") {
		for _, name := range [...]string{"data-id", "data-key", "data-row-id", "data-row-key"} {
			d = d.and(digestOf(n.get(name)))
		}
	}
	return d
}

func areAlike(a, b *node) bool {
	if a.text != b.text || a.first == nil || b.first == nil || a.is("p") {
		return false
	}
	first, _, _ := strings.Cut(a.get("class"), " ")
	second, _, _ := strings.Cut(b.get("class"), " ")
	return first == second && (first != "" || a.holdsControl && b.holdsControl)
}

// identity tells whether an element is still the control that it was.
type identity struct {
	// base covers what it is and where: its role, name and address, the route, and the headings and outer rows around it.
	base digest
	// exact adds all the words of its record.
	exact digest
	// loose is the same while its record is only being edited, or is 0 if that cannot be told from another record's taking its place.
	loose digest
	// heir is what another element must have to take its place.
	heir digest
	// passing is set in a dialog or a menu, which may be about something else when it next opens.
	passing bool
	// selection is set under words such as "2 selected", and is the same for any count. selected is that count.
	selection digest
	selected  int
}

func (i identity) continues(before identity) bool {
	return i.base == before.base && (i.exact == before.exact || i.loose != 0 && i.loose == before.loose)
}

// identify takes the controls in the order of the document.
func identify(root *node, controls []*Control, href string) {
	findRecords(controls)
	s := surroundings{route: routeOf(href), headings: map[*node]digest{}, lists: map[*node]*list{}}
	s.findHeadings(root)
	for _, c := range controls {
		if c.node.says("aria-expanded") && c.node.has("aria-haspopup") && c.record != nil {
			s.opened = s.opened.and(c.record.words)
		}
	}
	twins := make(map[digest]int, len(controls))
	for _, c := range controls {
		c.identity = s.identityOf(c)
		twins[c.identity.exact]++
	}
	// Records that read alike are told apart by their fields, and failing that by their number and order.
	seen := map[digest]int{}
	for _, c := range controls {
		exact := c.identity.exact
		c.identity.heir = exact
		if c.record == nil {
			c.identity.heir = cmp.Or(c.identity.loose, exact)
		}
		if c.record == nil || twins[exact] == 1 {
			continue
		}
		seen[exact]++
		place := exact.and(digest(twins[exact])).and(digest(seen[exact]))
		c.identity.exact, c.identity.loose = place.and(c.record.values), place.and(s.listOf(c.record).values-c.record.values)
	}
}

// findRecords gives each control its row, or the box that sets it apart from its namesakes, whichever is larger.
func findRecords(controls []*Control) {
	latest := make(map[digest]*Control, len(controls))
	widen := func(c *Control, box *node) {
		if box != c.node && (c.record == nil || box.holds(c.record)) {
			c.record = box
		}
	}
	boxes := map[*Control]*node{}
	for _, c := range controls {
		c.record = c.node.nearest(func(n *node) bool { return isRow(n.role) || n.isControl && n.role == clickable && n.holdsControl })
		kind := digestOf(c.Role).and(digestOf(c.trueName)).and(digestOf(c.Hint))
		if part := c.node.parent.nearest(func(n *node) bool { return isDialog(n.role) || isAside(n.role) || n.role == "main" }); part != nil {
			kind = kind.and(digest(part.index))
		}
		before := latest[kind]
		latest[kind] = c
		if before == nil || before.node.holds(c.node) {
			continue
		}
		own := c.node.nearest(func(n *node) bool { return n.parent.holds(before.node) })
		other := before.node.nearest(func(n *node) bool { return n.parent == own.parent })
		if own.text != other.text {
			continue
		}
		boxes[c] = own
		if known := boxes[before]; known == nil || known.holds(other) {
			boxes[before] = other
		}
	}
	for c, box := range boxes {
		widen(c, box)
		if c.record == nil {
			c.record = lineOf(c.node)
		}
	}
}

// lineOf stands for the record of a control that has no box of its own: the texts between it and its namesakes, on either side.
func lineOf(n *node) *node {
	return &node{kind: '<', parent: n.parent, index: n.index, last: n.last, digests: digests{words: n.parent.words}}
}

// surroundings is what the identities of one page's controls rest on.
type surroundings struct {
	route, title digest
	// opened covers the records whose menus are open.
	opened digest
	// headings has the first heading of each element that is a heading's section.
	headings map[*node]digest
	lists    map[*node]*list
}

// list sums up the children of an element.
type list struct {
	words, values digest
	length        int
	keys          map[digest]int
}

func (s *surroundings) listOf(record *node) *list {
	l := s.lists[record.parent]
	if l == nil {
		l = &list{keys: map[digest]int{}}
		for row := record.parent.first; row != nil; row = row.next {
			if row.words != 0 || row.values != 0 {
				l.words, l.values, l.length = l.words+row.words, l.values+row.values, l.length+1
				l.keys[row.key]++
			}
		}
		s.lists[record.parent] = l
	}
	return l
}

func (s *surroundings) findHeadings(root *node) {
	root.each(func(n *node) bool {
		if n.role != "heading" {
			return true
		}
		words := digestOf(withoutCount(content(n, true)))
		section := n.nearest(func(at *node) bool { return at.lead != n.lead || at.holdsControl && at != n })
		if s.headings[section] == 0 {
			s.headings[section] = words
		}
		if n.is("h1") && n.nearest(func(at *node) bool { return isDialog(at.role) || isRow(at.role) }) == nil {
			s.title = s.title.and(words)
		}
		return false
	})
}

// withoutCount drops the number from a heading such as "Cart (2)".
func withoutCount(heading string) string {
	if at := strings.LastIndexByte(heading, '('); at > 0 && strings.Trim(heading[at:], "(0123456789)") == "" {
		return heading[:at]
	}
	return heading
}

func (s *surroundings) identityOf(c *Control) (id identity) {
	n := c.node
	id.base = digestOf(c.Role).and(digestOf(c.trueName)).and(digestOf(n.get("href"))).and(digestOf(n.get("name"))).and(keyAttribute(n))
	if c.Name == "" {
		id.base = id.base.and(digestOf(c.Hint))
	}
	leadsSomewhere := c.Role == "link" && len(n.get("href")) > 1 && !strings.HasPrefix(n.get(":address"), "javascript:")
	isOfTheSite := c.IsPart || leadsSomewhere && n.nearest(func(at *node) bool { return isAside(at.role) }) != nil
	if isOfTheSite {
		id.base = id.base.and(digestOf(n.get(":address")[:strings.IndexAny(n.get(":address")+"#", "#")]))
		id.exact = id.base
		return id
	}
	id.base = id.base.and(s.route).and(s.title)
	for at := n.parent; at != nil; at = at.parent {
		if c.record == nil || at != c.record && at.holds(c.record) {
			id.base = id.base.and(s.around(at, &id))
		} else {
			id.base = id.base.and(s.headings[at])
		}
	}
	id.exact = id.base
	if c.record != nil {
		id.exact = id.base.and(c.record.words)
		l := s.listOf(c.record)
		if l.keys[c.record.key] == 1 && (l.length > 1 || keyAttribute(c.record) != 0) {
			id.loose = id.base.and(c.record.key).and(l.words - c.record.words).and(digest(l.length))
			if !isRow(c.record.role) {
				id.loose = id.loose.and(subjectOf(c))
			}
		}
		return id
	}
	// The box is what would be its record if it had a namesake.
	if box := n.nearest(func(at *node) bool { return at.lead != nil && at != n }); box != nil {
		id.exact = id.base.and(box.words)
	}
	id.loose = id.base.and(subjectOf(c)).and(1)
	if box := subjectBox(c); box != nil {
		if count, isCount := text.Selected(lineFrom(box.lead)); isCount {
			id.selection, id.selected = id.base.and(keyAttribute(box)), count
		}
	}
	return id
}

// around gives what an ancestor adds to the place of a control.
func (s *surroundings) around(at *node, id *identity) digest {
	switch {
	case isRow(at.role):
		return at.key
	case at.role == "menu":
		id.passing = true
		return s.opened
	case isDialog(at.role):
		id.passing = true
		if at.role == "alertdialog" || !hasField(at) {
			return at.words
		}
		return at.key
	}
	return s.headings[at]
}

func hasField(n *node) (found bool) {
	// A dialog that only asks a question is small.
	if n.last-n.index > 200 {
		return true
	}
	n.each(func(at *node) bool {
		found = found || isFieldRole(at.role)
		return !found
	})
	return found
}

var graveWords = []string{"delete", "remove", "pay", "send", "approve", "reject", "cancel", "archive", "refund", "buy", "publish"}

func subjectBox(c *Control) *node {
	return c.node.nearest(func(at *node) bool { return at.lead != nil && at.lead.index < c.node.index })
}

// subjectOf covers the words that a button stands under. A count among them may change, unless much is at stake.
func subjectOf(c *Control) digest {
	box := subjectBox(c)
	if box == nil || c.HoldsValue() {
		return 0
	}
	isGrave := slices.ContainsFunc(secrecy.WordsOf(c.trueName+" "+c.Hint), func(word string) bool { return slices.Contains(graveWords, word) })
	d, words := keyAttribute(box), strings.Fields(lineFrom(box.lead))
	for i, word := range words {
		isNumber := strings.Trim(word, "0123456789.,()") == ""
		if isGrave || !isNumber || i > 0 && i == len(words)-1 && word[0] != '(' && !strings.HasSuffix(words[i-1], ":") {
			d = d.and(digestOf(word))
		}
	}
	return d
}

// mostLineParts keeps the work for each control small.
const mostLineParts = 8

// lineFrom gives a text with those that follow it on its line, as far as a control.
func lineFrom(first *node) (line string) {
	for first.next == nil && first.parent.kind == '(' {
		line, first = line+clip(ownText(first), longestRecord), &node{next: first.parent.next, parent: first.parent.parent}
	}
	for count := 0; first != nil && count < mostLineParts; count++ {
		if first.kind == '<' || first.isControl || first.holdsControl || isMessage(first.role) {
			break
		}
		line, first = line+clip(ownText(first), longestRecord), first.next
	}
	return line
}

func ownText(n *node) string {
	for n != nil && !n.isText() {
		n = n.first
	}
	if n == nil {
		return ""
	}
	return n.text
}

// viewParameters say how a page is shown, and not what about.
var viewParameters = strings.Fields("q s query search filter filters sort order dir page per limit offset tab displayed")

func routeOf(href string) (d digest) {
	for part := range strings.SplitSeq(href, "#") {
		path, query, _ := strings.Cut(part, "?")
		d = d.and(digestOf(path))
		for pair := range strings.SplitSeq(query, "&") {
			name, _, _ := strings.Cut(pair, "=")
			words := secrecy.WordsOf(name)
			if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(viewParameters, word) }) {
				d = d.and(digestOf(pair))
			}
		}
	}
	return d
}
