package mapedit

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testapp"
	"footfall/core/value"
	"footfall/core/world"
)

const library = `{id: app, pages: {home: {
	actions: {
		find: {does: Find, binding: {kind: element, locator: {role: searchbox}, actuation: type}},
		save: {does: Save, binding: {kind: element, locator: {role: button, name: Save}, actuation: click, fields: {title: {name: Title}, year: {name: Year}}}}},
	areas: {book: {repeats: true, actions: {open: {does: Open, binding: {kind: element, locator: {role: link}, actuation: click}}}}}}}}`

func TestARunBecomesARoutineWithOnlyParameters(t *testing.T) {
	parse := testapp.Start(t, library, `{}`).Parse
	run := []Shown{
		{Action: "home.find"}, {Action: "home.book.open", Row: "17"}, {Action: "home.save", Keys: []string{"title"}},
		{Action: "home.book.open", Row: "17"}, {Action: "home.book.open", Row: "18"}, {Action: "home.save"},
	}
	saved, err := AddRoutine(parse(library), "tidy", "Tidy up", run)
	want := parse(`{does: 'Tidy up', parameters: [find, book, title, book2, title2, year], steps: [
		{action: home.find, input: '$find'}, {action: home.book.open, instance: '$book'}, {action: home.save, input: {title: '$title'}},
		{action: home.book.open, instance: '$book'}, {action: home.book.open, instance: '$book2'}, {action: home.save, input: {title: '$title2', year: '$year'}}]}`)
	if got := At(saved, "routines", "tidy"); err != nil || !value.Equal(got, want) {
		t.Fatalf("got %s, %v", got.Literal(), err)
	}
	if _, err := AddRoutine(saved, "tidy", "Again", run); err == nil {
		t.Error("a routine was overwritten")
	}
	renamed, _ := EditRoutine(saved, "tidy", "sort", "")
	if removed, err := RemoveRoutine(renamed, "sort"); err != nil || !value.Equal(With(removed, []string{"routines"}, value.Undefined), parse(library)) {
		t.Errorf("the rest of the map has changed: %s, %v", removed.Literal(), err)
	}
}

func TestOnlyWhatWasPerformedIsSaved(t *testing.T) {
	app := testapp.Start(t, `{pages: {home: {actions: {go: {does: Go, writes: [n]}}}}}`, `{state: {n: 0}}`)
	app.Mount("home", `{handlers: {go: Hangs()}}`)
	id := app.Act(world.Agent, "home.go")
	if _, err := RunOf(app.World(), []string{id}); err == nil || !strings.Contains(err.Error(), "pending") {
		t.Errorf("a pending fire gave %v", err)
	}
	app.Report(id, `{n: 1}`)
	if fires, err := RunOf(app.World(), []string{id}); err != nil || len(fires) != 1 {
		t.Errorf("a performed fire gave %v", err)
	}
}

func TestARepairChangesOneLocator(t *testing.T) {
	parse := testapp.Start(t, library, `{}`).Parse
	for _, c := range [][3]string{
		{`action: home.save, path: [fields, year], was: {name: Year}`, `{name: Year}`, `{name: New}`},
		{`action: home.book.open, path: [locator], was: {role: link}`, `{role: link}`, `{name: New}`},
	} {
		repair := parse(`{` + c[0] + `, candidates: [{locator: {name: Other}}, {locator: ` + c[2] + `}]}`)
		repaired, err := Repair(parse(library), repair, 1)
		if err != nil || !value.Equal(repaired, parse(strings.Replace(library, c[1], c[2], 1))) {
			t.Errorf("got %s, %v", repaired.Literal(), err)
		}
		if _, err := Repair(repaired, repair, 0); err == nil {
			t.Error("a repair was applied to a locator that it was not for")
		}
	}
}
