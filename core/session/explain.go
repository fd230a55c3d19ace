package session

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
)

// Explanation says why an action is or is not offered, going by the page and the guard alone.
type Explanation struct {
	ActionID, Node    string
	OfferedOnThisNode bool
	Guard             filter.Result
}

// Explain evaluates an action's guard, wherever the action is.
func (s *Session) Explain(actionID string) (Explanation, error) {
	s.Refresh()
	action, err := s.surface.Actions.Require(actionID)
	if err != nil {
		return Explanation{}, err
	}
	return Explanation{actionID, s.world.Node, action.OfferedOn(s.world.Node), action.Guard.Evaluate(&s.world.State)}, nil
}

// HowToReach returns the fewest declared hops to a page: empty if already there, nil if there is no way.
func (s *Session) HowToReach(page string) ([]graph.Hop, error) {
	if err := s.graph.CheckPage("find a way to", page); err != nil {
		return nil, err
	}
	return graph.Route(s.surface.Actions.All(), s.world.Node, page), nil
}

// WhatUnblocks returns the other actions that write a key on which this one is failing now.
func (s *Session) WhatUnblocks(actionID string) []graph.Dependency {
	var unmet []string
	if action := s.surface.Actions.Get(actionID); action != nil {
		for _, failing := range slices.Concat(action.Guard, action.EnabledWhen).Evaluate(&s.world.State).Failing() {
			unmet = append(unmet, failing.Key)
		}
	}
	return graph.Writers(s.surface.Actions.All(), unmet, actionID)
}
