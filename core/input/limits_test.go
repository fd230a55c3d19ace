package input_test

import (
	"strings"
	"testing"

	"footfall/core/input"
	"footfall/core/input/jsonschema"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

func fromJSON(t *testing.T, json string) value.Value {
	t.Helper()
	v, err := jsontext.Parse(json)
	if err != nil {
		t.Fatalf("%s: %v", json, err)
	}
	return v
}

func limitIssues(t *testing.T, checker input.Checker, schema, payload string) string {
	t.Helper()
	issues, _ := checker.CheckLimits("act", &input.Contract{Form: input.JSONSchema, Schema: fromJSON(t, schema)}, fromJSON(t, payload))
	return issues
}

var matching = input.Checker{Match: jsonschema.Match, SkipShape: true}

func TestEachConstraintHolds(t *testing.T) {
	for _, c := range []struct{ schema, valid, invalid, issues string }{
		{`{"type":["integer","null"]}`, `2.0`, `2.5`, "the payload fails type"},
		{`{"enum":[{"a":1,"b":[0]}]}`, `{"b":[-0],"a":1}`, `{"a":1,"b":[false]}`, "the payload fails enum"},
		{`{"const":"1"}`, `"1"`, `1`, "the payload fails const"},
		{`{"minimum":1,"exclusiveMaximum":5}`, `1`, `5`, "the payload fails exclusiveMaximum"},
		{`{"minimum":1,"exclusiveMinimum":true}`, `2`, `1`, "the payload fails exclusiveMinimum"},
		{`{"multipleOf":0.01}`, `19.99`, `19.995`, "the payload fails multipleOf"},
		{`{"maxLength":2}`, `"😀\ud800"`, `"abc"`, "the payload fails maxLength"},
		{`{"pattern":"^\\p{L}+$","format":"email"}`, `"é"`, `"é1"`, "the payload fails pattern"},
		{`{"prefixItems":[true],"items":{"type":"null"}}`, `[1,null]`, `[1,2]`, "'1' fails type"},
		{`{"items":[true],"additionalItems":false}`, `[1]`, `[1,2]`, "'1' is not allowed"},
		{`{"uniqueItems":true}`, `[1,"1",[1]]`, `[{"a":1},{"a":1}]`, "the payload fails uniqueItems"},
		{`{"contains":{"const":1},"maxContains":1}`, `[1,2]`, `[1,1]`, "the payload fails maxContains"},
		{`{"required":["a"],"properties":{"b":{"maximum":1}}}`, `{"a":0}`, `{"b":2}`, "'a' fails required; 'b' fails maximum"},
		{`{"patternProperties":{"^x":true},"additionalProperties":false}`, `{"xa":1}`, `{"y":1}`, "'y' is not allowed"},
		{`{"propertyNames":{"maxLength":1}}`, `{"a":1}`, `{"ab":1}`, "'ab' fails propertyNames"},
		{`{"dependencies":{"a":["b"],"b":{"minProperties":2}}}`, `{"a":1,"b":1}`, `{"b":1}`, "the payload fails minProperties"},
		{`{"anyOf":[{"minimum":5},{"maximum":1}]}`, `6`, `3`, "the payload fails anyOf"},
		{`{"oneOf":[{"minimum":1},{"maximum":5}]}`, `6`, `3`, "the payload fails oneOf"},
		{`{"not":{"const":1}}`, `2`, `1`, "the payload fails not"},
		{`{"if":{"minimum":5},"then":{"multipleOf":5},"else":false}`, `10`, `6`, "the payload fails multipleOf"},
		{`{"allOf":[{"properties":{"a":true}}],"unevaluatedProperties":false}`, `{"a":1}`, `{"a":1,"b":1}`, "'b' is not allowed"},
		{`{"$ref":"#/$defs/a~1b","$defs":{"a/b":{"items":{"$ref":"#"},"maxItems":1}}}`, `[[[]]]`, `[[1,2]]`, "'0' fails maxItems"},
		{`{"$ref":"#/parts/n","parts":{"n":{"$ref":"#low"}},"$defs":{"x":{"$anchor":"low","maximum":1}}}`, `1`, `2`, "the payload fails maximum"},
	} {
		if got := limitIssues(t, matching, c.schema, c.valid); got != "" {
			t.Errorf("%s refuses %s: %s", c.schema, c.valid, got)
		}
		if got := limitIssues(t, matching, c.schema, c.invalid); got != c.issues {
			t.Errorf("%s on %s: got %q, want %q", c.schema, c.invalid, got, c.issues)
		}
	}
}

func TestAConstraintThatCannotBeCheckedRefusesEverything(t *testing.T) {
	for schema, path := range map[string]string{
		`{"properties":{"a":{"maximum":"5"}}}`: "properties.a.maximum",
		`{"type":"text"}`:                      "type",
		`{"pattern":"("}`:                      "pattern",
		`{"required":true}`:                    "required",
		`{"multipleOf":0}`:                     "multipleOf",
		`{"$ref":"other.json"}`:                "$ref",
		`{"$dynamicRef":"#a"}`:                 "$dynamicRef",
		`{"anyOf":[{"$ref":"#"}]}`:             "$ref",
	} {
		if got := limitIssues(t, matching, schema, `{}`); !strings.Contains(got, `in its schema "`+path+`"`) {
			t.Errorf("%s: got %q", schema, got)
		}
	}
	if got := limitIssues(t, input.Checker{}, `{"pattern":"a"}`, `"a"`); !strings.Contains(got, "could not be checked") {
		t.Errorf("with nothing to match patterns: got %q", got)
	}
}

func TestGivingUpIsNeverAPass(t *testing.T) {
	doubling := `{"not":{"$ref":"#/$defs/a"},"$defs":{"a":{"allOf":[{"items":{"$ref":"#/$defs/a"}},{"items":{"$ref":"#/$defs/a"}}]}}}`
	if got := limitIssues(t, matching, doubling, strings.Repeat("[", 60)+strings.Repeat("]", 60)); !strings.Contains(got, "to be checked") {
		t.Errorf("work that doubles with each level: got %q", got)
	}
	wary := input.Checker{Match: func(_, subject string) (bool, error) {
		if subject != "" {
			t.Error("a pattern was run on a text that is too long")
		}
		return false, nil
	}}
	for schema, want := range map[string]string{`{"not":{"pattern":"a"}}`: "too long", `{"pattern":"a","maxLength":5}`: "fails maxLength"} {
		if got := limitIssues(t, wary, schema, `"`+strings.Repeat("b", 10_001)+`"`); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", schema, got)
		}
	}
}
