package drive

import "testing"

func TestAnAddressIsKnownHoweverItIsSpelt(t *testing.T) {
	for _, c := range []struct {
		written, address string
		want             bool
	}{
		{"/cart/empty", "/Cart/EMPTY/", true},
		{"/cart/empty", "/cart/%65mpty#top", true},
		{"/cart/empty", "/cart%2Fempty", true},
		{"/cart/empty", "/cart/x/%2e%2e/empty;v=1.json", true},
		{"/cart/empty", "/#/cart/empty", true},
		{"empty", "/cart/empty", true},
		{"/cart?do=empty", "/cart?page=2&DO=%65mpty", true},
		{"#/wipe", "/#!/Wipe", true},
		{"/orders/:id/close", "/orders/7/close", true},
		{"/cart/empty", "/cart", false},
		{"/cart/empty", "/cart/empty/help", false},
		{"/cart?do=empty", "/cart?do=show", false},
		{"#/wipe", "/#/list", false},
	} {
		if got := covers(c.written, c.address); got != c.want {
			t.Errorf("%s for %s: got %v", c.address, c.written, got)
		}
	}
}
