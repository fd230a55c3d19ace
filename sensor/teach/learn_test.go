package teach_test

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/value/jsontext"
	"footfall/sensor/teach"
)

const saved = "pages.home.actions.save."

var (
	home     = view("/")
	save     = click(button("Save"), `submits: true, fields: [`+typed("Title", "Emma")+`]`)
	posted   = write("POST", "/books", 200)
	editLink = `handles: ` + handles("query|do=edit|a[href*=edit]")
	inRow    = `around: [{tag: tr, marked: true, level: 2, size: 3, twins: 2, text: 'Emma 1815', shared: [tr], handles: ` + handles("tag|tr|tr") +
		`, holders: [` + handles("id|books|#books") + `], parts: [{by: class, word: author, css: 'td.author', text: Austen, missing: 1},
		{by: class, word: title, css: 'td.title', text: Emma}]}]`
)

func mode(name string) string {
	return `roots: ` + handles("class|mode_"+name+"|div.mode_"+name) + `, controls: [{name: ` + name + `}]`
}

var examples = []struct {
	name    string
	lessons []string
	want    map[string]string
}{
	{"a message of success is the check, and its counterpart the refusal", []string{home, save, posted, view("/", message("flash-success", "Emma is in"))},
		map[string]string{saved + "verifyPage": `{target: {selector: 'p.flash-success'}}`, saved + "rejectedWhen": `{selector: 'p.flash-error'}`,
			saved + "request": `{method: POST, path: '/books'}`}},
	{"a plain message counts by its words for what was done", []string{home, save, posted, view("/", message("toast", "Emma was added"))},
		map[string]string{saved + "verifyPage": `{target: {selector: 'p.toast'}, text: added}`}},
	{"a word of progress is no check", []string{home, save, posted, view("/", message("toast", "Saving"))}, map[string]string{saved + "verifyPage": ""}},
	{"a message that stood before is no check", []string{view("/", message("toast", "Saved")), save, posted, view("/", message("toast", "Saved"))},
		map[string]string{saved + "verifyPage": ""}},
	{"a refused example teaches only the refusal", []string{home, save, write("POST", "/books", 422), view("/books", message("error", "Taken"))},
		map[string]string{saved + "verifyPage": "", saved + "goTo": "", saved + "rejectedWhen": `{selector: 'p.error'}`}},
	{"a load leads to a page of records", []string{home, save, `{kind: leaving}`, posted, view("/books/emma", `document: 2`)},
		map[string]string{saved + "verifyPage": `{route: '/books/:id'}`, saved + "goTo": `booksItem`, "pages.booksItem.instance": `id`}},
	{"an address that the person typed is not the gesture's doing", []string{home, save, view("/other", `document: 2`)},
		map[string]string{saved + "verifyPage": "", saved + "goTo": ""}},
	{"a route that the address fitted before is no check", []string{view("/books/new"), save, posted, view("/books/7")},
		map[string]string{"pages.booksNew.actions.save.verifyPage": ""}},
	{"a search is checked by its query", []string{home, save, view("/find?q=Emma")},
		map[string]string{saved + "verifyPage": `{query: {q: '$payload.title'}}`, saved + "input.required": `[title]`}},
	{"pages at one address are told apart by a class", []string{view("/w.php", mode("edit")), save, posted, view("/w.php", mode("show"))},
		map[string]string{"pages.edit.element": `{selector: 'div.mode_edit'}`, "pages.show.route": `'/w.php'`}},
	{"or by the query", []string{view("/w.php?view=cart&id=4"), save}, map[string]string{"pages.wItemCart.route": `'/w.php?id=:id&view=cart'`}},
	{"or by their headings", []string{view("/", `headings: [Cart], controls: [{name: Save}]`), save, view("/", `headings: [Thanks], controls: [{name: Back}]`)},
		map[string]string{"pages.cart.element": `{role: heading, name: Cart}`, "pages.cart.actions.save.goTo": `thanks`}},
	{"like pages that differ in one part are one", []string{view("/u/ada", `controls: [{name: Save}]`), save, `{kind: break}`, view("/u/bob", `controls: [{name: Save}]`), save},
		map[string]string{"pages.uItem.route": `'/u/:id'`, "pages.uAda": ""}},
	{"a locator rests on no tooltip, generated word or state", []string{home, click(button("Save", `hoverName: true, handles: `+
		handles("label|Save|", "id|r-4821|#r-4821", "class|css-1x|b.css-1x", "class|active|b.active", "class|keep|b.keep")))},
		map[string]string{saved + "binding.locator": `{selector: 'b.keep'}`}},
	{"a name that others share is narrowed", []string{home, click(button("Save", `handles: `+handles("label|Save||2|1"), `holders: [`+handles("id|box|#box")+`]`))},
		map[string]string{saved + "binding.locator": `{role: button, name: Save, within: {selector: '#box'}}`}},
	{"a control in a row is its list's, by a key that every row has", []string{home,
		click(button("Delete Emma", `handles: `+handles("label|Delete Emma|", "class|trash|b.trash|3|2")), inRow), write("DELETE", "/books/emma", 200), view("/", `rowGone: true`)},
		map[string]string{"pages.home.areas.rows.rows": `{selector: '#books > tr', key: {text: 'td.title'}}`,
			"pages.home.areas.rows.actions.trash": `{does: 'Click "trash" in a row', binding: {kind: element, locator: {selector: 'b.trash'}, actuation: click},
			request: {method: DELETE, path: '/books/:id'}, verifyPage: {target: {selector: '#books > tr'}, count: fewer}, confirm: true}`}},
	{"a page that no action leads to gets a visit", []string{home, save, `{kind: break}`, view("/books/7"), save, `{kind: break}`, view("/w.php?do=admin&id=emma", mode("admin")), save},
		map[string]string{"actions.goToBooksItem.input.required": `[id]`, "actions.goToAdmin.binding": `{kind: url, href: '/w.php?do=admin'}`, "actions.goToAdmin.on": `[home, booksItem]`}},
	{"a menu's link is on each page that has it, though nobody followed it", []string{view("/a"), click(control(1, "link", "B", `path: '/b'`)), view("/b", `controls: [{role: link, name: Home, path: '/a'}]`)},
		map[string]string{"pages.b.actions.home.goTo": `a`}},
	{"a link that changes its words is one action", []string{home, click(control(1, "link", "Create [e]", editLink)), click(control(1, "link", "Edit [e]", editLink))},
		map[string]string{"pages.home.actions.create.does": `'Click "Create" or "Edit"'`, "pages.home.actions.edit": ""}},
	{"a form that comes back on another page is not the result", []string{home, save, posted, view("/conflict", `controls: [{name: Save}]`), `{kind: break}`, home, save, posted, view("/done")},
		map[string]string{saved + "verifyPage": `{route: '/done'}`, saved + "goTo": `done`}},
	{"what is sent beside a form's own load is not its request", []string{home, save, write("POST", "/hints", 200), `{kind: loading, inGesture: true, submit: true, method: POST, path: '/books'}`},
		map[string]string{saved + "request.path": `'/books'`}},
	{"a button that only one row has is the page's", []string{home, click(button("Save"), inRow)}, map[string]string{saved + "binding.locator.name": `Save`}},
	{"nor beside a search's", []string{home, save, `{kind: loading, inGesture: true, submit: true, method: GET, path: '/find'}`, write("POST", "/hints", 0)},
		map[string]string{saved + "request": `{method: GET, path: '/find'}`}},
	{"a page that calls itself a conflict is a refusal", []string{view("/w.php", mode("edit")), save, posted, view("/w.php", mode("conflict"))},
		map[string]string{"pages.edit.actions.save.rejectedWhen": `{selector: 'div.mode_conflict'}`, "pages.edit.actions.save.verifyPage": ""}},
	{"a name that has the record's text still says that it deletes", []string{home,
		click(button("Delete Emma", `handles: `+handles("label|Delete Emma|", "class|act|b.act|3|2")), inRow), write("POST", "/books/emma", 200)},
		map[string]string{"pages.home.areas.rows.actions.act.confirm": `true`}},
	{"a message's words for the record's page are no check", []string{view("/books/7", `headings: [Emma]`), click(button("Save")), posted, view("/books/7", message("toast", "Emma saved"))},
		map[string]string{"pages.booksItem.actions.save.verifyPage.text": `saved`}},
	{"nor those for what its form held", []string{home, click(button("Save"), `fields: [`+control(2, "textbox", "Title", `takesText: true, value: 'Emma Revisited'`)+`]`), posted,
		view("/", message("toast", "Emma Revisited was saved"))}, map[string]string{saved + "verifyPage.text": `saved`}},
	{"an entry in the query names no page", []string{home, save, posted, view("/w.php?page=Emma")}, map[string]string{"pages.wItem.route": `'/w.php?page=:page'`}},
	{"a checkbox takes a boolean", []string{home, click(control(1, "checkbox", "Gift", `toggles: true`))},
		map[string]string{"pages.home.actions.gift.binding.actuation": `check`, "pages.home.actions.gift.input.type": `boolean`}},
	{"a native question is accepted, after a yes", []string{home, save, `{kind: dialogOpened, dialog: confirm}`, posted},
		map[string]string{saved + "binding.dialog": `accept`, saved + "confirm": `true`}},
	{"a write that Undo put off stays with its gesture", []string{home, save, view("/", `controls: [{name: Undo}]`), click(control(3, "button", "Next")), posted},
		map[string]string{saved + "request.path": `'/books'`, "pages.home.actions.next.request": ""}},
}

