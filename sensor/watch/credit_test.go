package watch_test

import (
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/sensor/watch"
)

func TestWhoIsCreditedWithAGesture(t *testing.T) {
	for _, c := range []struct {
		name, facts string
		byPerson    bool
	}{
		{"a real click", "trusted: true, byBrowser: true", true},
		{"a scripted click", "", false},
		{"a scripted event that the app vouches for", "trusted: true", true},
		{"a real event that the app does not vouch for", "byBrowser: true", false},
		{"what the driver sets off", "trusted: true, byBrowser: true, byDriver: true", false},
		{"an editing command", "trusted: true, byBrowser: true, byCommand: true", false},
		{"the change after a scripted click", "trusted: true, byBrowser: true, afterScriptedClick: true", false},
		{"the change after a scripted edit", "trusted: true, byBrowser: true, afterScriptedEdit: true", false},
		{"the app's own change after a scripted edit, which it vouches for", "trusted: true, afterScriptedEdit: true", true},
		{"a script takes the focus from a person's typing", "afterTyping: true", true},
		{"the driver takes the focus from a person's typing", "afterTyping: true, byDriver: true", false},
		{"a fact that is not a boolean", "trusted: yes", false},
	} {
		if got := watch.ReadGesture(testvalue.Parse("{" + c.facts + "}")).ByPerson; got != c.byPerson {
			t.Errorf("%s: credited to a person: %v, want %v", c.name, got, c.byPerson)
		}
	}
}
