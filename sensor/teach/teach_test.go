package teach_test

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/teach"
)

// handles writes each "by word css inPage inRow".
func handles(all ...string) string {
	for i, h := range all {
		p := strings.Fields(h)
		all[i] = `{by: ` + p[0] + `, word: '` + p[1] + `', css: '` + p[2] + `', inPage: ` + p[3] + `, inRow: ` + p[4] + `}`
	}
	return `handles: [` + strings.Join(all, ", ") + `]`
}

func named(tag, name string) string {
	return `tag: ` + tag + `, name: '` + name + `', namesakes: {inPage: 1, inRow: 1}`
}

func gesture(kind, control string, more ...string) string {
	return `{kind: gesture, type: ` + kind + `, control: {` + control + `}, ` + strings.Join(append(more, `address: {path: [shop]}`), ", ") + `}`
}

func outcome(more string) string { return `{kind: outcome, ` + more + `, address: {path: [shop]}}` }

func lessons(all ...string) value.Value { return testvalue.Parse(`[` + strings.Join(all, ", ") + `]`) }

func reviewed(taught value.Value) (reviews []teach.Review) {
	for _, p := range teach.Propose(taught) {
		reviews = append(reviews, teach.Review{Key: p.Key, Name: p.Name, Does: p.Does, Risky: p.Risky, Verify: true})
	}
	return reviews
}

func pagesFrom(t *testing.T, all ...string) value.Value {
	t.Helper()
	m, err := teach.Merge(testvalue.Parse(`{id: site}`), lessons(all...), reviewed(lessons(all...)))
	if err != nil {
		t.Fatal(err)
	}
	return m.Get("pages")
}

func onlyAction(t *testing.T, all ...string) value.Value {
	t.Helper()
	actions := pagesFrom(t, all...).Get("shop").Get("actions")
	if len(actions.Keys()) != 1 {
		t.Fatalf("got %s", actions.Literal())
	}
	return actions.Items()[0]
}

var (
	save   = gesture("click", named("button", "Save"))
	todos  = `tag: li, holders: [{` + handles("tag ul ul 3 0") + `}, {` + handles("id todos #todos 1 0") + `}]`
	labels = `texts: [{` + handles("tag label label 9 1") + `}]`
)

func TestTheSturdiestLocatorIsChosen(t *testing.T) {
	for _, c := range []struct{ name, control, want string }{
		{"a test id before a name", named("button", "Save") + ", " + handles("id s #s 1 0", "data-testid save [t] 1 0"), `{selector: '[t]'}`},
		{"a name before an id", named("button", "Save") + ", " + handles("id s #s 1 0"), `{role: button, name: Save}`},
		{"not a name that counts something", named("button", "Cart (2)") + ", " + handles("id cart #cart 1 0"), `{selector: '#cart'}`},
		{"unless there is nothing else", named("button", "Plan 9"), `{role: button, name: 'Plan 9'}`},
		{"not a name that another has", `tag: button, name: Go, namesakes: {inPage: 2}, ` + handles("class go .go 1 0"), `{selector: '.go'}`},
		{"nothing made up or passing", `tag: button, ` + handles("id :r1: #r1 1 0", "class css-a .css 1 0", "class is-open .o 1 0", "class b .b 2 0", "class menu .menu 1 0"), `{selector: '.menu'}`},
	} {
		testvalue.Want(t, c.name, onlyAction(t, gesture("click", c.control)).Get("binding").Get("locator"), c.want)
	}
}

func TestWhatIsNoActionIsLeftOut(t *testing.T) {
	field, cell := named("input", "Note")+", takesText: true", `tag: td, `+handles("id c #c 1 0")
	for name, lesson := range map[string]string{
		"a click into a field":          gesture("click", field),
		"an edit of part of a form":     gesture("change", field, "inForm: true"),
		"a click that did nothing":      gesture("click", cell) + ", " + outcome("rowGone: false"),
		"a control that is one of many": gesture("click", `tag: button, `+handles("tag button button 4 0")),
	} {
		if got := teach.Propose(lessons(lesson)); len(got) > 0 {
			t.Errorf("%s gave %s", name, got[0].Gesture)
		}
	}
	opened := outcome(`changes: [{by: role, word: dialog, css: '[role=dialog]', after: 1, appeared: true}]`)
	action := onlyAction(t, gesture("click", cell), opened, gesture("dblclick", cell), opened, gesture("dblclick", cell))
	testvalue.Want(t, "a double click", action.Pick("does", "verifyPage"), `{does: 'Double-click "c"', verifyPage: {target: {selector: '[role=dialog]'}, is: visible}}`)
}

func TestTheChangeThatSaysMostBecomesTheCheck(t *testing.T) {
	const (
		counted = `{by: class, word: done, css: li.done, before: 0, after: 1}`
		worded  = `{by: id, word: total, css: '#total', before: 1, after: 1, textChanged: true}`
		shown   = `{by: id, word: panel, css: '#panel', before: 1, after: 1, appeared: true}`
	)
	for _, c := range []struct{ outcome, want string }{
		{`changes: [` + counted + `, ` + worded + `]`, `{target: {selector: '#total'}, changed: true}`},
		{`changes: [` + shown + `, ` + counted + `]`, `{target: {selector: li.done}, changed: true}`},
		{`changes: [` + shown + `]`, `{target: {selector: '#panel'}, is: visible}`},
		{`changes: [` + worded + `], echo: {element: {}, row: {` + todos + `}}`, `{target: {selector: '#todos > ul > li'}, text: $payload}`},
		{`changes: [{by: id, word: a123, css: '#a123', after: 1}]`, `undefined`},
	} {
		action := onlyAction(t, gesture("keydown", named("input", "Note")+", takesText: true"), outcome(c.outcome))
		testvalue.Want(t, c.outcome, action.Get("verifyPage"), c.want)
		testvalue.Want(t, "binding", action.Get("binding").Pick("actuation", "submitKey"), `{actuation: type, submitKey: Enter}`)
	}
}

