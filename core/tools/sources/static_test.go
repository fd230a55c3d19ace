package sources_test

import (
	"errors"
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/sources"
	"footfall/core/value"
)

// factories take the arguments of a case, which may leave the last ones out.
var factories = map[string]func(args []value.Value) (value.Value, error){
	"routes": func(args []value.Value) (value.Value, error) { return sources.FromRoutes(args[0], args[1]) },
	"router": func(args []value.Value) (value.Value, error) {
		return sources.FromReactRouter(args[0], args[1], args[2])
	},
	"journeys": func(args []value.Value) (value.Value, error) { return sources.FromJourneys(args[0]) },
}

func call(factory, args string) (value.Value, error) {
	return factories[factory](testvalue.ParseAll(args+" undefined undefined", nil))
}

func TestFactoriesMakeSources(t *testing.T) {
	for _, c := range []struct{ factory, args, want string }{
		{"routes", `{}`, `pages: {}`},
		{"routes", `{b: 'cart/', a: {route: /, does: Home}}`, `pages: {b: {route: 'cart/'}, a: {route: /, does: Home}}`},
		{"routes", `{a: /:id} true`, `pages: {a: {route: /:id}}, crossLinks: true`},
		{"routes", `{a: /a, b: /b} [b]`, `pages: {a: {route: /a}, b: {route: /b}}, crossLinks: [b]`},
		{"router", `[]`, `pages: {}`},
		{
			"router", `[{children: [{path: 'a//b/', children: [{path: c}, {path: /d}]}, {path: e, index: false}]}] undefined [d]`,
			`pages: {a-b: {route: /a/b}, a-b-c: {route: /a/b/c}, d: {route: /d}, e: {route: /e}}, crossLinks: [d]`,
		},
		{
			"router", `[{path: a, children: [{path: b}, {index: true, handle: {footfall: {name: n, does: First}}}, {path: '', handle: {footfall: {name: n, does: Second}}}]}]`,
			`pages: {n: {route: /a, does: First}, a-b: {route: /a/b}}`,
		},
		{"router", `[{path: ':id?/*', handle: {hcifootprint: {name: old}, crumb: 1}}]`, `pages: {old: {route: '/:id?/*'}}`},
		{"router", `[{path: a, handle: {hcifootprint: 5, footfall: {name: new}}}]`, `pages: {new: {route: /a}}`},
		{"router", `[{path: a, handle: text}, {path: b, handle: Instance({} {footfall: {name: inherited}})}]`, `pages: {a: {route: /a}, b: {route: /b}}`},
		{"router", `[{path: /, handle: {footfall: {name: slot}}}] Returns(asked)`, `pages: {asked: {route: /}}`},
		{"router", `[{path: /, handle: {footfall: {name: slot}}}] Returns()`, `pages: {slot: {route: /}}`},
		{"journeys", `{j: {steps: [a, {step: b, note: n}], when: {k: {eq: 1}}, does: J, extra: 1}}`, `journeys: {j: {does: J, steps: [a, {step: b}], when: {k: {eq: 1}}}}`},
		{"journeys", `{j: {steps: []}}`, `journeys: {j: {steps: []}}`},
	} {
		source, err := call(c.factory, c.args)
		if err != nil {
			t.Errorf("%s: %v", c.args, err)
		}
		for i, page := range source.Get("pages").Items() { // Branches are tested against the router itself.
			source.Get("pages").Items()[i] = page.Select(func(key string, _ value.Value) bool { return key != "branches" })
		}
		testvalue.Want(t, c.args, source, `{kind: `+strings.Replace(c.factory, "router", "routes", 1)+`, `+c.want+`}`)
	}
}

