// Package schema holds JSON data to the constraints of a JSON Schema, 2020-12 or in the spellings of earlier drafts.
// It links no regexp, so it is small enough for the core. Annotations, format among them, constrain nothing.
package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

// Matcher reports whether a regular expression, read in Unicode mode, is found in a text. It fails for one that it cannot read.
type Matcher func(pattern, subject string) (bool, error)

// Fault is a keyword that cannot be checked.
type Fault struct {
	// Path leads to the keyword, as in "properties.size.pattern". Problem continues a sentence that starts with it.
	Path, Problem string
}

// Schema is a compiled schema.
type Schema struct {
	// Slips lists the unknown keywords that look like misspelt constraints. They constrain nothing.
	Slips []Fault
	root  *node
	match Matcher
}

// node is one schema or subschema. Its tables are by keyword.
type node struct {
	path    string
	never   bool
	types   []string
	choices []choice
	numbers map[string]float64
	pattern *string
	unique  bool
	// demands lists the keys that an object must have.
	demands []demand
	one     map[string]*node
	lists   map[string][]*node
	tables  map[string][]entry
	// properties indexes that table.
	properties map[string]*node
}

// choice is an enum or a const, as the canonical texts of its values.
type choice struct {
	keyword string
	allowed map[string]bool
}

// demand holds for every object, or with ifGiven for one that has that key.
type demand struct {
	keyword string
	ifGiven *string
	keys    []string
}

type entry struct {
	key    string
	schema *node
}

// keywords gives the constraints by the way in which they are read.
var keywords = []struct {
	names string
	// The readers are named, since a table that held them would be part of its own initialisation.
	form string
}{
	{"type", "types"}, {"enum const", "choice"}, {"required", "keys"}, {"pattern", "pattern"}, {"uniqueItems", "flag"}, {"$ref", "reference"},
	{"minimum maximum exclusiveMinimum exclusiveMaximum multipleOf", "number"},
	{"minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains", "count"},
	{"items not if then else contains propertyNames additionalProperties additionalItems unevaluatedProperties unevaluatedItems", "schema"},
	{"allOf anyOf oneOf prefixItems", "list"},
	{"properties patternProperties dependentSchemas dependentRequired dependencies $defs definitions", "table"},
	{"$dynamicRef $recursiveRef", "unsupported"},
}

var forms, constraints = indexKeywords()

func indexKeywords() (forms map[string]string, names []string) {
	forms = map[string]string{}
	for _, row := range keywords {
		for _, name := range strings.Fields(row.names) {
			forms[name], names = row.form, append(names, name)
		}
	}
	return forms, names
}

var typeNames = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// lookalikes are common annotations that are spelt much like a constraint.
var lookalikes = []string{"id", "$id", "note"}

type compiler struct {
	Schema
	fault *Fault
	nodes []*node
	references
}

// Compile takes plain JSON data, and returns the first keyword that could not be checked if there is one. match may be nil.
func Compile(authored value.Value, match Matcher) (*Schema, *Fault) {
	c := &compiler{Schema: Schema{match: match}}
	c.known, c.resources = map[string]*node{}, map[string]value.Value{"": authored}
	c.root = c.compile(authored, place{})
	c.link()
	if c.fault != nil {
		return nil, c.fault
	}
	return new(c.Schema), nil
}

func (c *compiler) refuse(path, problem string) {
	if c.fault == nil {
		c.fault = &Fault{path, problem}
	}
}

func (c *compiler) expect(fits bool, at place, wanted string) {
	if !fits {
		c.refuse(at.path, "must be "+wanted)
	}
}

func (c *compiler) compile(authored value.Value, at place) *node {
	n := &node{
		path: at.path, never: authored.IsFalse(), numbers: map[string]float64{},
		one: map[string]*node{}, lists: map[string][]*node{}, tables: map[string][]entry{}, properties: map[string]*node{},
	}
	c.nodes = append(c.nodes, n)
	at = c.register(n, authored, at)
	if authored.Kind() != value.KindObject {
		c.expect(authored.Kind() == value.KindBool, at, "a schema: an object, true or false")
		return n
	}
	for _, field := range authored.Fields() {
		c.read(n, authored, field.Key, field.Value, at.into(field.Key))
	}
	return n
}

