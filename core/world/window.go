package world

// Span returns the number of the oldest record that history keeps, and the number that the next will get.
func (w *World) Span() (first, next int) { return w.records.Dropped(), w.records.Next() }

// Window returns the records of history that are numbered from first up to, but not including, end.
func (w *World) Window(first, end int) (window []*Record) {
	for n := max(first, w.records.Dropped()); n < min(end, w.records.Next()); n++ {
		if r, _ := w.records.At(n); r.listed {
			window = append(window, r)
		}
	}
	return window
}

// GapsEver counts the gap rows that were ever written, kept or not.
func (w *World) GapsEver() int { return w.gaps.Next() }

// LastWriter returns the commit that last changed a key, or nil if its value is from the initial state.
func (w *World) LastWriter(key string) *Commit { return w.State.lastWriter(key) }
