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
