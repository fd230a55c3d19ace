package protocol_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

func TestAQueryIsWrittenWithOnlyWhatItAsks(t *testing.T) {
	for want, q := range map[string]protocol.Query{
		`{scope: [], limit: 0, want: {}}`: {},
		`{scope: [], ref: 3, under: 4, focused: true, limit: 1, want: {rendered: true, secret: true, use: true, syntax: true}}`: {
			Ref: 3, Under: 4, Focused: true, Limit: 1, Want: protocol.Rendered | protocol.Secret | protocol.Usability | protocol.Syntax,
		},
		`{find: {role: tab, names: [['a"]'], ['', b]], within: {selector: nav}}, scope: [], limit: 0, want: {state: true, text: true, identity: true}}`: {
			Find: locator(`{role: tab, name: 'a"]', nameMatches: '*b', within: {selector: nav}}`), Want: protocol.State | protocol.Text | protocol.Identity,
		},
		`{scope: [], limit: 0, want: {value: true, entry: true, form: true}, set: [{selector: a}], unset: []}`: {
			Want: protocol.Value | protocol.Entry | protocol.Form, Set: []*graph.Locator{{Selector: "a"}},
		},
	} {
		testvalue.Want(t, "query", q, want)
	}
}

func TestASnapshotIsReadWithOneResultForEachQuery(t *testing.T) {
	sent := testvalue.Parse(`{departure: 2, address: {href: '/a?q=1&q=2#/', pathname: /a, path: {segments: [a], query: [[q, '1'], [q, '2'], [lone]]}, fragment: {}},
		results: [{faulty: true}, {count: 9, found: [{ref: 1}, {ref: 2, row: '', rendered: true, enabled: true, checked: true, secret: true, text: T, value: V, entry: false,
			element: {tag: a, size: 2, title: null, hasHref: true, depth: 1, declaration: 3, declaredFor: p.go}, form: [{name: N, value: 1, hidden: true}],
			use: {blocked: true, expanded: true, controls: 5, options: [{name: O, value: o, disabled: true}], paths: [[{ref: 2}]], submitter: [{ref: 6}], peers: [[{ref: 7}]]}}]}]}`)
	want := protocol.Snapshot{
		Departure: 2,
		Address: protocol.Address{
			Href: "/a?q=1&q=2#/", Pathname: "/a", Fragment: &protocol.Location{Query: map[string][]string{}},
			Path: protocol.Location{Segments: []string{"a"}, Query: map[string][]string{"q": {"1", "2"}}},
		},
		Results: []protocol.Result{{Faulty: true}, {Count: 9, Found: []protocol.Found{{Ref: 1}, {
			Ref: 2, Row: new(""), Rendered: true, Enabled: true, Checked: true, Secret: true, Text: "T", Value: value.String("V"), Entry: value.Bool(false),
			Element: protocol.Element{Tag: "a", Size: "2", HasHref: true, Depth: 1, Declaration: 3, DeclaredFor: "p.go"},
			Form:    []protocol.FormValue{{Name: "N", Value: value.Int(1), Hidden: true}},
			Use: &protocol.Use{
				Blocked: true, Expanded: true, Controls: 5, Options: []protocol.Option{{Name: "O", Value: "o", Disabled: true}},
				Paths: []protocol.Path{{{Ref: 2}}}, Submitter: protocol.Path{{Ref: 6}}, Peers: []protocol.Path{{{Ref: 7}}},
			},
		}}}, {}},
	}
	if diff := cmp.Diff(want, protocol.ReadSnapshot(sent, 3), cmp.Comparer(value.Equal), cmp.AllowUnexported(protocol.Address{}, protocol.Found{})); diff != "" {
		t.Error(diff)
	}
	if got := protocol.ReadSnapshot(sent, 1).Results; len(got) != 1 {
		t.Errorf("one query has %d results", len(got))
	}
}

func TestATouchAndItsAnswer(t *testing.T) {
	testvalue.Want(t, "a key", protocol.Touch{Move: protocol.Press, Ref: 1, Key: protocol.Key{Name: "k", Mod: true, Shift: true}},
		`{move: press, ref: 1, clicks: 1, text: '', key: {name: k, shift: true, mod: true}, options: []}`)
	testvalue.Want(t, "options", value.Of(protocol.Touch{Move: protocol.Choose, Options: []int{0, 2}}).Get("options"), `[0, 2]`)
	got := protocol.ReadTouched(testvalue.Parse(`{missing: true, invalid: [{ref: 2, name: Title, message: Required}]}`))
	if diff := cmp.Diff(protocol.Touched{Missing: true, Invalid: []protocol.InvalidField{{Ref: 2, Name: "Title", Message: "Required"}}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyAPrimitiveCanBeTyped(t *testing.T) {
	for payload, want := range map[string]string{`0`: "0", `false`: "false", `{value: tea}`: "tea", `null`: "", `[a]`: "", `{text: a}`: ""} {
		if got, typeable := protocol.TextOf(protocol.Content(testvalue.Parse(payload))); got != want || typeable != (want != "") {
			t.Errorf("%s: got %q, %v", payload, got, typeable)
		}
	}
}

type reader func(answer func(protocol.Snapshot, error))

func (r reader) Read(_ []protocol.Query, answer func(protocol.Snapshot, error)) { r(answer) }

func TestReadNowTakesOnlyAGoodAnswerThatComesAtOnce(t *testing.T) {
	for name, r := range map[string]reader{
		"at once": func(answer func(protocol.Snapshot, error)) { answer(protocol.Snapshot{Departure: 1}, nil) },
		"failing": func(answer func(protocol.Snapshot, error)) {
			answer(protocol.Snapshot{Departure: 1}, errors.New("gone"))
		},
		"late": func(func(protocol.Snapshot, error)) {},
	} {
		if s, answered := protocol.ReadNow(r, nil); answered != (name == "at once") || answered != (s.Departure == 1) {
			t.Errorf("%s: got %+v, %v", name, s, answered)
		}
	}
}
