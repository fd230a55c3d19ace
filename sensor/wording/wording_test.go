package wording_test

import (
	"strings"
	"testing"

	"footfall/sensor/wording"
)

func TestWhatChangesByItselfIsLeftOut(t *testing.T) {
	for line, want := range map[string]string{
		"10:36:05": "", "4:59 PM": "", "12/200": "", "188 characters left": "", "Saving…": "", "just now": "", "5s ago": "",
		"Saved about 3 minutes ago by Ada": "Saved … by Ada", "Saved just now by Ada": "Saved … by Ada", "Saved a few seconds ago by Ada": "Saved … by Ada",
		"Held for 09:59": "Held for …", "Expires in 4 min 20 s": "Expires …", "2 days left": "",
	} {
		if got := wording.Steady(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	for _, line := range []string{"Friday at 14:30", "2027-01-05 14:30", "Ships in 3 days", "12 months", "12/27", "03/2027", "2 × Tea", "30 minutes", "Scale 1:5"} {
		if got := wording.Steady(line); got != line {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestSumsAreFoundWithTheirLabels(t *testing.T) {
	for _, c := range [][3]string{
		{"Total: $24.00", "", "Total=$24.00"}, {"$ 24", "Total:", "Total=$ 24"}, {"Summe 1 024,50 €", "", "Summe=1 024,50 €"},
		{"Tea · 2 · £4, post EUR 3.", "", "Tea · 2=£4|post=EUR 3"}, {"Total 20", "", "Total=20"}, {"20", "$", "=$ 20"},
		{"Order 7", "", ""}, {"Total 3 items", "", ""}, {"Prices in USD", "", ""},
	} {
		var got []string
		for _, sum := range wording.Sums(c[0], c[1]) {
			got = append(got, sum.Label+"="+sum.Amount)
		}
		if strings.Join(got, "|") != c[2] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestFormattingMayDifferAndContentMayNot(t *testing.T) {
	for same, pairs := range map[bool][][2]string{
		true: {
			{"20", "$20.00"}, {"1000", "1,000"}, {"1000.5", "1.000,50 €"}, {"5551234567", "+1 (555) 123-4567"}, {"ab12cd", "AB1 2CD"},
			{"42", "INV-42"}, {"2027-01-05", "1/5/2027"}, {"example.com", "https://example.com"}, {"", " "}, {"12345678", "1234 5678"},
		},
		false: {
			{"20", "5000"}, {"20", "120"}, {"20.00", "2000"}, {"2000", "20.00"}, {"20", "-20"}, {"20", ""}, {"", "20"}, {"Acme", "Not Acme"},
			{"a.b@example.com", "ab@example.com"}, {"2027-01-05", "2027-05-01"}, {"Hello there", "Hello"}, {"12345678901234567", "12345678901234568"},
		},
	} {
		for _, pair := range pairs {
			if wording.SameContent(pair[0], pair[1]) != same {
				t.Errorf("%q held as %q: want same=%v", pair[0], pair[1], same)
			}
		}
	}
}
