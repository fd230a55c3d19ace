package drive

import (
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

// Libraries follow a drag on timers and animation frames, and make room for it with animations.
const (
	carryEveryMs = 30
	mostCarries  = 60
	// landingMs is how long a list gets to show its new order.
	landingMs    = 50
	landingLooks = 10
)

const besideItself = `"to" is the item itself, or holds it. To sort, let it be another item of the list.`

// drag carries the action's control to the element "to", which is looked for in the whole page.
func (r *run) drag(s sought) {
	control := &r.job.Action.Control
	r.locate(s, func(from protocol.Found) {
		r.locate(sought{locator: control.To}, func(to protocol.Found) {
			way := protocol.Touch{Ref: from.Ref, To: to.Ref, At: control.At}
			r.ask(as(protocol.Compare, way), func(before protocol.Touched) {
				switch {
				case before.Within:
					r.end(&settle.PageRefusal{Reason: settle.PayloadUnusable, Messages: []string{besideItself}})
				case before.Done:
					r.job.NothingToDo()
					r.finish()
				default:
					r.last(func() { r.lift(s, from, way) })
				}
			})
		})
	})
}

func as(move protocol.Move, t protocol.Touch) protocol.Touch {
	t.Move = move
	return t
}

func (r *run) lift(s sought, from protocol.Found, way protocol.Touch) {
	r.touchOrRefind(s, from, protocol.Touch{Move: protocol.Hover}, func(from protocol.Found) {
		way.Ref = from.Ref
		r.touch(as(protocol.Grip, way), func(missing bool) {
			if missing {
				r.refuse(settle.ElementNotFound)
				return
			}
			r.touch(as(protocol.Focus, way), func(bool) { r.carry(way, mostCarries) })
		})
	})
}

// carry moves on until the page says that the pointer has come to rest in the right place.
func (r *run) carry(way protocol.Touch, left int) {
	r.host.After(carryEveryMs, func() {
		r.touch(as(protocol.Carry, way), func(missing bool) {
			switch {
			case r.touched.Done:
				r.letGo(way)
			case missing || left == 0:
				// The end of the run calls the drag off, but some lists keep what it has moved so far.
				r.job.Missed()
				r.finish()
			default:
				r.carry(way, left-1)
			}
		})
	})
}

func (r *run) letGo(way protocol.Touch) {
	r.touch(as(protocol.Drop, way), func(bool) {
		if r.touched.Declined && way.At == "" {
			r.job.Missed()
		}
		r.awaitOrder(way, landingLooks)
	})
}

// awaitOrder keeps a list that has ended in another order from passing for a success.
func (r *run) awaitOrder(way protocol.Touch, looksLeft int) {
	r.ask(as(protocol.Compare, way), func(now protocol.Touched) {
		switch {
		case !now.Declined:
			r.finish()
		case looksLeft == 0:
			r.job.Missed()
			r.finish()
		default:
			r.host.After(landingMs, func() { r.awaitOrder(way, looksLeft-1) })
		}
	})
}
