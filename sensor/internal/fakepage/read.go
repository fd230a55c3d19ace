package fakepage

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/route"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// DOM is a page.Hand.
type DOM struct {
	Href      string
	Departure int
	Document  protocol.Document
	// Hidden says that the tab is.
	Hidden bool
	// Broken is what every read and touch fails with.
	Broken error
	// On holds the app's handlers, by a move and an id such as "up save". Each runs once.
	On map[string]func()
	// Focused is the id of the element that has the focus.
	Focused string

	history
	tick    int
	body    *Node
	lastRef int
	touches []string
	// deliver passes an answer on, at once or late.
	deliver func(answer func())
}

// Path describes an element as a gesture on it would.
func (d *DOM) Path(id string, plan *protocol.Plan) protocol.Path { return d.Get(id).path(plan) }

// Read implements page.Reader. It gives only the facts that a query wants.
func (d *DOM) Read(queries []protocol.Query, answer func(protocol.Snapshot, error)) {
	d.notice()
	s, err := protocol.Snapshot{Address: address(d.Href), Document: d.Document, Departure: d.Departure}, d.Broken
	for _, q := range queries {
		s.Results = append(s.Results, d.answer(q))
	}
	if err != nil {
		s = protocol.Snapshot{}
	}
	d.deliver(func() { answer(s, err) })
}

func address(href string) protocol.Address {
	location := func(written string) *protocol.Location {
		path, query, _ := strings.Cut(written, "?")
		values, _ := url.ParseQuery(query)
		return &protocol.Location{Segments: route.Segments(path), Query: values}
	}
	path, fragment, _ := strings.Cut(href, "#")
	a := protocol.Address{Href: href, Path: *location(path)}
	a.Pathname, _, _ = strings.Cut(path, "?")
	if fragment == "" || fragment[0] == '/' {
		a.Fragment = location(fragment)
	}
	return a
}

// hit is an element with the key of the row that it is in.
type hit struct {
	*Node
	row *string
}

func (d *DOM) answer(q protocol.Query) protocol.Result {
	if q.Find != nil && strings.Contains(q.Find.Selector, "!") {
		return protocol.Result{Faulty: true}
	}
	if q.Want&protocol.Mark != 0 {
		return protocol.Result{Mark: d.Mark(), SignedIn: d.offers("Sign out")}
	}
	if q.Want&protocol.Changes != 0 {
		return protocol.Result{Scene: d.scene(q.Since)}
	}
	if strings.HasPrefix(q.Visit, "/") {
		return protocol.Result{Addresses: []protocol.Address{address(q.Visit)}}
	}
	hits := d.run(q)
	result := protocol.Result{Count: len(hits)}
	for _, h := range hits {
		if q.Links && h.Has("href") {
			result.Addresses = append(result.Addresses, address(h.Attr["href"]))
		}
	}
	for _, h := range hits[:min(q.Limit, len(hits))] {
		result.Found = append(result.Found, d.describe(h, q))
	}
	return result
}

func (d *DOM) byRef(ref int) *Node {
	return append(slices.DeleteFunc(d.body.all(), func(n *Node) bool { return n.ref != ref }), nil)[0]
}

func present(nodes ...*Node) (hits []hit) {
	for _, n := range nodes {
		if n != nil {
			hits = append(hits, hit{Node: n})
		}
	}
	return hits
}

func (d *DOM) run(q protocol.Query) []hit {
	hits := present(d.body)
	switch {
	case q.Ref != 0:
		return present(d.byRef(q.Ref))
	case q.Focused:
		return present(d.Get(d.Focused))
	case q.Under != 0:
		hits = present(d.byRef(q.Under))
		if hits != nil && hits[0].Has("controls") {
			hits = present(hits[0].Node, d.Get(hits[0].Attr["controls"]))
		}
	case q.Find == nil && len(q.Scope) == 0:
		return nil
	}
	for _, step := range q.Scope {
		if step.Rows == nil {
			hits = locate(step.Element, hits)
		} else if keyed := rows(step.Rows.Rows, step.Keys, hits); keyed == nil && step.Otherwise != nil {
			hits = rows(step.Rows.Rows, []string{*step.Otherwise}, hits)
		} else {
			hits = keyed
		}
	}
	if q.Find != nil {
		hits = locate(q.Find, hits)
	}
	return slices.DeleteFunc(hits, func(h hit) bool {
		return q.OutsideRowsOf != nil && first(h.lineage(), q.OutsideRowsOf.Rows.Selector) != nil
	})
}

