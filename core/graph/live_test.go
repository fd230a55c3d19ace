package graph_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func element(binding string) string {
	return withAction(`does: Save, binding: {kind: element, ` + binding + `}`)
}
func checked(check string) string { return withAction(`does: Save, verifyPage: ` + check) }
func area(keys string) string     { return `{pages: {home: {areas: {list: {` + keys + `}}}}}` }

func TestFaultyTiesToAPageAreRefusedByName(t *testing.T) {
	deep := `{role: main}`
	for range 9 {
		deep = `{role: group, within: ` + deep + `}`
	}
	for _, c := range [][2]string{
		{element(`locator: {selector: ' '}`), `"binding.locator.selector"`},
		{element(`locator: {nameMatches: 1}`), `"binding.locator.nameMatches" string`},
		{element(`locator: {role: button, within: {}}`), `"binding.locator.within" anything`},
		{element(`locator: ` + deep), `within nested`},
		{element(`actuation: type, submitKey: Tab`), `"binding.submitKey" Enter`},
		{element(`actuation: click, submitKey: Enter`), `"binding.submitKey" "type"`},
		{element(`actuation: click, submitOnBlur: true`), `"binding.submitOnBlur" "type"`},
		{element(`fields: {title: {within: {role: form}}}`), `"binding.fields.title" anything`},
		{element(`opener: {actuation: click}`), `"binding.opener.locator"`},
		{element(`opener: {locator: {role: button}, actuation: drag}`), `"binding.opener.actuation"`},
		{checked(`[]`), `"verifyPage" empty`},
		{checked(`{}`), `"verifyPage" nothing`},
		{checked(`{query: {}}`), `"verifyPage" nothing`},
		{checked(`[{route: /}, {target: {role: a}, txt: b}]`), `"verifyPage[1].txt" "text"`},
		{checked(`{route: /, is: visible}`), `"verifyPage.is" "target"`},
		{checked(`{target: {role: a}, is: gone}`), `"verifyPage.is" absent`},
		{checked(`{target: {role: a}, count: 3}`), `"verifyPage.count"`},
		{checked(`{target: {role: a}, count: {}}`), `"verifyPage.count"`},
		{checked(`{target: {role: a}, count: {gte: '1'}}`), `"verifyPage.count"`},
		{checked(`{target: {role: a}, count: more, is: absent}`), `"verifyPage.count" never`},
		{checked(`{target: {role: a}, inRow: true}`), `"verifyPage.inRow" "rows"`},
		{checked(`{query: {q: [a]}}`), `"verifyPage.query.q" string`},
		{area(`rows: {selector: li, key: {text: b}}`), `"rows" repeats`},
		{area(`repeats: true, rows: {key: {text: b}}`), `"rows.selector"`},
		{area(`repeats: true, rows: {selector: li}`), `"rows.key"`},
		{area(`repeats: true, rows: {selector: li, key: {text: b, attribute: id}}`), `"rows.key"`},
		{area(`repeats: true, rows: {selector: li, key: {text: b, selector: i}}`), `"rows.key"`},
		{area(`repeats: true, rows: {selector: li, key: {text: b}}, modals: {m: {actions: {a: {does: A, verifyPage: {target: {role: a}, inRow: true}}}}}`), `inRow "rows"`},
		{area(`shows: {n: {count: {role: a}, text: {role: a}}}`), `"shows.n" one`},
		{area(`instance: id`), `"instance" page`},
		{`{pages: {order: {route: /orders/:number, instance: id}}}`, `"instance" ":id"`},
		{`{pageState: {n: {size: {role: a}}}, pages: {home: {}}}`, `"pageState.n.size" count`},
	} {
		wantRefusal(t, c[0], c[1])
	}
}

