package outline

import (
	"slices"
	"strconv"
	"strings"
)

// withContext keeps the lines that are picked, and above each the parts, the row and the heading that it stands under.
// With whole, a row or a text also keeps the controls in it.
func withContext(all []printed, whole bool, picked func(at int) bool) (kept []printed) {
	wanted := map[*Line]bool{}
	var want func(l *Line)
	want = func(l *Line) {
		if l != nil && !wanted[l] {
			wanted[l] = true
			want(l.parent)
			want(l.columns)
			if l.heading != nil && !l.isHeading() {
				wanted[l.heading] = true
			}
		}
	}
	for at, p := range all {
		if !picked(at) {
			continue
		}
		want(p.line)
		if whole {
			for _, near := range neighbours(all, at) {
				want(near.line)
			}
		}
	}
	for _, p := range all {
		if wanted[p.line] {
			kept = append(kept, p)
		}
	}
	return kept
}

// mostNeighbours limits what comes with a match.
const mostNeighbours = 30

// neighbours gives what is under a line, and for a heading or a short text the line that it introduces.
func neighbours(all []printed, at int) []printed {
	end := endOf(all, at)
	if l := all[at].line; end < len(all) && all[end].depth == all[at].depth && (l.isHeading() || l.isText() && len(all[at].text) <= longestName) {
		end++
	}
	return all[at+1 : min(end, at+1+mostNeighbours)]
}

// endOf gives the place of the first line after one that is not under it.
func endOf(all []printed, at int) int {
	end := at + 1
	for end < len(all) && all[end].depth > all[at].depth {
		end++
	}
	return end
}

// matching keeps the lines that have all of some words. It sees only what is masked, so it cannot be used to guess a secret.
// The words may be shared between a control and its row.
func matching(all []printed, find string) []printed {
	words := strings.Fields(strings.ToLower(squash(find)))
	lacking := map[*Line][]string{}
	return withContext(all, true, func(at int) bool {
		l, own := all[at].line, strings.ToLower(searchable(all[at]))
		sought, inRow := lacking[l.parent]
		if !inRow {
			sought = words
		}
		left := slices.DeleteFunc(slices.Clone(sought), func(word string) bool { return strings.Contains(own, word) })
		if l.Role == "row" && len(left) > 0 {
			lacking[l] = left
		}
		return len(left) == 0
	})
}

var unescaper = [...][2]string{{`\u005b`, "["}, {`\u007c`, "|"}, {`\"`, `"`}, {`\n`, " "}, {`\\`, `\`}}

// searchable is a line without its ref, whose digits would match any number.
func searchable(p printed) string {
	s := withoutRef(p.text)
	if strings.Contains(s, `\`) {
		for _, pair := range &unescaper {
			s = strings.ReplaceAll(s, pair[0], pair[1])
		}
	}
	return s
}

func withoutRef(line string) string {
	if strings.HasPrefix(line, "[") {
		_, line, _ = strings.Cut(line, "] ")
	}
	return line
}

// unfolded leaves out what is under a folded line.
func unfolded(all []printed) []printed {
	kept := make([]printed, 0, len(all))
	for at := 0; at < len(all); at++ {
		kept = append(kept, all[at])
		if all[at].line.folded {
			at = endOf(all, at) - 1
		}
	}
	return kept
}

// partAround gives a control's line with all that is under it, or the whole of its row.
func partAround(all []printed, c *Control) []printed {
	l := c.line
	if l.Children == nil && l.parent != nil && l.parent.Role == "row" {
		l = l.parent
	}
	at := slices.IndexFunc(all, func(p printed) bool { return p.line == l })
	return all[at:endOf(all, at)]
}

// mostGone is how many of the lines that have gone are quoted.
const mostGone = 5

// changed gives the lines that an earlier outline lacks, and then says which have gone. isNew is set if little is left of that one.
func changed(all []printed, before []string) (lines []printed, isNew bool) {
	left := make(map[string]int, len(before))
	for _, line := range before {
		left[line]++
	}
	fresh, present := 0, map[string]bool{}
	lines = withContext(all, false, func(at int) bool {
		left[all[at].text]--
		if left[all[at].text] >= 0 {
			return false
		}
		fresh++
		present[subject(all[at].text)], present[withoutRef(all[at].text)] = true, true
		return true
	})
	gone := 0
	for _, line := range before {
		if left[line] <= 0 || present[subject(line)] || present[withoutRef(line)] {
			continue
		}
		left[line]--
		gone++
		if gone <= mostGone {
			lines = append(lines, printed{text: "gone: " + opening(withoutRef(line))})
		}
	}
	if gone > mostGone {
		lines = append(lines, printed{text: "gone: " + strconv.Itoa(gone-mostGone) + " more lines"})
	}
	return lines, fresh*3 > len(all)*2
}

// subject is what stays the same when a line only changes: its ref, or that it is the page's own.
func subject(line string) string {
	if first, _, _ := strings.Cut(line, " "); first == "page" || strings.HasPrefix(first, "[") {
		return first
	}
	return line
}

// opening gives a line as far as the end of its first quotes, or the first words in them.
func opening(line string) string {
	from := strings.IndexByte(line, '"')
	for at := from + 1; from >= 0 && at < len(line); at++ {
		switch {
		case line[at] == '"':
			return line[:at+1]
		case line[at] == '\\':
			at++
		case at >= longestName && (line[at] == ' ' || at >= 2*longestName && line[at] >= 0xc0):
			return line[:at] + `"…`
		}
	}
	return line
}
