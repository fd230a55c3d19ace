package session

import (
	"errors"

	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/policy/approval"
	"footfall/core/policy/once"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

func (s *Session) repeatNeedsYes(action *graph.Action) bool {
	return s.once.Strict && action.Concurrency.Mode == graph.Once
}

func (s *Session) mayNeedYes(action *graph.Action) bool {
	return s.gates.Risky(action) || s.repeatNeedsYes(action)
}

// wholeQuestion adds to a question what the page shows, and the earlier doing that a yes would repeat.
func (s *Session) wholeQuestion(q approval.Question) approval.Question {
	q = s.completeQuestion(q)
	action := s.surface.Actions.Get(q.ActionID)
	if action == nil || !s.repeatNeedsYes(action) {
		return q
	}
	payload := q.Input
	if action.Input.Form == input.None {
		payload = value.Undefined
	}
	prior, _ := s.once.Prior(once.ClaimOf(action, q.Instance, payload, s.approvals.Limits())) // The gate refuses on an error.
	return q.Repeating(prior)
}

func (s fireOwner) Reserve(f *settle.Fire, answer func(*world.Rest)) {
	s.once.Reserve(f.Record, func(err error) {
		switch {
		case err == nil:
			answer(nil)
		case errors.Is(err, once.ErrTaken):
			answer(settle.TakenRefusal())
		default:
			answer(settle.ReceiptRefusal())
		}
	})
}
