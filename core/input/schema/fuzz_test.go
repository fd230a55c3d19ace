package schema_test

import (
	"slices"
	"testing"

	"footfall/core/input/schema"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

func FuzzASchemaAndItsNegationNeverBothAccept(f *testing.F) {
	f.Add(`{"type": "object", "required": ["n"], "properties": {"n": {"multipleOf": 0.1, "minimum": 0}}}`, `{"n": 0.3}`)
	f.Add(`{"items": {"$ref": "#"}, "uniqueItems": true, "unevaluatedItems": false}`, `[[], [[]]]`)
	f.Add(`{"if": {"const": "a"}, "then": {"maxLength": 0}, "oneOf": [{"enum": ["a", 1]}, true]}`, `"a"`)
	f.Fuzz(func(t *testing.T, written, given string) {
		authored, err := jsontext.Parse(written)
		data, dataErr := jsontext.Parse(given)
		if err != nil || dataErr != nil {
			return
		}
		own, fault := schema.Compile(authored, nil)
		if fault != nil {
			return
		}
		accepts := own.Check(data) == nil
		negation, fault := schema.Compile(value.Object(value.F("not", authored)), nil)
		if fault == nil && accepts && !hasReference(authored) && negation.Check(data) == nil {
			t.Errorf("%s and its negation both accept %s", written, given)
		}
	})
}

// hasReference finds what would point elsewhere from within another schema.
func hasReference(v value.Value) bool {
	return v.Get("$ref").Given() || slices.ContainsFunc(v.Items(), hasReference)
}
