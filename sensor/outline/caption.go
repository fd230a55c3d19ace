package outline

import (
	"slices"
	"strings"

	"footfall/core/base/secrecy"
)

var riskyWords = []string{"delete", "remove", "pay", "send", "approve", "reject", "cancel", "archive", "refund", "buy", "publish"}

func captionBox(c *Control) *node {
	return c.node.nearest(func(at *node) bool { return at.lead != nil && at.lead.index < c.node.index })
}

// captionOf covers the words that a button stands under. A count among them may change, unless much is at stake.
func captionOf(c *Control) digest {
	box := captionBox(c)
	if box == nil || c.HoldsValue() {
		return 0
	}
	isRisky := slices.ContainsFunc(secrecy.WordsOf(c.trueName+" "+c.Hint), func(word string) bool { return slices.Contains(riskyWords, word) })
	d, words := keyAttribute(box), strings.Fields(lineFrom(box.lead))
	for i, word := range words {
		isNumber := strings.Trim(word, "0123456789.,()") == ""
		if isRisky || !isNumber || i > 0 && i == len(words)-1 && word[0] != '(' && !strings.HasSuffix(words[i-1], ":") {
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
