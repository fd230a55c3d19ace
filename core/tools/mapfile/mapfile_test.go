package mapfile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
)

const clean = `{
  "id": "shop",
  "session": {"redactedKeys": ["pin"]},
  "pageState": {"items": {"count": {"selector": "li"}}},
  "pages": {"cart": {"route": "/cart/:id", "instance": "id", "areas": {"row": {
    "repeats": true, "rows": {"selector": "li", "key": {"text": "b"}},
    "actions": {"pay": {
      "does": "Pay \u00e9", "when": {"items": {"gt": 0}}, "concurrency": {"mode": "once"},
      "binding": {"kind": "element", "locator": {"role": "button"}, "fields": {"note": {"name": "Note"}}},
      "verifyPage": [{"target": {"role": "status"}, "text": "$payload.note"}]
    }}
  }}}},
  "journeys": {"buy": {"does": "Buy", "steps": ["pay"]}}
}`

func edited(from, to string) string { return strings.Replace(clean, from, to, 1) }

func read(file string) (mapfile.Map, error) { return mapfile.Read(value.String(file), "m.json") }

func TestAMapReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, err := read(clean)
	if err != nil || want.Warnings != nil || want.Graph.Actions.Get("cart.row.pay").Description != "Pay é" {
		t.Fatalf("got %v and %v", err, want.Warnings)
	}
	for _, file := range []string{"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), "\uFEFF\r\n" + strings.ReplaceAll(clean, "  ", "\t") + "\r\n"} {
		if got, err := read(file); err != nil || value.Of(got.Graph).Literal() != value.Of(want.Graph).Literal() || !value.Equal(got.Session, want.Session) {
			t.Errorf("%q reads differently: %v", file[:12], err)
		}
	}
}

var faulty = []struct{ name, file, want string }{
	{"empty", " \n", "it is empty"},
	{"an error page", "\n<!doctype html><title>Oops</title>", "it is HTML, not JSON"},
	{"UTF-16", "\uFFFD\uFFFD{\x00", "line 1 is not valid UTF-8"},
	{"Latin-1", edited("Buy", "B\uFFFDy"), "line 13 is not valid UTF-8"},
	{"a trailing comma", edited(`["pin"]`, `["pin",]`), "no trailing comma, and there is one at line 3, column 37"},
	{"a missing comma", edited(`"shop",`, `"shop"`), "expected a comma"},
	{"a comment", edited(`"id"`, `// ours`+"\n"+`"id"`), "no comments"},
	{"a missing quote", edited(`"shop",`, `"shop,`), "no closing quote at line 2"},
	{"a tab in a key", edited(`"route"`, "\"ro\tute\""), "a tab"},
	{"a number with a leading zero", edited(`"gt": 0`, `"gt": 01`), "a number as JSON writes it"},
	{"cut off", clean[:200], "cut off"},
	{"a key given twice", edited(`"repeats": true,`, `"repeats": true, "repeats": false,`), `"repeats" is given for the second time at line 6`},
	{"no object", "[]", "must be an object"},
	{"no id", edited(`"id": "shop",`, ""), `needs an "id"`},
	{"a mistyped root key", edited(`"pages"`, `"page"`), `Did you mean "pages"?`},
	{"a mistyped key that is needed", edited(`"does": "Pay`, `"dose": "Pay`), `Did you mean "does"? The field is pages.cart.areas.row.actions.pay.dose.`},
	{"a nested fault", edited(`{"name": "Note"}`, `{"name": 5}`), "The field is pages.cart.areas.row.actions.pay.binding.fields.note.name."},
	{"a fault in a reading", edited(`{"selector": "li"}`, `7`), "The field is pageState.items.count."},
	{"a fault in a journey", edited(`["pay"]`, `["play"]`), "The field is journeys.buy.steps."},
	{"a fault in an option", edited(`["pin"]`, `"pin"`), "The field is session.redactedKeys."},
	{"options that are no object", edited(`{"redactedKeys": ["pin"]}`, `true`), `"session" must be an object`},
}

func TestAFaultyMapNamesTheCause(t *testing.T) {
	for _, c := range faulty {
		if _, err := read(c.file); err == nil {
			t.Errorf("%s was accepted", c.name)
		} else {
			testvalue.WantMention(t, c.name, err.Error(), "the map m.json", c.want)
		}
	}
}

func TestAMistypedKeyThatCanBeDoneWithoutIsAWarning(t *testing.T) {
	m, err := read(edited(`"concurrency"`, `"concurency"`))
	if err != nil || len(m.Warnings) != 1 {
		t.Fatalf("got %v and %v", err, m.Warnings)
	}
	testvalue.WantMention(t, "the warning", m.Warnings[0], `Did you mean "concurrency"?`, "pages.cart.areas.row.actions.pay.concurency")
}

// Whatever is accepted is JSON as the standard library sees it, and a graph that a session can load and look at.
func FuzzRead(f *testing.F) {
	f.Add(clean)
	for _, c := range faulty {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		m, err := read(file)
		if err != nil {
			return
		}
		if !json.Valid([]byte(strings.TrimPrefix(file, "\uFEFF"))) {
			t.Fatal("accepted text that is not JSON")
		}
		g, err := graph.Load(value.Of(m.Graph))
		if err != nil {
			t.Fatal(err)
		}
		if s, err := session.New(g, &host.Manual{}, session.Options{}); err != nil {
			t.Fatal(err)
		} else if value.Of(s.Available()).Get("node").Str() != g.Pages.Keys()[0] {
			t.Error("the session is not on the first page")
		}
	})
}
