package drive

import (
	"slices"

	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

// touch sends one move. What the browser's validation blocks ends the run.
func (r *run) touch(t protocol.Touch, then func(missing bool)) {
	if !r.begun {
		r.begin(func() { r.touch(t, then) })
		return
	}
	if !r.goesOn(nil) {
		return
	}
	send := func() {
		r.recheckRef(t, func(missed bool) {
			if missed {
				r.formChecked = r.formChecked && r.isChoice()
				then(true)
			} else {
				r.send(t, then)
			}
		})
	}
	if r.final && !r.formChecked && !r.made && t.Move != protocol.Hover {
		r.reread(t.Ref, mostRereads, send)
		return
	}
	send()
}

// ask makes a move that sends the app no event, and so is no part of any gesture.
func (r *run) ask(t protocol.Touch, then func(protocol.Touched)) {
	if !r.begun {
		r.begin(func() { r.ask(t, then) })
	} else if r.goesOn(nil) {
		r.hand.Touch(t, func(touched protocol.Touched, err error) {
			if r.goesOn(err) {
				then(touched)
			}
		})
	}
}

func (r *run) send(t protocol.Touch, then func(missing bool)) {
	if r.final && !r.marked && (t.Move != protocol.Hover || r.job.Action.Control.Actuation == "hover") {
		r.marked = true
		r.job.Mark(r.keys, func() {
			if r.goesOn(nil) {
				r.send(t, then)
			}
		})
		return
	}
	if r.final && !r.made && r.job.DoneMeanwhile() {
		r.field = ""
		r.refuse(settle.DuplicateExecution)
		return
	}
	r.job.Touching()
	madeBefore := r.made
	t = r.answering(r.yielding(t))
	send := func() {
		r.hand.Touch(t, func(touched protocol.Touched, err error) {
			r.touched = touched
			clear(r.pinned)
			if touched.Missing || touched.Yielded {
				r.made = madeBefore
				r.formChecked = r.formChecked && r.isChoice()
			} else if !touched.Declined && !r.over {
				r.noteStep(t)
			}
			switch {
			case touched.Yielded:
				r.yield()
			case touched.Invalid != nil:
				r.end(r.invalid(touched.Invalid))
			case r.goesOn(err):
				then(touched.Missing)
			}
		})
	}
	if r.final && t.Move != protocol.Hover {
		r.made = true
		r.job.AsHandler(send)
	} else {
		send()
	}
}

// invalid names each field by its key in the payload, if it has one.
func (r *run) invalid(fields []protocol.InvalidField) *settle.PageRefusal {
	refusal := &settle.PageRefusal{Reason: settle.FormInvalid}
	for _, field := range fields {
		if key := r.keyOf(field); !slices.Contains(refusal.Fields, key) {
			refusal.Fields, refusal.Messages = append(refusal.Fields, key), append(refusal.Messages, field.Message)
		}
	}
	return refusal
}

func (r *run) keyOf(field protocol.InvalidField) string {
	if key := r.keys[field.Ref]; key != "" {
		return key
	}
	return field.Name
}

// prepareWith runs touches that only lead up to the action, even within its final gesture.
func (r *run) prepareWith(touches func(done func()), then func()) {
	final := r.final
	r.final = false
	touches(func() {
		r.final = final
		then()
	})
}

// last announces the final gesture.
func (r *run) last(gesture func()) {
	r.final = true
	gesture()
}
