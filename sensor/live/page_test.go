package live_test

import (
	"errors"
	"strings"
	"testing"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/live"
)

func TestWhatEachReadingGives(t *testing.T) {
	const markup = `<p hidden>Zero</p><p>One</p><p> Two </p><input class="f" hidden value="stale"/><input class="f" value="tea" checked/>` +
		`<input id="pin" type="password" value="1234"/>`
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for reading, want := range map[string]string{
			`count: {selector: p}`: `3`, `count: {selector: h1}`: `0`, `present: {selector: p}`: `true`, `present: {selector: h1}`: `false`,
			`text: {selector: p}`: `One`, `text: {selector: h1}`: `null`, `texts: {selector: p}`: `[One, Two]`, `texts: {selector: h1}`: `[]`,
			`checked: {selector: .f}`: `true`, `checked: {selector: p}`: `false`, `checked: {selector: h1}`: `null`,
			`value: {selector: .f}`: `tea`, `value: {selector: #pin}`: `null`, `text: {selector: #pin}`: `null`,
		} {
			s := fakepage.Open(t, late, `{pageState: {it: {`+reading+`}}, pages: {p: {}}}`, `{}`, markup)
			testvalue.Want(t, reading, s.World().State.Get("it"), want)
		}
	})
}

func TestAReadingIsReportedOnlyWhenItChangesAndAnEditLeavesValuesForLater(t *testing.T) {
	s := fakepage.Open(t, false, `{pageState: {n: {count: {selector: p}}, draft: {value: {selector: #f}}}, pages: {p: {}}}`, `{}`, `<input id="f"/>`)
	state := &s.World().State
	revision := state.Revision
	s.CatchUp()
	if state.Revision != revision {
		t.Error("the same readings were reported again")
	}
	s.Append("body", `<p/>`)
	s.Get("f").Attr["value"] = "tea"
	s.Live.BeforeGesture(true)
	testvalue.Want(t, "at an edit", value.Array(state.Get("n"), state.Get("draft")), `[1, '']`)
	s.Live.BeforeGesture(false)
	testvalue.Want(t, "at a click", state.Get("draft"), `tea`)

	s.Remove("f")
	s.Late = true
	s.Refresh()
	s.Live.Detach()
	s.Host.Drain()
	testvalue.Want(t, "after an answer that came too late", state.Get("draft"), `tea`)
}

const board = `{pageState: {rows: {count: {selector: li}}}, pages: {p: {shows: {title: {text: {selector: h1}}},
	areas: {list: {element: {selector: #list}, repeats: true, rows: {selector: li, key: {text: b}}, shows: {done: {checked: {role: checkbox}}, boxes: {count: {role: checkbox}}},
		actions: {tick: {does: Tick, binding: {kind: element, locator: {role: checkbox}, actuation: check}, rejectedWhen: {role: checkbox},
			verifyPage: [{target: {selector: b}, inRow: true}, {target: {selector: b}}]}}}},
	modals: {help: {element: {role: dialog}, shows: {tip: {text: {selector: b}}}}}}}}`

const boardMarkup = todos + `<h1>Shop</h1><li><b>Stray</b><input type="checkbox"/></li><dialog id="help" hidden><b>Tick them</b></dialog>`

func TestContainersAndRowsFollowThePage(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		s := fakepage.Open(t, late, board, `{}`, boardMarkup)
		want := func(what, literal string) {
			t.Helper()
			s.CatchUp()
			keys := s.Surface().Instances(s.Graph().Nodes.Get("p.list")).Keys
			testvalue.Want(t, what, value.Array(value.Strings(keys), value.Int(len(s.Reachable()))), literal)
		}
		want("at first", `[['Green tea', Milk], 1]`)
		s.Remove("a")
		s.Get("help").Set("hidden", false)
		want("under a dialog", `[[Milk], 0]`)
		s.Remove("help")
		want("once that has gone", `[[Milk], 1]`)
		s.Get("list").Set("hidden", true)
		want("hidden", `[[], 0]`)
	})
}

func TestAnAgentReadsWhatEachVisibleNodeAndRowShows(t *testing.T) {
	s := fakepage.Open(t, false, board, `{}`, boardMarkup)
	testvalue.Want(t, "text", s.PageText(), `{p: {title: Shop}, p.list: {'Green tea': {done: true, boxes: 1}, Milk: {done: false, boxes: 1}}}`)
	s.Get("help").Set("hidden", false)
	s.Get("help").Text = "outside the reading"
	s.CatchUp()
	testvalue.Want(t, "the dialog", s.PageText().Get("p.help"), `{tip: 'Tick them'}`)
	s.Late = true
	testvalue.Want(t, "a page that answers late", s.PageText(), `undefined`)

	s = fakepage.Open(t, false, board, `{}`, `<h1>`+strings.Repeat("a", 300)+`</h1>`)
	testvalue.Want(t, "a long text", s.PageText().Get("p").Get("title"), strings.Repeat("a", value.MaxText)+"…")
}

