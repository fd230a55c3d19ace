package outline

import (
	"strconv"
	"strings"
)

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
