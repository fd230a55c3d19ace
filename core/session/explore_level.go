package session

import "footfall/core/policy/explore"

// Explore returns how far an agent may go beyond the map.
func (s *Session) Explore() explore.Level { return s.options.Explore }
