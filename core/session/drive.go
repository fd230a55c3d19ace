package session

import (
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// Driver performs actions through the page's own controls.
type Driver interface {
	Drives(action *graph.Action) bool
	// Drive takes a job, and calls its Finish in the end.
	Drive(job *Job)
}

// SetDriver makes a driver the last choice of handler. Nil takes it away.
func (s *Session) SetDriver(driver Driver) {
	s.driver = driver
	if driver == nil {
		s.surface.SetDriver(nil)
	} else {
		s.surface.SetDriver(driver.Drives)
	}
}

// Job is an accepted fire that the driver is to perform.
type Job struct {
	Action *graph.Action
	// Page is where it was fired.
	Page     string
	Instance *string
	Payload  value.Value
	// Approved is what the person saw when they said yes, or nil if the fire cites no ask.
	Approved *approval.PageView
	// Binds is the part of Approved that is the plan's, for an action made on the spot.
	Binds value.Print
	// AskedAgain says that this yes already follows one whose form had changed.
	AskedAgain bool
	PageCheck  settle.PageCheck

	session *Session
	fire    *settle.Fire
	watch   *Watch
	waits   int
	// runsOnce is set for an agent's fire of a once action.
	runsOnce bool
	// changes is the approvals' count of them when the fire was accepted.
	changes int
}

func (s *Session) drive(f *settle.Fire, a *gate.Attempt) {
	job := &Job{Action: f.Action, Page: f.Record.FromNode, Instance: a.Instance, Payload: a.Payload, session: s, fire: f, runsOnce: a.NeedsReceipt()}
	if copied, err := a.Payload.Copy(); err == nil {
		job.Payload = copied
	}
	if s.approvals.Enforced() && s.approvals.Find(f.Record.AskID).Ask != nil {
		job.Approved, job.changes = new(a.View), s.approvals.Changes()
		job.Binds = s.bindsOf(f.Action)
		job.AskedAgain = s.approvals.Find(f.Record.AskID).Again
	}
	job.watch = s.prepareWatch(f, job.Payload.Retain())
	job.PageCheck = f.PageCheck
	started := false
	s.fires.Schedule(f, a.NeedsReceipt(), func() {
		started = true
		if s.driver == nil {
			job.Finish(&settle.PageRefusal{Reason: settle.DriverStopped}, func() {})
		} else {
			s.driver.Drive(job)
		}
	}, func() {
		if !started {
			job.Payload.Release()
		}
	})
}

// Withdrawn reports whether the fire has come to rest meanwhile, so that nothing more should be touched.
func (j *Job) Withdrawn() bool { return j.fire.Record.AtRest() }

// Begin reads what holds before the first touch, and stores that the fire is dispatched. Nothing may be touched
// unless it answers settle.Ready. From then on, nothing that the app does is taken for a person's.
func (j *Job) Begin(then func(settle.Readiness)) {
	s := j.session
	s.fires.Dispatch(j.fire, j.waits < mostWaits, func(readiness settle.Readiness) {
		if readiness == settle.Waited {
			j.waits++
		}
		if readiness == settle.Ready && !j.Withdrawn() {
			s.driving, s.drove = true, true
		}
		then(readiness)
	})
}

// mostWaits keeps a page that changes faster than the store writes from putting a gesture off for ever.
const mostWaits = 3

// Touching says that the page is being changed, which voids any yes that is waiting.
func (j *Job) Touching() {
	j.session.approvals.NoteChange(j.fire.Record.Cause.Principal)
	j.changes = j.session.approvals.Changes()
}

// Overtaken reports whether another action has voided the fire's yes while it waited its turn. It is asked before the first touch.
func (j *Job) Overtaken() bool { return j.session.approvals.ChangedSince(j.changes) }

// DoneMeanwhile reports whether an agent's once action has been done by someone else while the fire waited.
func (j *Job) DoneMeanwhile() bool { return j.runsOnce && j.session.once.DoneMeanwhile(j.fire.Record) }

// AskAgain puts the fire to the person once more, on the page as it is now, and returns the ask's id.
func (j *Job) AskAgain() string {
	question := approval.Question{ActionID: j.Action.ID, Input: j.Payload, Instance: j.Instance, Again: true}
	return j.session.approvals.Ask(question, j.fire.Record.Cause.Principal).AskID
}

// KeepYes is for a fire that gives up before its first touch. It returns the ask that now holds its yes, or "".
func (j *Job) KeepYes() string {
	if j.Approved == nil {
		return ""
	}
	return j.session.approvals.CarryOver(j.fire.Record.AskID)
}

// AsHandler runs a touch as the fire's handler, so that what the app reports meanwhile is credited to it.
func (j *Job) AsHandler(touch func()) { j.session.fires.Within(j.fire, touch) }

// Hide redacts what has turned out to go into a secret field, which could not be seen when the fire was made.
func (j *Job) Hide(secrets value.Secrets) {
	r := j.fire.Record
	if hidden := secrets.Hide(r.Payload); !value.Equal(hidden, r.Payload) {
		j.session.world.ReplacePayload(r, hidden)
		j.session.once.Hide(r)
		j.session.fires.Touch(j.fire)
	}
}

// Mark comes just before the last gesture. keys gives the key of the payload that each field was filled from, by ref.
func (j *Job) Mark(keys map[int]string, then func()) {
	j.watch.keys = keys
	j.session.fires.AskBefore(j.fire)
	j.watch.observation.Mark(then)
}

// NothingToDo says that the control has the wanted value already.
func (j *Job) NothingToDo() { j.watch.AlreadySo = true }

// Moved says that a scroll has changed what is in view.
func (j *Job) Moved() { j.watch.Moved = true }

// Missed says that a drag did not end where it was meant to, so that only a check can show it to have worked.
func (j *Job) Missed() { j.watch.Missed = true }

// WentThrough reports whether the fire has been performed, or may yet be.
func (j *Job) WentThrough() bool {
	return !j.Withdrawn() || j.fire.Record.Latest().EffectStatus == world.Performed
}

// Wrote reports whether the gesture has sent a write.
func (j *Job) Wrote() bool { return j.watch.observation.Wrote() }

// Finish ends the touching. refusal is nil if the gesture was made. It calls answered once the fire has
// its answer, or only waits for a report.
func (j *Job) Finish(refusal *settle.PageRefusal, answered func()) {
	s, f := j.session, j.fire
	j.Payload.Release()
	s.driving = false
	if refusal != nil && !j.Withdrawn() && (refusal.Reason == settle.ValueDiffers || refusal.Reason == settle.PayloadUnusable && j.Wrote()) {
		// The app may have saved another value than the input, which no check is to call a success.
		refusal.Reason = settle.ValueDiffers
		s.commitIfPending(f)
		s.fires.Settle(f.Record, &world.Rest{EffectStatus: world.Unobservable, Error: refusal.Rest().Error})
	}
	// A gesture that has sent a write is not refused for what stopped it afterwards.
	if refusal != nil && !j.Withdrawn() && !j.watch.observation.Wrote() {
		s.takeBack(f.Record, true)
		s.fires.Settle(f.Record, refusal.Rest())
	}
	if j.Withdrawn() || s.watchOf(f.Record) == nil {
		s.settleUnwatched(f)
		s.host.Defer(answered)
		return
	}
	j.watch.freed = answered
	s.handled(f)
}

// settleUnwatched is for a gesture whose observer has gone.
func (s *Session) settleUnwatched(f *settle.Fire) {
	if !f.Record.AtRest() {
		s.commitIfPending(f)
		s.fires.Settle(f.Record, unobservable)
	}
}

// PersonIsBack says that a person has used the pointer or a key since the driver last did.
func (s *Session) PersonIsBack() { s.drove = false }

// credited keeps what the driver sets off in the app from being taken for a person's doing.
func (s *Session) credited(principal world.Principal) world.Principal {
	if s.driving && principal == world.User {
		return world.Unknown
	}
	return principal
}
