package outline

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Control is what an agent can refer to: something to use, or a part of the page. Its words are masked.
type Control struct {
	// Ref is "" until a Reader has given it one.
	Ref string
	// Element is the page's own number for it.
	Element    int
	Role, Name string
	// Tag is in small letters, and Type that of an input or a button.
	Tag, Type string
	// Hint is the best sign of what a control with no name is for.
	Hint string
	// Value is what a field holds. Shows is the text of a control whose name is something else.
	Value, Shows string
	// States are words of our own, such as "checked".
	States  []string
	Options []string
	protocol.Declared
	// IsPart is set for a dialog, a table or the like.
	IsPart bool

	node *node
	line *Line
	// trueName is not masked.
	trueName string
	// record is the row or card that it belongs to, or nil.
	record   *node
	identity identity
}

// HoldsValue reports whether it is set, as opposed to pressed.
func (c *Control) HoldsValue() bool { return isFieldRole(c.Role) || c.Type == "file" }

func (c *Control) isLabelledBy(words string) bool {
	return c.HoldsValue() && strings.TrimRight(c.Name, " *:") == strings.TrimRight(words, " *:")
}

func ownLabel(n *node) string {
	return cmp.Or(squash(n.get("aria-label")), squash(n.get(":label")), squash(n.get("alt")))
}

// longestName is for a control whose content is listed under it.
const longestName = 80

// nameOf also says whether the name has all the text in the control.
func nameOf(n *node) (name string, isContent bool) {
	label := ownLabel(n)
	switch inputType := n.get(":type"); {
	case n.is("input") && n.role == "button" && inputType != "file":
		return cmp.Or(label, squash(n.get(":value")), squash(n.get("title")), map[string]string{"submit": "Submit", "reset": "Reset"}[inputType]), false
	case n.is("input") || n.is("select") || n.is("textarea") || isFieldRole(n.role) && !isToggle(n.role):
		return cmp.Or(label, squash(n.get("title")), squash(n.get("placeholder")), squash(n.get("aria-placeholder")), wrapperLabel(n)), false
	case label != "" && (!n.is("button") || n.has("aria-label") || n.words == 0 || n.has("role")):
		return label, false
	case n.holdsControl || n.holdsStructure:
		return firstWords(n), false
	}
	words := content(n, false)
	if words == "" {
		return cmp.Or(label, titleIn(n)), false
	}
	return words, true
}

// wrapperLabel is for a field whose label was put on the element around it.
func wrapperLabel(field *node) string {
	if field.parent.role != "" {
		return ""
	}
	return squash(field.parent.get("aria-label"))
}

func isToggle(role string) bool { return role == "checkbox" || role == "radio" || role == "switch" }

func firstWords(n *node) (words string) {
	n.each(func(at *node) bool {
		if words == "" && at.isText() && isWorded(at.text) {
			words = squash(at.text)
		}
		return words == ""
	})
	return words
}

func titleIn(n *node) (title string) {
	n.each(func(at *node) bool {
		title = cmp.Or(title, squash(at.get("title")), squash(at.get("data-tooltip")))
		return title == ""
	})
	return title
}

func (b *builder) control(n *node) *Control {
	c := &Control{Element: n.element(), Role: n.role, Type: n.get(":type"), Tag: n.text, node: n}
	name, isContent := nameOf(n)
	c.trueName, c.Name, c.Declared = name, b.mask(name), b.declared[c.Element]
	if n.holdsControl && ownLabel(n) == "" && !c.HoldsValue() {
		c.Name = clip(pieceOf(b.mask(content(n, true)), c.Name), longestName)
	}
	b.readValue(c)
	if !c.HoldsValue() || isToggle(c.Role) {
		if drawn := shownBeside(n, name, isContent); drawn != "" {
			c.Shows = b.mask(drawn)
		}
	}
	if !isWorded(name) {
		c.Hint = clip(b.mask(hintOf(n)), longestName)
	}
	if c.Hint == c.Name {
		c.Hint = ""
	}
	c.States = statesOf(n)
	return c
}

