package sensor

import (
	"slices"

	"footfall/core/value"
)

// Gesture judges one event, and records it if it is a person's use of exactly one action.
// It is matched at once, since its control may be gone before earlier gestures have their answers.
func (w *Watcher) Gesture(g Gesture) {
	if w.stopped || g.Moment == KeyDown && !isPress(g.Key) {
		return
	}
	edges, err := w.edges()
	if w.failed(err) {
		return
	}
	m := w.match(&g, edges)
	if m.control == nil {
		w.inTurn(value.Undefined, func(done func()) { w.judge(&g, m, done) })
		return
	}
	w.inTurn(m.control.Control, func(done func()) {
		if w.stopped || !m.control.HasCommits {
			w.judge(&g, m, done)
			return
		}
		w.page.Commits(m.control.Control, func(commits bool, err error) {
			if w.failed(err) || !commits {
				done()
			} else {
				w.judge(&g, m, done)
			}
		})
	})
}

// failed reports an error, and whether there was one.
func (w *Watcher) failed(err error) bool {
	if err != nil {
		w.Fail(value.FromError(err))
	}
	return err != nil
}

func (w *Watcher) judge(g *Gesture, m match, done func()) {
	if g.Trusted && !w.stopped {
		for _, target := range m.unrecordable {
			w.session.Witness(target)
		}
	}
	switch one := len(m.candidates) == 1; {
	case w.stopped:
	case !g.Trusted:
		if one {
			w.report(Report{Kind: SyntheticEvent, Target: m.candidates[0], Actuation: g.actuation()})
		}
	case one:
		w.count(g, m, done)
		return
	case m.candidates != nil:
		names := make([]string, len(m.candidates))
		for i, candidate := range m.candidates {
			names[i] = candidate.String()
		}
		w.report(Report{Kind: Ambiguous, Candidates: names})
	case m.stray != nil:
		w.report(Report{Kind: OffGraph, Role: m.stray.Role(), Name: m.stray.Name(), Actuation: g.actuation()})
	}
	done()
}

// count gives a person's gesture one row, at once or when their typing pauses.
func (w *Watcher) count(g *Gesture, m match, done func()) {
	row := Row{Target: m.candidates[0], VerifyWithinMs: w.options.patience(g), Afterwards: g.Afterwards}
	cadence, source := w.options.Cadence, value.Undefined
	if m.control != nil {
		if cadence = *m.control.Cadence; m.control.HasValue && !m.takesNothing {
			source = m.control.Control
		}
	}
	if g.Moment == Input && cadence.DebounceMs != nil {
		w.debounce(row, source, *cadence.DebounceMs)
		done()
		return
	}
	if g.Turn != w.turn {
		w.turn = g.Turn
		clear(w.recorded)
	}
	if w.recorded[row.String()] {
		done()
		return
	}
	w.recorded[row.String()] = true
	w.record(row, source, done)
}

func (w *Watcher) debounce(row Row, source value.Value, ms float64) {
	key := row.String()
	source.Retain()
	if discard := w.debounced.Get(key); discard != nil {
		discard()
	}
	row.Afterwards = true
	cancel := w.page.After(ms, func() {
		w.debounced.Delete(key)
		w.inTurn(source, func(done func()) { w.record(row, source, done) })
		source.Release()
	})
	w.debounced.Set(key, func() {
		cancel()
		source.Release()
	})
}

// record fires a row. A payload only ever comes from source, a declared control, and never from a field itself.
func (w *Watcher) record(row Row, source value.Value, done func()) {
	fire := func(payload value.Value, err error) {
		defer done()
		if w.stopped {
			return
		}
		if err != nil {
			w.witnessUnread(row.Target)
			w.Fail(value.FromError(err))
			return
		}
		row.Payload, row.OfferID = payload, w.offerToCite(row.Edge)
		if result, err := w.session.Record(row); !w.failed(err) {
			w.report(Report{Kind: Reported, Target: row.Target, Result: result})
		}
	}
	if source.Given() && !w.stopped {
		w.page.Read(source, fire)
	} else {
		fire(value.Undefined, nil)
	}
}

// witnessUnread makes a gesture count against an action that runs once, though its value could not be read.
func (w *Watcher) witnessUnread(target Target) {
	if w.session.RunsOnce(target.Edge) {
		w.session.Witness(target)
	}
}

// offerToCite takes an offer afresh where one is demanded, because a person sees the page as it is.
func (w *Watcher) offerToCite(id string) string {
	if !w.citing {
		return ""
	}
	edges, err := w.edges()
	if at := slices.IndexFunc(edges, func(e Edge) bool { return e.ID == id }); !w.failed(err) && at >= 0 {
		return edges[at].OfferID
	}
	return ""
}
