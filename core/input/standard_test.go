package input_test

import (
	"strings"
	"testing"

	"footfall/core/host"
	"footfall/core/input"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func standard(validate string) string { return `{'~standard': {validate: ` + validate + `}}` }

func TestAStandardSchemaIsRecognisedJustBeforeJSONSchema(t *testing.T) {
	const marked = `'~standard': {validate: Returns({})}`
	for source, want := range map[string]input.Form{
		`{type: object, ` + marked + `}`:        input.Standard,
		`Instance({}, {` + marked + `})`:        input.Standard,
		`{parse: Returns(), ` + marked + `}`:    input.Validator,
		`{def: {type: string}, ` + marked + `}`: input.Zod,
		`{type: object, '~standard': {}}`:       input.JSONSchema,
		`{'~standard': {}}`:                     "",
	} {
		if got, _ := input.Recognize(testvalue.Parse(source)); got.Form != want {
			t.Errorf("%s: got %q, want %q", source, got.Form, want)
		}
	}
}

func TestAStandardSchemaRefusesWithPathsAlone(t *testing.T) {
	for result, want := range map[string]string{
		`{value: 1}`:                    "",
		`{issues: undefined}`:           "",
		`{issues: []}`:                  "the payload is not valid",
		`{issues: [{message: secret}]}`: "the payload is not valid",
		`{issues: [{message: secret, path: [to, 0, {key: city}]}, {path: [a]}, {path: [a]}]}`: "'to.0.city' is not valid; 'a' is not valid",
		`{issues: [{path: [{key: [secret]}, Symbol()]}]}`:                                     "'?.?' is not valid",
		`{issues: [{path: [Repeat(k, 41)]}]}`:                                                 "'" + strings.Repeat("k", 40) + "…' is not valid",
	} {
		wantIssues(t, standard(`Returns(`+result+`)`), map[string]string{`1`: want})
	}
}

func TestAStandardSchemaThatCannotAnswerNowWarnsOncePerAction(t *testing.T) {
	for validate, want := range map[string]struct {
		passes  bool
		warning string
	}{
		`Returns({then: Returns()})`: {true, "asynchronously"},
		`Throws(secret)`:             {false, "secret"},
		`Returns()`:                  {false, "returned undefined"},
	} {
		var warnings []string
		checker := input.Checker{Warn: &host.Warner{Sink: func(message string) { warnings = append(warnings, message) }}}
		for _, action := range []string{"save", "save", "send"} {
			if issues, ok := checker.Check(action, contract(t, standard(validate)), value.Null); ok != want.passes || strings.Contains(issues, "secret") {
				t.Errorf("%s: got %q, %v", validate, issues, ok)
			}
		}
		if len(warnings) != 2 {
			t.Fatalf("%s: got the warnings %q, want one for each action", validate, warnings)
		}
		testvalue.WantMention(t, validate, warnings[0], `"save"`, want.warning)
	}
}

func TestInputFromOutsideNeverPassesAnAsynchronousSchemaUnchecked(t *testing.T) {
	issues, ok := new(input.Checker).CheckLimits("save", contract(t, standard(`Returns({then: Returns()})`)), value.Null)
	if ok || !strings.Contains(issues, "asynchronous") {
		t.Errorf("got %q, %v", issues, ok)
	}
}

func TestAStandardSchemaExpectsTheJSONSchemaThatItOffers(t *testing.T) {
	for converter, want := range map[string]string{
		`{input: Returns({type: string}), output: Returns({type: number})}`: `{type: string}`,
		`{input: Throws(no)}`: `undefined`,
		`undefined`:           `undefined`,
	} {
		c := contract(t, `{'~standard': {validate: Returns({}), jsonSchema: `+converter+`}}`)
		offered, ok := c.JSONSchema()
		testvalue.Want(t, converter, offered, want)
		if ok {
			testvalue.Want(t, converter, c.Expects(), want)
		} else {
			testvalue.WantMention(t, converter, c.Expects().Str(), "checked when")
		}
	}
}
