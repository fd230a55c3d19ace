package session

import (
	"footfall/core/filter"
	"footfall/core/gate"
	"footfall/core/once"
	"footfall/core/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// FireOptions says who is firing, and with what.
type FireOptions struct {
	gate.Request
	// Sensed is set on a record-only fire that is a person's gesture, as a sensor saw it.
	Sensed *Sensing
}

// Sensing says that the app's own handler ran for a record-only fire, so its contract can be asked.
type Sensing struct {
	// WithinMs is how long to wait for the contract, unless the action says. If nil, it is not asked.
	WithinMs *float64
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
	r.Transition.Repeated.Put(w)
}

// Fire asks for an action, or with RecordOnly says that it happened. A handler starts only after Fire has returned.
func (s *Session) Fire(actionID string, options FireOptions) FireResult {
	attempt := s.spareAttempt
	if s.spareAttempt = nil; attempt == nil {
		attempt = &gate.Attempt{}
	}
	attempt.ActionID, attempt.Request = actionID, options.Request
	result := s.attempt(attempt, options.Sensed)
	*attempt, s.spareAttempt = gate.Attempt{}, attempt
	return result
}

func (s *Session) attempt(attempt *gate.Attempt, sensed *Sensing) FireResult {
	actionID := attempt.ActionID
	attempt.Source = s.Actor(attempt.Source)
	if refusal := s.gates.Judge(attempt); refusal != nil {
		if sensed != nil && attempt.RecordOnly {
			s.WitnessGesture(actionID, attempt.Instance, attempt.Payload)
		}
		s.recordRefusal(attempt, refusal)
		return FireResult{Refusal: refusal}
	}
	f := s.accept(attempt, sensed)
	r := f.Record

	if attempt.Tour {
		s.recordGap(&world.Gap{
			Kind: world.UnmaterializedFire, ActionID: actionID, Principal: attempt.Source, GestureKind: f.Action.GestureKind(),
		})
	}
	s.approvals.Account(r, f.Action, !attempt.RecordOnly)
	if s.claim = nil; f.Action.GoTo != "" && !attempt.Tour {
		s.claim = f
	}
	s.list(r)
	s.world.Bump()
	if f.Closable = true; f.Path.Queued() {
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
	return FireResult{Transition: r, Payload: attempt.Shown.Originals(), Version: s.world.Version, Path: f.Path}
}

var unobservable = &world.Rest{EffectStatus: world.Unobservable}

// accept makes the record and registers the fire, before any listener can hear of it.
func (s *Session) accept(a *gate.Attempt, sensed *Sensing) *settle.Fire {
	action := a.Action
	var alreadyTrue []filter.Evidence
	if !a.Tour {
		alreadyTrue = settle.AlreadyTrue(action, s.world)
	}
	if sensed != nil && (sensed.WithinMs == nil || !a.RecordOnly || !action.Verify.Declared()) {
		sensed = nil
	}

	r := s.world.Draft(action.ID,
		world.Cause{ActionID: action.ID, Does: action.Description, Principal: a.Source},
		world.Attribution{Principal: a.Source, Basis: world.CallerAsserted}, a.Now)
	r.Payload, r.Instance, r.OfferID = a.Kept.Retain(), a.Instance, a.OfferID
	r.Guard, r.AlreadyTrue, r.Tour = a.Guard, alreadyTrue, a.Tour
	r.AskID, r.Repeated = s.approvals.Spend(action.ID, a.Approval.AskID), a.Repeated
	s.offers.Fired(action.ID, a.Source)
	if once.Governs(action) {
		s.once.Accept(r, action, a.KeptClaim)
	}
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
	return f
}

// WitnessGesture notes that a person used an action's control though no record came of it, so that
// an agent cannot do again what may be done only once. An undefined payload is one that is not known.
func (s *Session) WitnessGesture(actionID string, instance *string, payload value.Value) {
	action := s.surface.Actions.Get(actionID)
	if action == nil {
		return
	}
	claim := once.BlindClaim(action, instance)
	if payload.Given() {
		claim = once.ClaimOf(action, instance, payload)
	}
	s.once.Witness(action, claim, s.world.NextNumber())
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
	if r.Outcome == world.Committed { // A state listener may have taken it back.
		s.journeys.Committed(r)
	}
	s.announce(r)
	s.checkFrame()
	if moves {
		s.checkDeadEnd()
	}
}
