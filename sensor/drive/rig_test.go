package drive_test

import (
	"cmp"
	"testing"

	"footfall/core/gate"
	"footfall/core/session"
	"footfall/core/world"
	"footfall/sensor/drive"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
)

// rig is a site with a driver.
type rig struct {
	*fakepage.Site
	*drive.Driver
	t *testing.T
	// inert keeps the page from showing that it was touched, so that a test can say what comes of a gesture.
	inert bool
}

func drivenSite(t *testing.T, s *fakepage.Site) *rig {
	r := &rig{Site: s, t: t}
	r.Driver = drive.Start(s.Session, &s.Host, s.Live, responsive{s.DOM, r})
	return r
}

// responsive is a page that changes at each touch, as an app that handles the gesture would.
type responsive struct {
	*fakepage.DOM
	rig *rig
}

func (p responsive) Touch(t protocol.Touch, answer func(protocol.Touched, error)) {
	if !p.rig.inert {
		p.Append("body", "<hr/>")
	}
	p.DOM.Touch(t, answer)
}

func start(t *testing.T, late bool, definition, options, markup string) *rig {
	t.Helper()
	return drivenSite(t, fakepage.Open(t, late, definition, options, markup))
}

// onePage is a map whose page "p" has the given actions.
func onePage(actions string) string { return `{pages: {p: {actions: {` + actions + `}}}}` }

// bound declares an action with an element binding and any more keys.
func bound(name, binding, more string) string {
	return name + `: {does: It, binding: {kind: element, ` + binding + `}, ` + more + `} `
}

const clickSave = `locator: {role: button, name: Save}, actuation: click`

// fire is an agent's. with may give its payload, instance and askId.
func (r *rig) fire(action, with string) *world.Record {
	r.t.Helper()
	get := r.Parse("{" + with + "}").Get
	request := gate.Request{Source: world.Agent, Payload: get("payload"), Instance: get("instance").GivenText(), AskID: get("askId").GivenText()}
	fired := r.Fire(action, session.FireOptions{Request: request})
	if fired.Refusal != nil {
		r.t.Fatalf("%s was not let through: %s", action, fired.Refusal.Reason)
	}
	return fired.Transition
}

// want lets every wait run out, and checks what was touched and how the fire ended.
func (r *rig) want(fire *world.Record, touches, outcome string) {
	r.t.Helper()
	r.Host.Advance(5000)
	if touched, ended := r.Touches(), fakepage.Outcome(fire); touched != touches || ended != outcome {
		r.t.Errorf("\n got %q, %s\nwant %q, %s", touched, ended, touches, outcome)
	}
}

// driveCase is one fire of one binding. The outcome is "performed" unless it is given.
type driveCase struct{ name, binding, markup, payload, touches, outcome string }

func play(t *testing.T, drives []driveCase) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range drives {
			t.Run(c.name, func(t *testing.T) {
				r := start(t, late, onePage(bound("it", c.binding, "")), `{}`, c.markup)
				r.want(r.fire("p.it", "payload: "+cmp.Or(c.payload, "undefined")), c.touches, cmp.Or(c.outcome, "performed"))
			})
		}
	})
}
