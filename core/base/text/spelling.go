package text

import "slices"

// Longer keys are compared by their start, which keeps a huge key cheap.
const longestCompared = 64

// UnknownKeys returns one warning for each key that is not known, suggesting the nearest one that is.
func UnknownKeys(owner string, keys, known []string) []string {
	var warnings []string
	for _, key := range keys {
		if !slices.Contains(known, key) {
			warnings = append(warnings, owner+" has the unknown key "+Quote(key)+
				", which is ignored. Did you mean "+Quote(Nearest(key, known))+"?")
		}
	}
	return warnings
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
