package teach

import (
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/value"
)

// Proposal is an action that the lessons suggest.
type Proposal struct {
	// Key stays the same as further lessons come.
	Key, Name, Does string
	Risky           bool
	// Route is its page's. Gesture and Check say in words what performs it and what would prove that; Check may be "".
	Route, Gesture, Check string

	list            *list
	goesTo          string
	binding         []value.Field
	input, contract value.Value
	// keys names each field in the payload, or is nil if the payload is the text itself.
	keys []string
}

// Propose returns one action for each control that was used, in the order of first use.
func Propose(lessons value.Value) []*Proposal {
	var all ordered.Map[string, *Proposal]
	gestures := readLessons(lessons)
	for i, g := range gestures {
		p := g.propose()
		if p == nil || g.isPartOfNext(gestures[i+1:]) {
			continue
		}
		if earlier := all.Get(p.Key); earlier == nil || earlier.Check == "" {
			all.Set(p.Key, p)
		}
	}
	proposals := all.Values()
	for i, p := range proposals {
		p.Name = unused(p.Name, func(name string) bool {
			return slices.ContainsFunc(proposals[:i], func(other *Proposal) bool { return other.Name == name })
		})
	}
	return proposals
}

// isPartOfNext recognises the clicks of a double click.
func (g *gesture) isPartOfNext(later []*gesture) bool {
	return g.kind == "click" && slices.ContainsFunc(later[:min(len(later), 2)], func(next *gesture) bool {
		return next.kind == "dblclick" && slices.Equal(next.control.handles, g.control.handles)
	})
}

// actuation returns what a map calls the gesture, with a verb for it. It is "" for one that is no action of its own.
func (g *gesture) actuation() (actuation, verb string) {
	c := &g.control
	switch {
	case g.inForm:
	case g.picked || g.kind == "change" && c.Is("select"):
		return "select", "Choose in"
	case c.takesText && (g.kind == "keydown" || g.kind == "change"):
		return "type", "Type into"
	case c.takesText || c.Is("select") || c.Role() == "combobox" || c.Role() == "option":
	case g.kind == "dblclick" && c.Role() == "":
		return "dblclick", "Double-click"
	case g.kind == "click" && g.fields != nil:
		return "click", "Fill in the form and press"
	case g.kind == "click" && (c.Role() != "" || g.outcome.showsChange() && !c.Is("label")):
		return "click", "Click"
	}
	return "", ""
}

func (g *gesture) propose() *Proposal {
	actuation, verb := g.actuation()
	p := &Proposal{Route: g.address.route(), list: g.row.asList()}
	inRow := p.list != nil
	locator := g.control.locator(inRow)
	if actuation == "" || !locator.Given() {
		return nil
	}
	p.binding = []value.Field{value.F("kind", value.String("element")), value.F("locator", locator), value.F("actuation", value.String(actuation))}
	title := g.control.title(inRow)
	p.Name, p.Risky, p.Gesture = identifier(title, actuation), soundsRisky(title), verb+" "+text.Quote(title)
	if g.kind == "keydown" {
		p.binding, p.Gesture = append(p.binding, value.F("submitKey", value.String("Enter"))), p.Gesture+" and press Enter"
	}
	p.input = value.String("none")
	switch {
	case g.fields != nil:
		p.takeForm(g.fields, inRow)
	case actuation == "type" || actuation == "select":
		p.input = schemaOf("string")
	}
	p.Key = p.Route + " " + value.Object(p.binding...).Literal()
	if inRow {
		p.Key, p.Gesture = p.Key+" "+p.list.selector, p.Gesture+" in a row"
	}
	p.Does = p.Gesture
	p.proposeCheck(g)
	return p
}

func schemaOf(kind string) value.Value { return value.Object(value.F("type", value.String(kind))) }

// takeForm gives the payload a key for each field that can be found. Radio buttons of one name are one field.
func (p *Proposal) takeForm(fields []element, inRow bool) {
	var locators, properties []value.Field
	required := []string{}
	p.keys = make([]string, len(fields))
	for i := range fields {
		field, kind := &fields[i], "string"
		locator, title := field.locator(inRow), field.title(inRow)
		switch group := slices.IndexFunc(field.handles, func(h handle) bool { return h.by == "name" }); {
		case field.IsRadio() && group >= 0:
			locator, title = bySelector(field.handles[group].css), field.handles[group].word
		case field.Toggles():
			kind = "boolean"
		case field.Role() == "spinbutton":
			kind = "number"
		case field.Multiple && field.Is("select"):
			kind = "array"
		}
		if !locator.Given() || slices.ContainsFunc(locators, func(f value.Field) bool { return value.Equal(f.Value, locator) }) {
			continue
		}
		p.keys[i] = unused(identifier(title, "field"), func(key string) bool { return slices.Contains(p.keys, key) })
		locators, properties = append(locators, value.F(p.keys[i], locator)), append(properties, value.F(p.keys[i], schemaOf(kind)))
		if field.required {
			required = append(required, p.keys[i])
		}
	}
	if locators != nil {
		p.binding = append(p.binding, value.F("fields", value.Object(locators...)))
		p.input = value.Object(value.F("type", value.String("object")), value.F("properties", value.Object(properties...)), value.F("required", value.Strings(required)))
	}
}

// Encode writes what a person reviews.
func (p *Proposal) Encode(w value.Writer) {
	w.Object()
	w.Key("key").String(p.Key)
	w.Key("name").String(p.Name)
	w.Key("does").String(p.Does)
	w.Key("risky").Bool(p.Risky)
	w.Key("page").String(p.Route)
	w.Key("gesture").String(p.Gesture)
	value.PutText(w, "check", p.Check)
	w.End()
}
