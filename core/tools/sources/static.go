// Package sources turns what an app already has into parts of a graph: a route table, a router's tree,
// journeys, or a store of actions that come and go.
package sources

import (
	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
)

// factory is the function that an app has called, for messages.
type factory string

func (f factory) refuse(problem string) error {
	return graph.ValidationError(host.Prefix + string(f) + " " + problem + ".")
}

const nameRule = "A name cannot be blank or contain any of . [ ] # / |"

// each visits the entries of a table of names.
func (f factory) each(table value.Value, noun string, visit func(name string, entry value.Value) error) error {
	if !table.IsObject() {
		return f.refuse("needs an object with an entry for each " + noun + ", not " + table.TypeName())
	}
	entries, err := table.Open()
	for _, entry := range entries.Fields() {
		if err == nil && !graph.IsName(entry.Key) {
			err = f.refuse("was given the bad " + noun + " name " + text.Quote(entry.Key) + ". " + nameRule)
		} else if err == nil {
			err = visit(entry.Key, entry.Value)
		}
	}
	return err
}

func (f factory) refuseOtherKeys(owner string, object value.Value, first, second string) error {
	for _, key := range object.Entries().Keys() {
		if key != first && key != second {
			return f.refuse("found the key " + text.Quote(key) + " in " + owner + ", which takes only " + text.Quote(first) + " and " + text.Quote(second) +
				". Actions and journeys belong in the graph definition")
		}
	}
	return nil
}

func page(address, does value.Value, more ...value.Field) value.Value {
	return value.Object(append([]value.Field{value.F("route", address), value.F("does", does)}, more...)...).Defined()
}

// routes completes a source of pages. The links themselves are made when it is merged.
func (f factory) routes(pages []value.Field, crossLinks value.Value) (value.Value, error) {
	table := value.Object(pages...)
	if crossLinks.Given() && !crossLinks.IsTrue() && !crossLinks.IsArray() {
		return value.Undefined, f.refuse(`needs true or an array of page names as "crossLinks", not ` + crossLinks.Summary())
	}
	for _, name := range crossLinks.Texts() {
		if address := table.Get(name).Get("route"); !address.Given() {
			return value.Undefined, f.refuse("cannot link to " + text.Quote(name) + ", which is not one of its pages. Those are: " + text.List(table.Keys()))
		} else if !route.Parse(address.Str()).IsAddress() {
			return value.Undefined, f.refuse("cannot link to " + text.Quote(name) + ", because its route " + address.Literal() + " has a parameter")
		}
	}
	if crossLinks.IsArray() {
		crossLinks = value.Strings(crossLinks.Texts())
	}
	return value.Object(value.F("kind", value.String("routes")), value.F("pages", table), value.F("crossLinks", crossLinks)).Defined(), nil
}

// FromRoutes makes a page of each entry of a table, which is a route or {route, does}.
func FromRoutes(table, crossLinks value.Value) (value.Value, error) {
	const f factory = "fromRoutes"
	var pages []value.Field
	err := f.each(table, "page", func(name string, entry value.Value) error {
		address := entry
		if entry.IsObject() {
			address = entry.Get("route")
		}
		if !address.IsString() {
			return f.refuse("needs a string as the route of " + text.Quote(name) + ", not " + address.TypeName())
		}
		pages = append(pages, value.F(name, page(address, entry.Get("does"))))
		return f.refuseOtherKeys("the page "+text.Quote(name), entry, "route", "does")
	})
	if err != nil {
		return value.Undefined, err
	}
	return f.routes(pages, crossLinks)
}

// FromJourneys copies journeys. Their steps are checked only when a graph is built.
func FromJourneys(journeys value.Value) (value.Value, error) {
	const f factory = "fromJourneys"
	var copies []value.Field
	err := f.each(journeys, "journey", func(name string, entry value.Value) error {
		steps := entry.Get("steps")
		if !steps.IsArray() {
			return f.refuse(`needs an array as the "steps" of ` + text.Quote(name) + ", not " + steps.TypeName())
		}
		copied := value.Array(append([]value.Value{}, steps.Entries().Items()...)...)
		for i, step := range copied.Items() {
			if step.IsObject() {
				copied.Items()[i] = step.Pick("step")
			}
		}
		when := entry.Get("when")
		if snapshot, err := when.Copy(); err == nil { // What cannot be copied is left for the build to judge.
			when = snapshot
		}
		copies = append(copies, value.F(name, value.Object(value.F("does", entry.Get("does")), value.F("steps", copied), value.F("when", when)).Defined()))
		return nil
	})
	return value.Object(value.F("kind", value.String("journeys")), value.F("journeys", value.Object(copies...))), err
}
