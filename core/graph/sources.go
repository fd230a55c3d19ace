package graph

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"footfall/core/base/ordered"
	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/input/decode"
	"footfall/core/value"
)

type table = ordered.Map[string, value.Value]

// merger joins a definition's sources with what is written by hand. It changes neither.
type merger struct {
	root                     fields
	pages, actions, journeys table
	// linking lists the sources that have asked for links.
	linking []fields
}

// mergeSources returns the definition as if all of it had been written by hand.
func mergeSources(root fields) value.Value {
	sources := root.get("sources")
	if !sources.IsArray() || len(sources.Entries().Items()) == 0 {
		return root.authored
	}
	m := &merger{root: root}
	for i, source := range sources.Entries().Items() {
		root.within = "sources." + strconv.Itoa(i) + "."
		m.take(root.read("sources["+strconv.Itoa(i)+"]", decode.Owner{}, sourceShape, source))
	}
	root.within = ""
	root.each("pages", m.overridePage)
	m.pages = *numbersFirst(&m.pages)
	for _, source := range m.linking {
		m.link(source)
	}
	root.each("actions", m.actions.Set)
	root.each("journeys", m.journeys.Set)

	merged := tableOf(root.authored)
	for _, key := range []string{"does", "pageState", "ignoreRequests"} {
		merged.Set(key, root.get(key))
	}
	merged.Set("pages", objectOf(&m.pages))
	merged.Set("actions", objectOf(numbersFirst(&m.actions)))
	merged.Set("journeys", objectOf(numbersFirst(&m.journeys)))
	return objectOf(merged)
}

func tableOf(object value.Value) *table {
	t := &table{}
	for _, field := range object.Fields() {
		t.Set(field.Key, field.Value)
	}
	return t
}

func objectOf(t *table) value.Value { return value.ObjectOf(t.Keys(), t.Values()) }

// numbersFirst puts a table in JavaScript's property order, which is the order that the compiled graph will have there.
func numbersFirst(t *table) *table {
	rank := func(name string) int64 {
		if n, err := strconv.ParseInt(name, 10, 64); err == nil && n >= 0 && strconv.FormatInt(n, 10) == name {
			return min(n, math.MaxUint32)
		}
		return math.MaxUint32
	}
	names, sorted := t.Keys(), &table{}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	for _, name := range names {
		sorted.Set(name, t.Get(name))
	}
	return sorted
}

func (m *merger) take(source fields) {
	gather := func(key, noun string, into *table) {
		for _, entry := range source.child(key).authored.Fields() {
			if into.Has(entry.Key) {
				source.refuse("has the " + noun + " " + text.Quote(entry.Key) + ", which an earlier source has too. Rename one of them")
			}
			into.Set(entry.Key, entry.Value)
		}
	}
	source.refuseFaults()
	switch source.text("kind") {
	case "routes":
		gather("pages", "page", &m.pages)
		if links := source.get("crossLinks"); links.IsTrue() || links.IsArray() {
			m.linking = append(m.linking, source)
		} else if links.Given() {
			source.fault("crossLinks", "must be true or an array of page names, not "+links.TypeName())
		}
	case "journeys":
		gather("journeys", "journey", &m.journeys)
	}
}

// overridePage lets a page that is written by hand replace a source's, all but its route.
func (m *merger) overridePage(name string, page value.Value) {
	switch theirs, own := m.pages.Get(name).Get("route"), page.Get("route"); {
	case !theirs.Given() || !page.IsObject():
	case !own.Given():
		routed := tableOf(page)
		routed.Set("route", theirs)
		page = objectOf(routed)
	case own.IsString() && !sameRoute(own.Str(), theirs.Str()):
		m.root.read("page "+text.Quote(name), decode.Owner{}, decode.AnyObject, page).fault("route", "is "+own.Literal()+", but a source says "+theirs.Literal()+". Make them agree, or leave this one out")
	}
	m.pages.Set(name, page)
}

// branchesIn returns the branches that a source has for a page with this route, or nil.
func branchesIn(sources value.Value, name, address string) *string {
	for _, source := range sources.Entries().Items() {
		if page := source.Get("pages").Get(name); page.Get("route").Is(address) {
			return BranchesOf(page)
		}
	}
	return nil
}

// BranchesOf reads a page's branches. In a source they are not enumerable, so only the original has them.
func BranchesOf(page value.Value) *string {
	if branches := page.Original().Get("branches"); branches.IsString() {
		return new(branches.Str())
	}
	return nil
}

func sameRoute(a, b string) bool { return route.Parse(a).Agrees(route.Parse(b)) }

// link gives each page that a source names an action that goes there from every other.
func (m *merger) link(source fields) {
	own, asked := source.get("pages").Entries().Keys(), source.get("crossLinks")
	targets := own
	if asked.IsArray() {
		targets = asked.Texts()
	}
	for _, name := range targets {
		page := m.pages.Get(name)
		address, does := page.Get("route"), page.Get("does")
		linkable := address.IsString() && route.Parse(address.Str()).IsAddress()
		switch {
		case !slices.Contains(own, name):
			source.fault("crossLinks", "names "+text.Quote(name)+", which is not one of its pages. Those are: "+text.List(own))
		case !linkable && asked.IsArray():
			source.fault("crossLinks", "names "+text.Quote(name)+", whose route is "+address.Literal()+". A link needs a route with no parameter")
		case linkable && m.pages.Len() > 1:
			if does.IsNullish() {
				does = value.String(name)
			}
			m.actions.Set("go-to-"+name, value.Object(
				value.F("does", value.String("Go to "+does.Text())),
				value.F("on", value.Strings(slices.DeleteFunc(m.pages.Keys(), func(other string) bool { return other == name }))),
				value.F("goTo", value.String(name)),
				value.F("binding", value.Object(value.F("kind", value.String("url")), value.F("href", address))),
			))
		}
	}
}
