package teach_test

import (
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/teach"
)

func TestAVisitByAddressIsARoutinesStep(t *testing.T) {
	const routine = "routines.open.steps"
	for _, c := range []struct {
		asked, seen string
		want        map[string]string
	}{
		{"/books/7", "/books/7", map[string]string{routine: `[{action: goToBooksItem, input: {id: '$id'}}]`, "actions.goToBooksItem.goTo": `booksItem`}},
		{"/new", "/new", map[string]string{routine: `[{action: goToNew}]`}},
		{"/old", "/new", nil},
		{"/find?q=Emma", "/find?q=Emma", nil},
	} {
		w, id := visited(t, c.asked)
		m, err := teach.Learn(lessons(view(c.seen), save)).SaveRoutine(emptyMap, w, "open", "Open it", []string{id})
		if (err != nil) != (c.want == nil) || err != nil && !strings.Contains(err.Error(), "cannot be a step") {
			t.Errorf("%s: got %s, %v", c.asked, m.Literal(), err)
		}
		expect(t, m, c.want)
	}
}

// visited gives a history in which an agent has gone to an address, and the id of that fire.
func visited(t *testing.T, address string) (*world.World, string) {
	t.Helper()
	app := testapp.Start(t, `{pages: {home: {actions: {go: {does: Go}}}}}`, `{}`)
	app.Mount("home", `{handlers: {go: Returns()}}`)
	app.Act(world.Agent, "home.go")
	app.Host.Drain()
	fire := app.World().LastAgentFire()
	fire.Cause.ActionID, fire.Payload = graph.VisitPrefix+"page", value.String(address)
	return app.World(), fire.ID
}
