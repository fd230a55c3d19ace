package link

import (
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// ears is a watcher's side of the channel. What is not the page's affair goes on to the app's own adapter.
type ears struct {
	watch.Page
	link    *Link
	member  int
	watcher *watch.Watcher
	// standingOn is the page whose standing queries were last sent, or nil if they are out of date.
	standingOn *string
	// heardHeld is set once this watcher has been given a held gesture.
	heardHeld bool
}

func (e *ears) tell(kind string, parts ...part) {
	if err := e.link.send(kind, append(parts, part{"member", value.Int(e.member)})...); err != nil {
		e.watcher.Fail(value.FromError(err))
	}
}

func (e *ears) Listen(moments []watch.Moment) {
	e.tell("listen", part{"moments", value.Strings(moments)})
}

func (e *ears) Prepare(plan *protocol.Plan) {
	e.tell("prepare", part{"plan", plan})
	e.standingOn = nil
	e.sendStanding()
}

// Nudge is of no use to a late page, which lands what counts before it answers anything.
func (e *ears) Nudge() {
	if !e.link.channel.Late() {
		e.tell("nudge")
	}
}

func (e *ears) followSession() (stop func()) {
	var subscriptions []func()
	for _, event := range []string{"structure", "transition", "state"} {
		subscriptions = append(subscriptions, e.link.session.Events.On(event, func(value.Encoder) error {
			e.watcher.Refresh()
			e.sendStanding()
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
func (e *ears) sendStanding() {
	if !e.link.channel.Late() {
		return
	}
	e.link.host.Defer(func() {
		node := e.link.session.World().Node
		if e.standingOn != nil && *e.standingOn == node {
			return
		}
		e.standingOn = &node
		unjudged := []watch.Moment{watch.Prelude, watch.Hover}
		e.tell("standing", part{"queries", value.All(e.link.Page.Standing())}, part{"unjudged", value.Strings(unjudged)})
	})
}

func (e *ears) receive(kind string, event value.Value) {
	switch kind {
	case "gesture":
		e.hear(event)
	case "land":
		// The page repeats its held gestures, for a watcher that has started since they were made.
		if !e.heardHeld {
			for _, held := range event.Get("held").Items() {
				e.hear(held)
			}
		}
		e.watcher.Land()
	case "fail":
		e.watcher.Fail(event.Get("thrown").Original())
	}
}

// hear judges a gesture on what the page read with it, if it read anything.
func (e *ears) hear(event value.Value) {
	gesture := watch.ReadGesture(event.Get("gesture"))
	e.heardHeld = e.heardHeld || gesture.Held
	if read := event.Get("read"); read.Given() {
		e.link.Page.With(protocol.ReadAnswers(event.Get("queries"), read), func() { e.watcher.Gesture(gesture) })
	} else {
		e.watcher.Gesture(gesture)
	}
}
