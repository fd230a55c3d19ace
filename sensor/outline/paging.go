package outline

import (
	"strings"
	"unicode/utf8"

	"footfall/core/base/text"
	"footfall/core/session"
)

// partOf gives as many lines as fit, from one on. A long line counts as several, and is split only where an answer ends.
func partOf(lines []printed, from int, room session.OutlineRoom) session.OutlinePart {
	var out strings.Builder
	count, left := 0, room.Most
	for _, l := range lines {
		inQuotes := false
		for rest := l.text; rest != ""; count++ {
			piece, endsInQuotes := firstPiece(rest, inQuotes)
			if count >= from {
				lead := leadOf(l.depth, len(rest) == len(l.text), out.Len() == 0, inQuotes)
				left -= room.Cost(lead + piece)
				if left < 0 && out.Len() > 0 {
					if inQuotes {
						out.WriteString(`"` + text.Ellipsis)
					}
					return session.OutlinePart{Text: out.String(), Next: count}
				}
				out.WriteString(lead + piece)
			}
			rest, inQuotes = rest[len(piece):], endsInQuotes
		}
	}
	return session.OutlinePart{Text: out.String()}
}

// mostIndent keeps a page of nested parts from spending an answer on spaces.
const mostIndent = 12

func leadOf(depth int, startsLine, startsAnswer, inQuotes bool) string {
	indent := strings.Repeat(" ", min(depth, mostIndent))
	switch {
	case startsLine && startsAnswer:
		return indent
	case startsLine:
		return "\n" + indent
	case startsAnswer && inQuotes:
		return indent + text.Ellipsis + `"`
	}
	return ""
}

// firstPiece ends within quotes unless the line ends, and never within a character or an escape.
func firstPiece(rest string, inQuotes bool) (piece string, endsInQuotes bool) {
	if len(rest) <= longestPiece {
		return rest, false
	}
	for at := 0; at < len(rest); at++ {
		switch c := rest[at]; {
		case inQuotes && at >= longestPiece-40 && (c == ' ' || at >= longestPiece && utf8.RuneStart(c)):
			return rest[:at], true
		case c == '"':
			inQuotes = !inQuotes
		case c == '\\' && strings.HasPrefix(rest[at:], `\u`):
			at += len(`u0000`)
		case c == '\\':
			at++
		}
	}
	return rest, false
}
