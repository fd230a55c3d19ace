package link

import (
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// listener is a watcher's side of the channel. What is not the page's affair goes on to the app's own adapter.
type listener struct {
	watch.Page
	link    *Link
	member  int
	watcher *watch.Watcher
	// standingOn is the page whose standing queries were last sent, or nil if they are out of date.
	standingOn *string
	// heardHeld is set once this watcher has been given a held gesture.
	heardHeld bool
}

func (ln *listener) tell(kind string, parts ...part) {
	if err := ln.link.send(kind, append(parts, part{"member", value.Int(ln.member)})...); err != nil {
		ln.watcher.Fail(value.FromError(err))
	}
}

func (ln *listener) Listen(moments []watch.Moment) {
	ln.tell("listen", part{"moments", value.Strings(moments)})
}

func (ln *listener) Prepare(plan *protocol.Plan) {
	ln.tell("prepare", part{"plan", plan})
	ln.standingOn = nil
	ln.sendStanding()
}

// Nudge is of no use to a late page, which lands what counts before it answers anything.
func (ln *listener) Nudge() {
	if !ln.link.channel.Late() {
		ln.tell("nudge")
	}
}

func (ln *listener) followSession() (stop func()) {
	var subscriptions []func()
	for _, event := range []string{"structure", "transition", "state"} {
		subscriptions = append(subscriptions, ln.link.session.Events.On(event, func(value.Encoder) error {
			ln.watcher.Refresh()
			ln.sendStanding()
			return nil
		}))
	}
	return func() {
		for _, off := range subscriptions {
			off()
		}
	}
}

// sendStanding tells a late page what to read at each gesture, since the app's handlers will have run before it can be asked.
// The session may be in mid-change, so that is left until the current call has returned.
func (ln *listener) sendStanding() {
	if !ln.link.channel.Late() {
		return
	}
	ln.link.host.Defer(func() {
		node := ln.link.session.World().Node
		if ln.standingOn != nil && *ln.standingOn == node {
			return
		}
		ln.standingOn = &node
		unjudged := []watch.Moment{watch.Prelude, watch.Hover}
		ln.tell("standing", part{"queries", value.All(ln.link.Page.Standing())}, part{"unjudged", value.Strings(unjudged)})
	})
}

func (ln *listener) receive(kind string, event value.Value) {
	switch kind {
	case "gesture":
		ln.hear(event)
	case "land":
		// The page repeats its held gestures, for a watcher that has started since they were made.
		if !ln.heardHeld {
			for _, held := range event.Get("held").Items() {
				ln.hear(held)
			}
		}
		ln.watcher.Land()
	case "fail":
		ln.watcher.Fail(event.Get("thrown").Original())
	}
}

// hear judges a gesture on what the page read with it, if it read anything.
func (ln *listener) hear(event value.Value) {
	gesture := watch.ReadGesture(event.Get("gesture"))
	ln.heardHeld = ln.heardHeld || gesture.Held
	if read := event.Get("read"); read.Given() {
		ln.link.Page.With(protocol.ReadAnswers(event.Get("queries"), read), func() { ln.watcher.Gesture(gesture) })
	} else {
		ln.watcher.Gesture(gesture)
	}
}