func (c *compiler) read(n *node, whole value.Value, keyword string, v value.Value, at place) {
	form := forms[keyword]
	if keyword == "items" && v.IsArray() {
		keyword, form = "prefixItems", "list"
	}
	switch form {
	case "types":
		c.readTypes(n, v, at)
	case "choice":
		c.readChoice(n, keyword, v, at)
	case "keys":
		n.demands = append(n.demands, demand{keyword, nil, c.readKeys(v, at)})
	case "pattern":
		c.expect(v.IsString(), at, "a string")
		c.tryPattern(v.Str(), at)
		n.pattern = new(v.Str())
	case "flag":
		c.expect(v.Kind() == value.KindBool, at, "true or false")
		n.unique = v.IsTrue()
	case "reference":
		c.expect(v.IsString(), at, "a string")
		c.pending = append(c.pending, reference{n, v.Str(), at})
	case "number":
		c.readNumber(n, whole, keyword, v, at)
	case "count":
		c.expect(isInteger(v) && v.Num() >= 0, at, "a whole number, 0 or more")
		n.numbers[keyword] = v.Num()
	case "schema":
		c.readSchema(n, whole, keyword, v, at)
	case "list":
		c.expect(v.IsArray() && (len(v.Items()) > 0 || keyword == "prefixItems"), at, "an array of schemas")
		for i, item := range v.Items() {
			n.lists[keyword] = append(n.lists[keyword], c.compile(item, at.into(strconv.Itoa(i))))
		}
	case "table":
		c.readTable(n, keyword, v, at)
	case "unsupported":
		c.refuse(at.path, `cannot be checked. Use "$ref"`)
	default:
		if nearest := text.Nearest(keyword, constraints); text.IsSlip(keyword, nearest) && !slices.Contains(lookalikes, keyword) {
			c.Slips = append(c.Slips, Fault{at.path, "is an unknown keyword. Did you mean " + text.Quote(nearest) + "?"})
		}
	}
}

func (c *compiler) readTypes(n *node, v value.Value, at place) {
	if !v.IsArray() {
		v = value.Array(v)
	}
	n.types = v.Texts()
	unknown := func(name value.Value) bool { return !slices.ContainsFunc(typeNames, name.Is) }
	c.expect(len(n.types) > 0 && !slices.ContainsFunc(v.Items(), unknown), at, "one or more of "+text.List(typeNames))
}

func (c *compiler) readChoice(n *node, keyword string, v value.Value, at place) {
	if keyword == "const" {
		v = value.Array(v)
	}
	c.expect(v.IsArray(), at, "an array")
	allowed := map[string]bool{}
	for _, item := range v.Items() {
		allowed[string(canonical(nil, item))] = true
	}
	n.choices = append(n.choices, choice{keyword, allowed})
}

func (c *compiler) readKeys(v value.Value, at place) []string {
	c.expect(v.IsArray() && !slices.ContainsFunc(v.Items(), func(key value.Value) bool { return !key.IsString() }), at, "an array of keys")
	return v.Texts()
}

// readNumber also takes draft 4's exclusive bounds, which are flags on the inclusive ones.
func (c *compiler) readNumber(n *node, whole value.Value, keyword string, v value.Value, at place) {
	if bound, exclusive := strings.CutPrefix(keyword, "exclusive"); exclusive && v.Kind() == value.KindBool {
		if v.IsFalse() {
			return
		}
		v = whole.Get(strings.ToLower(bound))
	}
	c.expect(v.Kind() == value.KindNumber, at, "a number")
	c.expect(keyword != "multipleOf" || v.Num() > 0, at, "above 0")
	n.numbers[keyword] = v.Num()
}

func (c *compiler) readSchema(n *node, whole value.Value, keyword string, v value.Value, at place) {
	if keyword == "additionalItems" && whole.Get("items").IsArray() {
		keyword = "items"
	}
	n.one[keyword] = c.compile(v, at)
}

func (c *compiler) readTable(n *node, keyword string, v value.Value, at place) {
	c.expect(v.Kind() == value.KindObject, at, "an object")
	for i, key := range v.Keys() {
		item, table := v.Items()[i], keyword
		if keyword == "dependentRequired" || keyword == "dependencies" && item.IsArray() {
			n.demands = append(n.demands, demand{keyword, &key, c.readKeys(item, at.into(key))})
			continue
		}
		inner := c.compile(item, at.into(key))
		switch keyword {
		case "properties":
			n.properties[key] = inner
		case "patternProperties":
			c.tryPattern(key, at.into(key))
		case "dependencies":
			table = "dependentSchemas"
		}
		n.tables[table] = append(n.tables[table], entry{key, inner})
	}
}

func (c *compiler) tryPattern(pattern string, at place) {
	if c.match == nil {
		c.refuse(at.path, "cannot be checked, since nothing was given to match patterns")
	} else if _, err := c.match(pattern, ""); err != nil {
		c.refuse(at.path, "is not a regular expression in Unicode mode ("+err.Error()+")")
	}
}

func isInteger(v value.Value) bool {
	return v.Kind() == value.KindNumber && v.Num() == math.Trunc(v.Num())
}
