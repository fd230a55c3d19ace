package session

import (
	"footfall/core/filter"
	"footfall/core/gate"
	"footfall/core/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// FireOptions says who is firing, and with what.
type FireOptions struct {
	gate.Request
	// Sensed is set on a record-only fire that is a person's gesture on a live page.
	Sensed *Sensing
}

// Sensing says that the app's own handler ran for a record-only fire, so its contract can be asked.
type Sensing struct {
	// WithinMs is how long to wait for the contract, unless the action says.
	WithinMs float64
	// Afterwards is set if the app has handled the gesture already, so it is too late to see what held before.
	Afterwards bool
}

// FireResult is the immediate answer to a fire: a Refusal, or else the fields after it.
type FireResult struct {
	Refusal *gate.Refusal

	// Transition is the live record, which goes on changing.
	Transition *world.Record
	// Payload is the caller's own object, unless redaction has changed it.
	Payload value.Value
	Version int
	Path    settle.Path
}

// EffectStatus is never Performed or Refused: no handler has run yet.
func (r FireResult) EffectStatus() world.EffectStatus {
	if r.Path == settle.NothingRuns {
		return world.Unobservable
	}
	return world.StillPending
}

// Settlement is "awaiting-state" if the fire has yet to commit, or else "settled".
func (r FireResult) Settlement() string {
	if r.Path.Queued() {
		return "awaiting-state"
	}
	return "settled"
}

// PutNotes writes what is unusual about an accepted fire into an open object.
func (r FireResult) PutNotes(w value.Writer) {
	if r.Transition.Tour {
		w.Key("executed").Bool(false)
		w.Key("materialized").Bool(false)
	}
	value.PutAll(w, "alreadyTrue", r.Transition.AlreadyTrue)
}

// Fire asks for an action, or with RecordOnly says that it happened. A handler starts only after Fire has returned.
func (s *Session) Fire(actionID string, options FireOptions) FireResult {
	attempt := s.newAttempts.New()
	attempt.ActionID, attempt.Request = actionID, options.Request
	attempt.Source = s.actor(attempt.Source)
	if refusal := s.gates.Judge(attempt); refusal != nil {
		s.recordRefusal(attempt, refusal)
		return FireResult{Refusal: refusal}
	}
	f, payload := s.accept(attempt, options.Sensed)
	r := f.Record

	if attempt.Tour {
		s.recordGap(&world.Gap{
			Kind: world.UnmaterializedFire, ActionID: actionID, Principal: attempt.Source, GestureKind: f.Action.GestureKind(),
		})
	}
	if s.claim = nil; f.Action.GoTo != "" && !attempt.Tour {
		s.claim = f
	}
	s.world.List(r)
	s.announce(r)
	s.world.Bump()
	if f.Path.Queued() {
		s.fires.Enqueue(f)
	} else {
		s.commit(f, value.Undefined)
	}
	if f.Path == settle.NothingRuns {
		s.fires.Settle(r, unobservable)
	}
	focus := s.surface.StoredFocus()
	if attempt.Node != nil {
		focus = attempt.Node.Path
	}
	s.surface.MoveFocus(focus, attempt.Source, actionID)
	return FireResult{Transition: r, Payload: payload, Version: s.world.Version, Path: f.Path}
}

var unobservable = &world.Rest{EffectStatus: world.Unobservable}

// accept makes the record and registers the fire, before any listener can hear of it.
// It also returns the payload that the live record shows.
func (s *Session) accept(a *gate.Attempt, sensed *Sensing) (*settle.Fire, value.Value) {
	action := a.Action
	shown, _ := s.payloadMask.Apply(a.Payload)
	kept, err := shown.Copy()
	if err != nil {
		kept = shown.Original()
	}
	var alreadyTrue []filter.Evidence
	if !a.Tour {
		alreadyTrue = settle.AlreadyTrue(action, s.world)
	}
	if !a.RecordOnly || !action.Verify.Declared() {
		sensed = nil
	}

	r := s.world.Draft(action.ID,
		world.Cause{ActionID: action.ID, Does: action.Description, Principal: a.Source},
		world.Attribution{Principal: a.Source, Basis: world.CallerAsserted}, s.host.Now())
	r.Payload, r.Instance, r.OfferID = kept.Retain(), a.Instance, a.OfferID
	r.Guard, r.AlreadyTrue, r.Tour = a.Guard, alreadyTrue, a.Tour
	if a.RecordOnly {
		s.lastGesture = r.Number
	}

	runs, reportComing := a.Handler.Given() || sensed != nil, s.stateTap && !a.Tour && alreadyTrue == nil
	f := s.fires.Open(r, action, settle.ChoosePath(action, runs, reportComing))
	if sensed != nil {
		s.followGesture(f, sensed)
	} else if runs {
		s.dispatch(f, a.Handler, a.Payload.Original())
	}
	return f, shown.Original()
}

// commit applies a fire's delta, which is undefined unless a report supplied one, and its declared navigation.
func (s *Session) commit(f *settle.Fire, delta value.Value) {
	r, action := f.Record, f.Action
	s.world.Commit(r, delta, action.Guard.Keys())
	s.world.Amend(r, func() {
		r.Outcome, r.ToNode, r.EffectVerified = world.Committed, r.FromNode, settle.WritesObserved(action, delta)
		if action.GoTo != "" {
			r.ToNode, r.ToNodeClaimed = action.GoTo, true
			if r.Arrival != world.Observed {
				r.Arrival = world.Claimed
			}
		}
	})
	// A late commit must not undo a newer sync.
	moves := s.world.Node == r.FromNode && r.ToNode != r.FromNode
	if moves {
		s.world.MoveTo(r.ToNode, true)
	}
	s.world.Bump()
	if len(delta.Keys()) > 0 {
		s.stateMoved()
	}
	s.announce(r)
	if moves {
		s.checkDeadEnd()
	}
}
