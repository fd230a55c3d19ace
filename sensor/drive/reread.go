package drive

import (
	"slices"

	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

// A form gets this long to finish working out its totals, so that neither the comparison nor a new card catches it halfway.
const (
	rereadEveryMs = 100
	mostRereads   = 8
)

// reread goes on only if each field holds its value, and the form around a control is what the person approved.
func (r *run) reread(control, triesLeft int, then func()) {
	r.readBack(r.entries, func() { r.compareWithCard(control, triesLeft, then) })
}

func (r *run) compareWithCard(control, triesLeft int, then func()) {
	card := r.job.Approved
	r.formChecked = true
	if card == nil || card.Words == nil || r.job.Action.Control.Locator == nil {
		then()
		return
	}
	r.live.LookAt(control, r.job, func(now approval.PageView) {
		if !r.goesOn(nil) {
			return
		}
		if now.Blind {
			r.giveUp()
			return
		}
		lost := r.lostInput(now.Words)
		switch {
		case now.Words.Gone:
			// The control has been redrawn. Its successor is checked when it is found.
			r.formChecked = false
			then()
		case r.job.Action.Control.Opener == nil && r.hasMovedOn():
			r.refuseMoved()
		case lost == nil && now.Words.Keeps(card.Words):
			then()
		case triesLeft > 0:
			clear(r.pinned)
			r.host.After(rereadEveryMs, func() { r.compareWithCard(control, triesLeft-1, then) })
		case lost != nil && r.job.AskedAgain:
			// A further card would say the same.
			r.end(&settle.PageRefusal{Reason: settle.PayloadUnusable, Fields: lost})
		default:
			r.askAgain(lost)
		}
	})
}

// rereadBeforeChoice is for an action whose last event goes to an option, when its list may hide the form.
func (r *run) rereadBeforeChoice(s sought, then func()) {
	if !r.begun || r.job.Approved == nil && r.entries == nil {
		r.formChecked = true
		then()
		return
	}
	r.await(s, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		at := slices.IndexFunc(found, isVisible)
		if at < 0 {
			_, reason := theOne(found, crowded)
			return &settle.PageRefusal{Reason: reason}, nil
		}
		return nil, func() { r.reread(found[at].Ref, mostRereads, then) }
	})
}

// lostInput lists the keys whose fields do not hold their input. The action's own control is set by the last event, unless Enter follows.
func (r *run) lostInput(words *approval.Words) (keys []string) {
	for _, field := range words.Fields {
		if field.Differs && (!field.Own || r.job.Action.Control.SubmitKey) {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// askAgain sends nothing, and puts the form as it now stands to the person. What the opener brought up stays open for that.
func (r *run) askAgain(fields []string) {
	r.field, r.keepOpen = "", true
	r.live.ReadAhead(session.Intent{Made: r.job.Action, Instance: r.job.Instance, Payload: r.job.Payload}, func() {
		if r.goesOn(nil) {
			r.end(&settle.PageRefusal{Reason: settle.ApprovalMismatch, Fields: fields, AskID: r.job.AskAgain()})
		}
	})
}
