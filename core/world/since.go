package world

// What these return is valid until the next row is added, and must not be changed.

// RecordsSince returns the records made at or after a version, oldest first.
func (w *World) RecordsSince(version int) []*Record { return w.records.From(version, cursorVersion) }

// FiresSince is RecordsSince without the stimuli.
func (w *World) FiresSince(version int) []*Record { return w.fires.From(version, cursorVersion) }

// SetbacksSince returns the gaps that bear on what an agent believes: refused fires, and warnings of a stale action list.
func (w *World) SetbacksSince(version int) []*Gap {
	return w.setbacks.From(version, func(g *Gap) int { return g.Version })
}

// LastAgentFire returns the record of the agent's latest fire, or nil.
func (w *World) LastAgentFire() *Record { return w.lastAgentFire }

func cursorVersion(r *Record) int { return r.CursorVersion }
