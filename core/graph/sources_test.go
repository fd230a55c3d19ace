package graph_test

import (
	"testing"

	"footfall/core/value"
)

const shopRoutes = `kind: routes, pages: {home: {route: /}, cart: {route: /cart, does: Basket}, order: {route: /orders/:id}}`

func TestSourcesCompileAsIfWrittenByHand(t *testing.T) {
	link := func(page, does, on, href string) string {
		return `go-to-` + page + `: {does: 'Go to ` + does + `', on: [` + on + `], goTo: ` + page + `, binding: {kind: url, href: ` + href + `}}`
	}
	const pages = `home: {route: /}, cart: {route: /cart, does: Basket}, order: {route: /orders/:id}`
	for _, c := range []struct{ name, merged, byHand string }{
		{"no sources", `sources: [], pages: {a: {}}`, `pages: {a: {}}`},
		{"a live source adds nothing", `does: App, sources: [{kind: live, attach: Returns()}], pages: {a: {}}`, `does: App, pages: {a: {}}`},
		{"pages of a source come first", `pages: {help: {}}, sources: [{` + shopRoutes + `}]`, `pages: {` + pages + `, help: {}}`},
		{
			"a page by hand keeps only the position and the route",
			`sources: [{` + shopRoutes + `}], pages: {order: {route: 'orders/:number/'}, cart: {actions: {pay: {does: Pay, goTo: home}}}}`,
			`pages: {home: {route: /}, cart: {route: /cart, actions: {pay: {does: Pay, goTo: home}}}, order: {route: 'orders/:number/'}}`,
		},
		{
			"links to all skip a parameter, and are on every other page",
			`sources: [{` + shopRoutes + `, crossLinks: true}], pages: {help: {}}`,
			`pages: {` + pages + `, help: {}}, actions: {` + link("home", "home", "cart order help", "/") + link("cart", "Basket", "home order help", "/cart") + `}`,
		},
		{
			"listed links keep their order, and one by hand takes a link's place",
			`sources: [{` + shopRoutes + `, crossLinks: [cart home]}], actions: {ask: {does: Ask, on: home}, go-to-cart: {does: Mine, on: home}}`,
			`pages: {` + pages + `}, actions: {go-to-cart: {does: Mine, on: home}, ` + link("home", "home", "cart order", "/") + `ask: {does: Ask, on: home}}`,
		},
		{"one page has no link", `sources: [{kind: routes, pages: {a: {route: /}}, crossLinks: [a]}]`, `pages: {a: {route: /}}`},
		{
			"pages with numbers for names come first, as in JavaScript",
			`sources: [{kind: routes, pages: {a: {route: /}, b: {}}, crossLinks: true}], pages: {404: {}, 007: {}, 50: {}}`,
			`pages: {50: {}, 404: {}, a: {route: /}, b: {}, 007: {}}, actions: {` + link("a", "a", "'50' '404' b '007'", "/") + `}`,
		},
		{
			"a journey by hand takes a source's place",
			`pages: {a: {actions: {x: {does: X}}}}, journeys: {own: {does: Own, steps: [x]}, one: {does: Mine, steps: [x]}},
			 sources: [{kind: journeys, journeys: {one: {does: One, steps: [gone]}, two: {does: Two, steps: [x]}}}]`,
			`pages: {a: {actions: {x: {does: X}}}}, journeys: {one: {does: Mine, steps: [x]}, two: {does: Two, steps: [x]}, own: {does: Own, steps: [x]}}`,
		},
	} {
		if got, want := value.Of(compile(t, `{`+c.merged+`}`)).Literal(), value.Of(compile(t, `{`+c.byHand+`}`)).Literal(); got != want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, want)
		}
	}
}

func TestFaultySourcesAreRefused(t *testing.T) {
	const journeys = `{kind: journeys, journeys: {buy: {}}}`
	for _, c := range []struct{ definition, mentions string }{
		{`sources: {}`, "sources array"},
		{`sources: [{` + shopRoutes + `}, null]`, "sources[1] null"},
		{`tools: {}, sources: [{kind: pages}]`, "sources[0] routes journeys live"},
		{`sources: [{kind: routes}]`, "pages undefined"},
		{`sources: [{kind: journeys, journeys: []}]`, "journeys array"},
		{`sources: [{` + shopRoutes + `, crossLinks: false}]`, "crossLinks boolean"},
		{`sources: [{kind: live}]`, "attach function"},
		{`sources: [{` + shopRoutes + `}, {kind: routes, pages: {cart: {}}}]`, "sources[1] cart"},
		{`sources: [` + journeys + journeys + `]`, "sources[1] buy"},
		{`sources: [{` + shopRoutes + `}], pages: {cart: {route: /basket}}`, `"/cart" "/basket"`},
		{`sources: [{` + shopRoutes + `}], pages: {order: {route: /orders/new}}`, `"/orders/:id" "/orders/new"`},
		{`sources: [{` + shopRoutes + `, crossLinks: [order]}]`, "order /orders/:id"},
		{`sources: [{` + shopRoutes + `, crossLinks: [help]}], pages: {help: {route: /help}}`, "help home cart"},
		{`sources: [{kind: routes, pages: {a: {}}, crossLinks: [a]}]`, `"a" route`},
		{`sources: [{kind: routes, pages: {}}]`, "pages empty"},
		{`sources: [{` + shopRoutes + `}], skills: {}`, "skills journeys"},
	} {
		wantRefusal(t, `{`+c.definition+`}`, c.mentions)
	}
}