func locate(l *graph.Locator, around []hit) (hits []hit) {
	for _, outer := range around {
		for _, n := range outer.all() {
			if l.Element == 0 && n.fits(l) || l.Element == n.ref {
				hits = append(hits, hit{n, outer.row})
			}
		}
	}
	return hits
}

func rows(r *graph.Rows, keys []string, around []hit) (hits []hit) {
	for _, h := range locate(&graph.Locator{Selector: r.Selector}, around) {
		if key := h.key(r); h.rendered() && (keys == nil || slices.Contains(keys, key)) {
			hits = append(hits, hit{h.Node, &key})
		}
	}
	return hits
}

func (d *DOM) describe(h hit, q protocol.Query) protocol.Found {
	wants := func(fact protocol.Want) bool { return q.Want&fact != 0 }
	f := protocol.Found{
		Ref: h.ref, Row: h.row, Rendered: wants(protocol.Rendered) && h.rendered(), Secret: wants(protocol.Secret) && h.secret(),
		Enabled: wants(protocol.State) && !h.Has("disabled"), Checked: wants(protocol.State) && h.Has("checked"),
	}
	if wants(protocol.Unsent) && h.Has("draft") {
		f.Draft = &protocol.Draft{Label: h.element().Name(), Text: h.value().Str(), Edit: len(h.Attr["value"])}
	}
	if wants(protocol.Fresh) {
		f.Touched, f.Live = d.touchedAt(h.Node), first(h.lineage(), messageRoles) != nil
	}
	if wants(protocol.Text) {
		f.Text = h.text()
	}
	if wants(protocol.Value) {
		f.Value = h.value()
	}
	if wants(protocol.Entry) {
		f.Entry = h.entry()
	}
	if q.AsField {
		f.Field = h.field()
	}
	if wants(protocol.Identity) {
		f.Element = *h.element()
	}
	if wants(protocol.Usability) && h.rendered() {
		f.Use = d.use(h.Node, q.Plan)
	}
	if wants(protocol.Form) {
		f.Form, f.Region = formValues(h.Node, q.Set), &protocol.Region{}
		for _, line := range h.inItsForm("p") {
			f.Region.Lines = append(f.Region.Lines, protocol.Line{Text: line.text()})
		}
	}
	return f
}

func (n *Node) field() protocol.Field {
	number := func(name string) value.Value {
		if parsed, err := strconv.Atoi(n.Attr[name]); err == nil {
			return value.Int(parsed)
		}
		return value.Undefined
	}
	most, _ := strconv.Atoi(n.Attr["maxlength"])
	return protocol.Field{
		MaxLength: most, Length: len(n.Attr["value"]), OneLine: n.tag == "input", Hint: n.Attr["placeholder"], Around: n.Attr["around"],
		Now: number("now"), Min: number("min"), Max: number("max"),
	}
}

func (n *Node) inItsForm(css string) []*Node {
	if form := first(n.lineage(), "form"); form != nil {
		return every(form.all(), css)
	}
	return nil
}

func (d *DOM) use(n *Node, plan *protocol.Plan) *protocol.Use {
	use := &protocol.Use{Blocked: n.Has("covered"), ReadOnly: n.Has("readonly"), Expanded: n.Has("expanded"), Paths: []protocol.Path{n.path(plan)}}
	use.Cover, use.ShowsItems, use.Clickable = n.Attr["cover"], n.Has("items"), n.Has("clickable")
	if n.Has("controls") && d.Get(n.Attr["controls"]) != nil {
		use.Controls = d.Get(n.Attr["controls"]).ref
	}
	for _, option := range every(n.children, "option") {
		use.Options = append(use.Options, protocol.Option{Name: option.text(), Value: option.Attr["value"], Disabled: option.Has("disabled")})
	}
	if buttons := n.inItsForm("button"); len(buttons) > 0 && n.tag == "input" {
		use.Submitter = buttons[0].path(plan)
	}
	for _, peer := range n.inItsForm("input") {
		use.Peers = append(use.Peers, peer.path(plan))
	}
	return use
}

func formValues(control *Node, set []*graph.Locator) (values []protocol.FormValue) {
	for _, n := range control.inItsForm("input,select") {
		held := n.entry()
		if n.secret() {
			held = value.Int(len(n.Attr["value"]))
		}
		values = append(values, protocol.FormValue{
			Name: n.Attr["name"], Value: held, Hidden: !n.rendered(), Secret: n.secret(), Set: slices.IndexFunc(set, n.fits) + 1,
		})
	}
	return values
}
