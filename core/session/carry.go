package session

import (
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/world"
)

// carryOn decides what becomes of a fire whose document has gone, and with it any handler.
func (s *Session) carryOn(f *settle.Fire) {
	switch waitsForReport := f.Path == settle.OnReport && s.fires.IsPending(f.Record); {
	case f.Record.AtRest():
	case f.Untouched():
		s.supersede(f.Record)
	case s.watchOf(f.Record) != nil:
		s.awaitObserver(f)
	case f.Action.Judged():
		s.host.Defer(func() { s.handled(f) })
	case !waitsForReport:
		s.commitIfPending(f)
		s.fires.Settle(f.Record, unobservable)
	}
}

// observerWithinMs is how long a session may take to be given its live page.
const observerWithinMs = 5000

// awaitObserver leaves a fire to the observer of the new document. If there turns out to be none, nothing more can be learnt.
func (s *Session) awaitObserver(f *settle.Fire) {
	f.Observed = true
	w := s.watchOf(f.Record)
	w.stopWaiting = s.host.After(observerWithinMs, func() {
		f.Observed = false
		w.End()
		s.carryOn(f)
	})
}

// adoptOrphans settles the fires that storage had no room to keep open.
func (s *Session) adoptOrphans() {
	for _, r := range s.world.KeptFires() {
		if !r.AtRest() && s.fires.OpenFire(r) == nil {
			s.world.Settle(r, unobservable)
		}
	}
}

// carriedCheck waits for the new document's page, which is attached only after the session is made.
type carriedCheck struct {
	// PageCheck is nil until then. Nothing but the methods below is called on a fire that was carried over.
	settle.PageCheck
	session *Session
	action  *graph.Action
	record  *world.Record
	before  settle.Baseline
}

func (s *Session) carryCheck(f *settle.Fire, before settle.Baseline) settle.PageCheck {
	if f.Action.Verify.Page == nil && f.Action.RejectedWhen == nil {
		return nil
	}
	return &carriedCheck{session: s, action: f.Action, record: f.Record, before: before}
}

func (t *carriedCheck) Ask(answer func(settle.Answer)) {
	if s := t.session; t.PageCheck == nil && s.page != nil {
		t.PageCheck = s.page.NewCheck(t.action, t.record.Instance)
		t.Expect(t.record.Payload)
		t.Resume(t.before, s.revisited)
	}
	switch {
	case t.PageCheck != nil:
		t.PageCheck.Ask(answer)
	case t.action.Verify.Page == nil && t.action.Verify.Declared():
		answer(settle.Answer{})
	default:
		answer(settle.Answer{Verdict: filter.Unevaluable})
	}
}

func (t *carriedCheck) HeldBefore() bool { return t.before.Held || t.action.Verify.Page == nil }

func (t *carriedCheck) Baseline() settle.Baseline { return t.before }