func TestLearning(t *testing.T) {
	for _, c := range examples {
		t.Run(c.name, func(t *testing.T) {
			m := acceptAll(t, emptyMap, lessons(c.lessons...))
			expect(t, m, c.want)
			if strings.Contains(strings.ToLower(m.Literal()), "emma") {
				t.Errorf("the map has the record that was shown: %s", m.Literal())
			}
			if left := teach.Learn(lessons(c.lessons...)).DraftsFor(m, nil); left != nil {
				t.Errorf("%d drafts are offered again", len(left))
			}
		})
	}
}

func TestAGestureWithNoDraftSaysWhy(t *testing.T) {
	for gesture, why := range map[string]string{
		click(button("", `handles: `+handles("tag|button|button|4|0"))):                                 "Nothing lasting",
		click(control(1, "link", "Docs", `path: 'https://docs.example'`)):                               "another site",
		click(control(1, "paragraph", "Words")):                                                         "nothing came of it",
		click(control(1, "", "Card"), `dragged: true`):                                                  "A drag",
		lesson(`kind: gesture, type: edit, inForm: true, control: ` + typed("Title", "Emma")):           "part of a form",
		click(button("Go", `handles: `+handles("label|Go||3|1")), `around: [{marked: true, twins: 2}]`): "Its row",
		lesson(`kind: point, control: ` + control(1, "textbox", "Pin", `secret: true`)):                 "secret",
	} {
		learnt := teach.Learn(lessons(home, gesture))
		if len(learnt.Notices) != 1 || !strings.Contains(value.Of(learnt.Notices[0]).Get("why").Str(), why) || learnt.DraftsFor(emptyMap, nil) != nil {
			t.Errorf("%s: got %v, want one notice with %q", gesture, learnt.Notices, why)
		}
	}
}

