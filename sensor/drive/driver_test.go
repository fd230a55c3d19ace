package drive_test

import (
	"errors"
	"testing"

	"footfall/core/world"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/live"
)

var saveAndNext = onePage(bound("save", clickSave, "verifyPage: {target: {selector: #done}}") + bound("next", on("click"), ""))

func TestTheNextFireStartsOnceTheLastHasItsAnswer(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := start(t, late, saveAndNext, `{}`, saveButton+`<a id="x"/>`)
		first, second := r.fire("p.save", ""), r.fire("p.next", "")
		r.Host.Advance(500)
		if r.Touches() != "click save" || first.AtRest() {
			t.Errorf("before its effect shows, the first is %s and the second %s", fakepage.Outcome(first), fakepage.Outcome(second))
		}
		r.Append("body", `<p id="done"/>`)
		r.want(first, "click x", "performed")
		r.want(second, "", "performed")
		r.On["up save"] = func() { r.Redraw("done") }
		r.want(r.fire("p.save", ""), "click save", "performed as before")
	})
}

func TestAFireIsRefusedOnlyUntilItsGestureMayHaveBeenMade(t *testing.T) {
	const stopped = "refused DRIVER_STOPPED"
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		stop, lose := func(r *rig) { r.Stop(); r.Stop() }, func(r *rig) { r.Broken = errors.New("the page has gone") }
		for _, c := range []struct {
			interrupt            func(r *rig)
			on, touches, outcome string
		}{
			{stop, "hover x", "hover x", stopped},
			{stop, "down x", "hover x, down x", "performed"},
			{lose, "", "", stopped},
			// Nothing tells whether a press that got no answer has arrived.
			{lose, "hover x", "hover x", "unobservable NOTHING_SEEN"},
		} {
			r := start(t, late, saveAndNext, `{}`, saveButton+`<a id="x"/>`)
			first, second := r.fire("p.next", ""), r.fire("p.save", "")
			r.On[c.on] = func() { c.interrupt(r) }
			if c.on == "" {
				c.interrupt(r)
			}
			r.want(first, c.touches, c.outcome)
			r.want(second, "", stopped)
		}
	})
}

func TestAFireThatIsTakenBackWhileItWaitsTouchesNothing(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := start(t, late, saveAndNext, `{}`, `<a id="x"/>`)
		first, second := r.fire("p.save", ""), r.fire("p.next", "")
		r.Host.Advance(100)
		r.Undo(first.ID, world.Outcome("rejected"))
		r.Append("body", saveButton)
		r.want(second, "click x", "performed")
	})
}

func TestAFireIsNotPerformedOnAnotherPageOrRecord(t *testing.T) {
	definition := `{pages: {order: {route: /orders/:id, instance: id, actions: {` + bound("it", clickSave, "") + `}}, help: {route: /help}}}`
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, waitedMs := range []float64{0, 100} {
			for _, c := range [][3]string{
				{"/orders/1?tab=2", "click save", "performed"}, {"/orders/2", "", "refused ELEMENT_NOT_FOUND"}, {"/help", "", "refused ELEMENT_NOT_FOUND"},
			} {
				r := start(t, late, definition, `{}`, ``)
				r.Href = "/orders/1"
				r.Live.Configure(live.Options{Routes: true})
				r.CatchUp()
				fire := r.fire("order.it", "")
				if waitedMs > 0 {
					r.Host.Advance(waitedMs)
				}
				r.Href = c[0]
				r.Append("body", saveButton)
				r.CatchUp()
				r.want(fire, c[1], c[2])
			}
		}
	})
}

func TestAnOldErrorCountsAgainOnlyIfItGoesAndComesBack(t *testing.T) {
	definition := onePage(bound("it", clickSave+`, fields: {title: {selector: #x}}`, "rejectedWhen: {role: alert}, verifyPage: {target: {selector: #done}}"))
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for cleared, outcome := range map[bool]string{false: "unobservable NOT_SEEN", true: "refused APP_REJECTED [Taken]"} {
			r := start(t, late, definition, `{}`, textField+saveButton+`<p id="error" role="alert">Taken</p>`)
			r.On["type x"] = func() { r.Get("error").Set("hidden", cleared) }
			r.On["up save"] = func() { r.Get("error").Set("hidden", false) }
			r.want(r.fire("p.it", "payload: {title: Tea}"), "click x, type x=Tea, leave x, click save", outcome)
		}
	})
}
