package session

import (
	"footfall/core/policy/approval"
	"footfall/core/value"
)

// QueueLapse takes back, on a driven page, the questions whose action can no longer be done.
// It waits for the end of the turn, so that changes which cancel out take back none.
func (s *Session) QueueLapse() {
	if s.lapseQueued || s.driver == nil || !s.approvals.Enforced() || !s.approvals.Waiting() {
		return
	}
	s.lapseQueued = true
	s.host.Defer(func() {
		s.lapseQueued = false
		s.approvals.Lapse(s.whyTooLate, func(string, value.Encoder) {})
	})
}

// whyTooLate spares a question that the app put ahead of time, from a page that does not offer the action.
func (s *Session) whyTooLate(a *approval.Ask) string {
	action, asked := s.surface.Actions.Get(a.ActionID), s.approvals.LastRow(a.ID, approval.Asked)
	if action != nil && asked != nil && !action.OfferedOn(asked.Node) {
		return ""
	}
	return s.gates.Gone(a.ActionID, a.Instance)
}
