package session

import (
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/policy/offer"
	"footfall/core/policy/once"
	"footfall/core/world"
)

// listings spares a look from working out again what has not changed since the last one.
type listings struct {
	// entries holds those of each page that was looked at, while the declared actions stand at a revision.
	entries  map[string][]entry
	declared int
	served   struct {
		at      standpoint
		actions []*graph.Action
		ids     []string
	}
}

// standpoint is all that it takes for the served actions and their offers to be the same as before.
type standpoint struct {
	world.Position
	state, surface, offers int
}

func (s *Session) standpoint() standpoint {
	at := standpoint{s.world.Position, s.world.State.Revision + 1, s.surface.Revision(), s.offers.Revision()}
	at.Version, at.Unconfirmed = 0, false
	return at
}

// entry is one action of a page.
type entry struct {
	action *graph.Action
	track  *offer.Track
	// keys follows those of the guard and of enabledWhen.
	keys   world.Follower
	guard  filter.Result
	passed bool
	// described is nil unless it may be used again. That takes the surface to be at the same revision too.
	described *Description
	surface   int
}

func (s *Session) listed(page string) []entry {
	l := &s.listings
	if l.entries == nil || l.declared != s.surface.Actions.Revision {
		l.entries, l.declared = map[string][]entry{}, s.surface.Actions.Revision
	}
	entries, known := l.entries[page]
	if actions := s.surface.Actions.OnPage(page); !known && len(actions) > 0 {
		entries = make([]entry, len(actions))
		for i, action := range actions {
			entries[i] = entry{action: action, track: s.offers.Track(action.ID), keys: world.Follow(append(action.Guard.Keys(), action.EnabledWhen.Keys()...))}
		}
		l.entries[page] = entries
	}
	return entries
}

func (e *entry) passes(state *world.State) bool {
	if e.keys.Changed(state) {
		e.guard, e.described = e.action.Guard.Evaluate(state), nil
		e.passed = e.guard.Passed()
	}
	return e.passed
}

// description is made afresh each time if it rests on the app's own functions, or on earlier fires.
func (s *Session) description(e *entry, number int, showWiring bool) *Description {
	action := e.action
	steady := !s.surface.HasHolds(action)
	if steady && e.described != nil && e.surface == s.surface.Revision() {
		return e.described
	}
	described := &Description{Action: action, Guard: e.guard}
	if steady && !once.Governs(action) && !action.BlockedBecause.IsFunction() {
		described.Lasting, e.described, e.surface = number, described, s.surface.Revision()
	}
	s.describe(described, showWiring)
	return described
}

// relocate returns a description with another placement. Cards are listed afresh for each look, so that one does not last.
func relocate(all []entry, described *Description, placed Placement) *Description {
	moved := new(*described)
	moved.Placement = placed
	if placed.Instances != nil {
		moved.Lasting = 0
	} else if moved.Lasting > 0 && all[moved.Lasting-1].described == described {
		all[moved.Lasting-1].described = moved
	}
	return moved
}
