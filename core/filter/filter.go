// Package filter is the condition language of guards and contracts.
//
// A filter has three outcomes, because a key with no value proves nothing either way.
package filter

import (
	"errors"
	"slices"

	"footfall/core/base/text"
	"footfall/core/value"
)

// Op is a comparison between a state value, on the left, and an operand.
type Op string

// The operators.
const (
	Eq    Op = "eq"
	Ne    Op = "ne"
	Gt    Op = "gt"
	Gte   Op = "gte"
	Lt    Op = "lt"
	Lte   Op = "lte"
	In    Op = "in"
	NotIn Op = "notIn"
)

var operators = []string{"eq", "ne", "gt", "gte", "lt", "lte", "in", "notIn"}

// Every JavaScript object answers to these, so no state key can have such a name.
var deniedKeys = []string{
	"__proto__", "constructor", "prototype", "toString", "valueOf", "hasOwnProperty", "isPrototypeOf",
	"propertyIsEnumerable", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__",
}

// Condition compares one state key with an operand.
type Condition struct {
	Key     string
	Op      Op
	Operand value.Value
}

// Filter is a list of conditions that must all hold. Conditions on one key stand together.
// A nil Filter holds.
type Filter []Condition

// Where makes a filter of one condition.
func Where(key string, op Op, operand value.Value) Filter { return Filter{{key, op, operand}} }

// Parse reads an authored filter. An error continues a sentence that starts with the filter's name.
func Parse(authored value.Value) (Filter, error) {
	if authored.IsArray() {
		return nil, errors.New("must be an object such as {count: {gt: 0}}, not an array")
	}
	if !authored.IsObject() || len(authored.Entries().Keys()) == 0 {
		return nil, errors.New("has no conditions. Write an object such as {count: {gt: 0}}, or leave it out")
	}
	var f Filter
	keys := authored.Entries()
	for i, key := range keys.Keys() {
		conditions, err := parseKey(key, keys.Items()[i])
		if err != nil {
			return nil, errors.New("has the key " + text.Quote(key) + ", " + err.Error())
		}
		f = append(f, conditions...)
	}
	return f, nil
}

func parseKey(key string, authored value.Value) (Filter, error) {
	if slices.Contains(deniedKeys, key) {
		return nil, errors.New("a name that JavaScript objects reserve. Rename the state key")
	}
	if !authored.IsObject() {
		return nil, errors.New("which needs operators such as {eq: …}, not " + authored.TypeName())
	}
	ops := authored.Entries()
	if len(ops.Keys()) == 0 {
		return nil, errors.New("which has no operator. Use one of " + text.List(operators))
	}
	f := make(Filter, len(ops.Keys()))
	for i, name := range ops.Keys() {
		op, operand := Op(name), ops.Items()[i]
		if !slices.Contains(operators, name) {
			return nil, errors.New("with the unknown operator " + text.Quote(name) + ". Use one of " + text.List(operators))
		}
		if (op == In || op == NotIn) && !operand.IsArray() {
			return nil, errors.New("whose " + text.Quote(name) + " needs an array, not " + operand.TypeName())
		}
		operand, err := operand.Copy()
		if err != nil {
			return nil, errors.New("whose " + text.Quote(name) + " operand is not data: " + err.Error())
		}
		f[i] = Condition{key, op, operand}
	}
	return f, nil
}

// And returns a filter with the conditions of both. Two operands for one key and operator must be the same.
func (f Filter) And(more Filter) (Filter, error) {
	if len(f) == 0 {
		return more, nil
	}
	merged := slices.Clone(f)
	for _, c := range more {
		at := slices.IndexFunc(merged, func(other Condition) bool { return other.Key == c.Key && other.Op == c.Op })
		if at < 0 {
			merged = slices.Insert(merged, merged.endOf(c.Key), c)
		} else if earlier, later := merged[at].Operand.Literal(), c.Operand.Literal(); earlier != later {
			return nil, errors.New("sets " + text.Quote(string(c.Op)) + " on the key " + text.Quote(c.Key) + " to both " +
				earlier + " and " + later + ". Keep one of them, or use another operator")
		}
	}
	return merged, nil
}

// endOf returns the position after the last condition on key, or the end if there is none.
func (f Filter) endOf(key string) int {
	for at := len(f); at > 0; at-- {
		if f[at-1].Key == key {
			return at
		}
	}
	return len(f)
}

// Keys returns each key once, in order.
func (f Filter) Keys() []string {
	var keys []string
	for i, c := range f {
		if f.startsKey(i) {
			keys = append(keys, c.Key)
		}
	}
	return keys
}

func (f Filter) startsKey(i int) bool { return i == 0 || f[i-1].Key != f[i].Key }

// Encode writes the authored form, or undefined for no filter.
func (f Filter) Encode(w value.Writer) {
	if len(f) == 0 {
		w.Value(value.Undefined)
		return
	}
	w.Object()
	for i, c := range f {
		if f.startsKey(i) {
			if i > 0 {
				w.End()
			}
			w.Key(c.Key).Object()
		}
		w.Key(string(c.Op)).Constant(c.Operand)
	}
	w.End()
	w.End()
}
