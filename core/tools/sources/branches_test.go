package sources_test

import (
	"testing"

	"footfall/core/base/route"
	"footfall/core/graph"
)

func TestARoutersPagesMatchAsItDoes(t *testing.T) {
	named := func(name string) string { return `handle: {footfall: {name: ` + name + `}}` }
	source, err := call("router", `[
		{path: ':lang?/about', `+named("about")+`}, {path: 'files/*', `+named("files")+`}, {path: ':a/:b/:c', `+named("deep")+`},
		{path: Shop, caseSensitive: true, children: [{path: cart}, {index: true, path: 'a b', `+named("index")+`}]},
		{path: ':id.json', `+named("data")+`}]`)
	if err != nil {
		t.Fatal(err)
	}
	var table route.Table
	for _, page := range source.Get("pages").Fields() {
		routed := graph.Page{Route: new(page.Value.Get("route").Str()), Branches: graph.BranchesOf(page.Value)}
		table.Add(page.Key, routed.Pattern())
	}
	for path, want := range map[string]string{
		"/about": "about", "/fr/ABOUT": "about", "/files": "files", "/files/about": "about", "/files/a/b": "deep", "/files/a/b/c": "files",
		"/Shop/CART": "Shop-cart", "/shop/cart": "", "/Shop/a%20b": "index", "/Shop/a+b": "", "/7.JSON": "data", "/.json": "",
	} {
		if got, _ := table.Match(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
