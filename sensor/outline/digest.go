package outline

import (
	"strings"
	"unicode"

	"footfall/sensor/protocol"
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
		for _, name := range protocol.KeyAttributes {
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
