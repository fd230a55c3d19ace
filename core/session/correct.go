package session

import (
	"footfall/core/filter"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/once"
	"footfall/core/value"
	"footfall/core/world"
)

// Correct takes late evidence about a fire that is at rest. Its settlement stays as it was. With the same status
// and reason it only updates the evidence. It does nothing to a fire that is open, or no longer kept.
func (s *Session) Correct(r *world.Record, rest *world.Rest) {
	if !r.AtRest() || s.world.Numbered(r.Number) != r {
		return
	}
	was := r.Latest()
	if !s.world.Revise(r, rest) {
		return
	}
	s.correctReceipt(r)
	changed := s.correctOutcome(r, was)
	row := s.draftStimulus("stimulus:correction", Stimulus{Kind: world.Corrected, Principal: world.System}, world.DeclaredStimulus)
	row.Corrects = &world.Correction{
		FireID: r.ID, ActionID: r.Cause.ActionID, Does: r.Cause.Does, Was: was.EffectStatus, Now: rest.EffectStatus, Reason: rest.Reason(),
	}
	s.world.Commit(row, value.Undefined, nil)
	s.list(row)
	s.world.Bump()
	if changed {
		s.announce(r)
	}
	s.Events.Corrected.emit(&world.Settlement{Rest: *rest, Transition: *r})
	s.trimLedgers()
}

// correctOutcome never moves the cursor, which by now follows the page. What the app itself reported or took back stands.
func (s *Session) correctOutcome(r *world.Record, was *world.Rest) (changed bool) {
	disproved := r.Latest().Disproved()
	switch {
	case disproved && r.Outcome == world.Committed && !r.BackedByReport():
		s.world.Amend(r, func() { r.Outcome = world.RolledBack })
		s.journeys.TakenBack(r)
	case !disproved && r.Outcome != world.Committed && (was.EffectStatus == world.Refused || r.Outcome == world.Superseded):
		if !r.EverCommitted() {
			s.world.Commit(r, value.Undefined, nil)
			s.world.Amend(r, func() { r.ToNode, r.EffectVerified = r.FromNode, filter.Unevaluable })
		}
		s.world.Amend(r, func() { r.Outcome = world.Committed })
		if r.CountedIn == 0 {
			s.journeys.Committed(r)
		}
	default:
		return false
	}
	return true
}

func (s *Session) correctReceipt(r *world.Record) {
	action := s.surface.Actions.Get(r.Cause.ActionID)
	switch {
	case action == nil || action.Concurrency.Mode != graph.Once:
	case r.Latest().Disproved():
		s.once.Withdraw(r)
	case r.Driven && !r.HidesInput():
		s.once.Reinstate(r, once.ClaimOf(action, r.Instance, r.Payload, s.approvals.Limits()))
	default:
		s.once.Reinstate(r, once.BlindClaim(action, r.Instance))
	}
}

// TakeCorrected returns the fires whose correction no agent has been given yet. Each is returned once.
func (s *Session) TakeCorrected() []*world.Record { return s.world.TakeCorrected() }

// NoteWrite says that a fire has sent a write, or may have. The store is told at once, since the page may be about to go.
func (s *Session) NoteWrite(r *world.Record) {
	if !r.Wrote() && s.world.Numbered(r.Number) == r {
		s.world.NoteWrite(r)
		s.WhenStored(func() {})
	}
}

// NoteLook says that whoever fires has looked at the page, and so may repeat a write whose outcome is unknown.
func (s *Session) NoteLook() { s.world.NoteLook() }

// BlindRetry returns the refusal that a fire would get for repeating a write whose outcome is unknown, or nil.
func (s *Session) BlindRetry(action *graph.Action, instance *string, payload value.Value) *gate.Refusal {
	if instance == nil {
		instance = s.surface.RecordOf(action)
	}
	shown, _ := s.payloadMask.Apply(action.Control.WithoutFileContent(payload))
	return s.gates.BlindRetry(action.ID, instance, shown)
}

// RepeatsUnknown reports whether an earlier twin of the fire sent a write whose outcome is unknown.
func (j *Job) RepeatsUnknown() bool {
	r := j.fire.Record
	return j.session.world.TwinInDoubt(r.Cause.ActionID, graph.IsMade(r.Cause.ActionID), r.Instance, r.Payload, r.Number) != nil
}
