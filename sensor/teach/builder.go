package teach

import (
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
)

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
	return value.Sparse(value.TextField("does", d.gesture), value.F("on", on), value.F("input", inputOf(d.inputs())), value.F("binding", d.binding), value.TextField("goTo", goTo),
		value.F("request", d.request), value.F("verifyPage", d.check.declared), value.F("rejectedWhen", rejectedWhen), value.FlagField("confirm", d.risky))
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
	return b.entry([]string{"pages"}, p.name(), fits, value.Sparse(value.TextField("route", p.route), value.F("element", p.element), value.TextField("instance", p.parameter())))
}
