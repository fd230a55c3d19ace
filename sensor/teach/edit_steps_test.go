package teach

import (
	"testing"

	"footfall/core/value"
	"footfall/core/value/jsontext"
)

func TestStepsWithShortNamesFollowTheirActions(t *testing.T) {
	m, _ := jsontext.Parse(`{"id": "app", "pages": {"a": {"actions": {"open": {"does": "Open"}}}, "b": {"actions": {"save": {"does": "Save"}}}},
		"routines": {"both": {"does": "Both", "steps": [{"action": "open"}, {"action": "save"}]}}}`)
	want, _ := jsontext.Parse(`[{"action": "a.save"}, {"action": "b.save"}]`)
	renamed, err := Edit(m, "a.open", value.Object(value.F("name", value.String("save"))))
	if got := renamed.Get("routines").Get("both").Get("steps"); err != nil || !value.Equal(got, want) {
		t.Errorf("got %s, %v", got.Literal(), err)
	}
	if _, err := Remove(m, "b.save"); err == nil {
		t.Error("a routine's step was removed")
	}
}
