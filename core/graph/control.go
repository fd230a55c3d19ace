package graph

import (
	"cmp"

	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/value"
)

// Control is an action's binding, as the sensor and the driver read it. The zero Control is no binding.
type Control struct {
	Kind string
	// These belong to an element binding. Locator is nil if it names no element.
	Locator   *Locator
	Actuation string
	// SubmitKey makes the typing and Enter one action. With SubmitOnBlur, leaving the edited field counts too.
	SubmitKey, SubmitOnBlur bool
	// Fields are filled in before the binding is performed.
	Fields []FormField
	Opener *Opener
	// To is where a drag ends, or nil. At is "before", "after", or "" for a drop onto it.
	To *Locator
	At string
	// Dialog is "accept" or "dismiss", or "" if a native dialog is left to the person.
	Dialog string
	// WritingPath is where a link that the map lacks leads, if even a GET of that may change something.
	WritingPath string
	// Capture lets the sensor record a person's payload.
	Capture bool
	// Tab is the node path of a tab binding, and Chord the keys of a keychord.
	Tab, Chord string
	// Address is where an action made on the spot goes. It is not masked.
	Address string
}

// FormField ties a key of the payload to an element.
type FormField struct {
	Key     string
	Locator *Locator
}

// Opener is the gesture that reveals a control.
type Opener struct {
	Locator   *Locator
	Actuation string
}

// ReadControl reads a binding as it is served. What is faulty in it is left out.
func ReadControl(binding value.Value) Control {
	if !binding.IsObject() {
		return Control{}
	}
	return readControl(fields{findings: &findings{}, prefix: "binding.", authored: binding})
}

func readControl(f fields) Control {
	c := Control{Kind: f.get("kind").Str(), Capture: f.flag("capture"), Dialog: f.text("dialog")}
	switch c.Kind {
	case "element":
		readElementBinding(f, &c)
	case "tab":
		c.Tab = f.get("target").Str()
	case "keychord":
		c.Chord = f.get("chord").Str()
	case "url":
		if href := f.get("href"); route.HasParameter(href.Str()) {
			f.fault("href", "is "+text.Quote(href.Str())+", and nothing could fill in its parameter. Give a whole address, or register a handler")
		}
	}
	return c
}

func readElementBinding(f fields, c *Control) {
	c.Actuation = f.text("actuation")
	if f.get("locator").IsObject() {
		c.Locator = f.child("locator").readLocator()
	}
	c.SubmitKey, c.SubmitOnBlur = f.text("submitKey") != "", f.flag("submitOnBlur")
	if c.SubmitKey && c.Actuation != "type" {
		f.fault("submitKey", `needs the actuation "type"`)
	} else if c.SubmitOnBlur && c.Actuation != "type" {
		f.fault("submitOnBlur", `needs the actuation "type"`)
	}
	readDrag(f, c)
	f.each("fields", func(key string, _ value.Value) {
		c.Fields = append(c.Fields, FormField{key, f.child("fields").requiredLocator(key)})
	})
	if f.get("opener").Given() {
		opener := f.child("opener")
		c.Opener = &Opener{opener.requiredLocator("locator"), cmp.Or(opener.text("actuation"), "click")}
	}
}

func readDrag(f fields, c *Control) {
	c.At = f.text("at")
	if f.get("to").Given() {
		c.To = f.requiredLocator("to")
	}
	if f.get("to").Given() && c.Actuation != "drag" {
		f.fault("to", `needs the actuation "drag"`)
	} else if c.At != "" && !f.get("to").Given() {
		f.fault("at", `needs "to", the element to drop beside`)
	}
}

// SetsValue reports whether the binding gives its own control a value.
func (c *Control) SetsValue() bool {
	return c.Actuation == "type" || c.Actuation == "select" || c.Actuation == "check"
}

// OnlySetsValue reports whether it does so to an element, and submits nothing.
func (c *Control) OnlySetsValue() bool { return c.Locator != nil && !c.SubmitKey && c.SetsValue() }
