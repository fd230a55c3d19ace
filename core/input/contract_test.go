package input_test

import (
	"strings"
	"testing"

	"footfall/core/input"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func contract(t *testing.T, source string) *input.Contract {
	t.Helper()
	c, ok := input.Recognize(testvalue.Parse(source))
	if !ok {
		t.Fatalf("%s is not recognised", source)
	}
	return &c
}

// wantIssues checks each payload. No issues means that it is accepted.
func wantIssues(t *testing.T, schema string, cases map[string]string) {
	t.Helper()
	for payload, want := range cases {
		if got, ok := new(input.Checker).Check("act", contract(t, schema), testvalue.Parse(payload)); got != want || ok != (want == "") {
			t.Errorf("%s against %s:\n got %q, %v\nwant %q", payload, schema, got, ok, want)
		}
	}
}

func TestTheFirstFormThatFitsIsRecognised(t *testing.T) {
	for source, want := range map[string]input.Form{
		`none`: input.None,
		`{def: {type: string}, safeParse: Returns()}`: input.Zod,
		`{_def: {type: string}}`:                      input.Zod,
		`{_def: {typeName: ZodString}}`:               input.Zod,
		`{type: object, parse: Returns()}`:            input.Validator,
		`Instance({}, {safeParse: Returns()})`:        input.Validator,
		`{type: string}`:                              input.JSONSchema,
		`{properties: {}}`:                            input.JSONSchema,

		`null`: "", `None`: "", `Returns()`: "", `{}`: "", `{oneOf: []}`: "", `{$ref: a}`: "", `{type: [string]}`: "", `{properties: null}`: "",
	} {
		if got, ok := input.Recognize(testvalue.Parse(source)); got.Form != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v, want %q", source, got.Form, ok, want)
		}
	}
}

func TestNoInputTakesOnlyABlankPayloadAndErasesIt(t *testing.T) {
	const refusal = "this action takes no input — omit the payload (received "
	wantIssues(t, `none`, map[string]string{
		`undefined`: "", `''`: "", `{}`: "", `{a: undefined}`: "",
		`null`: refusal + "null)", `0`: refusal + "number)", `false`: refusal + "boolean)", `[]`: refusal + "array)", `' '`: refusal + "string)",
		`{a: null, b: undefined}`: refusal + "{ a: null, b: undefined })",
	})
	testvalue.Want(t, "with no input", contract(t, `none`).Accepted(value.Object()), `undefined`)
	testvalue.Want(t, "with a schema", contract(t, `{type: object}`).Accepted(value.Object()), `{}`)
}

func TestValidatorsDecideWhateverTheShapeOption(t *testing.T) {
	for schema, want := range map[string]string{
		`{safeParse: Returns({success: true}), parse: Throws(no)}`: "",
		`{safeParse: Returns({success: 0, error: bad})}`:           "bad",
		`{safeParse: Throws(boom)}`:                                "boom",
		`{parse: Returns(false), type: object, required: [a]}`:     "",
		`{parse: Throws(boom)}`:                                    "boom",
	} {
		for _, checker := range []*input.Checker{{}, {SkipShape: true}} {
			if got, ok := checker.Check("act", contract(t, schema), value.Null); got != want || ok != (want == "") {
				t.Errorf("%s: got %q, %v, want %q", schema, got, ok, want)
			}
		}
	}
	if _, ok := new(input.Checker).Check("act", contract(t, `{parse: Throws('')}`), value.Null); ok {
		t.Error("a throw with no text was taken for a pass")
	}
	if _, ok := (&input.Checker{SkipShape: true}).Check("act", contract(t, `{type: object}`), value.Null); !ok {
		t.Error("a shape was checked with the option off")
	}
}

func TestShapeDefectsAreListedInOrderWithoutValues(t *testing.T) {
	const expected = "expected { value: string, count?: integer, id: any }, received "
	wantIssues(t, `{properties: {value: {type: string}, count: {type: integer}, id: {}}, required: [id, value], additionalProperties: false}`,
		map[string]string{
			`{value: a, id: null, count: 2, extra: undefined}`: "",
			`undefined`:                 expected + "undefined",
			`[]`:                        expected + "array",
			`null`:                      expected + "null",
			`{}`:                        "missing required 'id'; missing required 'value' — " + expected + "{}",
			`{id: 1, value: undefined}`: "missing required 'value' — " + expected + "{ id: number, value: undefined }",
			`{x: secret, count: 1.5, value: null}`: "missing required 'id'; 'count' should be integer, not number; " +
				"'value' should be string, not null; unexpected key 'x' — " + expected + "{ x: string, count: number, value: null }",
		})
}

func TestLongListsAndKeysAreCut(t *testing.T) {
	const (
		tenKeys  = "unexpected keys 'k0', 'k1', 'k2', 'k3', 'k4', 'k5', 'k6', 'k7', 'k8', 'k9'"
		tenTypes = " — expected object, received { k0: number, k1: number, k2: number, k3: number, k4: number, " +
			"k5: number, k6: number, k7: number, k8: number, k9: number"
	)
	long := strings.Repeat("k", 40)
	wantIssues(t, `{type: object, additionalProperties: false}`, map[string]string{
		`undefined`:          "",
		`Keys(10)`:           tenKeys + tenTypes + " }",
		`Keys(13)`:           tenKeys + ", …" + tenTypes + ", … }",
		`{` + long + `k: 1}`: "unexpected key '" + long + "…' — expected object, received { " + long + "…: number }",
	})
}

