package sensor

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/text"
)

// Element is what an adapter reads from one DOM element. It never holds what a field contains.
type Element struct {
	Tag string
	// These are attributes, as written.
	RoleAttribute, Type, Size, AriaLabel, Title string
	HasHref, Multiple                           bool
	// LabelledBy and Labels hold the text of the elements that name it.
	LabelledBy, Labels []string
	// Caption is the value of an input that is a button.
	Caption string
	Text    string
	// Declaration is the id that Attach gave it, or 0.
	Declaration int
}

func (e *Element) is(tag string) bool { return strings.EqualFold(e.Tag, tag) }

func (e *Element) inputType() string { return strings.ToLower(text.Trim(e.Type)) }

// Role returns the element's ARIA role, or "" if it has none that a person can act on.
func (e *Element) Role() string {
	if tokens := strings.FieldsFunc(e.RoleAttribute, text.IsSpace); len(tokens) > 0 {
		return strings.ToLower(tokens[0])
	}
	switch {
	case e.is("button"):
		return "button"
	case e.is("a") && e.HasHref:
		return "link"
	case e.is("input"):
		return inputRole(e.inputType())
	case e.is("textarea"):
		return "textbox"
	case e.is("select") && (e.Multiple || text.ToNumber(e.Size) > 1):
		return "listbox"
	case e.is("select"):
		return "combobox"
	}
	return ""
}

func inputRole(inputType string) string {
	switch inputType {
	case "button", "submit", "reset", "image":
		return "button"
	case "checkbox", "radio":
		return inputType
	case "search":
		return "searchbox"
	case "number":
		return "spinbutton"
	case "range":
		return "slider"
	case "hidden", "password", "color", "file":
		return ""
	}
	return "textbox"
}

// Name returns the element's accessible name, with its white space reduced.
func (e *Element) Name() string {
	name := cmp.Or(text.Squash(strings.Join(e.LabelledBy, " ")), text.Squash(e.AriaLabel))
	if name == "" && (e.is("input") || e.is("select") || e.is("textarea")) {
		name = text.Squash(strings.Join(e.Labels, " "))
	}
	if name != "" {
		return name
	}
	return cmp.Or(text.Squash(e.Caption), text.Squash(e.Text), text.Squash(e.Title))
}

var valueRoles = []string{"textbox", "searchbox", "spinbutton", "slider", "combobox", "listbox"}

// holdsValue reports whether a person edits the element, as opposed to pressing it.
func (e *Element) holdsValue() bool { return slices.Contains(valueRoles, e.Role()) }
