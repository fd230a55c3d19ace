package text

import (
	"strconv"
	"strings"
)

// Selected reads the count in a short line such as "2 items selected", "0 of 8 rows selected" or "Selected: 3".
func Selected(line string) (count int, isCount bool) {
	const longest = 40
	if len(line) > longest || !strings.Contains(strings.ToLower(line), "selected") {
		return 0, false
	}
	for word := range strings.FieldsSeq(line) {
		if number, err := strconv.Atoi(strings.Trim(word, "()")); err == nil {
			return number, true
		}
	}
	return 0, false
}
