package explore

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/sha256"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
)

const longestName = 120

var gestureWords = map[string]string{
	"click": "Click", "dblclick": "Double-click", "rightclick": "Right-click", "check": "Set", "type": "Type in", "select": "Choose in",
	"hover": "Point at", "drag": "Drag", "press": "Press a key in", "upload": "Upload a file to", "scroll": "Scroll",
}

// Verb words a gesture, to stand before a control.
func Verb(gesture string) string { return gestureWords[gesture] }

var roleWords = map[string]string{
	"textbox": "field", "searchbox": "search field", "spinbutton": "number field", "combobox": "list", "listbox": "list", "radio": "choice",
	"menuitem": "menu item", "menuitemcheckbox": "menu item", "menuitemradio": "menu item", "treeitem": "item", "generic": "control", "": "control",
}

// Describe gives what a card says of a use, and what a standing permission knows it by.
func Describe(u Use) *graph.Improvised {
	c := u.Control
	if c == nil {
		return &graph.Improvised{Says: "Open the address " + text.Clip(withoutTokens(u.Address, u.Known), 4*longestName)}
	}
	says := gestureWords[u.Gesture] + " " + c.inWords()
	switch {
	case u.Gesture == "press" && text.Len(u.Input.Str()) > 1 && !c.Secret:
		says = "Press " + text.Clip(u.Input.Str(), longestName) + " in " + c.inWords()
	case u.To != nil:
		says += " to " + u.To.inWords()
	case isWebAddress(c.Address) && !c.SameOrigin:
		says += ", which leads to " + inShort(c.Address)
	}
	if u.AcceptsDialog {
		says += ", and accept its dialog"
	}
	if len(u.Fields) > 0 {
		says = "Fill in " + text.Count(len(u.Fields), "field") + ", then " + strings.ToLower(says[:1]) + says[1:]
	}
	return &graph.Improvised{
		Says: says, Record: cmp.Or(c.Record, c.Within), Page: inShort(withoutOrigin(c.Page)), Control: identity(u),
		Ticks: slices.ContainsFunc(u.Fields, func(f Field) bool { return f.Ticks }),
	}
}

func (c *Control) inWords() string {
	kind := cmp.Or(roleWords[c.Role], c.Role)
	name := c.Name
	if c.Role == "row" {
		name = cmp.Or(strings.Trim(c.Record, " |"), name)
	}
	if name == "" {
		return "an unnamed " + kind
	}
	return "the " + kind + " “" + text.Clip(name, longestName) + "”"
}

// identity is the same for the same gesture on the same control in any document. It is "" if nothing tells the control from another.
// The fields of the control's own form go with it. Any other field could send by itself, so it is part of the identity.
func identity(u Use) string {
	parts, controls := []string{u.Gesture}, []*Control{u.Control}
	if u.Gesture == "press" {
		parts = append(parts, u.Input.Str())
	}
	if u.AcceptsDialog {
		parts = append(parts, "accept")
	}
	if u.To != nil {
		controls = append(controls, u.To)
	}
	for _, f := range u.Fields {
		if f.Control.Form == nil || f.Control.target() != u.Control.target() || f.Control.Record != u.Control.Record {
			controls = append(controls, f.Control)
		}
	}
	for _, c := range controls {
		if c.Name == "" || c.Page == "" || c.HasTwin || c.Secret && u.Gesture == "press" {
			return ""
		}
		parts = append(parts, withoutTokens(c.Page, true), c.Within, c.Record, c.Role, c.Name, c.Tag, withoutTokens(c.Address, true), c.target())
	}
	for i := range parts {
		parts[i] = strconv.Quote(parts[i])
	}
	return sha256.Hex([]byte(strings.Join(parts, "")))
}

// target leaves out the query, whose hidden fields change from one load to the next.
func (c *Control) target() string {
	if c.Form == nil {
		return ""
	}
	path, _, _ := strings.Cut(c.Form.Address, "?")
	return c.Form.Method + " " + path
}

// inShort leaves out all that could be secret.
func inShort(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return text.Clip(withoutTokens(address, false), longestName)
}

func withoutTokens(address string, known bool) string {
	for _, token := range tokensIn(address, known) {
		address = strings.ReplaceAll(address, token.before+token.text, token.before+value.Redacted)
	}
	return address
}
