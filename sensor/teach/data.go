package teach

import (
	"slices"

	"footfall/core/value"
)

// word is a field with a text, which is left out of an object if the text is empty.
func word(key, s string) value.Field {
	if s == "" {
		return value.F(key, value.Undefined)
	}
	return value.F(key, value.String(s))
}

func object(fields ...value.Field) value.Value { return value.Object(fields...).Defined() }

func number(v value.Value, key string) int { return int(v.Get(key).Num()) }

func each[T any](list value.Value, read func(value.Value) T) (all []T) {
	for _, item := range list.Items() {
		all = append(all, read(item))
	}
	return slices.Clip(all)
}

// keep returns the items that pass a test, or nil.
func keep[T any](items []T, test func(T) bool) (kept []T) {
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// include adds a word that the list lacks.
func include(list []string, word string) []string {
	if word == "" || slices.Contains(list, word) {
		return list
	}
	return append(list, word)
}

// flag is a field that is left out of an object unless it is set.
func flag(key string, set bool) value.Field {
	if !set {
		return value.F(key, value.Undefined)
	}
	return value.F(key, value.Bool(true))
}
