package value_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

var parse = testvalue.Parse

// ring returns an object whose "self" is that object.
func ring(n int) value.Value {
	v := value.Container(value.KindObject, nil).Share()
	v.Fill([]string{"self", "n"}, []value.Value{v, value.Int(n)})
	return v
}

// arrayInItself returns an array of item and that array.
func arrayInItself(item value.Value) value.Value {
	v := value.Container(value.KindArray, nil).Share()
	v.Fill(nil, []value.Value{item, v})
	return v
}

func TestConversionsFollowJavaScript(t *testing.T) {
	for _, c := range []struct {
		source, typeName, text string
		truthy                 bool
	}{
		{`undefined`, "undefined", "undefined", false},
		{`null`, "null", "null", false},
		{`false`, "boolean", "false", false},
		{`-0`, "number", "0", false},
		{`NaN`, "number", "NaN", false},
		{`-1.5`, "number", "-1.5", true},
		{`0n`, "bigint", "0", false},
		{`-7n`, "bigint", "-7", true},
		{`''`, "string", "", false},
		{`'0'`, "string", "0", true},
		{`[]`, "array", "", true},
		{`[1, null, [a, undefined], {}]`, "array", "1,,a,,[object Object]", true},
		{`Map()`, "object", "[object Map]", true},
		{`Set()`, "object", "[object Set]", true},
		{`Hosted([1, 2])`, "array", "1,2", true},
		{`Instance({})`, "object", "[object Object]", true},
	} {
		if v := parse(c.source); v.TypeName() != c.typeName || v.Text() != c.text || v.Truthy() != c.truthy {
			t.Errorf("%s: got %s, %q, %v, want %s, %q, %v", c.source, v.TypeName(), v.Text(), v.Truthy(), c.typeName, c.text, c.truthy)
		}
	}
	if got := arrayInItself(value.Int(1)).Text(); got != "1," {
		t.Errorf("an array inside itself: got %q", got)
	}
}

