package wording_test

import (
	"strings"
	"testing"

	"footfall/core/base/text"
	"footfall/sensor/wording"
)

func FuzzAPagesWordsCanBeAnything(f *testing.F) {
	f.Add("Total: €1.234,50 (3 items)", "1234.5")
	f.Add("1234", "01234")
	f.Add("2031-02-03", "d/m/yy")
	f.Add("Saved 2 minutes ago, at 10:42 PM", "+1 (555) 010-0199")
	f.Fuzz(func(t *testing.T, a, b string) {
		if !wording.Kept(a, a) {
			t.Errorf("a field that holds %q has not kept it", a)
		}
		if text.IsDigits(a) && text.IsDigits(b) && wording.Kept(a, b) && strings.TrimLeft(a, "0") != strings.TrimLeft(b, "0") {
			t.Errorf("%q is kept in another number, %q", a, b)
		}
		if wording.Date(a) == nil && wording.DateAs(a, b) != a {
			t.Errorf("%q is no date, but was rewritten for %q", a, b)
		}
		wording.Swapped(a, wording.DateAs(a, b), b)
		wording.Sums(wording.Steady(a), b)
		wording.Sums(a, wording.Spoken(b))
	})
}
