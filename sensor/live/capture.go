package live

import (
	"math"
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Captured is a person's payload, as the page held it at their gesture.
type Captured struct {
	Payload value.Value
	// Partial says that it is not all there: a secret was left out, or the page could not be read in time.
	Partial bool
}

// Capture reads what a person has entered for an action, in the shape that its input asks for.
// control is the element that they used. to is where they dragged it, and picked the option that they chose in it; either may be nil.
func (p *Page) Capture(action *graph.Action, instance *string, control, to *protocol.Element, picked *string) (c Captured) {
	const entered = protocol.Entry | protocol.Secret | protocol.State | protocol.Identity
	var b batch
	own := b.ask(protocol.Query{Ref: control.Ref, Want: entered, Limit: 1})
	fields := make([]func(protocol.Snapshot) protocol.Result, len(action.Control.Fields))
	for i, field := range action.Control.Fields {
		fields[i] = askOwn(&b, action, instance, protocol.Query{Find: field.Locator, Want: entered})
	}
	snapshot, answered := protocol.ReadNow(p.dom, b.queries)
	if !answered {
		return Captured{Partial: true}
	}

	schema, _ := action.Input.JSONSchema()
	var entries []value.Field
	for i, field := range action.Control.Fields {
		entries = append(entries, value.F(field.Key, fitted(c.entryOf(fields[i](snapshot)), schema.Get("properties").Get(field.Key))))
	}
	content := value.Undefined
	switch found := foremost(snapshot.Results[own]); {
	case picked != nil:
		content = value.String(*picked)
	case found == nil || action.Control.Actuation == "drag" || action.Control.Actuation == "rightclick":
	case action.Control.Actuation == "upload":
		content = c.entryOf(snapshot.Results[own])
		if entries == nil && !schema.Get("properties").Owns("value") {
			return Captured{fitted(content, schema), true}
		}
	case control.IsRadio() && action.Control.Actuation == "select":
		content = value.String(found.Element.Name())
	case control.Toggles() || action.Control.Actuation == "check": // It is read as it was before the click.
		content = value.Bool(!found.Checked || control.IsRadio())
	case control.Role() == "option":
		content = value.String(found.Element.Name())
	case action.Control.Actuation != "click":
		content = c.entryOf(snapshot.Results[own])
	}
	parts := namedBy(action.Control.Locator, control)
	if to != nil {
		parts = append(parts, namedBy(action.Control.To, to)...)
	}
	for _, part := range parts {
		if part.Key == "" {
			content = part.Value
		} else {
			entries = append(entries, value.F(part.Key, fitted(part.Value, schema.Get("properties").Get(part.Key))))
		}
	}
	c.Payload = fitted(content, schema)
	if entries != nil || content.Given() && (schema.Get("type").Is("object") || schema.Owns("properties")) {
		if !slices.ContainsFunc(entries, func(f value.Field) bool { return f.Key == "value" }) && (entries == nil || schema.Get("properties").Owns("value")) {
			entries = append(entries, value.F("value", fitted(content, schema.Get("properties").Get("value"))))
		}
		c.Payload = value.Object(entries...).Defined()
	}
	return c
}

// entryOf reads one field, which may be several radio buttons or checkboxes.
func (c *Captured) entryOf(r protocol.Result) value.Value {
	found := foremost(r)
	switch {
	case found == nil:
		return value.Undefined
	case found.Secret:
		c.Partial = true
		return value.String(value.Redacted)
	case found.Entry.Owns("size") || found.Entry.IsArray() && slices.ContainsFunc(found.Entry.Items(), value.Value.IsObject):
		c.Partial = true // Files come without their content.
		return found.Entry
	case len(r.Found) == 1 || !found.Element.Toggles():
		return found.Entry
	}
	var names []string
	for _, choice := range r.Found {
		if choice.Checked {
			names = append(names, choice.Element.Name())
		}
	}
	if !found.Element.IsRadio() {
		return value.Strings(names)
	} else if names == nil {
		return value.Undefined
	}
	return value.String(names[0])
}

// fitted turns text into a number, or a file into a list, where the schema wants one. An empty field then has no value.
func fitted(entry, schema value.Value) value.Value {
	if schema.Get("type").Is("array") && entry.Owns("size") {
		return value.Array(entry)
	}
	if wanted := schema.Get("type"); !entry.IsString() || !wanted.Is("number") && !wanted.Is("integer") {
		return entry
	}
	if text.IsBlank(entry.Str()) {
		return value.Undefined
	}
	if number := text.ToNumber(entry.Str()); !math.IsNaN(number) {
		return value.Number(number)
	}
	return entry
}
