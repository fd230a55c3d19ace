package session

import (
	"footfall/core/graph"
	"footfall/core/policy/explore"
)

// Explore returns how far an agent may go beyond the map.
func (s *Session) Explore() explore.Level { return s.options.Explore }

// GuardUse readies an action that was made on the spot for the gates, and reports whether its use needs a card now.
// Call it before asking or firing, and never for a declared action.
//
// It makes the action high-effect if the use needs a yes, and gives it the words of its card. If a standing permission covers it, no card
// is needed: fire it without asking, and the gate cites the permission. A person's no and their unsent text still stop it there.
func (s *Session) GuardUse(action *graph.Action, u explore.Use) (needsCard bool) {
	action.Improvised = explore.Describe(u)
	action.HighEffect = s.options.Explore != explore.Free && explore.NeedsYes(u)
	return action.HighEffect && s.approvals.PermissionFor(action) == ""
}
