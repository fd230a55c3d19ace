package filter_test

import (
	"slices"
	"testing"

	"footfall/core/filter"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

// state hides the key "secret".
type state struct{ value.Value }

func (s state) Describe(key string) (string, bool) {
	if key == "secret" {
		return value.Redacted, true
	}
	return s.Get(key).Summary(), false
}

func parse(t *testing.T, source string) filter.Filter {
	t.Helper()
	f, err := filter.Parse(testvalue.Parse(source))
	if err != nil {
		t.Fatalf("%s %v", source, err)
	}
	return f
}

func TestOperatorsFollowJavaScript(t *testing.T) {
	for want, cases := range map[bool][]string{
		true: {
			`5 eq 5`, `0 eq -0`, `null eq null`, `5n eq 5n`, `5 ne '5'`, `NaN ne NaN`, `[] ne []`,
			`2 in [1, 2]`, `NaN in [NaN]`, `0 in [-0]`, `1 notIn []`, `[1] notIn [1]`, `9999 in Items(10000)`,
			`2 gt 1`, `1 gte 1`, `2 gte 1`, `1 lt 2`, `1 lte 1`, `1 lte 2`,
			`'5' gt 3`, `'9' gt '10'`, `'0x10' gt 15`, `true gt 0`, `null gte 0`, `'' gte 0`, `[] gte 0`, `[5] gt 0`,
			`'😀' lt '～'`, `{} gte '[object Object]'`, `[1, 2] gt '1'`, `Date(5) gt Date(4)`, `Date(5) lte 5`,
			`9007199254740993n gt 9007199254740992`, `9007199254740992n lt '9007199254740993'`, `10n gt 9n`, `-10n lt -9n`,
			`-1n lt 1n`, `1n gt -1n`, `1n lt 1.5`, `-1n gt -1.5`, `1.5 gt 1n`, `0n lte -0`, `0n gte -0`, `1n lt Infinity`, `1n gt -Infinity`,
		},
		false: {
			`5 eq '5'`, `5 eq 5n`, `1 eq true`, `NaN eq NaN`, `null eq 0`, `{} eq {}`, `Date(1) eq Date(1)`, `5 ne 5`,
			`'1' in [1]`, `1 in []`, `[1] in [1]`, `NaN notIn [NaN]`,
			`1 gt 1`, `0 gte 1`, `1 lt 1`, `2 lte 1`, `[1, 2] gt 0`, `[a] gt 0`, `{} gt 0`, `{} lte 0`,
			`NaN gte NaN`, `NaN lte 1`, `1 gte undefined`, `1n gte NaN`, `1n lte a`, `{toString: 1} gte ''`,
		},
	} {
		for _, source := range cases {
			parts := testvalue.ParseAll(source, nil)
			f, s := filter.Where("k", filter.Op(parts[1].Str()), parts[2]), state{value.Object(value.F("k", parts[0]))}
			if f.Passes(s) != want || f.Evaluate(s).Passed() != want {
				t.Errorf("%s: want %v", source, want)
			}
		}
	}
}

func TestAKeyWithNoValueProvesNothing(t *testing.T) {
	f := parse(t, `{b: {ne: 0, lt: 9}, 'a.n': {eq: 1}}`)
	for _, c := range []struct {
		state       string
		verdict     filter.Verdict
		unevaluated []string
	}{
		{`{b: 1, 'a.n': 1}`, filter.Held, nil},
		{`{b: 1, 'a.n': null}`, filter.Failed, nil},
		{`{b: 0}`, filter.Failed, []string{"a.n"}},
		{`{b: 1, a: {n: 2}}`, filter.Unevaluable, []string{"a.n"}},
		{`{b: undefined}`, filter.Unevaluable, []string{"b", "a.n"}},
	} {
		s := state{testvalue.Parse(c.state)}
		got := f.Evaluate(s)
		if got.Verdict() != c.verdict || !slices.Equal(got.Unevaluated, c.unevaluated) || f.Passes(s) != (c.verdict != filter.Failed) {
			t.Errorf("%s: got verdict %d with %v unevaluated", c.state, got.Verdict(), got.Unevaluated)
		}
	}
}

func TestEvidenceShowsEveryConditionAndNoHiddenValue(t *testing.T) {
	got := parse(t, `{n: {gt: 5, lt: 9}, absent: {eq: 1}, secret: {in: [pin]}}`).Evaluate(state{testvalue.Parse(`{secret: pin, n: 2}`)})
	const failing = `{key: n, op: gt, threshold: 5, actualSummary: '2', result: false, redacted: false}`
	testvalue.Want(t, "failing", value.All(got.Failing()), `[`+failing+`]`)
	testvalue.Want(t, "evidence", value.All(got.Evidence), `[`+failing+`,
		{key: n, op: lt, threshold: 9, actualSummary: '2', result: true, redacted: false},
		{key: secret, op: in, threshold: [pin], actualSummary: '[REDACTED]', result: true, redacted: true}]`)
}

func TestFaultyFiltersAreRefusedWithTheFix(t *testing.T) {
	for source, mentions := range map[string][]string{
		`{}`:                     {"leave it out"},
		`true`:                   {"leave it out"},
		`Returns(true)`:          {"leave it out"},
		`[{a: {eq: 1}}]`:         {"array"},
		`{__proto__: {eq: 1}}`:   {`"__proto__"`},
		`{valueOf: 1}`:           {`"valueOf"`, "reserve"},
		`{a: 1}`:                 {`"a"`, "eq"},
		`{a: null}`:              {`"a"`, "null"},
		`{a: [1]}`:               {`"a"`, "array"},
		`{a: {eq: 1}, b: {}}`:    {`"b"`, `"notIn"`},
		`{a: {equals: 1}, b: 1}`: {`"a"`, `"equals"`, `"gte"`},
		`{a: {in: abc}}`:         {`"in"`, "array"},
		`{a: {notIn: Set(1)}}`:   {`"notIn"`, "array"},
		`{a: {eq: Returns()}}`:   {`"a"`, `"eq"`},
	} {
		if _, err := filter.Parse(testvalue.Parse(source)); err == nil {
			t.Errorf("%s was accepted", source)
		} else {
			testvalue.WantMention(t, source, err.Error(), mentions...)
		}
	}
}

func TestAndGathersOperatorsInOrderOfFirstAppearance(t *testing.T) {
	const outerSource = `{a: {gt: 1}, toLocaleString: {in: []}, big: {eq: 5n}}`
	outer := parse(t, outerSource)
	got, err := outer.And(parse(t, `{c: {eq: undefined}, a: {lt: 9, gt: 1}, big: {eq: 5n}}`))
	if err != nil {
		t.Fatal(err)
	}
	testvalue.Want(t, "both", got, `{a: {gt: 1, lt: 9}, toLocaleString: {in: []}, big: {eq: 5n}, c: {eq: undefined}}`)
	testvalue.Want(t, "keys", value.Strings(got.Keys()), `[a, toLocaleString, big, c]`)
	testvalue.Want(t, "the outer filter", outer, outerSource)
}

func TestAndRefusesTwoOperandsEvenIfOneIsTighter(t *testing.T) {
	_, err := parse(t, `{n: {gt: 1}}`).And(parse(t, `{n: {gt: 5}}`))
	if err == nil {
		t.Fatal("accepted")
	}
	testvalue.WantMention(t, "error", err.Error(), `"n"`, `"gt"`, "1", "5")
}
