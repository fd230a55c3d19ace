package world

// Failed reports whether a fire ended refused, or unknown although its outcome was looked for.
func (r *Record) Failed() bool {
	rest := r.Latest()
	return rest != nil && (rest.EffectStatus == Refused || rest.EffectStatus == Unobservable && (rest.Error != nil || r.Driven))
}

// Failures returns how many kept fires have failed, and a number that moves whenever one does or stops doing so.
func (w *World) Failures() (count, revision int) { return w.failures, w.failureRevision }

func (w *World) countFailure(r *Record, by int) {
	if r.Failed() {
		w.failures += by
		w.failureRevision++
	}
}
