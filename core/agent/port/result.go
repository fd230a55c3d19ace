package port

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/value"
)

// Result is a tool's answer: named fields, in order. Read it with value.Of.
type Result struct{ fields []field }

type field struct {
	key  string
	data value.Encoder
}

func newResult(ok bool) *Result {
	r := &Result{fields: make([]field, 0, 14)}
	r.setBool("ok", ok)
	return r
}

// resultOf reads a result back.
func resultOf(sent value.Value) *Result {
	r := &Result{}
	for _, f := range sent.Fields() {
		r.set(f.Key, f.Value)
	}
	return r
}

// turnedDown starts a result in which nothing was done.
func turnedDown(judgment string) *Result {
	r := newResult(false)
	r.setString("judgment", judgment)
	return r
}

func mistake(reason string) *Result {
	r := turnedDown("error")
	r.setString("reason", reason)
	return r
}

// set adds a field, or changes it where it stands. data must run no app code and read nothing that can change.
func (r *Result) set(key string, data value.Encoder) {
	for i := range r.fields {
		if r.fields[i].key == key {
			r.fields[i].data = data
			return
		}
	}
	r.fields = append(r.fields, field{key, data})
}

func (r *Result) has(key string) bool {
	return slices.ContainsFunc(r.fields, func(f field) bool { return f.key == key })
}

func (r *Result) remove(keys ...string) {
	r.fields = slices.DeleteFunc(r.fields, func(f field) bool { return slices.Contains(keys, f.key) })
}

// fillFrom adds the fields of other that r lacks.
func (r *Result) fillFrom(other *Result) {
	for _, f := range other.fields {
		if !slices.ContainsFunc(r.fields, func(own field) bool { return own.key == f.key }) {
			r.fields = append(r.fields, f)
		}
	}
}

var yes, no value.Encoder = value.Bool(true), value.Bool(false)

func (r *Result) setBool(key string, b bool) {
	if b {
		r.set(key, yes)
	} else {
		r.set(key, no)
	}
}

func (r *Result) setString(key, s string) { r.set(key, value.String(s)) }

// The setters below leave out a field that does not apply: one that is false, empty, undefined or nil.

func (r *Result) setFlag(key string, applies bool) {
	if applies {
		r.set(key, yes)
	}
}

func (r *Result) setText(key, s string) {
	if s != "" {
		r.setString(key, s)
	}
}

func (r *Result) setValue(key string, v value.Value) {
	if v.Given() {
		r.set(key, v)
	}
}

func (r *Result) setStrings(key string, list []string) {
	if list != nil {
		r.set(key, value.Strings(list))
	}
}

func (r *Result) setEvidence(key string, evidence []filter.Evidence) {
	if evidence != nil {
		r.set(key, value.All(evidence))
	}
}

// setVerdict gives true, false or the word for unknown.
func (r *Result) setVerdict(key string, verdict filter.Verdict, unknown string) {
	if verdict == filter.Unevaluable {
		r.setString(key, unknown)
	} else if verdict != 0 {
		r.setBool(key, verdict == filter.Held)
	}
}

// Encode writes the result.
func (r *Result) Encode(w value.Writer) {
	w.Object()
	for _, f := range r.fields {
		f.data.Encode(w.Key(f.key))
	}
	w.End()
}

// cloneable drops symbols, the one thing in bounded data that cannot be sent on.
func cloneable(bounded value.Value) value.Value {
	if bounded.IsPrimitive() || bounded.Walk(func(v value.Value) bool { return v.Kind() != value.KindOpaque }) {
		return bounded
	}
	plain, _ := value.Whole.Display(bounded)
	return plain
}
