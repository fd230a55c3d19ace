package jsonschema_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"footfall/core/input/jsonschema"
	"footfall/core/tools/coretest/testvalue"
)

func issues(t *testing.T, schema, payload string) string {
	t.Helper()
	compiled, err := jsonschema.Compile(schema)
	if err != nil {
		t.Fatalf("%s: %v", schema, err)
	}
	return compiled.Check(payload)
}

func wantCompileError(t *testing.T, schema string, parts ...string) {
	t.Helper()
	if _, err := jsonschema.Compile(schema); err == nil {
		t.Errorf("%s compiles", schema)
	} else {
		testvalue.WantMention(t, schema, err.Error(), parts...)
	}
}

func TestIssuesGivePathsAndKeywordsAndNoValues(t *testing.T) {
	for _, c := range []struct{ schema, good, bad, want string }{
		{`{"type": "string"}`, `"a"`, `7`, "the payload fails type"},
		{`{"properties": {"a": {"enum": ["x"]}}}`, `{"a": "x"}`, `{"a": "secret"}`, "'a' fails enum"},
		{`{"properties": {"a": {"enum": []}}}`, `{}`, `{"a": "secret"}`, "'a' fails not"},
		{`{"items": {"format": "email"}}`, `["a@b.example"]`, `["a@b.example", "secret"]`, "'1' fails format"},
		{`{"properties": {"7": {"pattern": "^a"}}}`, `{"7": "a"}`, `{"7": "secret"}`, "'7' fails pattern"},
		{`{"multipleOf": 0.01}`, `19.99`, `0.001`, "the payload fails multipleOf"},
		{
			`{"properties": {"n": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"minimum": 1, "multipleOf": 2}}}`,
			`{"n": 2}`, `{"n": -1}`, "'n' fails minimum; 'n' fails multipleOf",
		},
		{`{"properties": {"next": {"$ref": "#"}}, "type": "object"}`, `{"next": {}}`, `{"next": {"next": 1}}`, "'next.next' fails type"},
		{
			`{"properties": {"to": {"required": ["city", "it's"]}}}`,
			`{}`, `{"to": {}}`, "'to.city' fails required; 'to.it's' fails required",
		},
		{`{"additionalProperties": false}`, `{}`, `{"b": 1, "a": 2}`, "'a' fails additionalProperties; 'b' fails additionalProperties"},
		{`{"additionalProperties": {"type": "null"}}`, `{}`, `{"a/b ~é%": 1}`, "'a/b ~é%' fails type"},
		{`{"unevaluatedProperties": false}`, `{}`, `{"a": 1}`, "'a' fails unevaluatedProperties"},
		{`{"properties": {"required": false}}`, `{}`, `{"required": 1}`, "'required' fails properties"},
		{`{"propertyNames": {"maxLength": 1}}`, `{"a": 1}`, `{"ab": 1}`, "'ab' fails propertyNames"},
		{`{"dependentRequired": {"card": ["cvc"]}}`, `{}`, `{"card": 1}`, "'cvc' fails dependentRequired"},
		{`{"contains": {"const": 1}}`, `[2, 1]`, `[2, 3]`, "the payload fails minContains"},
		{`{"if": {"required": ["a"]}, "then": {"required": ["b"]}}`, `{}`, `{"a": 1}`, "'b' fails required"},
		{`{"oneOf": [{"minimum": 1}, {"minimum": 2}]}`, `1`, `2`, "the payload fails oneOf"},
		{
			`{"oneOf": [{"required": ["card"]}, {"required": ["iban"]}]}`,
			`{"card": 1}`, `{}`, "the payload fails oneOf ('card' fails required, or 'iban' fails required)",
		},
		{`{"pattern": "^[\\u00e0-\\u00ff\\u{1F600}]\\\\u0041$"}`, `"é\\u0041"`, `"éA"`, "the payload fails pattern"},
		{`{"properties": {"enum": {"pattern": "\\u00e9"}}}`, `{"enum": "é"}`, `{"enum": "e"}`, "'enum' fails pattern"},
		{`{"const": {"pattern": "\\u00e9"}}`, `{"pattern": "\\u00e9"}`, `{}`, "the payload fails const"},
		{`{"patternProperties": {"\\u00e9": {"type": "null"}}}`, `{"e": 1}`, `{"é": 1}`, "'é' fails type"},
	} {
		if got := issues(t, c.schema, c.good); got != "" {
			t.Errorf("%s refuses %s: %s", c.schema, c.good, got)
		}
		if got := issues(t, c.schema, c.bad); got != c.want {
			t.Errorf("%s against %s:\n got %q\nwant %q", c.bad, c.schema, got, c.want)
		}
	}
}