func TestAProbeCountsEachLocatorWhereItIsLookedUp(t *testing.T) {
	s := fakepage.Open(t, false, board, `{}`, boardMarkup)
	var got []string
	for _, probed := range s.Live.Probe() {
		got = append(got, value.Array(value.Of(probed).Items()...).Text())
	}
	testvalue.Want(t, "matches", value.Strings(got), `['p.list.tick,binding.locator,2' 'p.list.tick,rejectedWhen,3'
		'p.list.tick,verifyPage[0].target,2' 'p.list.tick,verifyPage[1].target,4' 'p,shows.title.text,1' 'p.list,element,1'
		'p.list,shows.done.checked,2' 'p.list,shows.boxes.count,2' 'p.list,rows,2' 'p.help,element,1' 'p.help,shows.tip.text,1' 'pageState.rows.count,3']`)
	s.Late = true
	if s.Live.Probe() != nil {
		t.Error("a page that has not answered has matches")
	}
}

func TestASelectorThatDoesNotParseIsNamed(t *testing.T) {
	dom := fakepage.Open(t, false, `{pages: {p: {}}}`, `{}`, ``).DOM
	for definition, mentions := range map[string]string{
		inList(`rejectedWhen: {role: alert, within: {selector: a!}}`):                           `action "p.list.it" "rejectedWhen.within.selector" "a!"`,
		`{pages: {p: {areas: {list: {repeats: true, rows: {selector: li, key: {text: b!}}}}}}}`: `area "p.list" "rows.key" "b!"`,
		`{pageState: {n: {count: {selector: c!}}}, pages: {p: {}}}`:                             `map "pageState.n.count.selector"`,
	} {
		app := testapp.Start(t, definition, `{}`)
		_, err := live.Attach(app.Session, &app.Host, dom)
		if _, ok := errors.AsType[graph.ValidationError](err); !ok {
			t.Fatalf("%s: got %v, want a ValidationError", definition, err)
		}
		testvalue.WantMention(t, definition, err.Error(), strings.Fields(mentions)...)
	}
}

func follow(t *testing.T, late bool, pages, markup string) *fakepage.Site {
	s := fakepage.Open(t, late, `{pages: {`+pages+`}}`, `{}`, markup)
	s.Live.Configure(live.Options{Routes: true})
	s.CatchUp()
	return s
}

func TestAnAddressLeadsToItsBestPage(t *testing.T) {
	const pages = `home: {route: /}, login: {route: /, element: {selector: form}}, done: {route: '#/done'}, new: {route: /orders/new},
		order: {route: /orders/:id, instance: id, actions: {pay: {does: Pay}}, areas: {a: {element: {selector: h1}, actions: {b: {does: B}}}}}`
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		s := follow(t, late, pages, ``)
		for _, c := range [][3]string{
			{"/orders/new", "", "new"},
			{"/orders/7?tab=2", "", "order 7"},
			{"/orders/8", "", "order 8"},
			{"/orders/8#/done", "", "done"},
			{"/elsewhere?q=1", "", "/elsewhere"},
			{"/", "", "home"},
			{"/", "<form/>", "login"},
		} {
			s.Href = c[0]
			s.Append("body", c[1])
			s.CatchUp()
			got := s.World().Node
			if record := s.Surface().RecordOf(action(s)); got == "order" && record != nil {
				got += " " + *record
				if len(s.Reachable()) != 1 {
					t.Errorf("%s: the new page's containers were not read", c[0])
				}
			}
			if got != c[2] {
				t.Errorf("%s: got %q, want %q", c[0], got, c[2])
			}
		}
	})
}

func TestTheSessionStaysWhereTheAddressHasNothingNewToSay(t *testing.T) {
	for _, c := range [][3]string{
		{`home: {route: '#/'}, other: {}`, "/#heading", "other"},
		{`home: {route: '#/'}, other: {}`, "/", "other"},
		{`home: {route: '#/'}, other: {}`, "/?again", "home"},
		{`home: {}, other: {}`, "/anywhere", "other"},
	} {
		s := follow(t, false, c[0], ``)
		s.Sync("other", session.Stimulus{})
		s.Href = c[1]
		s.CatchUp()
		if s.World().Node != c[2] {
			t.Errorf("%q: got %s", c, s.World().Node)
		}
	}
}

func TestOnlyTheAddressMovesASessionThatFollowsIt(t *testing.T) {
	s := follow(t, false, `home: {route: /, actions: {go: {does: Go, goTo: cart}}}, cart: {route: /cart}`, ``)
	s.Fire("home.go", session.FireOptions{Request: gate.Request{Source: world.User, RecordOnly: true}})
	for _, c := range [][2]string{{"/", "home"}, {"/cart", "cart"}} {
		s.Href = c[0]
		s.CatchUp()
		if s.World().Node != c[1] {
			t.Errorf("at %s: on %s, want %s", c[0], s.World().Node, c[1])
		}
	}
}
