package drive

import (
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
)

// draftOf declares the action that would have served a use. It holds no input, and no query of an address.
func draftOf(plan *session.UsePlan) value.Value {
	locator := func(l *graph.Locator) value.Value {
		if l == nil {
			return value.Undefined
		}
		return value.Sparse(value.TextField("role", l.Role), value.TextField("name", text.Cut(l.Names[0][0], value.MaxText)))
	}
	c := &plan.Action.Control
	does, binding := plan.Action.Description, []value.Field(nil)
	switch {
	case c.Locator != nil:
		actuation := c.Actuation
		does = explore.Verb(actuation) + " " + text.Quote(text.Cut(c.Locator.Names[0][0], longestKey))
		binding = []value.Field{value.TextField("kind", "element"), value.F("locator", locator(c.Locator)), value.TextField("actuation", actuation),
			value.F("to", locator(c.To)), value.TextField("at", c.At), value.TextField("dialog", c.Dialog)}
	case c.Kind == visitKind && c.Address != graph.Back:
		path := withoutQuery(plan.Payload.Str())
		does, binding = "Open "+path, []value.Field{value.TextField("kind", "url"), value.TextField("href", path)}
	}
	if c.SubmitKey {
		binding = append(binding, value.TextField("submitKey", "Enter"))
	}
	if c.Chord != "" && c.Chord != "Enter" {
		binding = []value.Field{value.TextField("kind", "keychord"), value.TextField("chord", c.Chord)}
	} else if c.Fields != nil {
		var fields []value.Field
		keys := []string{"value"}
		for _, field := range c.Fields {
			key := freeKey(field.Locator.Names[0][0], keys) // The use's own key may quote a row.
			keys, fields = append(keys, key), append(fields, value.F(key, locator(field.Locator)))
		}
		binding = append(binding, value.F("fields", value.Object(fields...)))
	}
	draft := []value.Field{value.TextField("does", does)}
	if binding != nil && c.Actuation != scrollGesture {
		draft = append(draft, value.F("binding", value.Sparse(binding...)))
	}
	if explore.NeedsYes(plan.Use) {
		draft = append(draft, value.F("confirm", value.Bool(true)))
	}
	return value.Object(draft...)
}
