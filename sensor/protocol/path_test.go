package protocol_test

import (
	"testing"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

func control(binding string) graph.Control {
	return graph.ReadControl(testvalue.Parse(`{kind: element, ` + binding + `}`))
}

func locator(literal string) *graph.Locator { return control("locator: " + literal).Locator }

func ancestry(literal string) protocol.Ancestry {
	return protocol.ReadPath(testvalue.Parse(literal)).Ancestry()
}

// shop has a list whose rows hold a container, a bare area and a modal.
func shop(t *testing.T) *graph.Graph {
	return testapp.Start(t, `{pages: {p: {element: {selector: main}, actions: {top: {does: Top}}, areas: {side: {element: {selector: aside}, areas: {
		list: {element: {selector: ul}, repeats: true, rows: {selector: li, key: {attribute: id, selector: b}},
			areas: {bare: {actions: {pick: {does: Pick}}}, tools: {element: {selector: nav}}}, modals: {ask: {element: {selector: dialog}}}}}}}}}}`, `{}`).Graph()
}

func TestEveryGivenPartOfALocatorMustFit(t *testing.T) {
	const save = `[{tag: button, name: ' Save  draft', selectors: [.go]}, {tag: TR, name: Tea}, {tag: dialog}]`
	for _, c := range []struct {
		locator, path string
		fits          bool
	}{
		{`{role: button, name: 'Save draft', nameMatches: 'S*', selector: .go}`, save, true},
		{`{role: button, name: 'Save draft', nameMatches: 'X*'}`, save, false},
		{`{role: button, selector: .stop}`, save, false},
		{`{role: link, selector: .go}`, save, false},
		{`{name: 'Save draft'}`, save, true},
		{`{name: Tea}`, `[{tag: p, name: Tea}]`, false},
		{`{role: heading}`, `[{tag: H2}]`, true},
		{`{role: heading}`, `[{tag: h2, role: tab}]`, false},
		{`{role: button, within: {role: row, name: Tea, within: {role: dialog}}}`, save, true},
		{`{role: button, within: {role: dialog, within: {role: row}}}`, save, false},
		{`{role: button, within: {role: button}}`, save, false},
		{`{}`, save, false},
	} {
		if got := ancestry(c.path).Fits(locator(c.locator)); got != c.fits {
			t.Errorf("%s on %s: got %v", c.locator, c.path, got)
		}
	}
}

func TestANodeIsLookedUpInItsNearestElementAndItsRow(t *testing.T) {
	const ul, rows = `{element: {selector: ul}}`, `{rows: {node: p.side.list, selector: li, keySelector: b, keyAttribute: id}`
	g := shop(t)
	for path, want := range map[string]string{
		"p": ``, "p.side": `{element: {selector: aside}}`, "p.side.list": ul + rows + `}`, "p.side.list.bare": ul + rows + `}`,
		"p.side.list.tools": ul + rows + `} {element: {selector: nav}}`, "p.side.list.ask": `{element: {selector: dialog}}`,
	} {
		testvalue.Want(t, path, value.All(protocol.ScopeOf(g.Nodes.Get(path))), "["+want+"]")
	}
	tools := protocol.ScopeOf(g.Nodes.Get("p.side.list.tools"))
	testvalue.Want(t, "no rows at all", value.All(tools.WithKeys(nil).Rows()), `[`+ul+rows+`, keys: []}]`)
	testvalue.Want(t, "the scope that was narrowed", value.All(tools.Rows()), `[`+ul+rows+`}]`)
	testvalue.Want(t, "an instance", value.All(protocol.ScopeFor(g.Actions.Get("p.side.list.bare.pick"), new("a"))), `[`+ul+rows+`, keys: [a]}]`)
	testvalue.Want(t, "an instance, but no rows", value.All(protocol.ScopeFor(g.Actions.Get("p.top"), new("a"))), `[]`)
}

func TestAnElementIsInAScopeOnlyIfItsStepsNestInOrder(t *testing.T) {
	const nav, row, ul = `{selectors: [nav]}`, `{rows: [[p.side.list, a]]}`, `{selectors: [ul]}`
	scope := protocol.ScopeOf(shop(t).Nodes.Get("p.side.list.tools"))
	for path, want := range map[string]string{
		`{}` + nav + row + ul: "a", nav + `{rows: [[p.side.list, inner]]}` + row + ul: "inner",
		row + nav + ul: "", nav + row: "", nav + `{rows: [[other, a]]}` + ul: "",
	} {
		if key, inside := ancestry("[" + path + "]").Inside(scope); inside != (want != "") || inside && *key != want {
			t.Errorf("%s: got %v, %v", path, key, inside)
		}
	}
	if !ancestry("["+row+"]").InAnyRow(scope.RowsNode()) || ancestry("["+ul+"]").InAnyRow(scope.RowsNode()) {
		t.Error("a row and its list are mixed up")
	}
}

func TestAPlanAsksOnceForAllThatItsLocatorsNeed(t *testing.T) {
	var plan protocol.Plan
	c := control(`locator: {selector: a, name: A, within: {role: dialog}}, opener: {locator: {selector: a}}, fields: {x: {selector: b}, y: {role: dialog}}`)
	plan.AddControl(&c, protocol.ScopeOf(shop(t).Nodes.Get("p.side.list")))
	testvalue.Want(t, "plan", &plan, `{selectors: [a, b, ul], namedSelectors: [a], names: [A], roles: [{role: dialog}],
		rows: [{node: p.side.list, selector: li, keySelector: b, keyAttribute: id}]}`)
}
