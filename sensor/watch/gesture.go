package watch

import (
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// matchedGesture is a gesture with all that had to be found out before the app's handlers.
type matchedGesture struct {
	Gesture
	match
	// row is what would be recorded, if there is exactly one candidate.
	row Row
}

func (s *matchedGesture) source() value.Value {
	if s.control == nil {
		return value.Undefined
	}
	return s.control.Control
}

// Gesture judges one event, and records it if it is a person's use of exactly one action.
// It is matched at once, since its control may be gone before earlier gestures have their answers.
func (w *Watcher) Gesture(g Gesture) {
	if g.Moment == Digests {
		w.addDigests(&g)
	}
	if w.stopped || len(g.Path) == 0 {
		return
	}
	mayCount := g.Moment != Prelude && g.Moment != Hover && (g.Moment != KeyDown || g.isPress())
	if own := w.options.Own; mayCount && g.ByPerson && own != nil && own.live != nil {
		own.live.BeforeGesture(g.isEdit())
	}
	if !mayCount && !g.Live {
		return
	}
	if err := w.lookAtEdges(); err != nil {
		w.Fail(value.FromError(err))
		return
	}
	ancestry := g.Path.Ancestry()
	w.noteOpeners(&g, ancestry)
	if !mayCount {
		return
	}
	s := &matchedGesture{Gesture: g, match: w.match(&g, ancestry)}
	if g.Moment == Grab {
		w.grab(s)
		return
	}
	if g.BeforeSession && w.options.Own != nil {
		w.matchAnyAction(s, ancestry)
	}
	if len(s.candidates) == 1 && g.ByPerson {
		w.prepareRow(s)
	}
	switch {
	case !g.Held:
		w.judgeIfCommitted(s)
	case g.Picked == nil || s.candidates != nil || s.unrecordable != nil: // A pick that is no action leaves the press of its option held.
		w.hold(s)
	}
}

// matchAnyAction tries every action of the page, since the gesture itself may have closed its dialog or falsified its guard.
func (w *Watcher) matchAnyAction(s *matchedGesture, ancestry protocol.Ancestry) {
	served := w.index
	w.index = newIndex(w.options.Own.everyEdge())
	if m := w.match(&s.Gesture, ancestry); len(m.candidates) == 1 {
		s.match = m
	}
	w.index = served
}

func (w *Watcher) prepareRow(s *matchedGesture) {
	s.row.BeforeSession, s.row.AmongOthers = s.BeforeSession, s.AmongOthers
	s.row.Target, s.row.WithinMs, s.row.Afterwards = s.candidates[0], w.options.withinMs(&s.Gesture), s.Afterwards
	if s.Live {
		s.row.Turn = s.Turn
	}
	if own := w.options.Own; own != nil && s.Live {
		own.observe(&s.row, &s.Gesture, s.used, s.edge.Capture && !s.edge.TakesNothing && (s.control == nil || !s.control.HasValue))
	}
	if before := w.grabbed[s.row.String()]; before != nil && s.Moment == Drag {
		s.row.PageCheck = before
	}
}

// hold replaces the gesture that waits for Land.
func (w *Watcher) hold(s *matchedGesture) {
	if w.held != nil {
		w.held.source().Release()
	}
	w.held = s
	if s != nil {
		s.source().Retain()
	}
}

// Land says that the latest held gesture counts after all.
func (w *Watcher) Land() {
	if s := w.held; s != nil {
		w.held = nil
		w.judgeIfCommitted(s)
		s.source().Release()
	}
}

func (w *Watcher) judgeIfCommitted(s *matchedGesture) {
	w.enqueue(s.source(), func(done func()) {
		if w.stopped || s.control == nil || !s.control.HasCommits {
			w.judge(s, done)
			return
		}
		w.page.Commits(s.source(), func(commits bool, err error) {
			w.failIf(err)
			if err != nil || !commits {
				done()
			} else {
				w.judge(s, done)
			}
		})
	})
}

// failIf reports an error, if there is one.
func (w *Watcher) failIf(err error) {
	if err != nil {
		w.Fail(value.FromError(err))
	}
}

func (w *Watcher) judge(s *matchedGesture, done func()) {
	if s.Turn != w.turn {
		w.turn = s.Turn
		clear(w.recorded)
	}
	if s.ByPerson && !w.stopped {
		for _, target := range s.unrecordable {
			w.session.Witness(target)
		}
	}
	switch one := len(s.candidates) == 1; {
	case w.stopped:
	case !s.ByPerson:
		if one {
			w.report(Report{Kind: SyntheticEvent, Target: s.candidates[0], Actuation: s.actuation()})
		}
	case one:
		w.count(s, done)
		return
	case s.candidates != nil:
		names := make([]string, len(s.candidates))
		for i, candidate := range s.candidates {
			names[i] = candidate.String()
		}
		w.report(Report{Kind: Ambiguous, Candidates: names})
	case s.stray != nil && (!s.Live || len(w.recorded) == 0):
		w.report(Report{Kind: OffGraph, Role: s.stray.Role, Name: s.stray.Name, Actuation: s.actuation()})
		if own := w.options.Own; own != nil {
			own.session.NoteUnmappedGesture(s.actuation(), s.stray.Role, s.stray.Name)
		}
	}
	done()
}

// count gives a person's gesture one row: at once, or when the app has handled the edit, or when their typing pauses.
func (w *Watcher) count(s *matchedGesture, done func()) {
	cadence, source := w.options.Cadence, value.Undefined
	if s.control != nil {
		cadence = *s.control.Cadence
		if s.control.HasValue && !s.edge.TakesNothing {
			source = s.control.Control
		}
	}
	key := s.row.String()
	switch {
	case s.Moment == Input && cadence.DebounceMs != nil:
		w.debounce(s.row, source, *cadence.DebounceMs)
	case w.recorded[key]:
	case s.Live && !s.Afterwards && source.Given() && (s.used.HoldsValue() || s.used.Toggles()):
		w.recorded[key] = true
		w.recordWaiting(true, func() {
			if !w.stopped {
				w.waitForHandlers(s.row, source)
			}
			done()
		})
		return
	default:
		w.recorded[key] = true
		w.recordWaiting(s.Live, func() {
			w.record(s.row, source, func(result value.Value) {
				w.noteUpload(s, result)
				done()
			})
		})
		return
	}
	done()
}

// record fires a row and gives its result. A payload comes from source, a declared control, or else was captured.
func (w *Watcher) record(row Row, source value.Value, done func(result value.Value)) {
	fire := func(payload value.Value, err error) {
		result := value.Undefined
		defer func() { done(result) }()
		if w.stopped {
			return
		}
		if err != nil {
			w.witnessUnread(row.Target)
			w.Fail(value.FromError(err))
			return
		}
		row.Payload = payload
		if own := w.options.Own; own != nil {
			own.recording(&row, func() { result = w.fire(row) })
		} else {
			result = w.fire(row)
		}
	}
	if source.Given() && !w.stopped {
		w.page.Read(source, fire)
	} else {
		fire(row.Payload, nil)
	}
}

// fire takes an offer afresh where one is demanded, because a person sees the page as it is.
func (w *Watcher) fire(row Row) value.Value {
	if w.citing {
		err := w.lookAtEdges()
		w.failIf(err)
		if edge := w.byID[row.Edge]; err == nil && edge != nil && edge.OfferID != nil {
			row.OfferID = edge.OfferID()
		}
	}
	result, err := w.session.Record(row)
	w.failIf(err)
	if err == nil {
		w.report(Report{Kind: Reported, Target: row.Target, Result: result})
	}
	return result
}

// witnessUnread makes a gesture count against an action that runs once, though its value could not be read.
func (w *Watcher) witnessUnread(target Target) {
	if w.session.RunsOnce(target.Edge) {
		w.session.Witness(target)
	}
}