func TestAcceptingChangesNothingInAMap(t *testing.T) {
	const old = `{does: Keep, confirm: true, binding: {kind: element, locator: {selector: '#old'}, actuation: click}}`
	base := testvalue.Parse(`{id: site, session: {explore: read}, pages: {start: {route: '/', actions: {save: ` + old + `}}}}`)
	expect(t, acceptAll(t, base, lessons(home, save)), map[string]string{
		"session": `{explore: read}`, "pages.start.actions.save": old, "pages.start.actions.save2.binding.locator.name": `Save`, "pages.home": "",
	})
}

func TestAMenuItemAndItsPageGetDifferentNames(t *testing.T) {
	menu := `controls: [` + control(1, "link", "Tags", `path: '/tags'`) + `]`
	shown := lessons(view("/posts", menu), click(control(1, "link", "Tags", `path: '/tags'`), `inFrame: true`), view("/tags", menu))
	expect(t, acceptAll(t, emptyMap, shown), map[string]string{"actions.openTags.goTo": `tags`})

	base := testvalue.Parse(`{id: site, pages: {start: {route: '/'}}, actions: {tags: {does: Own, on: start}}}`)
	expect(t, acceptAll(t, base, shown), map[string]string{"actions.tags.does": `Own`, "pages.tags2.route": `'/tags'`})
}

func TestACountedLinkIsToldFromItsNamesakeAndItsPageComesFirst(t *testing.T) {
	counted := control(1, "link", "Issues 4", `path: '/office/issues'`)
	menu := `controls: [` + control(2, "link", "Issues", `path: '/mine'`) + `, ` + counted + `]`
	m := acceptAll(t, emptyMap, lessons(view("/office", menu), click(counted, `inFrame: true`), view("/office/issues", menu)))
	expect(t, m, map[string]string{"actions.issues.binding.locator.nameMatches": `'Issues *'`})
	if first := m.Get("pages").Keys()[0]; first != "office" {
		t.Errorf("the first page is %s", first)
	}
}

// FuzzLearn checks that no stored lessons make the learner panic.
func FuzzLearn(f *testing.F) {
	for _, c := range examples {
		f.Add(lessons(c.lessons...).Literal())
	}
	f.Add(`[null, 3, {"kind": "gesture"}, {"kind": "view", "path": "#/?=&"}, {"kind": "point", "around": [{"level": -4, "parts": [{}]}]}]`)
	f.Fuzz(func(_ *testing.T, stored string) {
		taught, _ := jsontext.Parse(stored)
		learnt := teach.Learn(taught)
		for _, d := range learnt.DraftsFor(emptyMap, nil) {
			_, _ = learnt.Accept(emptyMap, []value.Value{value.Of(d)})
		}
	})
}
