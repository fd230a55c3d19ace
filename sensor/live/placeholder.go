package live

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// filledIn returns an action whose control's locators are those of one fire.
func filledIn(action *graph.Action, about graph.Subject) *graph.Action {
	if !slices.ContainsFunc(action.Locators(), func(l *graph.Locator) bool { return l.Placeholders() != nil }) {
		return action
	}
	filled := *action
	c := &filled.Control
	c.Locator, _ = c.Locator.For(about)
	c.To, _ = c.To.For(about)
	c.Fields = slices.Clone(c.Fields)
	for i := range c.Fields {
		c.Fields[i].Locator, _ = c.Fields[i].Locator.For(about)
	}
	if c.Opener != nil {
		c.Opener = new(*c.Opener)
		c.Opener.Locator, _ = c.Opener.Locator.For(about)
	}
	return &filled
}

// namedBy returns the parts of a payload that an element's name and text give. The whole payload has no key.
func namedBy(l *graph.Locator, e *protocol.Element) (parts []value.Field) {
	read := func(t graph.Template, filled string) {
		for i, words := range t.Read(filled) {
			if p := t.Placeholders[i]; !p.Instance {
				parts = append(parts, value.F(p.Key, value.String(words)))
			}
		}
	}
	if l != nil {
		read(l.NameTemplate, e.Name())
		read(l.TextTemplate, e.OwnText())
	}
	return parts
}
