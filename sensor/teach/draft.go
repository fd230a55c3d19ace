package teach

import (
	"errors"
	"slices"
	"strings"

	"footfall/core/host"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
)

// Draft is an action, or a text to read, that the lessons suggest.
type Draft struct {
	// title is how gesture names the control.
	name, gesture, title string
	// id is what a certain map would call it.
	id           string
	page, goesTo *page
	// on lists the pages of an action that several have, or is nil.
	on      []*page
	list    *list
	lessons []int

	binding, request, reading value.Value
	fields                    []field
	check                     check
	// failed says that the app turned every example down.
	// cameBack says that its form led to another page with the same button, as a conflict does.
	risky, sends, failed, cameBack, byAgent bool
}

// Key stays the same as further lessons come, unless they change what its page is taken to be.
func (d *Draft) Key() string {
	where := d.page.key()
	if d.on != nil {
		where = ""
	} else if d.list != nil {
		where += " " + d.list.selector
	}
	return strings.TrimSpace(where + " " + value.Sparse(value.F("use", controlOf(d.binding)), value.F("read", d.reading), value.TextField("visit", d.visited())).Literal())
}

// visited gives the page that the action goes to by its address, or "".
func (d *Draft) visited() string {
	if d.goesTo == nil || d.binding.Get("locator").Given() {
		return ""
	}
	return d.goesTo.key()
}

// Lessons gives the places, among the lessons, of the gestures that showed it.
func (d *Draft) Lessons() []int { return d.lessons }

// controlOf is what makes two bindings the same action.
func controlOf(binding value.Value) value.Value {
	if !binding.Given() {
		return binding
	}
	return value.Sparse(value.F("locator", binding.Get("locator")), value.F("actuation", binding.Get("actuation")), value.F("opener", binding.Get("opener")))
}

// Encode writes what a person reviews.
func (d *Draft) Encode(w value.Writer) {
	kind, by := "action", "person"
	if d.reading.Given() {
		kind = "reading"
	}
	if d.byAgent {
		by = "agent"
	}
	var fields, lessons []value.Value
	for _, f := range d.inputs() {
		fields = append(fields, value.Sparse(value.F("key", value.String(f.key)), value.TextField("label", f.label), value.TextField("type", f.jsonType()),
			value.F("required", value.Bool(f.isRequired() || f.key == "")), value.F("secret", value.Bool(f.secret))))
	}
	for _, lesson := range d.lessons {
		lessons = append(lessons, value.Int(lesson))
	}
	w.Value(value.Sparse(value.TextField("key", d.Key()), value.TextField("kind", kind), value.TextField("name", d.name), value.TextField("id", d.id), value.TextField("does", d.gesture), value.TextField("page", d.page.route),
		value.TextField("gesture", d.gesture), value.TextField("check", d.check.words), value.F("fields", value.Array(fields...)), value.F("risky", value.Bool(d.risky)),
		value.TextField("by", by), value.F("lessons", value.Array(lessons...))))
}

func (d *Draft) inputs() []field {
	fields := slices.Clone(d.fields)
	for i := range fields {
		fields[i].needed = d.check.reads != "" && fields[i].key == d.check.reads
	}
	return fields
}

// DraftsFor lists the drafts that a map lacks, but for those with some keys, under names that are free in it.
func (l *Learnt) DraftsFor(m value.Value, declined []string) (drafts []*Draft) {
	b := &builder{m}
	for _, p := range l.pagesUsed() {
		b.page(p) // A page keeps its name, and the link to it takes another.
	}
	for _, learnt := range l.drafts {
		d := *learnt
		table := b.tableFor(&d)
		if slices.Contains(declined, d.Key()) || b.has(table, &d) {
			continue
		}
		if d.on != nil && mapedit.At(b.Value, "pages").Owns(d.name) {
			d.name = "open" + capitalized(d.name)
		}
		d.name = unused(d.name, b.takenIn(table))
		d.id = idOf(table, d.name)
		b.Value = mapedit.With(b.Value, append(table, d.name), value.Object())
		drafts = append(drafts, &d)
	}
	return drafts
}

// idOf joins the names along a path of tables and names.
func idOf(table []string, name string) string {
	id := ""
	for i := 1; i < len(table); i += 2 {
		id += table[i] + "."
	}
	return id + name
}

// Accept adds drafts to a map, which may have only its id, and changes nothing that is in it.
// Each choice is a key, or an object with a key and a change as Edit takes one.
func (l *Learnt) Accept(m value.Value, choices []value.Value) (value.Value, error) {
	b, drafts := &builder{m}, l.DraftsFor(m, nil)
	for _, choice := range choices {
		key := choice.Str() + choice.Get("key").Str()
		i := slices.IndexFunc(drafts, func(d *Draft) bool { return d.Key() == key })
		if i < 0 {
			return m, errors.New(host.Prefix + "that draft is in the map already, or is no longer among those that were taught.")
		}
		d, table := drafts[i], b.tableFor(drafts[i])
		name, declared, err := changed(d.name, b.declare(d, l.errors), choice)
		if err != nil {
			return m, err
		}
		if mapedit.At(b.Value, table...).Owns(name) {
			return m, nameTaken(name)
		}
		if d.reading.Given() {
			declared = d.reading
		}
		b.Value = mapedit.With(b.Value, append(table, name), declared)
	}
	return checked(b.Value)
}

// ForUse declares the action that would have served an agent's use, less what depends on a map's pages. It may be undefined.
func (l *Learnt) ForUse(id string) value.Value {
	if l.ofUse[id] == nil {
		return value.Undefined
	}
	d := *l.ofUse[id]
	d.goesTo, d.on = nil, nil
	return new(builder).declare(&d, l.errors)
}
