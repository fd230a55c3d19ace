package route_test

import (
	"strings"
	"testing"

	"footfall/core/base/route"
)

func TestMatch(t *testing.T) {
	var table route.Table
	for _, page := range [][2]string{
		{"home", "/"}, {"cart", "cart/"}, {"order", "/orders/:identifier"}, {"new", "/orders/new"}, {"star", "/files/*"},
		{"docs", "/docs/:id?"}, {"short", "/a/:x"}, {"long", "/a/:xyz"}, {"first", "/b/:x"}, {"second", "/b/:y"}, {"spaced", "/a b"},
		{"active", "#/active"}, {"file", "/files/:n"}, {"topic", "/help/:topic?"}, {"help", "/help"},
		{"ticket", "/:lang?/tickets/:identifier"}, {"create", "/:lang?/tickets/create"}, {"c", "/c/:anything"}, {"editing", "/c/edit?"},
		{"wiki", "/w.php"}, {"show", "/w.php?id=:page_identifier"}, {"edit", "/w.php?do=edit&id=:page"}, {"login", "/w.php?do=log%20in"},
	} {
		table.Add(page[0], route.Parse(page[1]))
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
		{"a star takes the rest", "/files/a/b", "star"},
		{"or nothing", "/files", "star"},
		{"a parameter beats a star", "/files/a", "file"},
		{"an optional parameter may be missing", "/docs", "docs"},
		{"or given", "/docs/1", "docs"},
		{"a route with no options beats one with", "/help", "help"},
		{"an optional first segment is skipped", "/tickets/7", "ticket"},
		{"or taken", "/de/tickets/7", "ticket"},
		{"a word beats a parameter after it", "/de/tickets/create", "create"},
		{"an optional word beats a parameter where it is there", "/c/edit", "editing"},
		{"query values are required, in any order", "/w.php?id=a&x=1&do=edit", "edit"},
		{"and decoded", "/w.php?do=%65dit&id=a", "edit"},
		{"a parameter of the query needs a value", "/w.php?do=edit&id=", "wiki"},
		{"a fixed value beats a parameter", "/w.php?do=log+in&id=a", "login"},
		{"which beats no query", "/w.php?id=a", "show"},
		{"a query in the fragment is none", "/w.php#?id=a", "wiki"},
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

func TestFillKeepsEachValueAsText(t *testing.T) {
	values := map[string]string{"id": "7", "odd": "../a?b=c&d#é %", "up": "..", "host": "/evil.example", "*": "/a b//c"}
	for written, want := range map[string]string{
		"/orders/:id/":            "/orders/7/",
		"/:odd":                   "/..%2Fa%3Fb%3Dc%26d%23%C3%A9%20%25",
		"/:host":                  "/%2Fevil.example",
		"/:lang?/orders/:id?":     "/orders/7",
		"/:lang?":                 "/",
		"#/:lang?":                "#/",
		"#/orders/:id?tab=a+b":    "#/orders/7?tab=a+b",
		"/w?do=edit&p=:up&q=:no?": "/w?do=edit&p=..",
		"/w?p=:odd#top":           "/w?p=..%2Fa%3Fb%3Dc%26d%23%C3%A9%20%25#top",
		"/files/*":                "/files/a%20b/c",
		"/*":                      "/a%20b/c",
		"/plain?flag#top":         "/plain?flag#top",
		"/a/:up/:no?q=:none":      "unusable: up no none",
	} {
		got, unusable := route.Parse(written).Fill(func(name string) string { return values[name] })
		if unusable != nil {
			got = "unusable: " + strings.Join(unusable, " ")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestRewrittenTextIsNoPattern(t *testing.T) {
	for _, text := range []string{"*", ":id", "a?"} {
		p := route.Parse("/notes/x").Rewrite(func(s string) string { return strings.ReplaceAll(s, "x", text) })
		if p.Fits([]string{"notes", "a"}) || p.Fits([]string{"notes"}) || !p.Fits([]string{"notes", text}) {
			t.Errorf("%q was not compared as text", text)
		}
	}
}