func TestRowsAreKeyedByAnAttributeOrElseByTheirText(t *testing.T) {
	remove := func(row string) value.Value {
		control := named("button", "Remove tea") + ", nameHasRowText: true, " + handles("id x #x 1 1", "class remove .remove 5 1")
		return pagesFrom(t, gesture("click", control, `row: {`+todos+`, `+row+`}`), outcome("rowGone: true")).Get("shop").Get("areas").Get("todos")
	}
	testvalue.Want(t, "by text", remove(labels), `{repeats: true, rows: {selector: '#todos > ul > li', key: {text: label}}, actions: {remove: {
		does: 'Click "remove" in a row', input: none, binding: {kind: element, locator: {selector: '.remove'}, actuation: click},
		verifyPage: {target: {selector: '#todos > ul > li'}, count: fewer}, confirm: true}}}`)
	testvalue.Want(t, "by attribute", remove(labels+`, keyAttribute: data-id`).Pick("rows", "shows"),
		`{rows: {selector: '#todos > ul > li', key: {attribute: data-id}}, shows: {text: {text: {selector: label}}}}`)
	onlyAction(t, gesture("click", named("a", "Help")+", hasHref: true", `row: {`+todos+`}`)) // An item of a menu is no row.
}

func TestAFormIsOneActionThatMayLeadToARecord(t *testing.T) {
	radio := `{tag: input, type: radio, ` + handles("name speed [name=speed] 2 0") + `}`
	fields := `fields: [{` + named("input", "Your name") + `, required: true}, {type: number, ` + named("input", "Count") + `}, ` +
		radio + `, ` + radio + `, {type: checkbox, ` + named("input", "Gift") + `}]`
	pages := pagesFrom(t, gesture("click", named("button", "Place order"), fields), outcome("rowGone: false"),
		`{kind: outcome, newDocument: true, address: {path: [users, null, orders, '17']}}`, `{kind: outcome, newDocument: true, address: {path: [elsewhere]}}`)
	action := pages.Get("shop").Get("actions").Get("placeOrder")
	testvalue.Want(t, "the action", action.Pick("input", "goTo", "verifyPage", "confirm"), `{
		input: {type: object, properties: {yourName: {type: string}, count: {type: number}, speed: {type: string}, gift: {type: boolean}}, required: [yourName]},
		goTo: usersItemOrdersItem2, verifyPage: {route: '/users/:id/orders/:id2'}, confirm: true}`)
	testvalue.Want(t, "its page", pages.Get("usersItemOrdersItem2"), `{route: '/users/:id/orders/:id2', instance: id2}`)
}

func TestOnlyWhatWasReviewedJoinsTheMap(t *testing.T) {
	base := testvalue.Parse(`{id: site, pages: {store: {route: /shop, actions: {old: {does: Old}}}}}`)
	taught := lessons(save, save, gesture("change", named("select", "Save")))
	reviews := reviewed(taught)
	if len(reviews) != 2 || reviews[1].Name != "save2" {
		t.Fatalf("got %+v", reviews)
	}
	m, err := teach.Merge(base, taught, []teach.Review{{Key: reviews[1].Key, Name: " size ", Does: "Choose a size"}})
	if err != nil {
		t.Fatal(err)
	}
	testvalue.Want(t, "the map", m.Get("pages"), `{store: {route: /shop, actions: {old: {does: Old}, size: {
		does: 'Choose a size', input: {type: string}, binding: {kind: element, locator: {role: combobox, name: Save}, actuation: select}}}}}`)

	for want, review := range map[string]teach.Review{
		"a different name": {Key: reviews[0].Key, Name: "old", Does: "Save"},
		"needs a name":     {Key: reviews[0].Key, Name: "a.b", Does: "Save"},
		"not among":        {Key: "other", Name: "save", Does: "Save"},
	} {
		if _, err := teach.Merge(base, taught, []teach.Review{review}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTeachingAgainKeepsAnActionsSafeguards(t *testing.T) {
	const rest = `binding: {kind: element, locator: {role: button, name: Save}, actuation: click}, confirm: true, when: {ready: {eq: true}}, concurrency: {mode: once}`
	base, taught := testvalue.Parse(`{id: site, pages: {shop: {route: /shop, actions: {save: {does: Old, `+rest+`}}}}}`), lessons(save)
	review := teach.Review{Key: reviewed(taught)[0].Key, Name: "save", Does: "New"}
	m, err := teach.Merge(base, taught, []teach.Review{review})
	if err != nil {
		t.Fatal(err)
	}
	action := m.Get("pages").Get("shop").Get("actions").Get("save")
	testvalue.Want(t, "the action", action.Pick("does", "binding", "confirm", "when", "concurrency"), `{does: New, `+rest+`}`)

	review.Name = "twin"
	if _, err := teach.Merge(base, taught, []teach.Review{review}); err == nil || !strings.Contains(err.Error(), "already uses") {
		t.Errorf("an unguarded twin gave %v", err)
	}
}
