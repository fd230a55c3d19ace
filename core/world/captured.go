package world

import "footfall/core/value"

// Captured is the context that is kept around a fire of a contextful or sensed action.
// Each part is plain data, and is undefined until it is written. A record gets a new Captured for each change.
type Captured struct {
	Before, After, Failure, Sensed value.Value
}

func (c *Captured) put(w value.Writer) {
	if c == nil {
		return
	}
	w.Key("captured").Object()
	value.PutValue(w, "before", c.Before)
	value.PutValue(w, "after", c.After)
	value.PutValue(w, "failure", c.Failure)
	value.PutValue(w, "sensed", c.Sensed)
	w.End()
}

// Capture changes what a record has captured.
func (w *World) Capture(r *Record, change func(*Captured)) {
	changed := *r.Captured
	change(&changed)
	w.Amend(r, func() { r.Captured = &changed })
}
