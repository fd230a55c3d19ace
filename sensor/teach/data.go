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

func at(v value.Value, path ...string) value.Value {
	for _, key := range path {
		v = v.Get(key)
	}
	return v
}

// with returns a copy of an object, or a new one, that has v at a path. Undefined takes the key out.
func with(holder value.Value, path []string, v value.Value) value.Value {
	if len(path) == 0 {
		return v
	}
	fields := holder.Fields()
	i := slices.IndexFunc(fields, func(f value.Field) bool { return f.Key == path[0] })
	if i < 0 {
		i, fields = len(fields), append(fields, value.F(path[0], value.Undefined))
	}
	fields[i].Value = with(fields[i].Value, path[1:], v)
	return object(fields...)
}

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
