package graph

import (
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

const deepestWithin = 8

// Locator says how to find elements. All its given parts must match.
type Locator struct {
	Role     string
	Names    []NamePattern
	Selector string
	// Text, unless it is nil, is what the element's own text must fit.
	Text   NamePattern
	Within *Locator
	// These are the name and the text as written, if they have placeholders. Until For has filled those in, they are wildcards.
	NameTemplate, TextTemplate Template
	// Ref, in an action made on the spot, is a ref of the outline. The locator then finds only the Element that this meant when last checked.
	Ref     string
	Element int
	// Field is where it stands in its action or node, such as "binding.locator".
	Field string
}

// NamePattern is the pieces of a name between its wildcards, with white space reduced. One piece is a whole name.
type NamePattern []string

// Named makes a pattern of text that is to be taken as it is.
func Named(name string) []NamePattern { return []NamePattern{{text.Squash(name)}} }

// Fits reports whether a name, with its white space reduced, has the pieces in order.
func (p NamePattern) Fits(name string) bool {
	rest, starts := strings.CutPrefix(name, p[0])
	if !starts || len(p) == 1 {
		return starts && rest == ""
	}
	for _, piece := range p[1 : len(p)-1] {
		var found bool
		_, rest, found = strings.Cut(rest, piece)
		if !found {
			return false
		}
	}
	return strings.HasSuffix(rest, p[len(p)-1])
}

// FitsWords reports whether a name and an own text, both squashed, are what the locator asks for.
func (l *Locator) FitsWords(name, ownText string) bool {
	for _, pattern := range l.Names {
		if !pattern.Fits(name) || name == "" && l.NameTemplate.Placeholders != nil {
			return false
		}
	}
	return l.Text == nil || ownText != "" && l.Text.Fits(ownText)
}

// locator reads a locator, or nil if the key is undefined.
func (f fields) locator(key string) *Locator {
	if !f.get(key).Given() {
		return nil
	}
	return f.requiredLocator(key)
}

func (f fields) requiredLocator(key string) *Locator {
	l := f.child(key).readLocator()
	if l == nil {
		f.fault(key, `would match anything. Give it a "role" and a "name", a "text" or a "selector"`)
		return &Locator{}
	}
	return l
}

// readLocator gives nil if no part says what to look for. A role or name that is no string counts as absent.
func (f fields) readLocator() *Locator {
	l := &Locator{Selector: f.selector("selector"), Field: strings.TrimSuffix(f.prefix, ".")}
	if role := f.get("role"); role.IsString() {
		l.Role = role.Str()
	}
	if name := f.get("name"); name.IsString() {
		template := ParseTemplate(text.Squash(name.Str()))
		l.Names = []NamePattern{template.Pieces}
		if template.Placeholders != nil {
			l.NameTemplate = template
		}
	}
	if f.get("text").Given() {
		l.TextTemplate = ParseTemplate(text.Squash(f.sentence("text")))
		l.Text = l.TextTemplate.Pieces
	}
	if pattern := f.optionalText("nameMatches"); pattern != nil {
		l.Names = append(l.Names, strings.Split(text.Squash(*pattern), "*"))
	}
	if strings.Count(f.prefix, "within.") < deepestWithin {
		l.Within = f.locator("within")
	} else if f.get("within").Given() {
		f.fault("within", "is nested more than "+strconv.Itoa(deepestWithin)+" deep")
	}
	if l.Role == "" && l.Names == nil && l.Text == nil && l.Selector == "" {
		return nil
	}
	return l
}

// selector reads CSS, or "" if the key is undefined. Only a page can tell whether it parses.
func (f fields) selector(key string) string {
	if !f.get(key).Given() {
		return ""
	}
	return f.sentence(key)
}

// keep copies the keys that are given, as they were written, for the compiled spec.
func (f fields) keep(keys ...string) (kept []value.Field) {
	for _, key := range keys {
		if f.get(key).Given() {
			kept = append(kept, value.F(key, f.data(key)))
		}
	}
	return kept
}

func putFields(w value.Writer, kept []value.Field) {
	for _, field := range kept {
		w.Key(field.Key).Value(field.Value)
	}
}

// Locators returns all of the action's own, without those that they are within.
func (a *Action) Locators() []*Locator {
	all := []*Locator{a.Control.Locator, a.Control.To, a.RejectedWhen}
	if a.Control.Opener != nil {
		all = append(all, a.Control.Opener.Locator)
	}
	for _, field := range a.Control.Fields {
		all = append(all, field.Locator)
	}
	for _, check := range a.Verify.Page {
		all = append(all, check.Target)
	}
	return given(all)
}

// Locators returns all of the node's own, likewise.
func (n *Node) Locators() []*Locator {
	all := append([]*Locator{n.Element}, n.Shows.Locators()...)
	if n.Rows != nil {
		all = append(all, &Locator{Selector: n.Rows.Selector, Field: "rows"})
	}
	return given(all)
}

func given(locators []*Locator) (kept []*Locator) {
	for _, l := range locators {
		if l != nil {
			kept = append(kept, l)
		}
	}
	return kept
}
