package teach

import (
	"errors"
	"slices"
	"strings"

	"footfall/core/base/route"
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
	return strings.TrimSpace(where + " " + object(value.F("use", controlOf(d.binding)), value.F("read", d.reading), word("visit", d.visited())).Literal())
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
	return object(value.F("locator", binding.Get("locator")), value.F("actuation", binding.Get("actuation")), value.F("opener", binding.Get("opener")))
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
		fields = append(fields, object(value.F("key", value.String(f.key)), word("label", f.label), word("type", f.jsonType()),
			value.F("required", value.Bool(f.isRequired() || f.key == "")), value.F("secret", value.Bool(f.secret))))
	}
	for _, lesson := range d.lessons {
		lessons = append(lessons, value.Int(lesson))
	}
	w.Value(object(word("key", d.Key()), word("kind", kind), word("name", d.name), word("id", d.id), word("does", d.gesture), word("page", d.page.route),
		word("gesture", d.gesture), word("check", d.check.words), value.F("fields", value.Array(fields...)), value.F("risky", value.Bool(d.risky)),
		word("by", by), value.F("lessons", value.Array(lessons...))))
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

// builder is a map that is being added to.
type builder struct{ value.Value }

func (b *builder) declare(d *Draft, errorSelector string) value.Value {
	goTo, on, rejectedWhen := "", value.Undefined, value.Undefined
	if d.on != nil {
		b.page(d.page) // A new map starts on its first page, which must be where the lessons did.
	}
	if d.goesTo != nil {
		goTo = b.page(d.goesTo)
	}
	var pages []string
	for _, p := range d.on {
		pages = include(pages, b.page(p))
		on = value.Strings(pages)
	}
	if d.sends && errorSelector != "" {
		rejectedWhen = bySelector(errorSelector)
	}
	return object(word("does", d.gesture), value.F("on", on), value.F("input", inputOf(d.inputs())), value.F("binding", d.binding), word("goTo", goTo),
		value.F("request", d.request), value.F("verifyPage", d.check.declared), value.F("rejectedWhen", rejectedWhen), flag("confirm", d.risky))
}

// tableFor gives the keys that lead to a draft's place, and adds its page and its list if the map lacks them.
func (b *builder) tableFor(d *Draft) []string {
	if d.on != nil {
		return []string{"actions"}
	}
	page := b.page(d.page)
	switch {
	case d.reading.Given():
		return []string{"pages", page, "shows"}
	case d.list != nil:
		fits := func(area value.Value) bool { return mapedit.At(area, "rows", "selector").Is(d.list.selector) }
		return []string{"pages", page, "areas", b.entry([]string{"pages", page, "areas"}, "rows", fits, d.list.declare()), "actions"}
	}
	return []string{"pages", page, "actions"}
}

func (b *builder) has(table []string, d *Draft) bool {
	others := mapedit.At(b.Value, table...).Items()
	if d.on != nil {
		others = slices.Concat(others, mapedit.At(b.Value, "pages", b.page(d.page), "actions").Items())
	}
	return slices.ContainsFunc(others, func(known value.Value) bool {
		if d.reading.Given() {
			return value.Equal(known, d.reading)
		}
		if d.visited() != "" {
			return !mapedit.At(known, "binding", "locator").Given() && known.Get("goTo").Is(b.page(d.goesTo))
		}
		return value.Equal(controlOf(known.Get("binding")), controlOf(d.binding))
	})
}

// takenIn tells which names a table cannot have. Actions, containers and routines that stand side by side share their ids.
func (b *builder) takenIn(table []string) func(string) bool {
	owner, own := mapedit.At(b.Value, table[:len(table)-1]...), table[len(table)-1]
	rivals := []string{"actions", "pages", "areas", "tabs", "modals", "routines"}
	if !slices.Contains(rivals, own) {
		rivals = []string{own}
	}
	return func(name string) bool {
		return slices.ContainsFunc(rivals, func(rival string) bool { return owner.Get(rival).Owns(name) })
	}
}

// entry returns the name of a table's entry that fits, which is added if there is none.
func (b *builder) entry(table []string, name string, fits func(value.Value) bool, declared value.Value) string {
	for _, entry := range mapedit.At(b.Value, table...).Fields() {
		if fits(entry.Value) {
			return entry.Key
		}
	}
	name = unused(name, b.takenIn(table))
	b.Value = mapedit.With(b.Value, append(slices.Clip(table), name), declared)
	return name
}

func (b *builder) page(p *page) string {
	_, query, _ := strings.Cut(p.route, "?")
	fits := func(known value.Value) bool {
		written := known.Get("route")
		_, knownQuery, _ := strings.Cut(written.Str(), "?")
		return written.IsString() && route.Parse(written.Str()).Agrees(route.Parse(p.route)) && knownQuery == query && value.Equal(known.Get("element"), p.element)
	}
	return b.entry([]string{"pages"}, p.name(), fits, object(word("route", p.route), value.F("element", p.element), word("instance", p.parameter())))
}
