package protocol

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

// Role returns the element's ARIA role, or "" if it has none that a person can act on.
func (e *Element) Role() string {
	if tokens := strings.FieldsFunc(e.RoleAttribute, text.IsSpace); len(tokens) > 0 {
		return strings.ToLower(tokens[0])
	}
	switch tag := strings.ToLower(e.Tag); {
	case tag == "button" || tag == "dialog":
		return tag
	case tag == "a" && e.HasHref:
		return "link"
	case tag == "input":
		return inputRole(e.inputType())
	case tag == "textarea":
		return "textbox"
	case tag == "select" && (e.Multiple || text.ToNumber(e.Size) > 1):
		return "listbox"
	case tag == "select":
		return "combobox"
	}
	return ""
}

// inputRoles gives the types of input that are not a "textbox". Some have no role.
var inputRoles = [...][2]string{
	{"button", "button"}, {"submit", "button"}, {"reset", "button"}, {"image", "button"}, {"checkbox", "checkbox"}, {"radio", "radio"},
	{"search", "searchbox"}, {"number", "spinbutton"}, {"range", "slider"}, {"hidden", ""}, {"password", ""}, {"color", ""}, {"file", ""},
}

func inputRole(inputType string) string {
	for _, row := range &inputRoles {
		if row[0] == inputType {
			return row[1]
		}
	}
	return "textbox"
}

// structureTags gives the tags of the roles that a locator can ask for, though a gesture on one is no use of a control.
var structureTags = [...][2]string{
	{"heading", "h1,h2,h3,h4,h5,h6"}, {"list", "ul,ol"}, {"listitem", "li"}, {"table", "table"}, {"row", "tr"}, {"cell", "td"},
	{"columnheader", "th"}, {"form", "form"}, {"group", "fieldset"}, {"option", "option"}, {"status", "output"}, {"img", "img"},
	{"navigation", "nav"}, {"main", "main"}, {"region", "section"}, {"article", "article"}, {"complementary", "aside"},
}

func tagsOf(role string) string {
	if at := slices.IndexFunc(structureTags[:], func(row [2]string) bool { return row[0] == role }); at >= 0 {
		return structureTags[at][1]
	}
	return ""
}

// hasRole takes own, which is what Role gave.
func (e *Element) hasRole(own, role string) bool {
	return own == role || own == "" && slices.ContainsFunc(strings.Split(tagsOf(role), ","), e.Is)
}

// nativeSelector returns CSS for the elements that have a role with no attribute to say so, or "". It mirrors hasRole.
func nativeSelector(role string) string {
	const listed = `select[multiple],select[size]:not([size=""],[size="0"],[size="1"])`
	var inputs []string
	for _, row := range &inputRoles {
		if row[1] == role || role == "textbox" {
			inputs = append(inputs, `[type="`+row[0]+`" i]`)
		}
	}
	switch types := strings.Join(inputs, ","); role {
	case "button":
		return "button,input:is(" + types + ")"
	case "textbox":
		return "textarea,input:not(" + types + ")"
	case "checkbox", "radio", "searchbox", "spinbutton", "slider":
		return "input" + types
	case "link":
		return "a[href]"
	case "dialog":
		return role
	case "listbox":
		return listed
	case "combobox":
		return "select:not(" + listed + ")"
	}
	return tagsOf(role)
}