func TestAStarInANameStandsForAnyText(t *testing.T) {
	for pattern, names := range map[string]map[string]bool{
		`name: 'a*'`:            {"a*": true, "ab": false},
		`nameMatches: ' a  b '`: {"a b": true, "a bc": false},
		`nameMatches: '*'`:      {"": true, "a": true},
		`nameMatches: 'a*a'`:    {"aa": true, "aba": true, "a": false, "ab": false, "ba": false},
		`nameMatches: '*b*c*c'`: {"abcc": true, "bxcxc": true, "bc": false, "cbc": false, "cc": false},
	} {
		l := graph.ReadControl(testvalue.Parse(`{kind: element, locator: {` + pattern + `}}`)).Locator
		for name, want := range names {
			if l.Names[0].Fits(name) != want {
				t.Errorf("%s on %q: want %v", pattern, name, want)
			}
		}
	}
}

func TestReadControl(t *testing.T) {
	for binding, want := range map[string]graph.Control{
		`undefined`: {}, `{kind: tab, target: p.a}`: {Kind: "tab", Tab: "p.a"}, `{kind: keychord, chord: k}`: {Kind: "keychord", Chord: "k"},
		`{kind: element, locator: {role: 1}}`: {Kind: "element"},
		`{kind: element, locator: {role: textbox}, actuation: type, submitKey: Enter, submitOnBlur: true, capture: true, fields: {z: {name: Z}}, opener: {locator: {selector: b}}}`: {
			Kind: "element", Locator: &graph.Locator{Role: "textbox", Field: "binding.locator"}, Actuation: "type", SubmitKey: true, SubmitOnBlur: true, Capture: true,
			Fields: []graph.FormField{{Key: "z", Locator: &graph.Locator{Names: graph.Named("Z"), Field: "binding.fields.z"}}},
			Opener: &graph.Opener{Locator: &graph.Locator{Selector: "b", Field: "binding.opener.locator"}, Actuation: "click"},
		},
	} {
		if diff := cmp.Diff(want, graph.ReadControl(testvalue.Parse(binding))); diff != "" {
			t.Errorf("%s:\n%s", binding, diff)
		}
	}
}

func TestATargetMustBePresentUnlessItsCheckCountsOrCompares(t *testing.T) {
	for more, want := range map[string]string{``: "present", `text: a`: "present", `changed: false`: "present", `is: absent`: "absent", `count: {eq: 0}`: "", `count: fewer`: "", `changed: true`: ""} {
		if got := compile(t, checked(`{target: {role: a}, `+more+`}`)).Actions.Get("home.save").Verify.Page[0].Is; got != want {
			t.Errorf("%s: got %q, want %q", more, got, want)
		}
	}
}

func TestEveryLocatorSurvivesThePublicForm(t *testing.T) {
	g, err := graph.Load(value.Of(compile(t, `{pageState: {n: {count: {role: a}}}, pages: {home: {route: /:id, instance: id, areas: {list: {
		element: {role: list}, shows: {t: {text: {role: a}}}, repeats: true, rows: {selector: li, key: {attribute: id, selector: b}},
		actions: {save: {does: Save, rejectedWhen: {role: alert}, verifyPage: [{route: /}, {target: {role: a}, inRow: true}],
			binding: {kind: element, locator: {role: a}, opener: {locator: {role: b}}, fields: {x: {role: c}}}}}}}}}}`)))
	if err != nil {
		t.Fatal(err)
	}
	list := g.Nodes.Get("home.list")
	var fields []string
	for _, l := range append(append(g.Actions.Get("home.list.save").Locators(), list.Locators()...), g.PageState.Locators()...) {
		fields = append(fields, l.Field)
	}
	testvalue.Want(t, "locators", value.Strings(fields),
		`[binding.locator rejectedWhen binding.opener.locator binding.fields.x 'verifyPage[1].target' element shows.t.text rows pageState.n.count]`)
	if *list.Rows != (graph.Rows{Selector: "li", KeySelector: "b", KeyAttribute: "id"}) || list.Parent.InstanceParameter != "id" {
		t.Errorf("rows are %+v, and the instance is %q", list.Rows, list.Parent.InstanceParameter)
	}
}
