package outline

import (
	"slices"
	"strings"

	"footfall/core/base/secrecy"
	"footfall/core/base/text"
)

// meanings groups the words that a control may be renamed between. The last four do harm if mistaken.
var meanings = []string{
	"save store update apply submit ok done confirm keep", "add create new insert", "edit change modify rename", "search find filter query look",
	"cancel close dismiss back", "next continue proceed forward", "login signin logon", "logout signout logoff", "open view show details",
	"more actions options menu", "title name subject heading", "body text content description message comment note notes", "email mail",
	"send post publish share", "pay buy order checkout purchase", "clear reset discard", "delete remove trash erase destroy",
}

// fillers add nothing to what a control does, and modifiers make it do something else.
var (
	fillers   = strings.Fields("a an the this my your to of now changes item entry button btn")
	modifiers = strings.Fields("as and all not without draft copy template later preview undo")
)

func meaningOf(word string) int {
	return slices.IndexFunc(meanings, func(group string) bool { return text.Among(word, group) })
}

// wordsIn splits a name, an identifier or a selector, in any script.
func wordsIn(s string) (words []string) {
	isMark := func(r rune) bool { return r < 0x80 && secrecy.WordsOf(string(r)) == nil || text.IsSpace(r) }
	for piece := range strings.FieldsFuncSeq(s, isMark) {
		if strings.ContainsFunc(piece, func(r rune) bool { return r >= 0x80 }) {
			words = append(words, strings.ToLower(piece))
		} else {
			words = append(words, secrecy.WordsOf(piece)...)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) })
}

// wordLikeness is 1 for a word that is among others, a little less for a spelling or a synonym of one, and otherwise 0.
func wordLikeness(word string, others []string) (likeness float64) {
	for _, other := range others {
		switch meaning := meaningOf(word); {
		case word == other:
			return 1
		case meaning >= 0 && meaning == meaningOf(other):
			likeness = 0.8
		case word == "un"+other || other == "un"+word:
		case min(len(word), len(other)) >= 4 && (strings.HasPrefix(word, other) || strings.HasPrefix(other, word)):
			likeness = 0.8
		case min(len(word), len(other)) >= 5 && text.IsSlip(word, other):
			likeness = 0.8
		}
	}
	return likeness
}

// share says how much of some words is among others, from 0 to 1.
func share(words, others []string) (sum float64) {
	for _, word := range words {
		sum += wordLikeness(word, others) / float64(len(words))
	}
	return sum
}

// strayWords weighs the words of a name that nothing known of an action accounts for. Sending is what a form's own button is for.
func strayWords(name, known []string, isSender bool) (weight float64) {
	for _, word := range name {
		switch {
		case wordLikeness(word, known) > 0:
		case isSender && meaningOf(word) == meaningOf("send"):
			weight += 0.25
		case meaningOf(word) >= len(meanings)-4 || slices.ContainsFunc(known, func(other string) bool { return word == "un"+other || other == "un"+word }):
			weight += 6
		case slices.Contains(modifiers, word):
			weight += 3
		case meaningOf(word) >= 0:
			weight += 1.5
		default:
			weight += 0.25
		}
	}
	return weight
}

// deletesMore reports whether a name deletes something that nothing known of an action speaks of, as "Delete account" does for "Remove".
func deletesMore(name, known []string) bool {
	isUnknown := func(word string) bool {
		return wordLikeness(word, known) == 0 && !slices.Contains([]string{"move", "permanently", "forever"}, word)
	}
	return wordLikeness("delete", name) > 0 && slices.ContainsFunc(name, isUnknown)
}