// pieceOf gives a piece of a masked text, unless that was a piece of a secret.
func pieceOf(masked, piece string) string {
	if strings.Contains(masked, value.Redacted) && !strings.Contains(masked, piece) {
		return value.Redacted
	}
	return piece
}

// shownBeside gives the text in a control that its name lacks.
func shownBeside(n *node, name string, isContent bool) string {
	if n.first == nil || n.holdsControl || n.holdsStructure || isContent && n.first.next == nil && n.first.isText() {
		return ""
	}
	drawn, known := content(n, true), strings.ToLower(name)
	for word := range strings.FieldsSeq(strings.ToLower(drawn)) {
		if isWorded(word) && !strings.Contains(known, word) {
			return drawn
		}
	}
	return ""
}

func (b *builder) readValue(c *Control) {
	n := c.node
	var chosen []string
	for option := n.first; option != nil && n.is("select"); option = option.next {
		label := b.mask(squash(option.text))
		if option.kind == 'O' {
			chosen = append(chosen, label)
		}
		if option.kind != 'x' && label != "" {
			c.Options = append(c.Options, label)
		}
	}
	switch {
	case n.has(":secret"):
		if n.has(":filled") {
			c.Value = value.Redacted
		}
	case n.is("select"):
		c.Value = strings.Join(chosen, ", ")
	case !c.HoldsValue() || isToggle(c.Role):
	case n.is("input") || n.is("textarea"):
		c.Value = b.mask(visible(n.get(":value")))
	case n.has("aria-valuenow") || n.has("aria-valuetext"):
		c.Value = b.mask(squash(cmp.Or(n.get("aria-valuetext"), n.get("aria-valuenow"))))
	case n.has(":editable"):
		c.Value = b.mask(editorText(n))
	case !n.holdsControl:
		c.Value = b.mask(content(n, true))
	}
}

// ariaStates gives our word for each value of an attribute that is worth one.
var ariaStates = [...]struct{ attribute, value, word string }{
	{"aria-checked", "true", "checked"}, {"aria-checked", "mixed", "mixed"}, {"aria-pressed", "true", "pressed"}, {"aria-pressed", "false", "not pressed"},
	{"aria-selected", "true", "selected"}, {"aria-expanded", "true", "expanded"}, {"aria-expanded", "false", "collapsed"},
	{"aria-disabled", "true", "disabled"}, {"aria-required", "true", "required"}, {"aria-readonly", "true", "readonly"}, {"aria-invalid", "true", "invalid"},
	{"aria-busy", "true", "busy"}, {"aria-sort", "ascending", "ascending"}, {"aria-sort", "descending", "descending"},
}

var toldTypes = []string{"password", "email", "tel", "url", "date", "time", "datetime-local", "month", "week", "color", "file"}

func statesOf(n *node) (states []string) {
	add := func(applies bool, word string) {
		if applies && !slices.Contains(states, word) {
			states = append(states, word)
		}
	}
	if n.has(":type") {
		add(slices.Contains(toldTypes, n.get(":type")), n.get(":type"))
		add(n.is("textarea"), "multiline")
		add(n.says(":checked"), "checked")
		add(n.get(":checked") == "mixed", "mixed")
		add(n.has("multiple"), "multiple")
		add(n.has(":disabled"), "disabled")
		add(n.has("required"), "required")
		add(n.has("readonly"), "readonly")
		add(n.has(":invalid"), "invalid")
	}
	if strings.Contains(n.attributes, "@aria-") {
		for _, state := range &ariaStates {
			add(n.get(state.attribute) == state.value, state.word)
		}
		add(n.has("aria-current") && n.get("aria-current") != "false", "current")
	}
	if n.is("summary") {
		add(n.parent.has("open"), "expanded")
		add(!n.parent.has("open"), "collapsed")
	}
	add(n.says("draggable"), "draggable")
	add(n.has(":hover"), "on hover")
	return states
}
