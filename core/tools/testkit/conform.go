package testkit

import (
	"slices"
	"strings"

	"footfall/core/session"
	"footfall/core/value"
)

// field says where a declared field must show, as dotted paths into what is compiled and what is served.
type field struct {
	name, compiled, served string
	// compiledAs and servedAs replace the comparison with the declared value.
	compiledAs, servedAs func(declared, found value.Value) bool
}

func exists(_, found value.Value) bool { return found.Given() }
func isTrue(_, found value.Value) bool { return found.IsTrue() }

// isEvidence takes a filter and the evidence of evaluating it.
func isEvidence(declared, found value.Value) bool {
	return !slices.ContainsFunc(declared.Keys(), func(key string) bool {
		return !slices.ContainsFunc(found.Items(), func(row value.Value) bool { return row.Get("key").Is(key) })
	})
}

// actionFields has an empty path where there is nothing to see.
var actionFields = []field{
	{name: "does", compiled: "description", served: "description"},
	{name: "binding", compiled: "binding", served: "binding"},
	{name: "when", compiled: "guard", served: "evidence", servedAs: isEvidence},
	{name: "enabledWhen", compiled: "enabledWhen", served: "enabled", servedAs: func(_, found value.Value) bool { return found.IsFalse() }},
	{name: "blockedBecause", compiled: "blockedBecause", served: "blockedBecause", compiledAs: exists},
	{name: "writes", compiled: "effect.writes", served: "writes"},
	{name: "reads", compiled: "effect.reads", served: "reads"},
	{name: "goTo", compiled: "effect.navigatesTo", served: "navigatesTo"},
	{name: "confirm", compiled: "highEffect", served: "highEffect"},
	{name: "input", compiled: "schema", served: "expects"},
	{name: "verify", compiled: "verify"},
	{name: "humanDecides", compiled: "humanDecides", served: "humanDecides", servedAs: isTrue},
	{name: "freshness", compiled: "freshness"},
	{name: "concurrency", compiled: "concurrency"},
	{name: "principalPolicy", compiled: "principalPolicy", served: ".", servedAs: func(declared, edge value.Value) bool {
		return value.Equal(declared.Pick("mayInvoke", "decisionOwner"), edge.Pick("mayInvoke", "decisionOwner"))
	}},
	{name: "observability", compiled: "observability"},
	{name: "role", compiled: "role", served: "role"},
	{name: "on"},
	{name: "handler", compiled: "materialized", compiledAs: isTrue},
}

var (
	journeyFields = []field{
		{name: "journey.does", compiled: "description", served: "description"},
		{name: "journey.steps", compiled: "steps", served: "steps"},
		{name: "journey.when", compiled: "precondition", served: "evidence", servedAs: isEvidence},
	}
	pageFields = []field{{name: "page.route", compiled: "route"}, {name: "page.does", compiled: "description"}}
)

// Conformance says which declared fields came through a source.
type Conformance struct{ dropped, checked, excluded []value.Value }

// Conform compares a fixture with a session that was made from a source of it, whose kind is live, journeys or routes.
func Conform(s *session.Session, kind string, fixture value.Value) *Conformance {
	c, spec := &Conformance{}, value.Of(s.Graph()).Get("spec")
	id := func(key string) string { return fixture.Get(key).Str() }
	if kind != "live" {
		for _, f := range actionFields {
			c.exclude(f.name, "compile", "A source of "+kind+" declares no actions.")
			c.exclude(f.name, "serve", "A source of "+kind+" declares no actions.")
		}
	}
	switch kind {
	case "live":
		compiled, served := mounted(s, id("actionId"))
		c.compare(actionFields, fixture.Get("action"), compiled, served)
	case "journeys":
		declared := fixture.Get("journeys").Get(id("journeyId"))
		declared = value.Object(append(declared.Pick("does", "when").Fields(), value.F("steps", value.Array(fixture.Get("actionId"))))...)
		c.compare(journeyFields, declared, spec.Get("journeys").Get(id("journeyId")), rowOf(value.Of(value.All(s.Journeys().List())), "id", id("journeyId")))
	default:
		c.compare(pageFields, fixture.Get("routes").Get(id("page")), spec.Get("pages").Get(id("page")), value.Undefined)
	}
	return c
}

func rowOf(rows value.Value, key, id string) value.Value {
	if at := slices.IndexFunc(rows.Items(), func(row value.Value) bool { return row.Get(key).Is(id) }); at >= 0 {
		return rows.Items()[at]
	}
	return value.Undefined
}

func mounted(s *session.Session, id string) (compiled, served value.Value) {
	action := s.Surface().Actions.Get(id)
	if action == nil {
		return compiled, served
	}
	compiled = value.Object(append(value.Of(action).Fields(), value.F("materialized", value.Bool(s.Surface().Binding(action, nil) != nil)))...)
	return compiled, rowOf(value.Of(s.Available()).Get("edges"), "affordanceId", id)
}

func row(name, seam string, more ...value.Field) value.Value {
	return value.Object(append([]value.Field{value.F("field", value.String(name)), value.F("seam", value.String(seam))}, more...)...)
}

func (c *Conformance) exclude(name, seam, because string) {
	c.excluded = append(c.excluded, row(name, seam, value.F("because", value.String(because))))
}

func (c *Conformance) compare(fields []field, declared, compiled, served value.Value) {
	for _, f := range fields {
		wanted, lost := declared.Get(f.name[strings.LastIndexByte(f.name, '.')+1:]), false
		try := func(seam, path string, found value.Value, fits func(declared, found value.Value) bool, because string) {
			if path == "" {
				c.exclude(f.name, seam, because)
				return
			}
			for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
				found = found.Get(key)
			}
			c.checked = append(c.checked, row(f.name, seam))
			if !lost && (fits == nil && !value.Equal(wanted, found) || fits != nil && !fits(wanted, found)) {
				c.dropped, lost = append(c.dropped, row(f.name, seam)), true
			}
		}
		try("compile", f.compiled, compiled, f.compiledAs, "A mounted action is on the page of its node, and cannot name others.")
		try("serve", f.served, served, f.servedAs, "It is not among what a session serves to an agent.")
	}
}

// Encode writes the report.
func (c *Conformance) Encode(w value.Writer) {
	w.Object()
	value.WriteAll(w.Key("dropped"), c.dropped)
	value.WriteAll(w.Key("checked"), c.checked)
	value.WriteAll(w.Key("excluded"), c.excluded)
	w.End()
}
