package route_test

import (
	"strings"
	"testing"

	"footfall/core/base/route"
)

func FuzzAValueStaysInItsOwnPartOfTheAddress(f *testing.F) {
	f.Add("/orders/:id/lines/:line?", "7")
	f.Add("/search?q=:words&page=1", "a&b=c#d")
	f.Add("/#/files/:name.json", "../x")
	f.Fuzz(func(t *testing.T, written, given string) {
		pattern := route.Parse(written)
		var table route.Table
		table.Add("page", pattern)
		table.Match(given)

		plain, _ := pattern.Fill(func(string) string { return "x" })
		href, unusable := pattern.Fill(func(string) string { return given })
		if given == "" || len(unusable) > 0 || pattern.TakesRest && strings.Contains(given, "/") {
			return
		}
		for _, mark := range []string{"/", "?", "#", "&"} {
			if strings.Count(href, mark) != strings.Count(plain, mark) {
				t.Errorf("%q with %q gives %q, and with x gives %q", written, given, href, plain)
			}
		}
	})
}
