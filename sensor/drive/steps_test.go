package drive_test

import (
	"strings"
	"testing"
)

func TestStepsNameTheControlsAndNeverTheInput(t *testing.T) {
	definition := onePage(bound("it", clickSave+`, fields: {note: {selector: "#a"}}`, ""))
	for options, want := range map[string]string{
		`{}`:                                  `Clicked the textbox "Note", for note; Typed in the textbox "Note", for note; Clicked the button "Save"`,
		`{redactedFields: {payload: [note]}}`: `Clicked the textbox, for note; Typed in the textbox, for note; Clicked the button`,
	} {
		r := start(t, false, definition, options, `<input id="a" name="Note"/>`+saveButton)
		fire := r.fire("p.it", "payload: {note: hello}")
		r.Host.Advance(5000)
		if got := strings.Join(r.Session.Trail(fire.ID).Steps, "; "); got != want {
			t.Errorf("with %s:\n got %s\nwant %s", options, got, want)
		}
	}
}
