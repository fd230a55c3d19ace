package filter

import "footfall/core/store/codec"

// Columns lists what is stored of the evidence. It brings its own condition, since the graph may change.
func (e *Evidence) Columns(c *codec.Row) {
	if c.Reading() {
		e.Condition = &Condition{}
	}
	c.Text(&e.Key)
	c.Text((*string)(&e.Op))
	c.Value(&e.Operand)
	c.Text(&e.Actual)
	c.Flag(&e.Result)
	c.Flag(&e.Redacted)
}

// Columns lists what is stored of the result.
func (r *Result) Columns(c *codec.Row) {
	codec.Rows(c, &r.Evidence, (*Evidence).Columns)
	c.Texts(&r.Unevaluated)
}

// Column stores the verdict.
func (v *Verdict) Column(c *codec.Row) { c.Byte((*uint8)(v), uint8(Unevaluable)) }

// OnKeys stands in for a filter of which only the keys were stored. It must not be evaluated.
func OnKeys(keys []string) (f Filter) {
	for _, key := range keys {
		f = append(f, Condition{Key: key})
	}
	return f
}
