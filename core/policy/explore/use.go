package explore

import "footfall/core/value"

// Control is what the page says of one of its controls.
type Control struct {
	Ref, Role, Name string
	// Tag is in small letters. Type is the property of an input or a button.
	Tag, Type string
	// Record is the words of the row or card that holds it, or "".
	Record string
	// Within is the name of the dialog, form or section that holds it, or "".
	Within string
	// HasTwin says that another control on the page has the same role, name, Record and Within.
	HasTwin bool
	// Page is the address of the tab's document.
	Page string
	// Href is a link's attribute as written, and Address where it leads, in full. SameOrigin compares that with Page.
	Href, Address string
	SameOrigin    bool
	// Marks lists those of WriteMarks that it or its form has.
	Marks []string
	// Popup is its aria-haspopup. Expands says that it has aria-expanded, of either value.
	Popup   string
	Expands bool
	// Form is the form that owns it, or nil. Submits says that a click on it sends that form.
	Form    *Form
	Submits bool
	// InSearch says that it is in a search landmark, or in a form whose only text field is a search box.
	InSearch bool
	// Secret marks a field whose value is never shown.
	Secret bool
}

// Form is a form as one of its controls would send it, so with a button's formaction and formmethod.
type Form struct {
	// Address is in full, with the hidden fields and the button's own name and value added to its query.
	Address string
	// Method is in small letters.
	Method     string
	SameOrigin bool
}

// WriteMarks are the attributes with which libraries make a link or a button send more than a GET, or ask first.
var WriteMarks = []string{
	"data-method", "data-turbo-method", "up-method", "data-ajax-method", "data-request", "data-post",
	"data-confirm", "data-turbo-confirm", "up-confirm", "hx-confirm", "wire:click", "phx-click",
	"hx-post", "hx-put", "hx-patch", "hx-delete", "data-hx-post", "data-hx-put", "data-hx-patch", "data-hx-delete",
}

// Use is one thing that an agent would do beyond the map: a gesture on a control, or a visit to an address.
type Use struct {
	// Control is nil for a visit, and for a scroll of the page.
	Control *Control
	// Gesture is an actuation or "scroll". It is never left to a default.
	Gesture string
	// Input is what is typed, chosen or pressed.
	Input value.Value
	// Fields are filled in first.
	Fields []Field
	// AcceptsDialog says that a native dialog is told yes. ClicksLink says that a link cannot be followed by its address, as a download cannot.
	AcceptsDialog, ClicksLink bool
	// To is where a drag ends, or nil.
	To *Control
	// Address is of the page's origin, or "back". Known says that a link on the page or a route of the map has its path.
	Address string
	Known   bool
}

// Field is a control that a use fills in.
type Field struct {
	Control *Control
	// Ticks says that it is a box which is to be ticked.
	Ticks bool
}