func TestEachDraftIsReadByItsOwnRulesWithFormatsAsserted(t *testing.T) {
	for draft, keywords := range map[string]string{
		"http://json-schema.org/draft-04/schema#":      `"items": [{"minimum": 1, "exclusiveMinimum": true}, {"format": "email"}]`,
		"http://json-schema.org/draft-06/schema#":      `"items": [{"exclusiveMinimum": 1}, {"format": "email"}]`,
		"http://json-schema.org/draft-07/schema#":      `"items": [{"exclusiveMinimum": 1}, {"format": "email"}]`,
		"https://json-schema.org/draft/2019-09/schema": `"items": [{"exclusiveMinimum": 1}, {"format": "email"}]`,
		"https://json-schema.org/draft/2020-12/schema": `"prefixItems": [{"exclusiveMinimum": 1}, {"format": "email"}]`,
	} {
		const want = "'0' fails exclusiveMinimum; '1' fails format"
		if got := issues(t, `{"$schema": "`+draft+`", `+keywords+`}`, `[1, "a"]`); got != want {
			t.Errorf("%s: got %q, want %q", draft, got, want)
		}
	}
}

func TestIssuesAreBounded(t *testing.T) {
	var fields []string
	for i := range 500 {
		fields = append(fields, `"`+strconv.Itoa(i)+strings.Repeat("k", 100)+`": 1`)
	}
	got := issues(t, `{"additionalProperties": false}`, `{`+strings.Join(fields, ",")+`}`)
	if strings.Count(got, "fails") != 10 || !strings.HasSuffix(got, "; …") || !strings.HasPrefix(got, "'0"+strings.Repeat("k", 39)+"…'") {
		t.Errorf("many long keys: got %s", got)
	}
	deep := strings.Repeat(`{"child":`, 100) + "1" + strings.Repeat("}", 100)
	if got := issues(t, `{"type": "object", "additionalProperties": {"$ref": "#"}}`, deep); len(got) > 200 || !strings.HasSuffix(got, "…' fails type") {
		t.Errorf("a long path: got %s", got)
	}
}

func TestAnUnsoundSchemaSaysWhatIsWrong(t *testing.T) {
	wantCompileError(t, `{"properties": {"a": {"type": "text"}}}`, "#/properties/a/type", `"string"`)
	wantCompileError(t, `{"items": [{}]}`, "#/items", "$schema")
	wantCompileError(t, `{"$ref": "#/$defs/absent"}`, "#/$defs/absent not found")
	wantCompileError(t, `{"$ref": "#"}`, "loop")
	wantCompileError(t, `{"$ref": "#/$defs/a", "$defs": {"a": {"allOf": [{"$ref": "#/$defs/a"}]}}}`, "loop")
	wantCompileError(t, `{"regexProperties": 1}`, "malformed")
	for _, schema := range []string{
		`{"pattern": "^(?!a)"}`,
		`{"pattern": "(a)\\1"}`,
		`{"pattern": "\\uD83D\\uDE00"}`,
		`{"patternProperties": {"(?<=a)": {}}}`,
		`{"$schema": "http://json-schema.org/draft-07/schema#", "items": {"pattern": "(?=a)"}}`,
		`{"$schema": "http://json-schema.org/draft-04/schema#", "patternProperties": {"(?=a)": {}}}`,
	} {
		wantCompileError(t, schema, "RE2", "lookahead")
	}
}

func TestALoopThatOnlyAPayloadRevealsRefusesIt(t *testing.T) {
	const schema = `{"properties": {"a": {"$ref": "#/$defs/a"}}, "if": {"$ref": "#/$defs/a"}, "$defs": {"a": {"$ref": "#"}}}`
	testvalue.WantMention(t, "a loop", issues(t, schema, `{}`), "could not be checked", "loop")
}

func TestAReferenceReadsNoFileAndNoAddress(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write([]byte(`{}`))
	}))
	defer server.Close()
	folder := t.TempDir()
	t.Chdir(folder)
	file := filepath.Join(folder, "sound.json")
	if err := os.WriteFile(file, []byte(`{}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, target := range []string{"sound.json", file, "file://" + file, server.URL + "/sound.json"} {
		wantCompileError(t, `{"$ref": "`+target+`"}`, "sound.json", "is ever read")
	}
	wantCompileError(t, `{"$schema": "`+server.URL+`/meta"}`, "is ever read")
	wantCompileError(t, `{"$id": "file://`+folder+`/main.json", "$ref": "sound.json"}`, "is ever read")
	if requests.Load() != 0 {
		t.Errorf("the server got %d requests", requests.Load())
	}
}
