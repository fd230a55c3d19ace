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
	case f.Untouched:
		s.supersede(f.Record)
	case f.Action.Judged():
		s.host.Defer(func() { s.handled(f) })
	case !waitsForReport:
		s.commitIfPending(f)
		s.fires.Settle(f.Record, unobservable)
	}
}

// adoptOrphans settles the fires that storage had no room to keep open.
func (s *Session) adoptOrphans() {
	for _, r := range s.world.KeptFires() {
		if !r.AtRest() && s.fires.OpenFire(r) == nil {
			s.world.Settle(r, unobservable)
		}
	}
}

func (s *Session) refuseUnstored(f *settle.Fire) {
	s.takeBack(f.Record, true)
	s.fires.Settle(f.Record, settle.ReceiptRefusal())
}

// carriedTrial waits for the new document's page, which is attached only after the session is made.
type carriedTrial struct {
	// Trial is nil until then. Nothing but the methods below is called on a fire that was carried over.
	settle.Trial
	session *Session
	action  *graph.Action
	record  *world.Record
	before  settle.Recollection
}

func (s *Session) carryTrial(f *settle.Fire, before settle.Recollection) settle.Trial {
	if f.Action.Verify.Page == nil && f.Action.RejectedWhen == nil {
		return nil
	}
	return &carriedTrial{session: s, action: f.Action, record: f.Record, before: before}
}

func (t *carriedTrial) Ask(answer func(settle.Answer)) {
	if s := t.session; t.Trial == nil && s.page != nil {
		t.Trial = s.page.Trial(t.action, t.record.Instance)
		t.Expect(t.record.Payload)
		t.Resume(t.before, s.revisited)
	}
	switch {
	case t.Trial != nil:
		t.Trial.Ask(answer)
	case t.action.Verify.Page == nil && t.action.Verify.Declared():
		answer(settle.Answer{})
	default:
		answer(settle.Answer{Verdict: filter.Unevaluable})
	}
}

func (t *carriedTrial) HeldBefore() bool { return t.before.Held || t.action.Verify.Page == nil }

func (t *carriedTrial) Recollect() settle.Recollection { return t.before }
