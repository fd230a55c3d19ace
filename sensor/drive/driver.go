// Package drive performs an action through the page's own controls, as a person would. It refuses rather than guesses.
package drive

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
)

// Driver takes one session's fires one at a time.
type Driver struct {
	session *session.Session
	host    host.Host
	live    *live.Page
	hand    protocol.Hand

	waiting []*session.Job
	// busy lasts until the current fire has its answer, which is longer than it is being touched.
	busy, stopped bool
	current       *run
	// leftOpen is what the last run opened, which is still there if the app turned its form down.
	leftOpen *opened
}

// Start makes a driver the session's last choice of handler.
func Start(s *session.Session, h host.Host, p *live.Page, hand protocol.Hand) *Driver {
	d := &Driver{session: s, host: h, live: p, hand: hand}
	s.SetDriver(d)
	return d
}

// Stop refuses the fires that have not been performed yet. Later calls do nothing.
func (d *Driver) Stop() {
	if d.stopped {
		return
	}
	d.stopped = true
	d.session.SetDriver(nil)
	if d.current != nil {
		d.current.giveUp()
	}
	for _, job := range d.waiting {
		job.Finish(&settle.PageRefusal{Reason: settle.DriverStopped}, func() {})
	}
	d.waiting = nil
}

// Drives implements session.Driver.
func (d *Driver) Drives(action *graph.Action) bool {
	switch c := &action.Control; c.Kind {
	case visitKind:
		return true
	case "element":
		if c.Actuation == scrollGesture {
			return graph.IsMade(action.ID)
		}
		return c.Locator != nil && (c.Actuation == "" || slices.Contains(graph.Actuations, c.Actuation)) && (c.Actuation != "drag" || c.To != nil)
	case "keychord":
		return parseChord(c.Chord) != nil
	default:
		return c.Tab != ""
	}
}

// Use gives the id of the action at hand if that was made on the spot, and otherwise "".
func (d *Driver) Use() string {
	if d.current == nil || !graph.IsMade(d.current.job.Action.ID) {
		return ""
	}
	return d.current.job.Action.ID
}

// Drive implements session.Driver.
func (d *Driver) Drive(job *session.Job) {
	d.waiting = append(d.waiting, job)
	if !d.busy {
		d.next()
	}
}

func (d *Driver) next() {
	d.busy = len(d.waiting) > 0
	if d.busy {
		d.current = d.newRun(d.waiting[0])
		d.waiting = d.waiting[1:]
		d.current.prepare()
	}
}
