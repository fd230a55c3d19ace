package outline

import (
	"strings"
)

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
