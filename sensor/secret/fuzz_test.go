package secret

import (
	"strings"
	"testing"
)

func FuzzAKnownSecretIsMaskedWhateverIsAroundIt(f *testing.F) {
	const password = "maple-lantern-4"
	f.Add("Your password is ", ".")
	f.Add("https://example.com/orders/7?next=%2Fa%3Fb%3D", "#top")
	f.Add("4111 1111 1111 1111", "maple-")
	f.Fuzz(func(t *testing.T, before, after string) {
		s := new(tab).load(1, password)
		for name, mask := range map[string]func(string) string{"Words": s.Words, "Address": s.Address, "Title": s.Title} {
			if got := mask(before + password + after); strings.Contains(got, password) {
				t.Errorf("%s gives %q", name, got)
			}
		}
	})
}
