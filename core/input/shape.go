package input

import (
	"math"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

const (
	mostKeysShown   = 10
	longestKeyShown = 40
)

// A schema with one of these means more than the check understands, so it is not judged at all.
var opaqueKeywords = []string{"$ref", "allOf", "anyOf", "oneOf", "enum", "format", "pattern"}

var checkedTypes = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// shape is a deliberately partial reading of an object's JSON Schema: required keys, simple types and
// undeclared keys, two levels deep. What it cannot read never refuses.
type shape struct {
	required   []string
	properties map[string]property
	closed     bool
	expected   string
}

type property struct {
	// typeName is empty where the type is not checked.
	typeName string
	inner    *shape
}

func readShape(schema value.Value) *shape {
	if isOpaque(schema) || !schema.Get("type").Is("object") && !hasProperties(schema) {
		return nil
	}
	return readObject(schema, true)
}

func readObject(schema value.Value, topLevel bool) *shape {
	s := &shape{
		required:   schema.Get("required").Texts(),
		properties: map[string]property{},
		closed:     schema.Get("additionalProperties").IsFalse() && !schema.Get("patternProperties").Given(),
	}
	var shown []string
	declared := schema.Get("properties").Entries()
	for i, name := range declared.Keys() {
		s.properties[name] = readProperty(declared.Items()[i], topLevel)
		if !slices.Contains(s.required, name) {
			name += "?"
		}
		shown = append(shown, name+": "+typeOr(declared.Items()[i], "any"))
	}
	s.expected = braces(shown, typeOr(schema, "object"))
	return s
}

func readProperty(schema value.Value, enter bool) (p property) {
	if !schema.IsObject() || isOpaque(schema) {
		return p
	}
	if name := typeOr(schema, ""); slices.Contains(checkedTypes, name) {
		p.typeName = name
	}
	if enter && hasProperties(schema) {
		p.inner = readObject(schema, false)
	}
	return p
}

func isOpaque(schema value.Value) bool {
	return slices.ContainsFunc(opaqueKeywords, func(keyword string) bool { return schema.Get(keyword).Given() })
}

func hasProperties(schema value.Value) bool {
	properties := schema.Get("properties")
	return properties.IsObject() || properties.IsArray()
}

func typeOr(schema value.Value, otherwise string) string {
	if name := schema.Get("type"); name.IsString() {
		return name.Str()
	}
	return otherwise
}

// check returns the issues, which name keys and types but never a value.
func (s *shape) check(payload value.Value) string {
	if !payload.IsObject() {
		if !payload.Given() && len(s.required) == 0 {
			return ""
		}
		return "expected " + s.expected + ", received " + payload.TypeName()
	}
	entries := payload.Entries()
	defects := s.defects(entries, "")
	if defects == nil {
		return ""
	}
	return strings.Join(defects, "; ") + " — expected " + s.expected + ", received " + received(entries)
}

func (s *shape) defects(entries value.Value, prefix string) (defects []string) {
	for _, name := range s.required {
		if !entries.Get(name).Given() {
			defects = append(defects, "missing required '"+prefix+name+"'")
		}
	}
	var undeclared []string
	given := entries.Defined()
	for i, key := range given.Keys() {
		item := given.Items()[i]
		switch p, declared := s.properties[key]; {
		case !declared:
			if s.closed && len(undeclared) <= mostKeysShown {
				undeclared = append(undeclared, "'"+prefix+text.Clip(key, longestKeyShown)+"'")
			}
		case !p.accepts(item):
			defects = append(defects, "'"+prefix+key+"' should be "+p.typeName+", not "+item.TypeName())
		case p.inner != nil && item.IsObject():
			defects = append(defects, p.inner.defects(item.Entries(), prefix+key+".")...)
		}
	}
	switch {
	case len(undeclared) == 1:
		defects = append(defects, "unexpected key "+undeclared[0])
	case len(undeclared) > 1:
		defects = append(defects, "unexpected keys "+strings.Join(shortened(undeclared), ", "))
	}
	return defects
}

func (p property) accepts(item value.Value) bool {
	if p.typeName == "integer" {
		n := item.Num()
		return item.Kind() == value.KindNumber && n == math.Trunc(n) && !math.IsInf(n, 0)
	}
	return p.typeName == "" || p.typeName == item.TypeName()
}

func received(payload value.Value) string {
	if !payload.IsObject() {
		return payload.TypeName()
	}
	entries := payload.Entries()
	shown := make([]string, min(len(entries.Keys()), mostKeysShown+1))
	for i := range shown {
		shown[i] = text.Clip(entries.Keys()[i], longestKeyShown) + ": " + entries.Items()[i].TypeName()
	}
	return braces(shortened(shown), "{}")
}

func shortened(list []string) []string {
	if len(list) > mostKeysShown {
		return append(list[:mostKeysShown], text.Ellipsis)
	}
	return list
}

func braces(fields []string, whenEmpty string) string {
	if len(fields) == 0 {
		return whenEmpty
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}
