package session

import (
	"footfall/core/policy/approval"
	"footfall/core/value"
)

// queueLapse takes back, on a driven page, the questions whose action can no longer be done.
// It waits for the end of the turn, so that changes which cancel out take back none.
func (s *Session) queueLapse() {
	if s.lapseQueued || s.driver == nil || !s.approvals.Enforced() || !s.approvals.Waiting() {
		return
	}
	s.lapseQueued = true
	s.host.Defer(func() {
		s.lapseQueued = false
		s.approvals.Lapse(func(a *approval.Ask) string { return s.gates.Gone(a.ActionID, a.Instance) }, func(string, value.Encoder) {})
	})
}
