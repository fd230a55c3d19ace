package input

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

const (
	mostIssuesShown  = 10
	longestPathShown = 160
)

// Place names a part of a payload by the keys that lead to it. A caller chose those, so they are cut short.
func Place(keys []string) string {
	if len(keys) == 0 {
		return "the payload"
	}
	shown := make([]string, len(keys))
	for i, key := range keys {
		shown[i] = text.Clip(key, longestKeyShown)
	}
	return "'" + text.Clip(strings.Join(shown, "."), longestPathShown) + "'"
}

// JoinIssues makes one text of the first few distinct issues, and marks it if there are more.
func JoinIssues(issues []string) string { return JoinFirst(issues, mostIssuesShown, "; ") }

// JoinFirst is JoinIssues, with another limit and separator.
func JoinFirst(issues []string, most int, separator string) string {
	var shown []string
	for _, issue := range issues {
		if slices.Contains(shown, issue) {
			continue
		}
		if len(shown) == most {
			shown = append(shown, text.Ellipsis)
			break
		}
		shown = append(shown, issue)
	}
	return strings.Join(shown, separator)
}
