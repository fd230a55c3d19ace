package protocol_test

import (
	"testing"

	"footfall/sensor/protocol"
)

func TestRole(t *testing.T) {
	for want, elements := range map[string][]protocol.Element{
		"tab":    {{Tag: "button", RoleAttribute: "  TAB button"}},
		"button": {{Tag: "BUTTON", RoleAttribute: " "}, {Tag: "input", Type: " Submit "}, {Tag: "input", Type: "button"}, {Tag: "input", Type: "reset"}, {Tag: "input", Type: "image"}},
		"link":   {{Tag: "a", HasHref: true}},

		"checkbox":   {{Tag: "input", Type: "checkbox"}},
		"radio":      {{Tag: "input", Type: "radio"}},
		"searchbox":  {{Tag: "input", Type: "search"}},
		"spinbutton": {{Tag: "input", Type: "number"}},
		"slider":     {{Tag: "input", Type: "range"}},
		"textbox":    {{Tag: "input"}, {Tag: "input", Type: "date"}, {Tag: "textarea"}},
		"listbox":    {{Tag: "select", Multiple: true}, {Tag: "select", Size: "2"}},
		"combobox":   {{Tag: "select"}, {Tag: "select", Size: "1"}, {Tag: "select", Size: "many"}},
		"": {
			{Tag: "a"}, {Tag: "div", Type: "button"},
			{Tag: "input", Type: "hidden"}, {Tag: "input", Type: "password"}, {Tag: "input", Type: "color"}, {Tag: "input", Type: "file"},
		},
	} {
		for _, element := range elements {
			if got := element.Role(); got != want {
				t.Errorf("%+v: got %q, want %q", element, got, want)
			}
		}
	}
}

func TestTheFirstSourceThatIsNotBlankNamesAnElement(t *testing.T) {
	e := protocol.Element{
		Tag: "input", Type: "submit", LabelledBy: []string{"by", " two\n"}, AriaLabel: " aria  label ",
		Labels: []string{"two", "labels"}, Caption: "caption", Text: "\ttext", Title: "title",
	}
	for _, c := range []struct {
		want  string
		blank func()
	}{
		{"by two", func() { e.LabelledBy = []string{" ", ""} }},
		{"aria label", func() { e.AriaLabel = " " }},
		{"two labels", func() { e.Labels = nil }},
		{"caption", func() { e.Caption = " " }},
		{"text", func() { e.Text = "\n" }},
		{"title", func() { e.Title = " " }},
		{"", func() {}},
	} {
		if got := e.Name(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
		c.blank()
	}
	if e := (protocol.Element{Tag: "button", Labels: []string{"label"}, Text: "text"}); e.Name() != "text" {
		t.Errorf("a button is named %q", e.Name())
	}
}

func TestHowAnElementIsUsed(t *testing.T) {
	type use struct{ holdsValue, takesText, toggles, customList bool }
	for want, elements := range map[use][]protocol.Element{
		{}:                                   {{Tag: "button"}, {Tag: "input", Type: "submit"}, {Tag: "input", Type: "file", Ref: 1}},
		{holdsValue: true, takesText: true}:  {{Tag: "textarea"}, {Tag: "input", Type: "password", Ref: 1}, {Tag: "div", Editable: true, Ref: 1}},
		{takesText: true}:                    {{Tag: "input", Type: "password"}},
		{holdsValue: true}:                   {{Tag: "select"}, {Tag: "div", RoleAttribute: "slider"}},
		{holdsValue: true, customList: true}: {{Tag: "div", RoleAttribute: "combobox"}, {Tag: "ul", RoleAttribute: "listbox"}},
		{toggles: true}:                      {{Tag: "input", Type: "radio"}, {Tag: "div", RoleAttribute: "switch"}, {Tag: "li", RoleAttribute: "menuitemradio"}},
	} {
		for _, e := range elements {
			if got := (use{e.HoldsValue(), e.TakesText(), e.Toggles(), e.IsCustomList()}); got != want {
				t.Errorf("%+v: got %+v", e, got)
			}
		}
	}
}
