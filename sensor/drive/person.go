package drive

import (
	"slices"

	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

const (
	// pauseMs is how long after a person's last key the driver may start.
	pauseMs = 1000
	// patienceMs is how long a fire waits for that.
	patienceMs = 5000
	// heldEveryMs is how often a button that is held down is asked about.
	heldEveryMs = 50
)

// waitFor returns how long to leave a person alone before asking again, or 0 if they are not busy.
// Nobody types in a hidden tab, and a timer there may be a minute late.
func waitFor(p protocol.Person) float64 {
	switch {
	case p.Away:
		return 0
	case p.Holding:
		return heldEveryMs
	case p.SinceKeyMs != nil:
		return max(pauseMs-*p.SinceKeyMs, 0)
	}
	return 0
}

// awaitPause goes on once the person is not busy. It asks before it gives up, so a timer that is late refuses nothing.
func (r *run) awaitPause(untilMs float64, then func()) {
	hand, shares := r.hand.(Claimer)
	if !shares {
		then()
		return
	}
	hand.Person(func(p protocol.Person) {
		switch ms := waitFor(p); {
		case !r.goesOn(nil):
		case ms == 0:
			then()
		case r.host.Now() >= untilMs:
			r.end(&settle.PageRefusal{Reason: settle.PersonBusy, AskID: r.job.KeepYes()})
		default:
			r.host.After(ms, func() { r.awaitPause(untilMs, then) })
		}
	})
}

// yielding says how a move treats a person who cuts in. A click that has begun is completed, and so is the action's own gesture.
func (r *run) yielding(t protocol.Touch) protocol.Touch {
	t.Yields = !r.made && t.Move != protocol.Focus && t.Move != protocol.Up && t.Move != protocol.RightUp
	t.Final = r.final && (t.Move == protocol.Up || t.Move == protocol.Press)
	return t
}

// yield ends a run that a person has cut in on. They may have changed anything, so it is not taken up again.
func (r *run) yield() {
	r.field = ""
	r.refuse(settle.PersonBusy)
}

// wouldLoseDraft reports whether typing would wipe out a person's text, other than the very one that they agreed to lose.
func (r *run) wouldLoseDraft(f protocol.Found, words string) bool {
	return f.Draft.LostTo(words) && (r.job.Approved == nil || !slices.Contains(r.job.Approved.Drafts, f.Draft.Edit))
}
