package teach

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

// sturdiest ranks what a selector can rest on. A name that a person can see comes after the first three.
var sturdiest = []string{"data-testid", "data-test", "data-cy", "id", "name", "class", "role", "type", "tag"}

const (
	madeForTests  = 3
	longestName   = 60
	selectorField = "selector"
)

func (h handle) isSturdy() bool {
	return !isGenerated(h.word) && (h.by != "class" || !namesState(h.word))
}

func (r reach) isOne(inRow bool) bool { return inRow && r.inRow == 1 || !inRow && r.inPage == 1 }

// bestHandle returns the sturdiest that finds this element alone, among some kinds, or nil.
func (e *element) bestHandle(inRow bool, kinds []string) *handle {
	for _, by := range kinds {
		// Each row's element has an id of its own.
		if at := slices.IndexFunc(e.handles, func(h handle) bool { return h.by == by && h.isSturdy() && h.isOne(inRow) && (by != "id" || !inRow) }); at >= 0 {
			return &e.handles[at]
		}
	}
	return nil
}

func bySelector(css string) value.Value {
	return value.Object(value.F(selectorField, value.String(css)))
}

func (e *element) byName() value.Value {
	name := value.F("name", value.String(e.name))
	if e.Role() == "" {
		return value.Object(name)
	}
	return value.Object(value.F("role", value.String(e.Role())), name)
}

// locator finds the element alone, in the page or in its row. It is undefined if nothing simple does.
func (e *element) locator(inRow bool) value.Value {
	if h := e.bestHandle(inRow, sturdiest[:madeForTests]); h != nil {
		return bySelector(h.css)
	}
	// A name with a number in it, such as "Cart (2)", is likely to change.
	named := e.name != "" && !e.nameVaries && text.Len(e.name) <= longestName && e.namesakes.isOne(inRow)
	if named && !strings.ContainsFunc(e.name, isDigit) {
		return e.byName()
	}
	if h := e.bestHandle(inRow, sturdiest[madeForTests:]); h != nil {
		return bySelector(h.css)
	}
	if named && !inRow {
		return e.byName()
	}
	return value.Undefined
}

// title is what to call the element: its name, or else the best word that it has.
func (e *element) title(inRow bool) string {
	if e.name != "" && !e.nameVaries && strings.ContainsFunc(e.name, func(r rune) bool { return isLetter(r) || r >= 0x370 && r < 0x2000 || r >= 0x3040 }) {
		return text.Clip(e.name, longestName)
	}
	if h := e.bestHandle(inRow, sturdiest); h != nil {
		return h.word
	}
	return cmp.Or(e.Role(), e.Tag)
}

// list is a repeating container.
type list struct {
	name, selector string
	// key is as a map writes it. label finds a row's main text, or is "".
	key   value.Value
	label string
}

// asList returns nil unless the rows can be found and told apart. An item that is only a link, as in a menu, is no row.
func (r *row) asList() *list {
	if r == nil {
		return nil
	}
	l := r.find()
	for i := range r.texts {
		if h := r.texts[i].bestHandle(true, sturdiest); h != nil && l != nil && l.label == "" {
			l.label = h.css
		} else if l != nil && l.label == "" && i == 0 && r.texts[i].Is("td") {
			l.label = "td"
		}
	}
	switch {
	case l != nil && r.keyAttribute != "":
		l.key = value.Object(value.F("attribute", value.String(r.keyAttribute)))
	case l != nil && l.label != "":
		l.key = value.Object(value.F("text", value.String(l.label)))
	default:
		return nil
	}
	return l
}

// find goes up from the row to the first holder that can be found alone.
func (r *row) find() *list {
	path := r.tag
	for i := range r.holders {
		holder := &r.holders[i]
		if h := holder.bestHandle(false, sturdiest); h != nil {
			name := "row"
			if h.by != "tag" {
				name = identifier(h.word, name)
			}
			return &list{name: name, selector: h.css + " > " + path}
		}
		if len(holder.handles) > 0 {
			path = holder.handles[len(holder.handles)-1].css + " > " + path
		}
	}
	return nil
}
