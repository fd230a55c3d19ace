package drive

import (
	"footfall/core/graph"
	"footfall/sensor/protocol"
)

// answering adds what the page is to tell a native dialog, from this move until the fire has its answer.
func (r *run) answering(t protocol.Touch) protocol.Touch {
	t.Dialog, t.Confined = r.job.Action.Control.Dialog, graph.IsMade(r.job.Action.ID)
	if t.Dialog != "accept" {
		return t
	}
	if reply, given := protocol.TextOf(protocol.Content(r.job.Payload)); given {
		t.Reply = &reply
	}
	return t
}

// stopAnswering leaves later dialogs to the person.
func (r *run) stopAnswering() {
	if r.begun && (r.job.Action.Control.Dialog != "" || graph.IsMade(r.job.Action.ID)) {
		r.hand.Touch(protocol.Touch{Move: protocol.StopAnswering}, func(protocol.Touched, error) {})
	}
}
