package value

import "slices"

// Sparse is an object without the fields that are undefined.
func Sparse(fields ...Field) Value { return Object(fields...).Defined() }

// TextField is undefined if the text is empty, so that Sparse leaves it out.
func TextField(key, s string) Field {
	if s == "" {
		return F(key, Undefined)
	}
	return F(key, String(s))
}

// FlagField is undefined unless the flag is set, so that Sparse leaves it out.
func FlagField(key string, set bool) Field {
	if !set {
		return F(key, Undefined)
	}
	return F(key, Bool(true))
}

// IntAt returns the number under a key without its fraction, or 0.
func (v Value) IntAt(key string) int { return int(v.Get(key).Num()) }

// ReadEach reads the items of a list. It gives nil if there are none.
func ReadEach[T any](list Value, read func(Value) T) (all []T) {
	for _, item := range list.Items() {
		all = append(all, read(item))
	}
	return slices.Clip(all)
}
