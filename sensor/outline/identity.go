package outline

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/secrecy"
	"footfall/core/base/text"
)

// identity tells whether an element is still the control that it was.
type identity struct {
	// base covers what it is and where: its role, name and address, the route, and the headings and outer rows around it.
	base digest
	// exact adds all the words of its record.
	exact digest
	// loose is the same while its record is only being edited, or is 0 if that cannot be told from another record's taking its place.
	loose digest
	// successor is what another element must have to take its place.
	successor digest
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
		c.identity.successor = exact
		if c.record == nil {
			c.identity.successor = cmp.Or(c.identity.loose, exact)
		}
		if c.record == nil || twins[exact] == 1 {
			continue
		}
		seen[exact]++
		place := exact.and(digest(twins[exact])).and(digest(seen[exact]))
		c.identity.exact, c.identity.loose = place.and(c.record.values), place.and(s.listOf(c.record).values-c.record.values)
	}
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
				id.loose = id.loose.and(captionOf(c))
			}
		}
		return id
	}
	// The box is what would be its record if it had a namesake.
	if box := n.nearest(func(at *node) bool { return at.lead != nil && at != n }); box != nil {
		id.exact = id.base.and(box.words)
	}
	id.loose = id.base.and(captionOf(c)).and(1)
	if box := captionBox(c); box != nil {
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
