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

// quote writes some of the page's texts as one JSON string, with bars between them. That is the only way in which the page's
// words get into an outline, so none can end its line or its quotes, or look like a ref.
func quote(out *strings.Builder, texts ...string) { writeQuoted(out, texts, len(texts) > 1) }

// quoteCells is quote for texts in which a bar would be taken for the end of a cell, though there be only one.
func quoteCells(out *strings.Builder, cells []string) { writeQuoted(out, cells, true) }

func writeQuoted(out *strings.Builder, texts []string, areCells bool) {
	out.WriteByte('"')
	for at, s := range texts {
		if at > 0 {
			out.WriteString(" | ")
		}
		for i := range len(s) {
			switch c := s[i]; {
			case c == '"' || c == '\\':
				out.WriteByte('\\')
				out.WriteByte(c)
			case c == '\n':
				out.WriteString(`\n`)
			case c == '\t':
				out.WriteString(`\t`)
			case c == '|' && areCells:
				out.WriteString(`\u007c`)
			case c == '[' && looksLikeRef(s[i+1:]):
				out.WriteString(`\u005b`)
			case c >= ' ':
				out.WriteByte(c)
			}
		}
	}
	out.WriteByte('"')
}

// looksLikeRef reports whether a text starts with letters, digits and a closing bracket.
func looksLikeRef(s string) bool {
	digits := strings.TrimLeft(s, "abcdefghijklmnopqrstuvwxyz")
	rest := strings.TrimLeft(digits, "0123456789")
	return len(digits) < len(s) && len(rest) < len(digits) && strings.HasPrefix(rest, "]")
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
