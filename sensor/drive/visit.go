package drive

import (
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

// visit sends the tab to an address, or the frame of the link that has it.
func (r *run) visit() {
	control := &r.job.Action.Control
	t := protocol.Touch{Move: protocol.Visit, Text: control.Address}
	if control.Locator != nil {
		t.Ref = control.Locator.Element
	}
	r.moveView(t)
}

// scrollView scrolls the page, or what an element is in.
func (r *run) scrollView() {
	t := protocol.Touch{Move: protocol.ScrollView, Text: r.job.Payload.Str()}
	if own := r.job.Action.Control.Locator; own != nil {
		t.Ref = own.Element
	}
	r.moveView(t)
}

func (r *run) moveView(t protocol.Touch) {
	r.last(func() {
		r.touch(t, func(missing bool) {
			switch {
			case missing:
				r.refuse(settle.ElementNotFound)
				return
			case r.touched.Declined:
				r.job.NothingToDo()
			case r.touched.Done:
				r.job.Moved()
			}
			r.finish()
		})
	})
}
