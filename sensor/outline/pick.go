package outline

import (
	"slices"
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
