package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"footfall/core/base/text"
)

// isUnseen is true of characters that draw nothing, and so can hide words or turn them round.
func isUnseen(r rune) bool {
	switch {
	case r < ' ' || 0x7f <= r && r <= 0x9f:
		return r != '\n' && r != '\t'
	case r < 0xad:
		return false
	}
	return r == 0xad || r == 0x34f || r == 0x61c || r == 0x115f || r == 0x1160 || r == 0x180e || r == 0x3164 || r == 0xfeff || r == 0xffa0 ||
		0x200b <= r && r <= 0x200f || 0x2028 <= r && r <= 0x202e || 0x2060 <= r && r <= 0x206f || 0xfe00 <= r && r <= 0xfe0d ||
		0xfff9 <= r && r <= 0xfffb || 0xe0000 <= r && r <= 0xe0fff
}

// visible takes out what is unseen. A joiner stays after a letter or an emoji that may need it.
func visible(s string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		joins := (r == 0x200c || r == 0x200d) && last >= 0x600 && !isUnseen(last)
		last = r
		switch {
		case r == 0x2028 || r == 0x2029 || r == 0x85:
			return '\n'
		case isUnseen(r) && !joins:
			return -1
		}
		return r
	}, s)
}

// squash gives the visible text on one line.
func squash(s string) string {
	s = strings.Trim(s, " \n\t")
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == ' ' && s[i+1] == ' ' {
			return text.Squash(visible(s))
		}
	}
	return s
}

func isWorded(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// clip cuts a text at a whole character.
func clip(s string, most int) string {
	if len(s) <= most {
		return s
	}
	for most > 0 && !utf8.RuneStart(s[most]) {
		most--
	}
	return s[:most] + text.Ellipsis
}

// hasPhrase reports whether a text has a phrase as whole words. Both are in small letters.
func hasPhrase(s, phrase string) bool {
	for from := 0; phrase != ""; {
		at := strings.Index(s[from:], phrase)
		if at < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(s[:from+at])
		after, _ := utf8.DecodeRuneInString(s[from+at+len(phrase):])
		if !isWorded(string(before)) && !isWorded(string(after)) {
			return true
		}
		from += at + 1
	}
	return false
}

// content gives the words in an element, where a part's label stands for the part. With drawn it gives only the text that shows.
func content(n *node, drawn bool) string {
	var out []byte
	var read func(*node)
	read = func(parent *node) {
		for at := parent.first; at != nil; at = at.next {
			if at.isText() {
				out = append(out, at.text...)
			}
			if !at.isElement() || !drawn && at.says("aria-hidden") || at.is("input") || at.is("textarea") {
				continue
			}
			label := ""
			if !drawn && at.attributes != "" {
				label = ownLabel(at)
			}
			gap := " "
			if at.kind == '(' && label == "" && !at.is("br") {
				gap = ""
			}
			out = append(append(out, gap...), label...)
			if label == "" {
				read(at)
			}
			out = append(out, gap...)
		}
	}
	read(n)
	return squash(string(out))
}

// editorText gives what an editable region holds, with a line for each block.
func editorText(n *node) string {
	var lines []string
	line := ""
	endLine := func() {
		if s := squash(line); s != "" {
			lines = append(lines, s)
		}
		line = ""
	}
	n.each(func(at *node) bool {
		if at.kind == '<' || at.is("br") {
			endLine()
		} else if at.isText() {
			line += at.text
		}
		return true
	})
	endLine()
	return strings.Join(lines, "\n")
}
