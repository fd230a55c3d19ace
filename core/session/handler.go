package session

import (
	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// These say how a handler failed.
const (
	threw           = "threw"
	returnedFailure = "returned a failure:"
)

// schedule has a fire's handler run once the fire is stored, even if it is unregistered meanwhile.
func (s *Session) schedule(f *settle.Fire, a *gate.Attempt) {
	handler, payload := a.Handler, a.Payload.Original()
	if s.navigates(f.Action, a.Instance) {
		s.scheduleNavigation(f, a)
		return
	}
	if f.Action.Judged() {
		s.prepareContract(f, payload)
	}
	handler.Retain()
	payload.Retain()
	s.fires.Schedule(f, a.NeedsReceipt(), func() {
		s.fires.Within(f, func() { s.run(f, handler, payload) })
	}, func() {
		handler.Release()
		payload.Release()
	})
}

// scheduleNavigation has the observer mark the page before it is sent to another address.
func (s *Session) scheduleNavigation(f *settle.Fire, a *gate.Attempt) {
	navigate := a.Handler
	w := s.prepareWatch(f, a.Payload)
	s.fires.Schedule(f, a.NeedsReceipt(), func() {
		w.observation.Mark(func() {
			if !f.Record.AtRest() {
				s.fires.Within(f, func() { s.run(f, navigate, value.Undefined) })
			}
		})
	}, func() {})
}

// prepareContract gives a handler's fire time, if its action asks for that or is judged by the page.
func (s *Session) prepareContract(f *settle.Fire, payload value.Value) {
	action := f.Action
	if s.page != nil {
		f.PageCheck = s.page.NewCheck(action, f.Record.Instance)
		f.PageCheck.Expect(payload)
	}
	if action.VerifyWithinMs != nil || action.Verify.Page != nil || action.RejectedWhen != nil && s.page != nil {
		f.Deadline = &settle.Deadline{WithinMs: orElse(action.VerifyWithinMs, s.withinMs())}
	}
}

func (s *Session) run(f *settle.Fire, handler, payload value.Value) {
	result, err := handler.Call(payload)
	if err != nil {
		thrown := value.FromError(err).Retain()
		// As in a promise chain that ends with catch, a throw is dealt with a turn later than a result would be.
		s.host.Defer(func() {
			s.host.Defer(func() {
				s.handlerFailed(f, threw, thrown)
				thrown.Release()
			})
		})
		return
	}
	if result.IsNullish() && f.Record.AtRest() {
		return // Its own report has settled it, and there is nothing to keep.
	}
	s.host.Await(result, func(result value.Value, err error) {
		if err != nil {
			s.handlerFailed(f, threw, value.FromError(err))
		} else if reason, failed := settle.Failure(result); failed {
			s.handlerFailed(f, returnedFailure, reason)
		} else {
			s.keepProduced(f, result)
			s.handled(f)
		}
	})
}

func (s *Session) keepProduced(f *settle.Fire, result value.Value) {
	if s.options.DiscardProduced || result.IsNullish() {
		return
	}
	bounded, err := value.Bound(result)
	if err != nil {
		s.warn.Warn("what the handler of " + text.Quote(f.Action.ID) + " returned is not kept, because reading it threw " + err.Error())
		return
	}
	produced, _ := s.producedMask.Apply(bounded)
	s.world.Amend(f.Record, func() { f.Record.Produced = produced.Retain() })
}

// handled moves a fire on once its handler has succeeded.
func (s *Session) handled(f *settle.Fire) {
	s.fires.Watch(f)
	if w := s.watchOf(f.Record); w != nil {
		w.observation.Made()
		return
	}
	if f.Observed {
		s.settleUnwatched(f)
		return
	}
	if f.Path == settle.OnReport && s.fires.IsPending(f.Record) {
		s.fires.AwaitReport(f)
		return
	}
	// A fire with a deadline stays pending while it waits, so that a late report is still credited to it.
	if f.Deadline == nil {
		s.commitIfPending(f)
	}
	s.fires.Verify(f)
}

func (s *Session) commitIfPending(f *settle.Fire) {
	if s.fires.Dequeue(f.Record) {
		s.commit(f, value.Undefined)
	}
}

func (s *Session) handlerFailed(f *settle.Fire, how string, reason value.Value) {
	if f.Record.Captured != nil {
		s.captures.Fail(f.Record, s.captureOptions(f.Action, f.Record.Instance), reason)
	}
	s.failed(f.Record, how, reason)
}

func (s *Session) failed(r *world.Record, how string, reason value.Value) {
	kept := s.storedError(how, reason)
	s.takeBack(r, true)
	s.fires.Settle(r, &world.Rest{EffectStatus: world.Refused, Error: &reason, StoredError: kept})
	s.warn.Warn("the handler of " + text.Quote(r.Cause.ActionID) + " " + how + " " + reason.Text())
}

// storedError is all that may be stored of a failure. The message of an error often repeats what was typed.
func (s *Session) storedError(how string, reason value.Value) *world.StoredError {
	if how == threw || !reason.IsPrimitive() && !reason.IsPlainObject() && !reason.IsArray() {
		return &world.StoredError{Class: reason.ClassName()}
	}
	data, _ := value.Shown.Display(reason)
	data, _ = s.producedMask.Apply(data)
	data, _ = s.payloadMask.Apply(data)
	return &world.StoredError{Data: data}
}

// takeBack withdraws what a failed fire claimed. A commit that the app itself reported stands.
func (s *Session) takeBack(r *world.Record, walkHome bool) {
	if s.fires.Dequeue(r) {
		s.end(r, world.Rejected, false)
	} else if r.Outcome == world.Committed && !r.BackedByReport() {
		s.end(r, world.RolledBack, walkHome)
	}
}

// end gives a record its last outcome. It may undo a navigation that only the record vouches for.
func (s *Session) end(r *world.Record, outcome world.Outcome, walkHome bool) {
	s.world.Amend(r, func() { r.Outcome = outcome })
	if outcome != world.Superseded {
		s.journeys.TakenBack(r)
	}
	s.world.Bump()
	s.announce(r)
	if walkHome {
		s.walkHome(r)
	}
}

// walkHome undoes a navigation that only the record vouches for.
func (s *Session) walkHome(r *world.Record) {
	if r.ToNodeClaimed && r.Arrival != world.Observed &&
		s.world.Unconfirmed && s.world.Node == r.ToNode && r.ToNode != r.FromNode {
		s.Sync(r.FromNode, Stimulus{Kind: world.Navigation, Principal: world.System})
	}
}
