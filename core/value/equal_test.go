package value_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestEqualComparesByContent(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{`NaN`, `NaN`, true},
		{`0`, `-0`, true},
		{`1`, `'1'`, false},
		{`1`, `1n`, false},
		{`1`, `true`, false},
		{`null`, `undefined`, false},
		{`[1, 2]`, `[2, 1]`, false},
		{`[1]`, `[1, undefined]`, false},
		{`[]`, `{}`, false},
		{`{a: 1, b: [2]}`, `{b: [2], a: 1}`, true},
		{`{a: 1, b: undefined}`, `{a: 1, c: undefined}`, true},
		{`{a: 1, b: null}`, `{a: 1}`, false},
		{`{a: 1}`, `{b: 1}`, false},
		{`Date(1)`, `Date(1)`, true},
		{`Date(NaN)`, `Date(NaN)`, true},
		{`Date(1)`, `Date(2)`, false},
		{`Date(1)`, `1`, false},
		{`Date(1)`, `{}`, false},
		{`Map(a, 1, b, {c: 2})`, `Map(b, {c: 2}, a, 1)`, true},
		{`Map(a, 1, b, 2)`, `Map(a, 2, b, 1)`, false},
		{`Map(1, a)`, `Map('1', a)`, false},
		{`Map()`, `Set()`, false},
		{`Set(1, {a: 1, b: 2}, NaN)`, `Set(NaN, {b: 2, a: 1, c: undefined}, 1)`, true},
		{`Set({a: 1}, {a: 1}, {b: 1})`, `Set({a: 1}, {b: 1}, {b: 1})`, false},
		{`Set(1)`, `Set(1, 2)`, false},
		{`RegExp('a/g')`, `RegExp('a/g')`, true},
		{`RegExp('a/g')`, `RegExp('a/i')`, false},
		{`RegExp('a/g')`, `{}`, false},
		{`Instance({a: 1})`, `{a: 1}`, true},
		{`Instance({a: 1})`, `Instance({a: 2})`, false},
	} {
		if a, b := parse(c.a), parse(c.b); value.Equal(a, b) != c.want || value.Equal(b, a) != c.want {
			t.Errorf("%s and %s: want %v", c.a, c.b, c.want)
		}
	}
}

func TestEqualEndsOnCycles(t *testing.T) {
	unrolled := value.Object(value.F("self", ring(1)), value.F("n", value.Int(1)))
	if !value.Equal(ring(1), ring(1)) || !value.Equal(unrolled, ring(1)) || value.Equal(ring(1), ring(2)) {
		t.Error("cycles are compared wrongly")
	}
}

// canonical sorts keys and drops undefined entries, so that equal data has one literal.
func canonical(v value.Value) value.Value {
	switch v.Kind() {
	case value.KindArray:
		var items []value.Value
		for _, item := range v.Items() {
			items = append(items, canonical(item))
		}
		return value.Array(items...)
	case value.KindObject:
		defined := map[string]value.Value{}
		for _, field := range v.Fields() {
			if field.Value.Given() {
				defined[field.Key] = canonical(field.Value)
			}
		}
		var fields []value.Field
		for _, key := range slices.Sorted(maps.Keys(defined)) {
			fields = append(fields, value.F(key, defined[key]))
		}
		return value.Object(fields...)
	default:
		return v
	}
}

func TestDataIsEqualExactlyWhenItsCanonicalFormIs(t *testing.T) {
	testvalue.Property(t, func(t *rapid.T) {
		values := rapid.SliceOfN(testvalue.Data(2), 8, 8).Draw(t, "values")
		for _, a := range values {
			for _, b := range append(values, canonical(a)) {
				if want := canonical(a).Literal() == canonical(b).Literal(); value.Equal(a, b) != want {
					t.Fatalf("%s and %s: want %v", a.Literal(), b.Literal(), want)
				}
			}
		}
	})
}
