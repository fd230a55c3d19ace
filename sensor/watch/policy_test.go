package watch_test

import (
	"testing"

	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

func TestARowCitesTheOfferThatIsCurrentWhenItIsRecorded(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		citing := search
		citing.OfferID = func() string { return "offer#1" }
		f.watch(watch.Options{Cadence: debounced}, citing, save)
		f.use(watch.Input, field("Search"))
		f.edges[0].OfferID = func() string { return "offer#7" }
		f.clock.Advance(100)
		f.use(watch.Click, button("Save"))
		f.want("both rows", "row search", "row save")
		if got := []string{f.rows[0].OfferID, f.rows[1].OfferID}; got[0] != "offer#7" || got[1] != "" {
			f.t.Errorf("cited %q, want offer#7 and nothing", got)
		}
	})
}

func TestAGestureWithNoValueIsWitnessedOnlyIfItsActionRunsOnce(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		pay, send := bound("order", "button", "Pay", "click"), bound("send", "button", "Send", "click")
		pay.TakesValue, send.TakesValue = true, true
		f.watch(watch.Options{}, pay, send)
		f.want("both stay unwatched", "unwatched order payload", "unwatched send payload")

		f.use(watch.Click, button("Send"))
		f.Gesture(watch.Gesture{Moment: watch.Click, Path: protocol.Path{button("Pay")}})
		f.want("another action, and a script's click")
		f.use(watch.Click, button("Pay"))
		f.want("by its locator", "witness order")

		declared := button("Buy")
		f.declare("order[7]", &declared, &control{payload: value.Undefined}, nil)
		f.use(watch.Click, declared)
		f.want("by a control with no value function", "value-not-declared order", "witness order[7]")
	})
}

func TestAGestureWhoseValueCannotBeReadIsWitnessedOnlyIfItsActionRunsOnce(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		f.watch(watch.Options{}, watch.Edge{ID: "order"}, watch.Edge{ID: "send"})
		pay, send := button("Pay"), button("Send")
		f.declare("order", &pay, &control{payload: value.Null, broken: errBoom}, nil)
		f.declare("send", &send, &control{payload: value.Null, broken: errBoom}, nil)
		f.log = nil
		f.use(watch.Click, pay)
		f.use(watch.Click, send)
		f.want("no rows", "witness order", "sensor-error boom", "sensor-error boom")
	})
}