func TestFactoriesRefuse(t *testing.T) {
	slot := func(slot string) string { return `[{path: at, handle: {footfall: ` + slot + `}}]` }
	for _, c := range []struct{ factory, args, mentions string }{
		{"routes", `[]`, "fromRoutes array"},
		{"routes", `{a.b: 5}`, `"a.b" name`},
		{"routes", `{a: {route: 5, actions: {}}}`, `"a" number`},
		{"routes", `{a: {route: /, actions: {}}}`, `"actions" definition`},
		{"routes", `{a: /, b: /b} [toString]`, `"toString" "a" "b"`},
		{"routes", `{a: /x/:id} [a]`, `"/x/:id"`},
		{"routes", `{a: /} a`, "crossLinks"},
		{"routes", `{a: /} false`, "crossLinks"},
		{"router", `{}`, "fromReactRouter array object"},
		{"router", `[] name`, "nameOf string"},
		{"router", `[] undefined null`, "crossLinks"},
		{"router", `[{path: a, children: [{}, null]}]`, "routes[0].children[1] null"},
		{"router", `[[]]`, "routes[0] array"},
		{"router", `[{path: null}]`, "path null"},
		{"router", `[{index: 1}]`, "index number"},
		{"router", `[{children: {}}]`, "children object"},
		{"router", `[{index: true, path: a}]`, "index path parent"},
		{"router", `[{path: '` + strings.Repeat("a?/", 13) + `'}]`, "12 optional"},
		{"router", `[{index: true, children: []}]`, "index children"},
		{"router", strings.Repeat(`[{children: `, 300) + `[]` + strings.Repeat(`}]`, 300), "nested"},
		{"router", slot(`[]`), `"/at" array`},
		{"router", slot(`undefined`), `"/at" undefined`},
		{"router", slot(`{does: 5, actions: {}}`), `"/at" "actions" definition`},
		{"router", slot(`{name: 5}`), `"/at" name 5`},
		{"router", slot(`{name: a.b}`), `"/at" a.b`},
		{"router", slot(`{does: 5}`), `"/at" does number`},
		{"router", `[{path: at, children: [{handle: {footfall: {}}}]}]`, `"/at" layout`},
		{"router", `[{path: at}] Returns(null)`, `"/at" nameOf null`},
		{"router", `[{path: at}] Returns(' ')`, `"/at" nameOf`},
		{"router", `[{path: a, handle: {footfall: {name: one}}}, {path: /a/, handle: {footfall: {name: two}}}]`, `"/a" "one" "two"`},
		{"router", `[{index: true}]`, `"/" root nameOf handle`},
		{"router", `[{path: a/:id}]`, `"/a/:id" parameter nameOf`},
		{"router", `[{path: 'a?'}]`, `"/a?" optional`},
		{"router", `[{path: files.json}]`, `"/files.json" character nameOf`},
		{"router", `[{path: a/b}, {path: a-b}]`, `"/a/b" "/a-b" "a-b" nameOf`},
		{"journeys", `{'a|b': {steps: []}}`, `"a|b" name`},
		{"journeys", `{j: {steps: a}}`, `"j" steps string`},
		{"journeys", `{j: null}`, `"j" steps`},
	} {
		_, err := call(c.factory, c.args)
		if _, refused := errors.AsType[graph.ValidationError](err); !refused {
			t.Errorf("%s: got %v, want a refusal", c.args, err)
			continue
		}
		testvalue.WantMention(t, c.args, err.Error(), strings.Fields(c.mentions)...)
	}
}

func TestNameOfIsAskedOnceForEachPlace(t *testing.T) {
	var asked []value.Value
	nameOf := value.Func(func(route value.Value) (value.Value, error) {
		asked = append(asked, route.Get("id"))
		return value.Undefined, nil
	})
	routes := testvalue.Parse(`[{id: layout, children: [{id: parent, path: a, children: [{id: index, index: true}]}]}, {id: last, path: b}]`)
	if _, err := sources.FromReactRouter(routes, nameOf, value.Undefined); err != nil {
		t.Fatal(err)
	}
	testvalue.Want(t, "routes asked about", value.Array(asked...), `[parent index last]`)

	_, err := call("router", `[{path: a}] Throws(own)`)
	testvalue.Want(t, "what nameOf threw", value.FromError(err), `own`)
}
