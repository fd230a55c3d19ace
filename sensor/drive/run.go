package drive

import (
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// run is the performing of one fire. Each step calls the next, or ends the run and calls nothing.
type run struct {
	*Driver
	job   *session.Job
	scope protocol.Scope
	guard *guard
	// pinned has the locators whose refs were checked since the page could last change, and outOfView the elements that need a scroll.
	pinned    map[*graph.Locator]bool
	outOfView map[int]bool
	// foundBy gives the locator whose ref has meant each element, whatever it means now.
	foundBy map[int]*graph.Locator
	// popup is what the opener has opened, or nil.
	popup *popup
	// keys gives the key of the payload that each field was filled from.
	keys map[int]string
	// names has the elements that were read, by ref.
	names map[int]controlName
	// field is the key that is being filled in, or "". typedInto is the element that last took text.
	field     string
	typedInto int
	// entries are the fields to read back. firstHeld is what the action's own held before it was first typed in.
	entries   []*entry
	refilled  map[slot]bool
	firstHeld value.Value
	// touched is what came of the last touch. hadWhole is the Whole of the last typing.
	touched  protocol.Touched
	hadWhole bool
	// list is the combobox that was last opened, and steppedFrom the field that was last clicked away from.
	list, steppedFrom int
	// begun is set from the first event, final for the gesture that is the action itself, and made once that may have had its effect.
	begun, final, made, over bool
	// marked is set once the observer has been told that the final gesture is next.
	marked bool
	// formChecked is set once the form has been compared with the card, and keepOpen if it is to be on a new one.
	formChecked, keepOpen bool
}

func (d *Driver) newRun(job *session.Job) *run {
	return &run{
		Driver: d, job: job, keys: map[int]string{}, refilled: map[slot]bool{}, names: map[int]controlName{},
		pinned: map[*graph.Locator]bool{}, outOfView: map[int]bool{}, foundBy: map[int]*graph.Locator{},
	}
}

func (r *run) start() {
	action := r.job.Action
	r.scope, r.guard = protocol.ScopeFor(action, r.job.Instance), newGuard(r.session, action, r.job.Page)
	switch {
	case r.over:
	case r.job.RepeatsUnknown():
		r.refuse(settle.OutcomeUnknown)
	case r.job.DoneMeanwhile():
		r.refuse(settle.DuplicateExecution)
	case r.hasMovedOn():
		r.refuseMoved()
	case lacksValue(action, r.job.Payload):
		r.unusable("")
	case r.unfilled(r.needed()...) != nil:
		r.end(r.unfilled(r.needed()...))
	case action.Control.Kind == "keychord":
		r.chord(parseChord(action.Control.Chord))
	case action.Control.Kind == "tab":
		r.tab()
	case action.Control.Kind == visitKind:
		r.visit()
	case action.Control.Actuation == scrollGesture:
		r.ifPinned(r.scrollView)
	default:
		r.ifPinned(func() { r.toRow(func() { r.open(func() { r.fillForm(r.perform) }) }) })
	}
}

// withinMs is how long the page gets to show a control or an effect.
func (r *run) withinMs() float64 {
	if own := r.job.Action.VerifyWithinMs; own != nil {
		return *own
	}
	return r.live.WithinMs()
}

// hasMovedOn reports whether the page or the record has changed while the fire waited. Its locators could match there too.
func (r *run) hasMovedOn() bool {
	at, record := r.session.World().Position, r.session.Surface().RecordOf(r.job.Action)
	return !at.Unconfirmed && !r.job.Action.OfferedOn(at.Node) || record != nil && r.job.Instance != nil && *record != *r.job.Instance
}

// refuseMoved is for a page that is no longer the one that the fire was meant for, which is no field's fault.
func (r *run) refuseMoved() {
	r.field = ""
	if r.job.Approved != nil {
		r.refuse(settle.ApprovalMismatch)
	} else {
		r.refuse(settle.ElementNotFound)
	}
}

// begin is the last moment at which the page is as the driver found it.
func (r *run) begin(then func()) {
	r.begun = true
	if r.hasMovedOn() {
		r.refuseMoved()
		return
	}
	if r.job.Approved == nil {
		r.dispatch(then)
		return
	}
	r.live.Look(r.job.Action, r.job.Page, r.job.Instance, r.job.Payload, true, func(now approval.PageView) {
		now.Unseen += r.job.Binds
		switch {
		case now.Blind:
			r.refuseMoved()
		case !now.Same(*r.job.Approved) || r.job.Overtaken():
			r.askAgain(nil)
		case !r.over:
			r.dispatch(then)
		}
	})
}

// dispatch goes on once the store knows of the gesture. After a wait for that, what was found and checked on the page
// is out of date. Nothing has been touched, so the run starts over.
func (r *run) dispatch(then func()) {
	r.job.Begin(func(readiness settle.Readiness) {
		switch {
		case r.over:
		case readiness == settle.NotStored:
			r.field = ""
			r.refuse(settle.StorageFailed)
		case readiness == settle.Waited:
			r.over = true
			r.current = r.newRun(r.job)
			r.live.Refresh(r.current.start)
		default:
			then()
		}
	})
}

func (r *run) refuse(reason string) { r.end(&settle.PageRefusal{Reason: reason}) }

// finish also begins and marks a run that found nothing to do, so that its check knows what held before.
func (r *run) finish() {
	switch {
	case !r.begun:
		r.begin(func() {
			r.job.NothingToDo()
			r.finish()
		})
	case !r.marked:
		r.marked = true
		r.job.Mark(r.keys, r.finish)
	default:
		r.end(nil)
	}
}

// giveUp leaves a gesture that may have been made to its contract, since a refusal would allow it to be made again.
func (r *run) giveUp() {
	if r.made {
		r.finish()
	} else {
		r.refuse(settle.DriverStopped)
	}
}

func (r *run) end(refusal *settle.PageRefusal) {
	if refusal != nil && refusal.Fields == nil && r.field != "" {
		refusal.Fields = []string{r.field}
	}
	if refusal != nil && r.isPartlyChosen(refusal) {
		refusal.Reason = settle.ValueDiffers
	}
	if !r.over {
		r.over, r.current = true, nil
		r.claim(Released, func(bool) {})
		r.job.Finish(refusal, func() {
			r.stopAnswering()
			r.noteLeftOpen()
			r.next()
		})
	}
}

// goesOn reports whether to take another step, and ends the run if not. A gesture that has begun is completed.
func (r *run) goesOn(err error) bool {
	if err != nil || r.job.Withdrawn() && !r.made {
		r.giveUp()
	}
	return !r.over
}

func (r *run) read(queries []protocol.Query, then func([]protocol.Result)) {
	if r.goesOn(nil) {
		r.hand.Read(queries, func(s protocol.Snapshot, err error) {
			if r.goesOn(err) {
				r.noteNames(s.Results)
				then(s.Results)
			}
		})
	}
}
