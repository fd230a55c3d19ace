package teach

import (
	"slices"

	"footfall/core/value"
)

// addReadings offers a page's main text, its table unless that is a list of the map, and its messages.
func (l *Learnt) addReadings(p *page, own personal) {
	add := func(name, what, kind string, locator value.Value) {
		if locator.Given() {
			l.add(&Draft{name: name, gesture: "Read " + what, page: p, reading: value.Sparse(value.F(kind, locator)), byAgent: l.drafts[0].byAgent})
		}
	}
	v := p.views[len(p.views)-1]
	if h, found := own.best(v.main.handles, []string{"tag", "role", "id"}, func(h handle) bool { return h.word != "div" }); found {
		add("text", "the page's main text", "text", bySelector(h.css))
	}
	hasList := slices.ContainsFunc(l.drafts, func(d *Draft) bool { return d.page == p && d.list != nil && d.list.row.tag == "tr" })
	if css := own.locate(&v.table, wholePage).Get("selector").Str(); css != "" && !hasList {
		add("table", "the rows of the table", "texts", bySelector(css+" tr"))
	}
	if l.errors != "" && slices.ContainsFunc(l.drafts, func(d *Draft) bool { return d.page == p && d.sends }) {
		add("errors", "the messages of error", "texts", bySelector(l.errors))
	}
}

// reading gives the text that the person pointed at. In a row, it is that part of every row.
func (e *example) reading(*site) (*Draft, string) {
	c := e.control
	own := append(slices.Clip(e.personal), c.text, c.value)
	c.handles = keep(c.handles, func(h handle) bool { return h.by != "label" || c.isField() })
	kind, locator := "text", own.locate(&c, wholePage)
	switch {
	case c.secret:
		return nil, "It is a secret, which no agent may read."
	case c.toggles:
		kind = "checked"
	case c.isField():
		kind = "value"
	case e.list != nil:
		if i := slices.IndexFunc(e.list.row.parts, func(p part) bool { return p.isControl && p.missing == 0 && own.kind(p.handle) != "" }); i >= 0 {
			kind, locator = "texts", bySelector(e.list.selector+" "+e.list.row.parts[i].css)
		}
	}
	if !locator.Given() {
		return nil, cannotBeFound
	}
	title := own.title(&c)
	return &Draft{name: identifier(title, "text"), gesture: "Read " + title, page: e.before.page, lessons: e.lessons, reading: value.Sparse(value.F(kind, locator))}, ""
}
