package port

import (
	"slices"
	"strings"

	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

// longestJSONText bounds the work of parsing. A longer text stays text.
const longestJSONText = 1 << 20

// parsed returns the value that a text spells in JSON. Anything else is returned as it is.
func parsed(given value.Value) value.Value {
	if !given.IsString() || len(given.Str()) > longestJSONText {
		return given
	}
	if spelt, err := jsontext.Parse(given.Str()); err == nil {
		return spelt
	}
	return given
}

// withInputFor takes an input that came as JSON text for its value, unless the action wants text.
// It comes before any gate, so that a person approves the value that is then used.
func (p *Port) withInputFor(action *graph.Action, args arguments) arguments {
	given := args.Get("input")
	if !p.options.ParseInput || !given.IsString() {
		return args
	}
	spelt := parsed(given)
	if spelt.IsString() || p.wantsText(action, given, spelt) {
		return args
	}
	fields := args.Fields()
	fields[slices.Index(args.Keys(), "input")].Value = spelt
	return arguments{value.Object(fields...)}
}

// wantsText goes by the declared input. With none, only what can hardly be meant as text is taken for a value.
func (p *Port) wantsText(action *graph.Action, given, spelt value.Value) bool {
	schema := action.Input.Expects()
	switch {
	case action.Input.Form == "":
		return typesText(action) || spelt.IsPrimitive() && (spelt.Kind() != value.KindBool || action.Control.Actuation == "select")
	case action.Input.Form == input.None:
		return false
	case schema.IsString(): // A validator that cannot describe itself.
		_, accepted := (&input.Checker{Warn: p.session.Warner()}).Check(action.ID, &action.Input, given)
		return accepted
	}
	return admitsText(schema.Entries(), 0)
}

func typesText(action *graph.Action) bool { return action.Control.Actuation == "type" }

const deepestUnion = 8

func admitsText(schema value.Value, depth int) bool {
	if types := schema.Get("type"); types.Given() {
		return types.Is("string") || slices.ContainsFunc(types.Items(), func(t value.Value) bool { return t.Is("string") })
	}
	if choices := slices.Concat(schema.Get("anyOf").Items(), schema.Get("oneOf").Items()); choices != nil && depth < deepestUnion {
		return slices.ContainsFunc(choices, func(choice value.Value) bool { return admitsText(choice, depth+1) })
	}
	if schema.Get("enum").Given() || schema.Get("const").Given() {
		return schema.Get("const").IsString() || slices.ContainsFunc(schema.Get("enum").Items(), value.Value.IsString)
	}
	return !schema.Get("properties").Given() && !schema.Get("$ref").Given() && !schema.Get("allOf").Given()
}

// intentOf says what a call will need of the page.
func (p *Port) intentOf(args arguments) session.Intent {
	if args.oversized() != "" {
		return session.Intent{}
	}
	name := args.text("action")
	if name == "" {
		name = args.text("step")
	}
	intent := session.Intent{Action: name, Instance: args.given("instance"), Payload: args.Get("input")}
	_, _, intent.WholeText = args.paging()
	if p.options.ParseInput && intent.Payload.IsString() {
		intent.Payload = parsed(intent.Payload)
		for _, action := range p.session.Surface().Actions.OnPage(p.session.World().Node) {
			if action.ID == name || strings.HasSuffix(action.ID, "."+name) {
				intent.Payload = p.withInputFor(action, args).Get("input")
			}
		}
	}
	return intent
}
