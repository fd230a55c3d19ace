package watch

import "footfall/core/value"

// waiting is a gesture whose row is put off, because its value is not final yet.
type waiting struct {
	row    Row
	source value.Value
	// debounced is unset for one that waits only for the app's handlers.
	debounced bool
	cancel    func()
	// early is the result of recording it before those were done, or undefined.
	early value.Value
}

func (w *Watcher) wait(entry *waiting) {
	key := entry.row.String()
	entry.source.Retain()
	if earlier := w.waiting.Get(key); earlier != nil {
		if entry.debounced && earlier.row.PageCheck != nil {
			entry.row.PageCheck = earlier.row.PageCheck
		}
		w.discard(earlier)
	}
	entry.row.Afterwards = true
	w.waiting.Set(key, entry)
}

func (w *Watcher) isWaiting(entry *waiting) bool { return w.waiting.Get(entry.row.String()) == entry }

// unlist ends an entry's wait. Its source stays retained.
func (w *Watcher) unlist(entry *waiting) {
	entry.cancel()
	w.waiting.Delete(entry.row.String())
}

func (w *Watcher) discard(entry *waiting) {
	if w.isWaiting(entry) {
		w.unlist(entry)
		entry.source.Release()
	}
}

func (w *Watcher) debounce(row Row, source value.Value, ms float64) {
	entry := &waiting{row: row, source: source, debounced: true}
	entry.row.Turn = 0
	w.wait(entry)
	entry.cancel = w.page.After(ms, func() {
		entry.cancel = func() {}
		w.release(entry, func(value.Value) {})
	})
}

// waitForHandlers waits for the app to handle an edit. If the app changes the session meanwhile, the row has to
// go in first, and its payload is then corrected afterwards.
func (w *Watcher) waitForHandlers(row Row, source value.Value) {
	entry := &waiting{row: row, source: source, cancel: func() {}}
	w.wait(entry)
	source.Retain()
	w.page.AfterHandlers(func() {
		w.release(entry, func(value.Value) {})
		w.enqueue(source, func(done func()) {
			w.correct(entry, func() {
				entry.early.Release()
				done()
			})
		})
		source.Release()
	})
}

// correct reads the payload of an entry again, if its row went in early.
func (w *Watcher) correct(entry *waiting, done func()) {
	if !entry.early.Given() || w.stopped || w.options.Own == nil {
		done()
		return
	}
	w.page.Read(entry.source, func(payload value.Value, err error) {
		if err == nil && payload.Given() {
			w.options.Own.correct(entry.early, payload)
		}
		done()
	})
}

// release records an entry in its turn, unless it has gone by then. Until then it stays listed, so that
// a later gesture whose step is already queued still finds it and lets it go first.
func (w *Watcher) release(entry *waiting, recorded func(result value.Value)) {
	w.enqueue(value.Undefined, func(done func()) {
		if !w.isWaiting(entry) {
			done()
			return
		}
		w.unlist(entry)
		w.record(entry.row, entry.source, func(result value.Value) {
			recorded(result)
			entry.source.Release()
			done()
		})
	})
}

// recordWaiting is for a step that has its turn already. Only a real page has its rows kept in order.
func (w *Watcher) recordWaiting(live bool, then func()) {
	for _, entry := range w.waiting.All() {
		if live && w.isWaiting(entry) {
			w.unlist(entry)
			w.record(entry.row, entry.source, func(value.Value) {
				entry.source.Release()
				w.recordWaiting(live, then)
			})
			return
		}
	}
	then()
}

// flushWaiting records what must come before a change to the session. Typing that may go on is included only if all is set.
func (w *Watcher) flushWaiting(all bool) {
	if w.held != nil {
		w.page.Nudge()
	}
	for _, entry := range w.waiting.All() {
		if !entry.debounced {
			w.release(entry, func(result value.Value) { entry.early = result.Retain() })
		} else if all {
			w.release(entry, func(value.Value) {})
		}
	}
}
