package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"footfall/core/value"
)

// A host's patterns backtrack, so none is run on a longer text unless a maxLength beside it allows that.
const longestMatched = 10_000

// checkValue applies the keywords that have no subschema.
func (r *run) checkValue(n *node, v value.Value) bool {
	hasType := func(name string) bool { return name == v.TypeName() || name == "integer" && isInteger(v) }
	if !r.require(n.types == nil || slices.ContainsFunc(n.types, hasType), "type") {
		return false
	}
	for _, c := range n.choices {
		if !r.require(c.allowed[r.identity(v)], c.keyword) {
			return false
		}
	}
	switch v.Kind() {
	case value.KindNumber:
		return r.checkNumber(n, v.Num())
	case value.KindString:
		return r.checkText(n, v.Str())
	case value.KindArray:
		return r.within(n, "minItems", "maxItems", float64(len(v.Items()))) && r.require(!n.unique || r.distinct(v.Items()), "uniqueItems")
	case value.KindObject:
		return r.within(n, "minProperties", "maxProperties", float64(len(v.Items())))
	default:
		return true
	}
}

func (r *run) within(n *node, lower, upper string, amount float64) bool {
	least, hasLeast := n.numbers[lower]
	most, hasMost := n.numbers[upper]
	return r.require(!hasLeast || amount >= least, lower) && r.require(!hasMost || amount <= most, upper)
}

func (r *run) checkNumber(n *node, number float64) bool {
	above, hasAbove := n.numbers["exclusiveMinimum"]
	below, hasBelow := n.numbers["exclusiveMaximum"]
	step, hasStep := n.numbers["multipleOf"]
	return r.within(n, "minimum", "maximum", number) &&
		r.require(!hasAbove || number > above, "exclusiveMinimum") &&
		r.require(!hasBelow || number < below, "exclusiveMaximum") &&
		r.require(!hasStep || isMultiple(number, step), "multipleOf")
}

// isMultiple divides the numbers as they are written in decimal, since in binary 19.99 is no multiple of 0.01.
func isMultiple(number, step float64) bool {
	digits, exponent := decimal(number)
	divisor, stepExponent := decimal(step)
	if exponent < stepExponent {
		return digits == 0
	}
	rest := digits % divisor
	for range exponent - stepExponent {
		rest = rest * 10 % divisor
	}
	return rest == 0
}

// decimal gives a number's magnitude as digits, with no zero at their end, times a power of ten.
func decimal(number float64) (digits uint64, exponent int) {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(number), 'e', -1, 64), "e")
	mantissa = strings.Replace(mantissa, ".", "", 1)
	digits, _ = strconv.ParseUint(mantissa, 10, 64)
	exponent, _ = strconv.Atoi(power)
	return digits, exponent - len(mantissa) + 1
}

func (r *run) checkText(n *node, s string) bool {
	if len(n.numbers) > 0 && (!r.spend(len(s)/bytesPerStep) || !r.within(n, "minLength", "maxLength", float64(codePoints(s)))) {
		return false
	}
	_, bounded := n.numbers["maxLength"]
	return n.pattern == nil || r.require(r.matches(*n.pattern, s, bounded), "pattern")
}

// codePoints counts half a surrogate pair as one, which utf8.RuneCount does not.
func codePoints(s string) (count int) {
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			count++
		}
	}
	return count
}

func (r *run) matches(pattern, s string, bounded bool) bool {
	const stepsPerQuestion = 20
	if !r.spend(stepsPerQuestion + len(s)/bytesPerStep) {
		return false
	}
	if !bounded && codePoints(s) > longestMatched {
		r.giveUp("is too long to be checked against a pattern")
		return false
	}
	found, err := r.match(pattern, s)
	if err != nil {
		r.giveUp("could not be checked against its pattern")
	}
	return found
}

func (r *run) distinct(items []value.Value) bool {
	met := map[string]bool{}
	for _, item := range items {
		key := r.identity(item)
		if met[key] || !r.spend(1) {
			return false
		}
		met[key] = true
	}
	return true
}

func (r *run) identity(v value.Value) string {
	written := canonical(nil, v)
	r.spend(len(written) / bytesPerStep)
	return string(written)
}

// canonical appends a text that only equal values share.
func canonical(out []byte, v value.Value) []byte {
	switch v.Kind() {
	case value.KindString:
		return append(append(strconv.AppendInt(append(out, '"'), int64(len(v.Str())), 10), ':'), v.Str()...)
	case value.KindArray:
		out = append(out, '[')
		for _, item := range v.Items() {
			out = canonical(out, item)
		}
		return append(out, ']')
	case value.KindObject:
		keys := slices.Clone(v.Keys())
		index := indexOf(v)
		slices.Sort(keys)
		out = append(out, '{')
		for _, key := range keys {
			out = canonical(canonical(out, value.String(key)), v.Items()[index[key]])
		}
		return append(out, '}')
	default:
		return append(append(out, v.Text()...), ',')
	}
}

func indexOf(object value.Value) map[string]int {
	index := make(map[string]int, len(object.Keys()))
	for i, key := range object.Keys() {
		index[key] = i
	}
	return index
}
