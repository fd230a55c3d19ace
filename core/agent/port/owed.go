package port

import (
	"slices"

	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// lookAwaitsOwedMs is how long whats_here waits for the outcome that it is to lead with.
const lookAwaitsOwedMs = 3000

// keepSingleFire notes the fire of a call that a load would end, so that the next call can tell of it.
func (c *call) keepSingleFire() {
	if fire := c.fire(); fire != nil && c.asked == "" && c.server.endsWithPage {
		c.server.session.KeepCall(session.CallProgress{ID: c.id, Client: c.Client, Steps: 1, Begun: 1, Fires: []string{fire.ID}, Owed: true})
	}
}

// owed returns the client's calls that have ended without its being sure of their outcome.
func (c *call) owed() []session.CallProgress {
	return slices.DeleteFunc(c.server.session.Calls(), func(kept session.CallProgress) bool {
		return !kept.Owed || kept.Client != c.Client || c.server.open.Has(kept.ID)
	})
}

// lastFire returns a call's latest, or nil.
func (s *Server) lastFire(kept session.CallProgress) *world.Record {
	if len(kept.Fires) == 0 {
		return nil
	}
	fire, _ := s.session.Fired(kept.Fires[len(kept.Fires)-1])
	return fire
}

// afterOwed lets the new page judge the fire that brought it, and then goes on.
func (c *call) afterOwed(then func()) {
	s, started := c.server, false
	start := func() {
		if !started && !c.over {
			started = true
			then()
		}
	}
	for _, kept := range c.owed() {
		if fire := s.lastFire(kept); fire != nil && !fire.AtRest() && !slices.Contains(s.leftBehind, fire.ID) {
			c.stops = append(c.stops, s.host.After(min(s.waitMs, lookAwaitsOwedMs), start))
			s.session.WhenSettled(fire, func(*world.Settlement) { s.afterTurns(turnsToReturn, start) })
			return
		}
	}
	start()
}

// leadWithOwed puts the outcomes of calls that a load ended before all else but corrections. about is the fire that r tells of anyway.
func (c *call) leadWithOwed(r *Result, about string) {
	var rows []value.Value
	for _, kept := range c.owed() {
		fire, own := c.server.lastFire(kept), kept.ID == c.id
		if fire != nil && !own && (fire.ID != about || kept.Begun < kept.Steps) {
			row := &Result{}
			row.setString("transitionId", fire.ID)
			row.setString("did", fire.Cause.ActionID)
			row.setString("effectStatus", string(fire.Status()))
			if fire.AtRest() {
				c.port.putEvidence(row, fire)
			}
			if kept.Begun < kept.Steps {
				row.set("stepsNotSent", value.Int(kept.Steps-kept.Begun))
			}
			if run := c.server.runOf(kept.ID); run.Call != "" {
				row.setString("routine", run.Routine)
				if kept.Begun < kept.Steps {
					row.setString("howToAct", "To go on from there, call the routine again with the same input.")
				}
				c.server.forgetFinished(fire)
			}
			rows = append(rows, value.Of(row))
		}
		if own || fire == nil || fire.AtRest() {
			kept.Owed = false
			c.server.session.KeepCall(kept)
		}
	}
	if rows == nil {
		return
	}
	at := 0
	if r.fields[0].key == "corrections" {
		at = 1
	}
	r.fields = slices.Insert(r.fields, at, field{"earlier", value.Array(rows...)})
}
