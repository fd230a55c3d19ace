package text

import (
	"slices"
	"strings"
)

// Longer keys are compared by their start, which keeps a huge key cheap.
const longestCompared = 64

// IsSlip reports whether word is probably a misspelling of known: apart from case, one edit away, or two if known is not short.
func IsSlip(word, known string) bool {
	word, known = strings.ToLower(Cut(word, longestCompared)), strings.ToLower(known)
	edits := distance(word, known)
	if len(known) <= 4 && edits == 2 {
		// Two letters that changed places count as two edits.
		return slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(known))))
	}
	return edits <= 2
}

// Nearest returns the known word at the smallest edit distance. Ties go to the first.
func Nearest(word string, known []string) string {
	word = Cut(word, longestCompared)
	return slices.MinFunc(known, func(a, b string) int { return distance(word, a) - distance(word, b) })
}

func distance(from, to string) int {
	a, b := AppendUnits(nil, from), AppendUnits(nil, to)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
