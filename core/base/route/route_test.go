package route_test

import (
	"testing"

	"footfall/core/base/route"
)

func TestMatch(t *testing.T) {
	var table route.Table
	for _, page := range [][2]string{
		{"home", "/"}, {"cart", "cart/"}, {"order", "/orders/:identifier"}, {"new", "/orders/new"}, {"star", "/files/*"},
		{"docs", "/docs/:id?"}, {"short", "/a/:x"}, {"long", "/a/:xyz"}, {"first", "/b/:x"}, {"second", "/b/:y"}, {"spaced", "/a b"},
		{"active", "#/active"},
	} {
		table.Add(page[0], page[1])
	}
	for _, c := range []struct{ name, path, want string }{
		{"the empty path is the root", "", "home"},
		{"empty pieces are dropped", "//cart//", "cart"},
		{"the query is dropped", "/cart?next=/a/b", "cart"},
		{"the fragment is dropped", "/#/cart", "home"},
		{"a parameter takes any segment", "/orders/7", "order"},
		{"more literals beat a longer route", "/orders/new", "new"},
		{"then the longer route wins", "/a/1", "long"},
		{"then the earlier page", "/b/1", "first"},
		{"a route in the fragment is no path", "/active", ""},
		{"nor is it the root", "/", "home"},
		{"too few segments", "/orders", ""},
		{"too many segments", "/orders/7/items", ""},
		{"case matters", "/Cart", ""},
		{"nothing is decoded", "/a%20b", ""},
		{"a star is no wildcard", "/files/a", ""},
		{"a star is a literal", "/files/*", "star"},
		{"a parameter is never optional", "/docs", ""},
		{"though it may be written so", "/docs/1", "docs"},
		{"a whole address is not taken apart", "https://shop.example/cart", ""},
	} {
		if page, found := table.Match(c.path); page != c.want || found != (c.want != "") {
			t.Errorf("%s: got %q, %v, want %q", c.name, page, found, c.want)
		}
	}
}

func TestOnlyAPathSegmentThatStartsWithAColonIsAParameter(t *testing.T) {
	for path, want := range map[string]bool{
		"/orders/:id": true, ":id": true, "": false, "/a:b": false, "/a?b=/:c": false, "/a#/:b": false, "https://shop.example:8080/a": false,
	} {
		if got := route.HasParameter(path); got != want {
			t.Errorf("%q: got %v", path, got)
		}
	}
}
