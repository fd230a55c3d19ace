package value

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"footfall/core/base/text"
)

const (
	objectText  = "[object Object]"
	unprintable = "(a value that cannot be shown as text)"
)

// Text is JavaScript's String(v). Where that would throw, it gives a fixed placeholder.
func (v Value) Text() string {
	if s, ok := v.text(nil); ok {
		return s
	}
	return unprintable
}

// text converts v. within lists the arrays being joined, since an array inside itself joins as nothing.
func (v Value) text(within []*Node) (string, bool) {
	switch v.kind {
	case KindUndefined, KindNull:
		return typeNames[v.kind], true
	case KindBool:
		return strconv.FormatBool(v.IsTrue()), true
	case KindNumber:
		return text.FromNumber(v.Num()), true
	case KindBigInt, KindString:
		return v.Str(), true
	case KindArray:
		return v.join(within)
	case KindObject:
		return objectText, !v.Owns("toString")
	case KindMap:
		return "[object Map]", true
	case KindSet:
		return "[object Set]", true
	case KindOpaque:
		s, err := v.node().handle.Text()
		return s, err == nil
	default: // A date's text depends on the host's time zone.
		return "", false
	}
}

func (v Value) join(within []*Node) (string, bool) {
	for _, node := range within {
		if node == v.node() {
			return "", true
		}
	}
	parts := make([]string, len(v.node().items))
	for i, item := range v.node().items {
		if item.IsNullish() {
			continue
		}
		part, ok := item.text(append(within, v.node()))
		if !ok {
			return "", false
		}
		parts[i] = part
	}
	return strings.Join(parts, ","), true
}

// Order compares as JavaScript's < and > do. It reports false where neither side is greater nor are
// they equal: NaN, or a value that cannot be converted.
func Order(a, b Value) (int, bool) {
	a, b = a.primitive(), b.primitive()
	switch {
	case a.kind == KindString && b.kind == KindString:
		return text.Compare(a.Str(), b.Str()), true
	case a.kind == KindBigInt:
		return orderInteger(a.Str(), b)
	case b.kind == KindBigInt:
		order, ok := orderInteger(b.Str(), a)
		return -order, ok
	}
	x, y := a.number(), b.number()
	return cmp.Compare(x, y), !math.IsNaN(x) && !math.IsNaN(y)
}

func (v Value) primitive() Value {
	if v.IsPrimitive() {
		return v
	}
	if v.kind == KindDate {
		return Number(v.Num())
	}
	if s, ok := v.text(nil); ok {
		return String(s)
	}
	return Undefined
}

func (v Value) number() float64 {
	switch v.kind {
	case KindUndefined:
		return math.NaN()
	case KindString:
		return text.ToNumber(v.Str())
	default:
		return v.Num()
	}
}

// orderInteger compares a bigint's digits with any primitive, without rounding.
func orderInteger(digits string, other Value) (int, bool) {
	if other.kind == KindBigInt {
		return orderDigits(digits, other.Str()), true
	}
	n := other.number()
	switch {
	case math.IsNaN(n):
		return 0, false
	case math.IsInf(n, 0):
		return cmp.Compare(0, n), true
	case math.Abs(n) >= 1<<53 && other.kind == KindString && strings.Trim(other.Str(), "-0123456789") == "" && other.Str()[0] != '0':
		return orderDigits(digits, other.Str()), true
	}
	floor := math.Floor(n) + 0 // Adding zero drops the sign of -0.
	return cmp.Or(orderDigits(digits, strconv.FormatFloat(floor, 'f', 0, 64)), cmp.Compare(floor, n)), true
}

func orderDigits(a, b string) int {
	byMagnitude := cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	switch aNegative, bNegative := a[0] == '-', b[0] == '-'; {
	case aNegative && bNegative:
		return -byMagnitude
	case aNegative:
		return -1
	case bNegative:
		return 1
	}
	return byMagnitude
}
