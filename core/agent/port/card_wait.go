package port

import (
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/session"
)

const repeatAndWait = "Tell the person that a card in the app asks for their yes. Then repeat this call with confirm:true, which waits for their answer."

// personsShare of a call's wait may go on a card. The rest is kept for the outcome.
const personsShare = 0.8

func (c *call) mayWaitForCard() bool { return c.port.gated && c.port.options.Remote }

// waitForCard holds back a use that is repeated with confirm while its card is open, and reports whether it did.
// again plans it afresh, and the gates then judge it like any other, so the wait itself allows nothing.
func (c *call) waitForCard(made *planned, args arguments, again func(arguments)) bool {
	s := c.server
	began, leftMs := s.host.Now(), s.waitMs*personsShare-c.personMs
	if c.steps.Given() {
		leftMs = min(leftMs, c.dueAt-began-s.waitMs*(1-personsShare))
	}
	repeats := args.Get("confirm").IsTrue() && !args.Get("decline").IsTrue()
	if made == nil || made.plan == nil || !repeats || !c.mayWaitForCard() || leftMs < 1 {
		return false
	}
	ask := c.port.openAskFor(made.plan)
	if ask == nil {
		return false
	}
	kept, err := args.Clone() // The caller's own do not outlast its call into Go.
	if err != nil {
		return false
	}
	var stopListening, stopTimer func()
	woken := false
	wake := func() {
		if woken || c.over {
			return
		}
		woken = true
		stopListening()
		stopTimer()
		c.personMs += s.host.Now() - began
		again(arguments{kept})
	}
	stopListening, stopTimer = s.whenAnswered(ask.ID, wake), s.host.After(leftMs, wake)
	c.stops = append(c.stops, stopListening, stopTimer)
	return true
}

// openAskFor gives the unanswered card that a plan needs a yes on, or nil.
func (p *Port) openAskFor(plan *session.UsePlan) (ask *approval.Ask) {
	p.session.Steadily(func() {
		if graph.IsMade(plan.Action.ID) && !p.session.GuardUse(plan.Action, plan.Use) {
			return
		}
		p.session.Adopt(plan)
		ask = p.session.Approvals().Best(approval.Question{ActionID: plan.Action.ID, Input: plan.Payload, Instance: plan.Instance})
	})
	if ask == nil || !ask.Unanswered() {
		return nil
	}
	return ask
}
