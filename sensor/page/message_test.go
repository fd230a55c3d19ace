package page_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/coretest"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/page"
)

func TestAQueryIsWrittenWithOnlyWhatItAsks(t *testing.T) {
	for want, q := range map[string]page.Query{
		`{scope: [], limit: 0, want: {}}`: {},
		`{scope: [], ref: 3, under: 4, focused: true, limit: 1, want: {rendered: true, secret: true, use: true, syntax: true}}`: {
			Ref: 3, Under: 4, Focused: true, Limit: 1, Want: page.Rendered | page.Secret | page.Usability | page.Syntax,
		},
		`{find: {role: tab, names: [['a"]'], ['', b]], within: {selector: nav}}, scope: [], limit: 0, want: {state: true, text: true, identity: true}}`: {
			Find: locator(`{role: tab, name: 'a"]', nameMatches: '*b', within: {selector: nav}}`), Want: page.State | page.Text | page.Identity,
		},
		`{scope: [], limit: 0, want: {value: true, entry: true, form: true}, set: [{selector: a}], unset: []}`: {
			Want: page.Value | page.Entry | page.Form, Set: []*graph.Locator{{Selector: "a"}},
		},
	} {
		coretest.Want(t, "query", q, want)
	}
}

func TestARoleComesWithTheElementsThatHaveItNatively(t *testing.T) {
	for role, parts := range map[string][]string{
		"button": {"button,", `[type="submit" i]`, `[type="image" i]`}, "textbox": {"textarea,input:not(", `[type="password" i]`},
		"spinbutton": {`input[type="number" i]`}, "link": {"a[href]"}, "listbox": {"select[multiple]"}, "combobox": {"select:not(select[multiple]"}, "list": {"ul,ol"},
	} {
		coretest.WantMention(t, role, value.Of(page.Query{Find: &graph.Locator{Role: role}}).Get("find").Get("native").Str(), parts...)
	}
}

func TestASnapshotIsReadWithOneResultForEachQuery(t *testing.T) {
	sent := coretest.Parse(`{departure: 2, address: {href: '/a?q=1&q=2#/', pathname: /a, path: {segments: [a], query: [[q, '1'], [q, '2'], [lone]]}, fragment: {}},
		results: [{faulty: true}, {count: 9, found: [{ref: 1}, {ref: 2, row: '', rendered: true, enabled: true, checked: true, secret: true, text: T, value: V, entry: false,
			element: {tag: a, size: 2, title: null, hasHref: true, depth: 1, declaration: 3, declaredFor: p.go}, form: [{name: N, value: 1, hidden: true}],
			use: {blocked: true, expanded: true, controls: 5, options: [{name: O, value: o, disabled: true}], paths: [[{ref: 2}]], submitter: [{ref: 6}], peers: [[{ref: 7}]]}}]}]}`)
	want := page.Snapshot{
		Departure: 2,
		Address: page.Address{
			Href: "/a?q=1&q=2#/", Pathname: "/a", Fragment: &page.Location{Query: map[string][]string{}},
			Path: page.Location{Segments: []string{"a"}, Query: map[string][]string{"q": {"1", "2"}}},
		},
		Results: []page.Result{{Faulty: true}, {Count: 9, Found: []page.Found{{Ref: 1}, {
			Ref: 2, Row: new(""), Rendered: true, Enabled: true, Checked: true, Secret: true, Text: "T", Value: value.String("V"), Entry: value.Bool(false),
			Element: page.Element{Tag: "a", Size: "2", HasHref: true, Depth: 1, Declaration: 3, DeclaredFor: "p.go"},
			Form:    []page.FormValue{{Name: "N", Value: value.Int(1), Hidden: true}},
			Use: &page.Use{
				Blocked: true, Expanded: true, Controls: 5, Options: []page.Option{{Name: "O", Value: "o", Disabled: true}},
				Paths: []page.Path{{{Ref: 2}}}, Submitter: page.Path{{Ref: 6}}, Peers: []page.Path{{{Ref: 7}}},
			},
		}}}, {}},
	}
	if diff := cmp.Diff(want, page.ReadSnapshot(sent, 3), cmp.Comparer(value.Equal)); diff != "" {
		t.Error(diff)
	}
	if got := page.ReadSnapshot(sent, 1).Results; len(got) != 1 {
		t.Errorf("one query has %d results", len(got))
	}
}

func TestATouchAndItsAnswer(t *testing.T) {
	coretest.Want(t, "a key", page.Touch{Move: page.Press, Ref: 1, Key: page.Key{Name: "k", Mod: true, Shift: true}},
		`{move: press, ref: 1, clicks: 1, text: '', key: {name: k, shift: true, mod: true}, options: []}`)
	coretest.Want(t, "options", value.Of(page.Touch{Move: page.Choose, Options: []int{0, 2}}).Get("options"), `[0, 2]`)
	got := page.ReadTouched(coretest.Parse(`{missing: true, invalid: [{ref: 2, name: Title, message: Required}]}`))
	if diff := cmp.Diff(page.Touched{Missing: true, Invalid: []page.InvalidField{{Ref: 2, Name: "Title", Message: "Required"}}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyAPrimitiveCanBeTyped(t *testing.T) {
	for payload, want := range map[string]string{`0`: "0", `false`: "false", `{value: tea}`: "tea", `null`: "", `[a]`: "", `{text: a}`: ""} {
		if got, typeable := page.TextOf(page.Content(coretest.Parse(payload))); got != want || typeable != (want != "") {
			t.Errorf("%s: got %q, %v", payload, got, typeable)
		}
	}
}

type reader func(answer func(page.Snapshot, error))

func (r reader) Read(_ []page.Query, answer func(page.Snapshot, error)) { r(answer) }

func TestReadNowTakesOnlyAGoodAnswerThatComesAtOnce(t *testing.T) {
	for name, r := range map[string]reader{
		"at once": func(answer func(page.Snapshot, error)) { answer(page.Snapshot{Departure: 1}, nil) },
		"failing": func(answer func(page.Snapshot, error)) { answer(page.Snapshot{Departure: 1}, errors.New("gone")) },
		"late":    func(func(page.Snapshot, error)) {},
	} {
		if s, answered := page.ReadNow(r, nil); answered != (name == "at once") || answered != (s.Departure == 1) {
			t.Errorf("%s: got %+v, %v", name, s, answered)
		}
	}
}
