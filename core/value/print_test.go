package value_test

import (
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestOnlyPlainDataWithinTheLimitsIsJudgeable(t *testing.T) {
	for _, c := range []struct {
		name, sources string
		shown, whole  bool
	}{
		{"primitives", `undefined null true 0 -1.5 ''`, true, true},
		{"at each limit", `Repeat(a, 200) Items(30) Keys(40) {a: {b: {c: {d: 1}}}}`, true, true},
		{"past each limit", `Repeat(a, 201) Items(31) Keys(41) [{a: Repeat(a, 201)}]`, false, true},
		{"a fifth container, even an empty one", `[[[[[]]]]] {a: {b: {c: {d: {}}}}}`, false, true},
		{"200 UTF-16 units in more bytes", `Repeat(é, 200) Repeat(😀, 100)`, true, true},
		{"over 200 units in fewer characters", `Repeat(😀, 101)`, false, true},
		{"plain data in the host", `Hosted({a: Hosted([1])})`, true, true},
		{"too much of it", `Hosted(Items(31)) Hosted(Keys(41))`, false, true},
		{"numbers that JSON lacks", `NaN Infinity -Infinity 1n [{a: NaN}]`, false, false},
		{"what is not plain", `Date(1) Map() Set() Instance({}) Symbol() Returns() {a: [Date(1)]}`, false, false},
		{"a getter that throws", `Broken(no) [Broken(no)]`, false, false},
	} {
		for i, v := range testvalue.ParseAll(c.sources, nil) {
			if shown, whole := value.Shown.Print(v).Judgeable(), value.Whole.Print(v).Judgeable(); shown != c.shown || whole != c.whole {
				t.Errorf("%s, value %d: judgeable as shown %v and whole %v, want %v and %v", c.name, i, shown, whole, c.shown, c.whole)
			}
		}
	}
}

func TestUndefinedFieldsCountTowardsTheLimitOfKeys(t *testing.T) {
	fields := append(testvalue.Parse(`Keys(40)`).Fields(), value.F("extra", value.Undefined))
	if value.Shown.Print(value.Object(fields...)).Judgeable() {
		t.Error("an object of 41 keys was judged")
	}
}

func TestACycleIsNotJudgeableButOneValueInTwoPlacesIs(t *testing.T) {
	cycle, twice := value.Container(value.KindArray, nil), testvalue.Parse(`{a: 1}`)
	cycle.Fill(nil, []value.Value{cycle})
	for _, limits := range []value.Limits{value.Shown, value.Whole} {
		if limits.Print(cycle).Judgeable() {
			t.Errorf("%+v: a cycle was judged", limits)
		}
		if got, want := limits.Print(value.Array(twice, twice)), limits.Print(testvalue.Parse(`[{a: 1}, {a: 1}]`)); got != want || !got.Judgeable() {
			t.Errorf("%+v: one value in two places prints as %q, want %q", limits, got, want)
		}
	}
}

func TestPrintsAreEqualExactlyForTheSameInput(t *testing.T) {
	// The values on one line are the same input, and differ from those on every other.
	inputs := []string{
		`undefined`, `null`, `true`, `false`, `0 -0`, `1 1.0`, `12`, `'1'`, `''`, `'null'`, `n`,
		`[]`, `[undefined]`, `[null]`, `[[]]`, `[1, 2] Hosted([1, 2])`, `[2, 1]`, `[12]`, `[[1], 2]`, `[[1, 2]]`,
		`[a, b]`, `[ab]`, `['a1"b']`, `['a,b']`,
		`{} {a: undefined}`, `{a: null}`, `{a: {}} {a: {b: undefined}}`, `{a: b}`, `{ab: ''}`, `{0: 1, 1: 2}`,
		`{a: 1, b: 2} {b: 2, a: 1} Hosted({b: 2, c: undefined, a: 1})`, `{a: 2, b: 1}`,
	}
	lineOf := map[value.Print]string{}
	for _, line := range inputs {
		values := testvalue.ParseAll(line, nil)
		want := value.Shown.Print(values[0])
		if other, taken := lineOf[want]; taken || !want.Judgeable() {
			t.Errorf("%s prints as %q, which is empty or that of %s", line, want, other)
		}
		lineOf[want] = line
		for _, v := range values[1:] {
			if got := value.Shown.Print(v); got != want {
				t.Errorf("%s: one prints as %q and another as %q", line, want, got)
			}
		}
	}
}

func TestDisplayIsPlainDataWithinTheLimits(t *testing.T) {
	small := value.Limits{Text: 3, Items: 2, Keys: 2, Depth: 2}
	for _, c := range []struct {
		name         string
		limits       value.Limits
		source, want string
	}{
		{"at the limits", small, `{a: [abc, 1], b: null}`, `{a: [abc, 1], b: null}`},
		{"long text", small, `abcd`, `'abc…'`},
		{"many items", small, `[1, 2, 3, 4]`, `[1, 2, '… 2 more items']`},
		{"many keys", small, `{a: 1, b: 2, c: 3}`, `{a: 1, b: 2, '…': '1 more key'}`},
		{"deep containers", small, `[[[], 1], {a: {}}]`, `[[null, 1], {a: null}]`},
		{"what data cannot hold", value.Shown, `{f: Returns(), s: Symbol(), u: undefined, n: 12n}`, `{n: '12'}`},
		{"built-in objects", value.Shown, `[Date(1), Map(a, 1), Set(1)]`, `[{}, {}, {}]`},
		{"an instance's own fields", value.Shown, `Instance({a: 1}, {b: 2})`, `{a: 1}`},
		{"a whole input", value.Whole, `[Repeat(a, 500), Items(99), Keys(99), [[[[[1]]]]]]`, `[Repeat(a, 500), Items(99), Keys(99), [[[[[1]]]]]]`},
	} {
		got, err := c.limits.Display(testvalue.Parse(c.source))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
		testvalue.Want(t, c.name, got, c.want)
	}
}
