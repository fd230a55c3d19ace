package filter

import (
	"slices"

	"footfall/core/value"
)

// State is what filters are evaluated on.
type State interface {
	// Get returns the value of a key, or undefined.
	Get(key string) value.Value
	// Describe returns how a key's value is shown in evidence, and whether that hides it.
	Describe(key string) (summary string, redacted bool)
}

// Verdict is the outcome of a filter or a contract. The zero Verdict means that none was asked for.
type Verdict uint8

// The verdicts.
const (
	Held Verdict = iota + 1
	Failed
	Unevaluable
)

// Evidence is one evaluated condition.
type Evidence struct {
	*Condition
	Actual   string
	Result   bool
	Redacted bool
}

// Result is a whole evaluated filter.
type Result struct {
	// Evidence has a row for every condition whose key has a value. It is never nil.
	Evidence []Evidence
	// Unevaluated lists the keys that have none.
	Unevaluated []string
}

// Passes reports whether no condition is provably false.
func (f Filter) Passes(state State) bool {
	for i := range f {
		if actual := state.Get(f[i].Key); actual.Given() && !f[i].Holds(actual) {
			return false
		}
	}
	return true
}

// Check is Passes that also lists the keys which have no value.
func (f Filter) Check(state State) (passes bool, unevaluated []string) {
	for i := range f {
		switch actual := state.Get(f[i].Key); {
		case actual.Given() && !f[i].Holds(actual):
			return false, nil
		case !actual.Given() && f.startsKey(i):
			unevaluated = append(unevaluated, f[i].Key)
		}
	}
	return true, unevaluated
}

// Evaluate tries every condition.
func (f Filter) Evaluate(state State) Result {
	result := Result{Evidence: make([]Evidence, 0, len(f))}
	for i := range f {
		c := &f[i]
		if actual := state.Get(c.Key); actual.Given() {
			summary, redacted := state.Describe(c.Key)
			result.Evidence = append(result.Evidence, Evidence{c, summary, c.Holds(actual), redacted})
		} else if f.startsKey(i) {
			result.Unevaluated = append(result.Unevaluated, c.Key)
		}
	}
	return result
}

// Holds applies the condition to a value.
func (c *Condition) Holds(actual value.Value) bool {
	switch c.Op {
	case Eq, Ne:
		return value.Identical(actual, c.Operand) == (c.Op == Eq)
	case In, NotIn:
		found := slices.ContainsFunc(c.Operand.Entries().Items(), func(item value.Value) bool { return value.SameValue(actual, item) })
		return found == (c.Op == In)
	default:
		order, ok := value.Order(actual, c.Operand)
		return ok && (order > 0 && (c.Op == Gt || c.Op == Gte) ||
			order < 0 && (c.Op == Lt || c.Op == Lte) ||
			order == 0 && (c.Op == Gte || c.Op == Lte))
	}
}

// Verdict is Failed if any condition is false, or else Unevaluable if any key has no value, or else Held.
func (r Result) Verdict() Verdict {
	switch {
	case !r.Passed():
		return Failed
	case r.Unevaluated != nil:
		return Unevaluable
	}
	return Held
}

// Passed reports whether no condition was false.
func (r Result) Passed() bool {
	return !slices.ContainsFunc(r.Evidence, func(e Evidence) bool { return !e.Result })
}

// Failing returns the false conditions, or nil.
func (r Result) Failing() []Evidence {
	var failing []Evidence
	for _, e := range r.Evidence {
		if !e.Result {
			failing = append(failing, e)
		}
	}
	return failing
}

// Encode writes the row.
func (e Evidence) Encode(w value.Writer) {
	w.Object()
	w.Key("key").String(e.Key)
	w.Key("op").String(string(e.Op))
	w.Key("threshold").Constant(e.Operand)
	w.Key("actualSummary").String(e.Actual)
	w.Key("result").Bool(e.Result)
	w.Key("redacted").Bool(e.Redacted)
	w.End()
}

// Put writes a verdict as true, false or the given word for unknown. The zero Verdict is left out.
func (v Verdict) Put(w value.Writer, key, unknown string) {
	switch v {
	case Held, Failed:
		w.Key(key).Bool(v == Held)
	case Unevaluable:
		w.Key(key).String(unknown)
	}
}