func TestWhatCannotBeConvertedGivesOnePlaceholder(t *testing.T) {
	want := parse(`Broken(no)`).Text()
	for _, source := range []string{`{toString: 1}`, `[1, Broken(other)]`} {
		if got := parse(source).Text(); got != want || got == "" {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestSummary(t *testing.T) {
	for source, want := range map[string]string{
		`null`: `null`, `-0`: `0`, `1e21`: `1e+21`, `5n`: `5`, `true`: `true`, `''`: `""`, `'a"b'`: `"a"b"`,
		`Repeat(é, 80)`: `"` + strings.Repeat("é", 80) + `"`,
		`Repeat(é, 81)`: `"` + strings.Repeat("é", 77) + `..."`,
		`[]`:            `[]`, `[secret]`: `(1 item)`, `Hosted(Items(9))`: `(9 items)`,
		`{}`: `{}`, `Date(1)`: `{}`, `Map(a, 1)`: `{}`, `Set(1)`: `{}`,
		`Keys(4)`:                              `{k0, k1, k2, k3}`,
		`Keys(5)`:                              `{k0, k1, k2, k3, ... (5 keys)}`,
		`{` + strings.Repeat("k", 78) + `: 1}`: `{` + strings.Repeat("k", 78) + `}`,
		`{` + strings.Repeat("k", 79) + `: 1}`: `{1 keys}`,
	} {
		if got := parse(source).Summary(); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestLiteral(t *testing.T) {
	for _, c := range []struct {
		v    value.Value
		want string
	}{
		{parse(`{b: [1, null], a: true}`), `{"b":[1,null],"a":true}`},
		{value.String("a\"\\\n"), `"a\"\\\u000a"`},
		{parse(`[undefined, NaN, 5n, Date(3), Map(a, 1), Set(2), Returns()]`), `[undefined,NaN,5n,Date(3),Map("a",1),Set(2),<function>]`},
		{ring(1), `{"self":<repeated>,"n":1}`},
	} {
		if got := c.v.Literal(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAnAbsentKeyDiffersFromAnUndefinedOne(t *testing.T) {
	for _, source := range []string{`{k1: 1, u: undefined}`, `Hosted({k1: 1, u: undefined})`} {
		if v := parse(source); !v.Owns("u") || v.Owns("x") || v.Get("x").Given() || v.Get("k1").Num() != 1 {
			t.Errorf("%s is misread", source)
		}
	}
	if large := parse(`Keys(100)`); large.Get("k99").Num() != 99 || !large.Owns("k0") || large.Owns("k100") {
		t.Error("a large object is misread")
	}
	testvalue.Want(t, "defined", parse(`{a: 1, b: undefined, c: null, d: undefined}`).Defined(), `{a: 1, c: null}`)
}

func TestBound(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a string at the limit", `Repeat(x, 200)`, `Repeat(x, 200)`},
		{"a longer string", `Repeat(x, 201)`, `'` + strings.Repeat("x", 200) + `…'`},
		{"a bigint", `[5n]`, `['5']`},
		{"other primitives", `[null, NaN, false, Symbol()]`, `[null, NaN, false, Symbol()]`},
		{"functions", `{a: Returns(), b: [Returns()], c: undefined}`, `{b: [undefined]}`},
		{"depth", `{a: [{b: {c: {}, d: [], e: 1}}]}`, `{a: [{b: {c: null, d: null, e: 1}}]}`},
		{"built-in objects", `[Date(1), Map(a, 1), Set(1)]`, `[{}, {}, {}]`},
		{"a class instance", `Instance({a: Hosted([1])}, {inherited: 1})`, `{a: [1]}`},
		{"an array at the limit", `Items(30)`, `Items(30)`},
		{"an object at the limit", `Keys(40)`, `Keys(40)`},
	} {
		got, err := value.Bound(parse(c.source))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
		testvalue.Want(t, c.name, got, c.want)
	}
	got, _ := value.Bound(ring(1))
	testvalue.Want(t, "a cycle", got, `{self: {self: {self: {self: null, n: 1}, n: 1}, n: 1}, n: 1}`)
}

func TestBoundSaysHowMuchItLeftOut(t *testing.T) {
	for _, source := range []string{`Items(37)`, `Hosted(Items(37))`} {
		got, _ := value.Bound(parse(source))
		if items := got.Items(); len(items) != 31 || items[29].Num() != 29 || !strings.HasPrefix(items[30].Str(), "… 7 ") {
			t.Errorf("%s: got %s", source, got.Literal())
		}
	}
	for _, source := range []string{`Keys(47)`, `Hosted(Keys(47))`} {
		v := parse(source)
		got, _ := value.Bound(v)
		if len(got.Keys()) != 41 || got.Get("k39").Num() != 39 || !strings.HasPrefix(got.Get("…").Str(), "7 ") {
			t.Errorf("%s: got %s", source, got.Literal())
		}
		testvalue.Want(t, "the original", v.Entries(), `Keys(47)`)
	}
}

func TestBoundFailsWithWhatAGetterThrew(t *testing.T) {
	if _, err := value.Bound(parse(`{a: [Broken(boom)]}`)); err == nil || !value.FromError(err).Is("boom") {
		t.Errorf("got %v", err)
	}
}

func TestCopyBringsHostedDataInOrSaysWhyNot(t *testing.T) {
	got, err := parse(`{a: [Instance({b: 1}, {inherited: 2})], c: Date(1)}`).Copy()
	if err != nil {
		t.Fatal(err)
	}
	testvalue.Want(t, "copy", got, `{a: [{b: 1}], c: Date(1)}`)
	for _, source := range []string{`Returns()`, `{a: [Returns()]}`, `[Unreadable(deep)]`} {
		if got, err := parse(source).Copy(); err == nil {
			t.Errorf("%s was copied as %s", source, got.Literal())
		}
	}
	if got, err := ring(1).Copy(); err != nil || !value.Equal(got, ring(1)) {
		t.Errorf("a cycle: got %s, %v", got.Literal(), err)
	}
}

func TestRetainReachesEachHandleOnce(t *testing.T) {
	handle := &testvalue.Counted{}
	v := arrayInItself(value.Object(value.F("f", value.Opaque(handle)))).Retain()
	held := handle.Holders
	v.Release()
	if held != 1 || handle.Holders != 0 {
		t.Errorf("holders went to %d and then %d", held, handle.Holders)
	}
}

func TestOnlyAFunctionCanBeCalled(t *testing.T) {
	echo := value.Func(func(v value.Value) (value.Value, error) { return v, nil })
	if got, err := echo.Call(value.Int(1), value.Int(2)); got.Num() != 1 || err != nil {
		t.Errorf("got %s, %v", got.Literal(), err)
	}
	_, err := parse(`{}`).Call()
	if _, ok := errors.AsType[value.TypeError](err); !ok {
		t.Errorf("got %v, want a TypeError", err)
	}
}

func TestTexts(t *testing.T) {
	if got := parse(`Hosted([a, 1, null])`).Texts(); !slices.Equal(got, []string{"a", "1", "null"}) {
		t.Errorf("got %q", got)
	}
	if parse(`[]`).Texts() == nil || parse(`a`).Texts() != nil {
		t.Error("an empty array and no array are confused")
	}
}

func TestOptionalFieldsTellEmptyFromAbsent(t *testing.T) {
	testvalue.Want(t, "row", value.EncoderFunc(func(w value.Writer) {
		w.Object()
		value.PutText(w, "emptyText", "")
		value.PutGiven(w, "nilText", nil)
		value.PutGiven(w, "given", new(""))
		value.PutFlag(w, "unset", false)
		value.PutFlag(w, "set", true)
		value.PutValue(w, "undefined", value.Undefined)
		value.PutValue(w, "null", value.Null)
		value.PutStrings(w, "nilList", []string(nil))
		value.PutStrings(w, "list", []string{})
		value.PutAll(w, "nilRows", []value.Value(nil))
		value.PutAll(w, "rows", []value.Value{})
		w.End()
	}), `{given: '', set: true, null: null, list: [], rows: []}`)
}
