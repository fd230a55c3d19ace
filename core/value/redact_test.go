package value_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestMask(t *testing.T) {
	for _, c := range []struct{ name, paths, source, want string }{
		{"a key", "a", `{a: 1, b: 2}`, `{a: X, b: 2}`},
		{"a nested key", "a.b", `{a: {b: 1, c: 2}, b: 3}`, `{a: {b: X, c: 2}, b: 3}`},
		{"several paths", "a b.c", `{a: 1, b: {c: 2}}`, `{a: X, b: {c: X}}`},
		{"a whole container", "a a.b", `{a: [{b: 1}]}`, `{a: X}`},
		{"null is a value", "a", `{a: null}`, `{a: X}`},
		{"undefined is not", "a", `{a: undefined}`, ``},
		{"an absent key", "a.b", `{a: {c: 1}}`, ``},
		{"a primitive on the way", "a.b", `{a: text}`, ``},
		{"empty segments", "..a..b.", `{a: {b: 1}}`, `{a: {b: X}}`},
		{"an empty path", ".", `{'': 1}`, ``},
		{"every item of an array", "a.b", `[{a: [{b: 1}, [{b: 2}], 3]}]`, `[{a: [{b: X}, [{b: X}], 3]}]`},
		{"no indexes or wildcards", "a.0 *", `{a: [1]}`, ``},
		{"what cannot be inspected", "a.b", `{a: [Returns(), Instance({c: 1}), Date(1), Map(), Broken(no)]}`, `{a: [X, X, X, X, X]}`},
		{"a symbol is a primitive", "a.b", `{a: Symbol()}`, ``},
		{"plain data in the host", "a", `Hosted([Hosted({a: 1, b: 2})])`, `[{a: X, b: 2}]`},
	} {
		v := parse(c.source)
		got, changed := value.NewMask(strings.Fields(c.paths)).Apply(v)
		if changed != (c.want != "") || !changed && got != v {
			t.Errorf("%s: got %s, changed: %v", c.name, got.Literal(), changed)
		} else if changed {
			testvalue.Want(t, c.name, got, strings.ReplaceAll(c.want, "X", "'[REDACTED]'"))
		}
	}
}

func TestMaskCopiesOnlyTheWayToAMarker(t *testing.T) {
	v := parse(`{card: {number: 1}, address: {city: Oslo}}`)
	if got, _ := value.NewMask([]string{"card.number"}).Apply(v); got.Get("address") != v.Get("address") {
		t.Error("an untouched container was copied")
	}
}

func TestMaskLeavesNoWayBackThroughAnArrayInsideItself(t *testing.T) {
	got, _ := value.NewMask([]string{"a"}).Apply(arrayInItself(parse(`{a: secret}`)))
	if literal := got.Literal(); strings.Contains(literal, "secret") {
		t.Errorf("got %s", literal)
	}
}

// reach returns the values that a path leads to.
func reach(v value.Value, path []string) (found []value.Value) {
	switch {
	case len(path) == 0 && v.Given():
		return []value.Value{v}
	case v.IsArray():
		for _, item := range v.Items() {
			found = append(found, reach(item, path)...)
		}
	case v.IsPlainObject():
		return reach(v.Get(path[0]), path[1:])
	}
	return found
}

func TestMaskHidesAllThatAPathReachesAndLeavesItsInputAlone(t *testing.T) {
	testvalue.Property(t, func(t *rapid.T) {
		v := testvalue.Data(4).Draw(t, "value")
		path := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 1, 2).Draw(t, "path")
		before := v.Literal()
		masked, _ := value.NewMask([]string{strings.Join(path, ".")}).Apply(v)
		if v.Literal() != before || len(reach(masked, path)) != len(reach(v, path)) {
			t.Fatalf("%s became %s and was masked as %s", before, v.Literal(), masked.Literal())
		}
		for _, found := range reach(masked, path) {
			if !found.Is(value.Redacted) {
				t.Fatalf("%s shows in %s", found.Literal(), masked.Literal())
			}
		}
	})
}
