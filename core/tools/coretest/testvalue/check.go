package testvalue

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/value"
)

// Want fails the test unless got is the given literal, with its keys in the same order.
func Want(t testing.TB, what string, got value.Encoder, literal string) {
	t.Helper()
	if got, want := value.Of(got).Literal(), Parse(literal).Literal(); got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

// WantMention fails the test unless a message, whose wording is free, has each of the parts.
func WantMention(t testing.TB, what, message string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			t.Errorf("%s: %q does not mention %q", what, message, part)
		}
	}
}

// Property checks a property on the same cases every run, unless -rapid.seed asks for others.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Data generates arrays and objects up to a depth. It has few keys and leaves, so that they often meet.
func Data(depth int) *rapid.Generator[value.Value] {
	leaf := rapid.SampledFrom(ParseAll(`undefined null true 0 1 NaN 1n '1' '' Date(1)`, nil))
	if depth == 0 {
		return leaf
	}
	items := rapid.SliceOfN(Data(depth-1), 0, 3)
	array := rapid.Map(items, func(items []value.Value) value.Value { return value.Array(items...) })
	object := rapid.Custom(func(t *rapid.T) value.Value {
		keys, items := rapid.Permutation([]string{"a", "b", "c"}).Draw(t, "keys"), items.Draw(t, "items")
		return value.ObjectOf(keys[:len(items)], items)
	})
	return rapid.OneOf(object, array, leaf)
}
