package outline

import (
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/session"
)

func TestTheLikeliestControlsForALocatorThatMatchesNothing(t *testing.T) {
	buttons := func(names ...string) string {
		return "<button>" + strings.Join(names, "</button><button>") + "</button>"
	}
	named := func(role, name string) *graph.Locator { return &graph.Locator{Role: role, Names: graph.Named(name)} }
	for _, c := range []struct {
		name, markup string
		missing      session.Missing
		want         string
	}{
		{"a synonym before a tempting neighbour", buttons("Save as draft", "Delete", "Store changes"),
			session.Missing{Locator: named("button", "Save"), Purpose: "save Save the book"}, `button "Store changes"`},
		{"a longer name", buttons("Cancel", "Add to basket", "Help"), session.Missing{Locator: named("button", "Add to cart")}, `button "Add to basket"`},
		{"another role", buttons("Help") + `<a href="/out">Export</a>`, session.Missing{Locator: named("button", "Export")}, `link "Export"`},
		{"nothing alike", buttons("Help", "Delete"), session.Missing{Locator: named("button", "Save")}, ``},
		{"the opposite", buttons("Unsubscribe"), session.Missing{Locator: named("button", "Subscribe")}, ``},
		{"a selector's words", buttons("Cancel", "Save"), session.Missing{Locator: &graph.Locator{Selector: "#save-btn"}}, `button "Save"`},
		{"a field", buttons("Title") + `<input _type="text" aria-label="Year"/><input _type="text" aria-label="Book title"/>`,
			session.Missing{Locator: named("textbox", "Title"), Purpose: "title", HoldsValue: true}, `textbox "Book title"`},
		{"the same form, in another language", `<form><button _submits="">Suchen</button></form><form><input _type="text"/><button _submits="">Sichern</button></form>`,
			session.Missing{Locator: named("button", "Speichern"), Beside: []int{4}, Submits: true}, `button "Sichern"`},
		{"the form's own button, before its toolbar and what is outside", `<form><input _type="text"/>` + buttons("Same level") +
			`<button _submits="">Publish</button><button _submits="">Preview</button></form><a href="/me">Update profile</a>`,
			session.Missing{Locator: named("button", "Save"), Beside: []int{2}, Submits: true}, `button "Publish"`},
		{"not a form's own button that deletes", `<form><input _type="text"/><button _submits="">Delete</button></form>`,
			session.Missing{Locator: named("button", "Save"), Beside: []int{2}, Submits: true}, ``},
		{"not what deletes, for what only clears", buttons("Delete"), session.Missing{Locator: named("button", "Clear")}, ``},
		{"not what deletes something else", buttons("Delete account", "Delete book"),
			session.Missing{Locator: named("button", "Remove"), Purpose: "remove Remove the book"}, `button "Delete book"`},
		{"only in its place", `<div>` + buttons("Remove") + `</div><div>` + buttons("Trash") + `</div>`,
			session.Missing{Locator: named("button", "Delete"), Inside: []int{3}}, `button "Trash"`},
	} {
		_, reader := open(c.markup)
		var got []string
		reader.Likeliest(c.missing, func(candidates []session.Candidate) {
			for _, candidate := range candidates {
				got = append(got, candidate.Words)
			}
		})
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestARepairRestsOnNoRecordsNumber(t *testing.T) {
	for old, want := range map[string]int{"Save": 0, "Save order 17": 3} {
		_, reader := open(`<button data-testid="store-17">Store order 17</button>`)
		var got []session.Candidate
		missing := session.Missing{Locator: &graph.Locator{Role: "button", Names: graph.Named(old)}, Purpose: "Save the order"}
		reader.Likeliest(missing, func(candidates []session.Candidate) { got = candidates })
		if len(got) != 1 || len(got[0].Locators) != want {
			t.Errorf("%s: got %v, want one candidate with %d locators", old, got, want)
		}
	}
}
