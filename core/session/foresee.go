package session

import (
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/world"
)

// Foresee says why an agent could not fire an action now, if it could not, and whether it would need a person's yes.
// It writes no gap row, mints no offer and does not refresh.
func (s *Session) Foresee(action *graph.Action) (refusal *gate.Refusal, needsApproval bool) {
	return s.gates.Foresee(action), s.gates.Risky(action) && s.approvals.Binds(world.Agent)
}

// CertainRefusal returns what a request would be refused for whatever a person answered, or nil. It records nothing.
func (s *Session) CertainRefusal(action *graph.Action, request gate.Request) *gate.Refusal {
	return s.gates.CertainRefusal(action, request)
}
