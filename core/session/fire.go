package session

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/gate"
	"footfall/core/policy/once"
	"footfall/core/state/settle"
	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// FireOptions says who is firing, and with what.
type FireOptions struct {
	gate.Request
	// Sensed is set on a record-only fire that is a person's gesture, as a sensor saw it.
	Sensed *Sensing
	origin origin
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
	s.keepUp()
	attempt := s.spareAttempt
	s.spareAttempt = nil
	if attempt == nil {
		attempt = &gate.Attempt{}
	}
	attempt.ActionID, attempt.Request = actionID, options.Request
	result := s.attempt(attempt, options.Sensed, options.origin)
	*attempt, s.spareAttempt = gate.Attempt{}, attempt
	return result
}

func (s *Session) attempt(attempt *gate.Attempt, sensed *Sensing, from origin) FireResult {
	actionID := attempt.ActionID
	attempt.Source = s.Actor(attempt.Source)
	if !attempt.RecordOnly {
		sensed = nil
	}
	attempt.Unchecked = sensed != nil && sensed.Partial
	if s.page != nil || s.gestures.waiting.Len() > 0 {
		s.beforeGates(attempt, sensed)
	}
	instance := attempt.Instance
	if sensed != nil {
		from.turn, attempt.BeforeSession = sensed.Turn, sensed.BeforeSession
	}
	var context fireContext
	if s.captures != nil {
		context = s.contextOf(attempt)
	}
	if refusal := s.gates.Judge(attempt); refusal != nil {
		if from.basis != world.DirectCall {
			s.noteTurn(from.turn, actionID, instance, nil)
		}
		if sensed != nil || from.basis != "" && attempt.Source == world.User {
			s.WitnessGesture(actionID, instance, attempt.Payload)
		}
		s.recordRefusal(attempt, refusal)
		return FireResult{Refusal: refusal}
	}
	f := s.accept(attempt, sensed, from, context)
	r := f.Record
	if from.turn != 0 {
		s.noteTurn(from.turn, actionID, instance, r)
	}

	if attempt.Tour {
		s.recordGap(&world.Gap{
			Kind: world.UnmaterializedFire, ActionID: actionID, Principal: attempt.Source, GestureKind: f.Action.GestureKind(),
		})
	}
	s.approvals.Account(r, f.Action, !attempt.RecordOnly)
	s.claim = (claim{})
	if f.Action.GoTo != "" && !attempt.Tour {
		s.claim = claim{r.Number, f.Action.GoTo}
	}
	s.list(r)
	s.world.Bump()
	s.fires.Accept(f)
	if !f.Path.Queued() {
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
	s.trimLedgers()
	return FireResult{Transition: r, Payload: attempt.Shown.Originals(), Version: s.world.Version, Path: f.Path}
}

var unobservable = &world.Rest{EffectStatus: world.Unobservable}

// accept makes the record and registers the fire, before any listener can hear of it.
func (s *Session) accept(a *gate.Attempt, sensed *Sensing, from origin, context fireContext) *settle.Fire {
	action := a.Action
	var alreadyTrue []filter.Evidence
	if !a.Tour {
		alreadyTrue = settle.AlreadyTrue(action, s.world)
	}
	followed := sensed != nil && sensed.WithinMs != nil && s.Follows(action)

	r := s.world.Draft(action.ID,
		world.Cause{ActionID: action.ID, Does: action.Description, Principal: a.Source},
		world.Attribution{Principal: a.Source, Basis: world.CallerAsserted}, a.Now)
	if from.basis != "" {
		r.Attribution.Basis, r.Cause.Inferred, a.Kept = from.basis, from.basis == world.SensedClick, context.input
	}
	r.Payload, r.Instance, r.OfferID = a.Kept.Retain(), a.Instance, a.OfferID
	r.Guard, r.AlreadyTrue, r.Tour, r.Client = a.Guard, alreadyTrue, a.Tour, a.Client
	r.AskID, r.Repeated = s.approvals.Spend(action.ID, a.Approval.AskID), a.Repeated
	if context.options != nil {
		s.captures.Begin(r, action, context.options, context.input, from.turn)
	}
	s.offers.Fired(action.ID, a.Source)
	if once.Governs(action) {
		s.once.Accept(r, action, a.KeptClaim, once.Terms{Secret: a.Secret || from.basis != "", Reserves: a.NeedsReceipt(), Repeats: a.Prior})
	}
	if a.RecordOnly {
		s.lastGesture = r.Number
	}

	runs, reportComing := a.Handler.Given() || followed || from.basis == world.DirectCall, s.stateTap && !a.Tour && alreadyTrue == nil
	runner := s.runnerOf(a, sensed, from)
	f := s.fires.Open(r, action, settle.ChoosePath(action, runs, reportComing), runner)
	switch {
	case followed:
		s.followGesture(f, sensed, a.Payload)
	case runner == settle.Caller:
		s.followDirectCall(f, a.Payload)
	case runner == settle.Driver:
		r.Driven = true
		s.drive(f, a)
	case runner == settle.Handler:
		s.schedule(f, a)
	}
	return f
}

func (s *Session) runnerOf(a *gate.Attempt, sensed *Sensing, from origin) settle.Runner {
	switch {
	case sensed != nil:
		return settle.Person
	case from.basis == world.DirectCall:
		return settle.Caller
	case s.driver != nil && surface.IsDriver(a.Handler):
		return settle.Driver
	case a.Handler.Given():
		return settle.Handler
	}
	return settle.Nobody
}

// commit applies a fire's delta, which is undefined unless a report supplied one, and its declared navigation.
func (s *Session) commit(f *settle.Fire, delta value.Value) {
	r, action := f.Record, f.Action
	if !r.Driven && (action.GoTo != "" || s.alters(delta)) {
		s.approvals.NoteChange(r.Cause.Principal)
	}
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
	// A late commit must not undo a newer sync. Where the address tells the page, only the address moves the session.
	moves := s.world.Node == r.FromNode && r.ToNode != r.FromNode && (s.page == nil || !s.page.Locates(r.ToNode))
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

// alters reports whether a delta says anything new.
func (s *Session) alters(delta value.Value) bool {
	return slices.ContainsFunc(delta.Keys(), func(key string) bool { return !value.Equal(s.world.State.Get(key), delta.Get(key)) })
}