func TestOnlyTopLevelPropertiesAreEntered(t *testing.T) {
	wantIssues(t, `{properties: {to: {type: object, required: [city], additionalProperties: false,
		properties: {city: {type: string}, at: {type: object, properties: {x: {type: number}}, required: [x]}}}}}`,
		map[string]string{
			`{to: {city: Oslo, at: {}}}`: "",
			`{to: {at: 1, z: 1}}`: "missing required 'to.city'; 'to.at' should be object, not number; unexpected key 'to.z'" +
				" — expected { to?: object }, received { to: object }",
		})
}

func TestWhatTheShapeCheckCannotReadNeverRefuses(t *testing.T) {
	for _, schema := range []string{
		`{type: string}`,
		`{type: object, required: [b], anyOf: []}`,
		`{type: object, additionalProperties: false, patternProperties: {}}`,
		`{properties: {a: {type: string, format: email}}}`,
		`{properties: {a: {type: string, enum: [x]}}}`,
		`{properties: {a: {type: [string, 'null']}}}`,
		`{properties: {a: {type: decimal}}}`,
		`{properties: {a: true}, additionalProperties: false}`,
		`{properties: {a: {type: array, items: {type: string}}}}`,
	} {
		wantIssues(t, schema, map[string]string{`{a: [1]}`: ""})
	}
}

func TestExpects(t *testing.T) {
	testvalue.Want(t, "nothing declared", new(input.Contract).Expects(), `undefined`)
	testvalue.Want(t, "none", contract(t, `none`).Expects(), `none`)
	testvalue.Want(t, "a schema", contract(t, `Hosted({type: string, minLength: 1})`).Expects(), `{type: string, minLength: 1}`)
	testvalue.WantMention(t, "a validator", contract(t, `{parse: Returns()}`).Expects().Str(), "checked when")
}

func TestBothVersionsOfZodConvertAlike(t *testing.T) {
	// <S> and <N> stand for a string and a number schema of the version at hand.
	zod4 := strings.NewReplacer("<S>", `{def: {type: string}}`, "<N>", `{def: {type: number}}`)
	zod3 := strings.NewReplacer("<S>", `{_def: {typeName: ZodString}}`, "<N>", `{_def: {typeName: ZodNumber}}`)
	for _, c := range []struct{ def4, def3, want string }{
		{`type: boolean`, `typeName: ZodBoolean`, `type: boolean`},
		{`type: literal, values: [7]`, ``, `type: number, enum: [7]`},
		{`type: literal, values: [null]`, ``, `type: 'null', enum: [null]`},
		{`type: literal, values: [a, 1]`, ``, `enum: [a, 1]`},
		{`type: enum, entries: {a: a, b: b}`, `typeName: ZodEnum, values: [a, b]`, `type: string, enum: [a, b]`},
		{`type: enum, entries: {0: Up, Up: 0}`, `typeName: ZodNativeEnum, values: {0: Up, Up: 0}`, `enum: [0]`},
		{`type: array, element: <S>`, `typeName: ZodArray, type: <S>`, `type: array, items: {type: string}`},
		{`type: optional, innerType: <S>`, `typeName: ZodOptional, innerType: <S>`, `type: string`},
		{`type: pipe, in: <S>, out: <N>`, `typeName: ZodEffects, schema: <S>`, `type: string`},
		{`type: default, innerType: <N>, defaultValue: 1`, `typeName: ZodDefault, innerType: <N>, defaultValue: Returns(1)`, `type: number, default: 1`},
		{`type: nullable, innerType: <S>`, `typeName: ZodNullable, innerType: <S>`, `anyOf: [{type: string}, {type: 'null'}]`},
		{`type: union, options: [<S>, <N>]`, `typeName: ZodUnion, options: [<S>, <N>]`, `anyOf: [{type: string}, {type: number}]`},
		{`type: record, valueType: <N>`, `typeName: ZodRecord, valueType: <N>`, `type: object, additionalProperties: {type: number}`},
		{`type: object, shape: {}`, `typeName: ZodObject, shape: Returns({})`, `type: object, properties: {}`},
		{
			`type: object, shape: {a: {def: {type: optional, innerType: <S>}}, b: <N>}`,
			`typeName: ZodObject, shape: Returns({a: {_def: {typeName: ZodOptional, innerType: <S>}}, b: <N>})`,
			`type: object, properties: {a: {type: string}, b: {type: number}}, required: [b]`,
		},
		{`type: date`, `typeName: ZodDate`, ``},
	} {
		want := `{` + c.want + `, description: Said}`
		testvalue.Want(t, c.def4, contract(t, `{description: Said, def: {`+zod4.Replace(c.def4)+`}}`).Expects(), want)
		if c.def3 != "" {
			testvalue.Want(t, c.def3, contract(t, `{description: Said, _def: {`+zod3.Replace(c.def3)+`}}`).Expects(), want)
		}
	}
}

func TestAZodSchemaThatContainsItselfStillConverts(t *testing.T) {
	tree := value.Container(value.KindObject, nil).Share()
	shape := value.Object(value.F("left", tree), value.F("right", tree))
	tree.Fill([]string{"def"}, []value.Value{value.Object(value.F("type", value.String("object")), value.F("shape", shape))})
	c, _ := input.Recognize(tree)
	testvalue.Want(t, "one level down", c.Expects().Get("properties").Get("left").Get("required"), `[left, right]`)
}
