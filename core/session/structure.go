package session

import (
	"footfall/core/value"
	"footfall/core/world"
)

// queueSwap gathers a turn's mounts, switches and signals into one record, so that those which cancel out leave none.
func (s *Session) queueSwap() {
	if !s.swapQueued {
		s.swapQueued = true
		s.host.Defer(s.swap)
	}
}

func (s *Session) swap() {
	s.swapQueued = false
	if !s.surface.TakeChange() {
		return
	}
	r := s.draftStimulus("stimulus:"+string(world.StructureSwap), Stimulus{world.StructureSwap, world.System}, world.DeclaredStimulus)
	s.world.Commit(r, value.Undefined, nil)
	s.list(r)
	s.structureMoved()
	s.checkFrame()
	s.checkDeadEnd()
	s.trimLedgers()
}
