package teach

import (
	"cmp"
	"slices"

	"footfall/core/base/text"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
)

// list is a repeating container, and the row of it that was used.
type list struct {
	row      *row
	selector string
	key      part
}

// listOf finds the innermost row that is a record. lost says that there is one, but no way to name it.
func listOf(g *gesture) (l *list, lost bool) {
	if g.inFrame || g.inDialog && g.control.path == "" && len(g.fields) > 0 {
		return nil, false
	}
	for i := range g.rows {
		r := &g.rows[i]
		key, found := r.key(g)
		isRepeated := !g.control.hasOwnName(r.texts())
		switch {
		case !found:
			lost = lost || r.marked && r.twins > 0 && isRepeated
		case !isRepeated && (r.size > 1 || len(g.fields) > 1) && g.control.path == "" && r.level > 0:
		case key.isControl && g.control.role != "" && !g.opensRecord(r, key.text):
		case !r.marked && !isRepeated && !key.isControl:
		case !r.marked && (g.control.role == "" || len(g.fields) > 0 && r.twins*2 < r.size):
		case r.tag == "article" && r.size == 1:
		default:
			return &list{row: r, key: key, selector: r.selector()}, false
		}
	}
	return nil, lost
}

// texts lists what the row says of its record.
func (r *row) texts() (texts personal) {
	for _, p := range r.parts {
		if !p.isControl && (p.repeated == 0 || r.size == 1) {
			texts = include(texts, p.text)
		}
	}
	return texts
}

func (e *element) hasOwnName(p personal) bool {
	_, found := p.best(e.lasting(), slices.Concat(forTests, []string{"label", "name"}), func(h handle) bool { return isOnly(h) && !text.HasDigit(h.word) })
	return found
}

// key picks the part that names every row, and the most of them apart. A title comes before other text, and text before an attribute.
func (r *row) key(g *gesture) (best part, found bool) {
	rank := func(p part) int {
		switch {
		case p.repeated > 0:
			return 4 + p.repeated
		case p.isControl && g.control.path != "" && r.size > 1:
			return 0
		case p.by == "tag" && len(p.word) == 2 && p.word[0] == 'h':
			return 1
		case p.by == "attribute":
			return 3
		}
		return 2
	}
	for _, p := range r.parts {
		kind := personal{p.text}.kind(p.handle)
		if p.by != "attribute" && kind == "" || p.missing > 0 || p.repeated*2 >= r.size && r.size > 1 || !isWorded(p.text) || mentionsAny(p.text, "ago") {
			continue
		}
		isSturdier := p.text == best.text && personal(nil).kind(best.handle) == "look" && kind != "tag"
		if !found || rank(p) < rank(best) || rank(p) == rank(best) && isSturdier {
			best, found = p, true
		}
	}
	return best, found
}

// opensRecord tells a link to a record from one in a menu, which is also one of several.
func (g *gesture) opensRecord(r *row, name string) bool {
	if g.control.path == "" {
		return g.control.role == "row" || r != nil && r.tag == "tr" && r.twins > 0 && !g.submits
	}
	to, from := readAddress(g.control.path), g.before.address
	saysMore := r != nil && r.marked && (r.texts() != nil || r.tag == "tr")
	for _, segment := range to.segments {
		if !slices.Contains(from.segments, segment) && (isID(segment) || r != nil && segment == name || saysMore && sameWords(segment, name)) {
			return true
		}
	}
	return slices.ContainsFunc(to.query, func(q pair) bool {
		return !namesKind(q.key) && !slices.Contains(from.query, q) && (sameWords(q.value, name) || mentionsAny(q.key, "id"))
	})
}

// selector matches all of the row's like, inside the nearest holder that can be found.
func (r *row) selector() string {
	texts := r.texts()
	isShared := func(h handle) bool { return slices.Contains(r.shared, h.css) }
	own, _ := texts.best(r.handles, slices.Concat(forTests, []string{"class", "role", "look", "tag"}), isShared)
	css := cmp.Or(own.css, r.tag)
	switch holder, level := texts.holder(&r.element, wholePage); level {
	case 0:
		return css
	case 1:
		return holder + " > " + css
	default:
		return holder + " " + css
	}
}

// declare gives the area. Its rows show their text, unless that is only their key.
func (l *list) declare() value.Value {
	key := value.Sparse(value.TextField("text", l.key.css))
	if l.key.by == "attribute" {
		key = value.Sparse(value.TextField("attribute", l.key.word))
	}
	shows := value.Undefined
	if l.row.text != l.key.text {
		shows = mapedit.With(shows, []string{"text", "text"}, bySelector(l.selector))
	}
	return value.Sparse(value.FlagField("repeats", true), value.F("rows", value.Sparse(value.TextField("selector", l.selector), value.F("key", key))), value.F("shows", shows))
}

// locate finds the control in its row. A click on the row itself goes to its key.
func (l *list) locate(c *element, p personal) value.Value {
	isRow := l.row.level == 0 || c.role == "" && c.text != "" && !c.takesText
	switch {
	case (isRow || l.key.isControl) && l.key.css != "":
		return bySelector(l.key.css)
	case isRow:
		return bySelector(l.selector)
	}
	return p.locate(c, l.row.level)
}
