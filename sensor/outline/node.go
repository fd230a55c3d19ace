package outline

import (
	"cmp"
	"strconv"
	"strings"

	"footfall/sensor/protocol"
)

// A transcript is a run of records. Each is the mark, a letter for its kind, and text in which there is no mark.
//
//	< ( [   an element opens: a block, inline, or a box within a line. The text is its tag
//	@       name=value, of the element just opened. A name that starts with a colon is no attribute, but what the browser knows
//	>       the element closes
//	t p     text; with p its line breaks show
//	o O x   an option of a select; one that is selected; one that is disabled
//	f       a form's method and address. A field's :form counts these from 1
//	s       the open element scrolls: its ref, then any of "windowed", "above" and "below"
//	T       the document's title
//	!       something is left out, since the page is past a limit
const mark = "\x01"

// node is an element or a text.
type node struct {
	// kind is the letter of its record.
	kind byte
	// text is an element's tag.
	text, attributes, scrolling string
	role                        string
	control                     *Control
	parent, first, next         *node
	// index counts the nodes before it, and last is the index of the last node in it.
	index, last int
	// holdsControl and holdsStructure say what is in it. Structure is a table, a dialog or a landmark.
	isControl, holdsControl, holdsStructure bool
	digests
}

// tree is a transcript that has been read.
type tree struct {
	root  *node
	title string
	forms []string
	cut   bool
}

// parse takes any text. It skips what it does not understand.
func parse(transcript string) *tree {
	t := &tree{root: &node{kind: '<'}}
	var spare []node
	// tails has the last child of each open element, and tooDeep counts the open elements that are left out.
	open, tails, tooDeep, count := t.root, []*node{nil}, 0, 0
	add := func(kind byte, text string) *node {
		if len(spare) == 0 {
			spare = make([]node, 128)
		}
		n := &spare[0]
		spare = spare[1:]
		count++
		n.kind, n.text, n.parent, n.index, n.last = kind, text, open, count, count
		if tail := tails[len(tails)-1]; tail != nil {
			tail.next = n
		} else {
			open.first = n
		}
		tails[len(tails)-1] = n
		return n
	}
	// attributesFrom is where the open element's attributes begin, or -1 once it has children.
	attributesFrom, at := -1, 0
	for record := range strings.SplitSeq(transcript, mark) {
		at += len(record) + len(mark)
		if record == "" {
			continue
		}
		kind, text := record[0], record[1:]
		switch opens := kind == '<' || kind == '(' || kind == '['; {
		case opens && (tooDeep > 0 || len(tails) > protocol.OutlineMostDepth+1):
			tooDeep, t.cut = tooDeep+1, true
		case tooDeep > 0:
			if kind == '>' {
				tooDeep--
			}
		case opens:
			open = add(kind, text)
			tails, attributesFrom = append(tails, nil), at-len(mark)
		case kind == '@' && attributesFrom >= 0:
			open.attributes = transcript[attributesFrom : at-len(mark)]
		case kind == '>' && open != t.root:
			open.last = count
			open, tails, attributesFrom = open.parent, tails[:len(tails)-1], -1
		case kind == 't' || kind == 'p' || kind == 'o' || kind == 'O' || kind == 'x':
			add(kind, text)
		case kind == 'f':
			t.forms = append(t.forms, text)
		case kind == 's':
			open.scrolling = text
		case kind == 'T':
			t.title = text
		case kind == '!':
			t.cut = true
		}
	}
	for ; open != nil; open = open.parent {
		open.last = count
	}
	return t
}

func (n *node) isElement() bool { return n.kind == '<' || n.kind == '(' || n.kind == '[' }

func (n *node) isText() bool { return n.kind == 't' || n.kind == 'p' }

func (n *node) is(tag string) bool { return n.text == tag && n.isElement() }

func (n *node) holds(other *node) bool { return n.index <= other.index && other.index <= n.last }

// lookup finds an attribute. This is the hottest code of a read, so it makes nothing.
func (n *node) lookup(name string) (given string, has bool) {
	for rest := n.attributes; rest != ""; {
		rest = rest[len(mark):]
		end := strings.IndexByte(rest, mark[0])
		if end < 0 {
			end = len(rest)
		}
		if end > len(name)+1 && rest[len(name)+1] == '=' && rest[0] == '@' && rest[1:len(name)+1] == name {
			return rest[len(name)+2 : end], true
		}
		rest = rest[end:]
	}
	return "", false
}

func (n *node) get(name string) string {
	given, _ := n.lookup(name)
	return given
}

func (n *node) has(name string) bool {
	_, has := n.lookup(name)
	return has
}

func (n *node) says(name string) bool { return n.get(name) == "true" }

func (n *node) number(name string) int { return numberIn(n.get(name)) }

func numberIn(digits string) int {
	if digits == "" {
		return 0
	}
	number, _ := strconv.Atoi(digits)
	return number
}

// element is the page's own number for it, or 0.
func (n *node) element() int {
	ref, _, _ := strings.Cut(n.scrolling, " ")
	return cmp.Or(numberIn(ref), n.number(":ref"))
}

// nearest returns the node or the first ancestor that passes a test, or nil.
func (n *node) nearest(test func(*node) bool) *node {
	for n != nil && !test(n) {
		n = n.parent
	}
	return n
}

// each visits the node and all in it, but not what is in one for which visit gives false.
func (n *node) each(visit func(*node) bool) {
	if visit(n) {
		for child := n.first; child != nil; child = child.next {
			child.each(visit)
		}
	}
}
