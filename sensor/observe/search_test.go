package observe

import (
	"testing"

	"footfall/core/graph"
)

func TestASearchBoxIsKnownByItsRoleOrItsActionsName(t *testing.T) {
	for _, c := range []struct {
		id, role string
		want     bool
	}{
		{"posts.search", "textbox", true},
		{"posts.narrow", "searchbox", true},
		{"use/search-1a2b", "textbox", true},
		{"search.rename", "textbox", false},
	} {
		action := &graph.Action{ID: c.id, Control: graph.Control{Actuation: "type", Locator: &graph.Locator{Role: c.role}}}
		if got := typesASearch(action); got != c.want {
			t.Errorf("%s as a %s: got %v", c.id, c.role, got)
		}
	}
}
