package input_test

import (
	"strconv"
	"strings"
	"testing"

	"footfall/core/input"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

// echo is a compiler whose schemas give each payload's text as its issues.
type echo struct{ compiled, released int }

func (e *echo) Check(payload string) string { return payload }
func (e *echo) Release()                    { e.released++ }

func (e *echo) checker() *input.Checker {
	return &input.Checker{Compile: func(string) (input.CompiledSchema, error) {
		e.compiled++
		return e, nil
	}}
}

func TestAFullCheckIsGivenJSONOrRefusesWithThePath(t *testing.T) {
	const cannot = ", which JSON cannot hold"
	for payload, want := range map[string]string{
		`undefined`:                            `{}`,
		`null`:                                 `null`,
		`{a: undefined, b: [1.5, true, 'x"']}`: `{"b":[1.5,true,"x\""]}`,
		`Hosted({a: Hosted([Instance({b: 1})])})`: `{"a":[{"b":1}]}`,

		`NaN`:              "the payload is a number that is not finite" + cannot,
		`{a: [1n]}`:        "'a.0' is a bigint" + cannot,
		`[undefined]`:      "'0' is undefined" + cannot,
		`{a: Date(1)}`:     "'a' is a Date" + cannot,
		`{a: Map()}`:       "'a' is a Map" + cannot,
		`{a: Returns()}`:   "'a' is a function" + cannot,
		`{a: Symbol()}`:    "'a' is a symbol" + cannot,
		`{a: Broken(pin)}`: "'a' cannot be read",
	} {
		if got, _ := new(echo).checker().Check("act", contract(t, `{type: object}`), testvalue.Parse(payload)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", payload, got, want)
		}
	}
}

func TestAnObjectMayRecurInAPayloadButNotInsideItself(t *testing.T) {
	check := func(payload value.Value) string {
		issues, _ := new(echo).checker().Check("act", contract(t, `{type: object}`), payload)
		return issues
	}
	shared := value.Object().Share()
	if got := check(value.Array(shared, shared)); got != `[{},{}]` {
		t.Errorf("used twice: got %s", got)
	}
	shared.Fill([]string{"self"}, []value.Value{shared})
	testvalue.WantMention(t, "a cycle", check(shared), "'self' is a circular reference")

	doubled := value.String(strings.Repeat("x", 1<<20))
	for range 60 {
		doubled = value.Array(doubled, doubled).Share()
	}
	testvalue.WantMention(t, "doubled sixty times", check(doubled), "32 MB")
}

func TestASessionCompilesEachSchemaOnceAndKeepsOnlySoMany(t *testing.T) {
	compiler := new(echo)
	checker := compiler.checker()
	admit := func(source string) *input.Contract {
		c := contract(t, source)
		if err := checker.Admit("act", c); err != nil {
			t.Fatal(err)
		}
		return c
	}
	first := admit(`{type: object}`)
	admit(`{type: object}`)
	admit(`{parse: Returns()}`)
	if compiler.compiled != 1 {
		t.Errorf("compiled %d schemas, want 1", compiler.compiled)
	}
	for i := range 300 {
		admit(`{type: string, minLength: ` + strconv.Itoa(i) + `}`)
	}
	if kept := compiler.compiled - compiler.released; kept != 256 {
		t.Errorf("kept %d schemas, want 256", kept)
	}
	if got, _ := checker.Check("act", first, value.Int(7)); got != "7" {
		t.Errorf("a dropped schema gave %q, want it compiled again", got)
	}
}

func TestStrictCheckingUsesTheHostsCompiler(t *testing.T) {
	strict := value.String("strict")
	if _, err := input.ReadChecker(strict, value.Undefined); err == nil || !strings.Contains(err.Error(), "await initSchema()") {
		t.Errorf("with no compiler: got %v", err)
	}
	for compiler, want := range map[string]string{
		`Returns(Returns(''))`:   "",
		`Returns(Returns(no))`:   "no",
		`Returns(Throws(stack))`: "could not be checked",
		`Returns(unsound)`:       `action "act" does not compile as JSON Schema: unsound.`,
		`Throws(stack)`:          "too deeply nested",
	} {
		checker, err := input.ReadChecker(strict, testvalue.Parse(compiler))
		if err != nil {
			t.Fatal(err)
		}
		c := contract(t, `{type: object}`)
		got, _ := checker.Check("act", c, value.Null)
		if err := checker.Admit("act", c); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", compiler, got, want)
		}
	}
}
