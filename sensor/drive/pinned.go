package drive

import (
	"cmp"
	"slices"

	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

// gone is the element of a locator whose ref no longer means anything.
const gone = -1

// repin ties a locator to the element that its ref means now, unless that was done since the page was last touched.
// Each look at the outline reads the whole page, so the action's other refs are checked with it.
func (r *run) repin(l *graph.Locator, then func()) {
	if l == nil || l.Ref == "" || r.pinned[l] {
		then()
		return
	}
	outliner := r.session.Outliner()
	if outliner == nil {
		r.giveUp()
		return
	}
	locators := r.job.Action.Pinned()
	refs := make([]string, len(locators))
	for i, each := range locators {
		refs[i] = each.Ref
	}
	outliner.Elements(refs, func(elements []int) {
		if !r.goesOn(nil) {
			return
		}
		for i, each := range locators {
			if ticks := r.ticks(); elements[i] == 0 && ticks > 0 && each == r.job.Action.Control.Locator {
				elements[i] = outliner.AfterTicking(each.Ref, ticks)
			}
			r.pin(each, cmp.Or(elements[i], gone))
		}
		then()
	})
}

// ticks counts the boxes that the use ticks. A button for selected rows is meant for just so many.
func (r *run) ticks() (count int) {
	for _, field := range r.job.Action.Control.Fields {
		if r.job.Payload.Get(field.Key).IsTrue() {
			count++
		}
	}
	return count
}

func (r *run) pin(l *graph.Locator, element int) {
	l.Element, r.pinned[l], r.foundBy[element] = element, true, l
}

// ifPinned refuses at once if the action's own ref has gone stale since it was planned or approved.
// A bare click needs no look here: it begins with a hover, and recheckRef looks after that.
func (r *run) ifPinned(then func()) {
	control := &r.job.Action.Control
	own := control.Locator
	if own != nil && own.Ref != "" && control.Actuation == "click" && control.Fields == nil {
		r.pin(own, own.Element)
	}
	r.repin(own, func() {
		if own != nil && own.Element == gone {
			r.refuse(settle.StaleRef)
		} else {
			then()
		}
	})
}

// recheckRef comes before each move on an element that a ref stands for. Scrolling or typing may have given the element to another record.
func (r *run) recheckRef(t protocol.Touch, then func(missed bool)) {
	l := r.foundBy[t.Ref]
	starts := slices.Contains([]protocol.Move{protocol.Down, protocol.RightDown, protocol.Grip, protocol.Press, protocol.Choose}, t.Move) ||
		t.Move == protocol.Type && t.Step == 0
	switch {
	case l != nil && t.Move == protocol.Hover && r.outOfView[t.Ref]:
		delete(r.outOfView, t.Ref)
		r.reveal(t.Ref, func() { then(false) })
	case l != nil && starts && !r.made:
		r.repin(l, func() { then(l.Element != t.Ref) })
	default:
		then(false)
	}
}
