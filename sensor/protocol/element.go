package protocol

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

// Element is what an adapter reads from one DOM element. It never holds what a field contains.
type Element struct {
	// Ref stands for a real element in later commands. Depth counts the elements between it and an event's target.
	Ref, Depth int
	Tag        string
	// These are attributes, as written.
	RoleAttribute, Type, Size string
	HasHref, Multiple         bool
	// Roles lists all by which a locator finds a real element.
	Roles []string
	// Editable is set on an editable region.
	Editable bool

	// AccessibleName is the browser's. A stand-in has none, and is named from the fields after it.
	AccessibleName   string
	AriaLabel, Title string
	// DrawnName is the name with the text that CSS generates, if that differs and a locator could ask for it.
	DrawnName string
	// LabelledBy and Labels hold the text of the elements that name it.
	LabelledBy, Labels []string
	// Caption is the value of an input that is a button.
	Caption string
	// Text is a stand-in's content, or a real element's own text if a locator could ask for that.
	Text string

	// Selectors lists those of the Plan that it matches, and Rows gives its key for each node of which it is a row.
	Selectors []string
	Rows      map[string]string
	// Declaration is the id that the watcher's Attach gave it, or 0. DeclaredFor is that declaration's action.
	Declaration int
	DeclaredFor string
}

// ReadElement reads an element as an adapter sends it.
func ReadElement(v value.Value) (e Element) {
	items := v.Items()
	for i, key := range v.Keys() {
		if !items[i].IsNullish() {
			e.read(key, items[i])
		}
	}
	return e
}

func (e *Element) read(key string, v value.Value) {
	switch key {
	case "ref":
		e.Ref = int(v.Num())
	case "depth":
		e.Depth = int(v.Num())
	case "declaration":
		e.Declaration = int(v.Num())
	case "tag":
		e.Tag = v.Text()
	case "role":
		e.RoleAttribute = v.Text()
	case "type":
		e.Type = v.Text()
	case "size":
		e.Size = v.Text()
	case "name":
		e.AccessibleName = v.Text()
	case "ariaLabel":
		e.AriaLabel = v.Text()
	case "title":
		e.Title = v.Text()
	case "caption":
		e.Caption = v.Text()
	case "text":
		e.Text = v.Text()
	case "declaredFor":
		e.DeclaredFor = v.Text()
	case "hasHref":
		e.HasHref = v.IsTrue()
	case "multiple":
		e.Multiple = v.IsTrue()
	case "editable":
		e.Editable = v.IsTrue()
	case "labelledBy":
		e.LabelledBy = v.Texts()
	case "roles":
		e.Roles = v.Texts()
	case "drawnName":
		e.DrawnName = v.Text()
	case "labels":
		e.Labels = v.Texts()
	case "selectors":
		e.Selectors = v.Texts()
	case "rows":
		e.Rows = readPairs(v)
	}
}

// Is reports whether it has a tag.
func (e *Element) Is(tag string) bool { return strings.EqualFold(e.Tag, tag) }

func (e *Element) inputType() string { return strings.ToLower(text.Trim(e.Type)) }

// Name returns the element's accessible name, with its white space reduced.
func (e *Element) Name() string {
	if e.Ref != 0 {
		return text.Squash(e.AccessibleName)
	}
	name := cmp.Or(text.Squash(e.AccessibleName), text.Squash(strings.Join(e.LabelledBy, " ")), text.Squash(e.AriaLabel))
	if name == "" && (e.Is("input") || e.Is("select") || e.Is("textarea")) {
		name = text.Squash(strings.Join(e.Labels, " "))
	}
	if name != "" {
		return name
	}
	return cmp.Or(text.Squash(e.Caption), text.Squash(e.Text), text.Squash(e.Title))
}

// OwnText returns what a locator's text is compared with.
func (e *Element) OwnText() string { return text.Squash(e.Text) }

// HoldsValue reports whether a person edits the element, as opposed to pressing it.
func (e *Element) HoldsValue() bool {
	return slices.Contains([]string{"textbox", "searchbox", "spinbutton", "slider", "combobox", "listbox"}, e.Role()) || e.Ref != 0 && e.TakesText()
}

// TakesText reports whether a person can type into it.
func (e *Element) TakesText() bool {
	return e.Editable || e.Is("textarea") || e.Is("input") && !slices.Contains(untypedInputs, e.inputType())
}

// IsFileInput reports whether it takes files from a chooser.
func (e *Element) IsFileInput() bool { return e.Is("input") && e.inputType() == "file" }

// Toggles reports whether it is either on or off.
func (e *Element) Toggles() bool {
	return slices.Contains([]string{"checkbox", "switch", "menuitemcheckbox"}, e.Role()) || e.IsRadio()
}

// IsRadio reports whether it is one of a group in which just one is on.
func (e *Element) IsRadio() bool { return e.Role() == "radio" || e.Role() == "menuitemradio" }

// IsCustomList reports whether it picks from options that the app itself draws.
func (e *Element) IsCustomList() bool {
	return !e.Is("select") && (e.Role() == "combobox" || e.Role() == "listbox")
}
