package port

import (
	"slices"
	"strconv"

	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

const mostSteps = graph.MostSteps

// The page that one step brings may be drawn a little after that step is over, so the next looks for its action for a while.
const (
	offerWithinMs = 3000
	lookEveryMs   = 100
)

const stepsLeft = "The call ended before all its steps had run. Do not repeat those that were performed. " +
	"Send again those with sent false. Where sent is unknown, look first."

// describeDoActionOrSteps adds what a remote port's server does beside running the tool.
func describeDoActionOrSteps(m *toolSet) (string, string, []value.Field) {
	description, required, arguments := describeDoAction(m)
	if !m.topics.covers(remotePort) {
		return description, required, arguments
	}
	step := arguments
	if m.topics.covers(exploring) {
		step = slices.Concat(arguments, terse(useArguments()), []value.Field{argument("url", "string", "As go_to")})
	}
	return description + " It waits for the outcome, and gives actions and pageText if they have changed, so no look need follow.",
		"", append(arguments, stepsArgument(step, m.topics.covers(exploring)), argument("fromStep", "number", "For a routine that stopped"))
}

// stepsArgument is do_action's list of steps. It spells out a step's arguments, since some models leave an object with no properties empty.
func stepsArgument(step []value.Field, uses bool) value.Field {
	required, calls := "action", "such calls"
	if uses {
		required, calls = "", "calls of this, use_control or go_to"
	}
	return value.F("steps", value.Object(
		value.F("type", value.String("array")), value.F("items", objectSchema(required, step...)), value.F("maxItems", value.Int(mostSteps)),
		value.F("description", value.String("In place of action: several "+calls+". They run in order, "+
			"on later pages too, until one is not performed")),
	))
}

// hasSteps takes an empty list beside an action for none, since some models fill in every argument.
func (a arguments) hasSteps() bool {
	steps := a.Get("steps")
	isEmpty := steps.Is("") || steps.Kind() == value.KindArray && len(steps.Items()) == 0
	return !steps.IsNullish() && (!isEmpty || a.text("action") == "")
}

// toolOfStep names the tool that runs a step, or gives "" for what is not one.
func toolOfStep(step value.Value) string {
	switch args := (arguments{step}); {
	case !step.IsObject() || step.Get("steps").Given():
	case args.text("action") != "":
		return doActionTool
	case args.text("url") != "":
		return goToTool
	case args.text("ref") != "" || args.text("name") != "" || args.text("gesture") != "" || step.Get("fields").Truthy():
		return useControlTool
	case step.Get("action").IsString():
		return doActionTool
	}
	return ""
}

// faultOfSteps says why a call's list cannot be run, or gives "".
func faultOfSteps(args arguments, steps value.Value) string {
	switch {
	case args.text("action") != "" || args.text("instance") != "" || !args.Get("input").IsNullish() || args.Get("decline").IsTrue():
		return "Give either steps or one action. Each step has its own action, input and other arguments."
	case steps.Kind() != value.KindArray || len(steps.Items()) == 0 || len(steps.Items()) > mostSteps:
		return "steps must be a list of 1 to " + strconv.Itoa(mostSteps) + " calls."
	}
	if at := slices.IndexFunc(steps.Items(), func(step value.Value) bool { return toolOfStep(step) == "" }); at >= 0 {
		return "Step " + strconv.Itoa(at+1) + " must be an object with an action, a ref, a name, fields or a url, and no steps of its own."
	}
	return ""
}

// startSteps checks the whole list before it sends any of it.
func (c *call) startSteps(args arguments) {
	given := parsed(args.Get("steps"))
	fault := faultOfSteps(args, given)
	steps, err := given.Clone()
	if fault == "" && err != nil {
		fault = "steps must be plain data."
	}
	if slices.ContainsFunc(steps.Items(), func(step value.Value) bool { return c.port.routineNamed(step.Get("action").Str()) != nil }) {
		fault = "A routine cannot be a step. Give it as action, in a call of its own."
	}
	if fault != "" {
		r := mistake("STEPS_INVALID")
		r.setString("issues", fault+" Nothing was done.")
		c.port.locate(r)
		c.setFirst(r)
		c.answerOnceStored()
		return
	}
	c.explores = slices.ContainsFunc(steps.Items(), func(step value.Value) bool { return toolOfStep(step) != doActionTool })
	if c.explores && c.server.session.Explore() < explore.Ask {
		c.setFirst(c.port.notAllowedToUse())
		c.answerOnceStored()
		return
	}
	if args.Get("confirm").IsTrue() {
		steps = value.Array(withConfirm(steps.Items())...)
	}
	if c.server.session.Explore() == explore.Ask {
		steps = value.Array(joinForms(steps.Items())...)
	}
	c.runSteps(steps)
}

func (c *call) runSteps(steps value.Value) {
	c.steps = steps
	c.startClock(0)
	c.sendStep(session.CallProgress{ID: c.id, Client: c.Client, Steps: len(steps.Items()), Owed: c.server.endsWithPage})
}

// progress returns what the session has kept of the call. Its ID is "" if that is nothing.
func (c *call) progress() session.CallProgress {
	for _, kept := range c.server.session.Calls() {
		if kept.ID == c.id {
			return kept
		}
	}
	return session.CallProgress{}
}

// mayGoOn reports whether there is a further step, and every one so far still stands as performed.
func (c *call) mayGoOn() bool {
	ran, fires := len(c.lines)+1, c.progress().Fires
	if c.over || ran >= len(c.steps.Items()) || len(fires) < ran {
		return false
	}
	return !slices.ContainsFunc(fires[:ran], func(id string) bool {
		fire, _ := c.server.session.Fired(id)
		return fire == nil || fire.Status() != world.Performed
	})
}

// nextStep sends the next step, or takes it up if an earlier page had sent it.
func (c *call) nextStep() {
	next, kept := len(c.lines)+1, c.progress()
	if next < len(kept.Fires) {
		if fire, _ := c.server.session.Fired(kept.Fires[next]); fire != nil {
			c.lines = append(c.lines, lineOf(c.latest()))
			c.setFirst(c.port.takenUp(fire))
			c.tellProgress()
			c.awaitOutcome()
			return
		}
	}
	if next < kept.Begun || c.server.host.Now() >= c.dueAt {
		c.conclude()
		return
	}
	c.sendOnceOffered(kept, c.server.host.Now()+offerWithinMs)
}

// sendOnceOffered sends the next step when its action is on offer, or else at the latest time, to be refused.
func (c *call) sendOnceOffered(kept session.CallProgress, latest float64) {
	s, step := c.server.session, arguments{c.steps.Items()[kept.Begun]}
	s.ReadAhead(c.port.intentOf(step), func() {
		if c.over {
			return
		}
		var ids []string
		s.Steadily(func() { _, ids = s.ServedWithIDs() })
		at, several := step.match(ids)
		switch {
		case !c.mayGoOn():
			c.conclude()
		case at >= 0 || several || toolOfStep(step.Value) != doActionTool || c.server.host.Now() >= latest:
			c.sendStep(kept)
		default:
			c.stops = append(c.stops, c.server.host.After(lookEveryMs, func() { c.sendOnceOffered(kept, latest) }))
		}
	})
}

// takenUp stands in for the first result of a fire, which was lost with its page.
func (p *Port) takenUp(fire *world.Record) *Result {
	r := newResult(true)
	r.setString("did", fire.Cause.ActionID)
	r.setString("effectStatus", string(world.StillPending))
	r.setString("transitionId", fire.ID)
	p.locate(r)
	return r
}

// sendStep has the store take the step as begun before it runs, so that no later page can send it again.
func (c *call) sendStep(kept session.CallProgress) {
	s, step := c.server.session, c.steps.Items()[kept.Begun]
	kept.Begun++
	s.KeepCall(kept)
	c.stepWaits = true
	s.WhenStored(func() {
		var before []value.Value
		if c.first.Given() {
			if c.over || s.StoreIsOutdated() {
				c.withdrawStep()
				c.conclude()
				return
			}
			before = append(before, lineOf(c.latest()))
		}
		c.run(c.port.NameOf(toolOfStep(step), nil), arguments{step}, func() {
			c.lines = append(c.lines, before...)
			if fire := c.fire(); fire != nil {
				kept.Fires = append(slices.Clone(kept.Fires), fire.ID)
				s.KeepCall(kept)
				c.noteStep(fire)
			}
			c.tellProgress()
			c.awaitOutcome()
		})
	})
}

// withdrawStep takes back a step that was begun and now will not run, so that it is known not to have been sent.
func (c *call) withdrawStep() {
	if !c.stepWaits {
		return
	}
	c.stepWaits = false
	if kept := c.progress(); kept.ID != "" {
		kept.Begun--
		c.server.session.KeepCall(kept)
	}
}

// lineOf is the short form of the answer about one step.
func lineOf(r *Result) value.Value {
	return value.Of(r).Pick("did", "action", "transitionId", "effectStatus", "errorReason", "data", "judgment", "reason", "askId").Defined()
}

// putSteps adds a line for each step to the answer about the latest. It reads as success only if they were all performed.
func (c *call) putSteps(r *Result, final bool) {
	latest, kept := lineOf(r), c.progress()
	lines := append(slices.Clone(c.lines), latest)
	ran := len(lines)
	for i, step := range c.steps.Items()[ran:] {
		sent := value.String("unknown")
		if final && kept.ID != "" && ran+i >= kept.Begun {
			sent = value.Bool(false)
		}
		lines = append(lines, value.Object(value.F("action", step.Get("action")), value.F("sent", sent)).Defined())
	}
	if ran < len(lines) && latest.Get("effectStatus").Is(string(world.Performed)) {
		r.remove("effectStatus", "outcome", "effectVerified", "verifyHeld")
		r.setBool("ok", false)
		r.setString("judgment", "unfinished")
		r.setString("why", stepsLeft)
	}
	if why := value.Of(r).Get("why"); ran > 1 && why.IsString() && !latest.Get("transitionId").Given() {
		// Its "nothing was done" is not true of the whole call.
		r.setString("why", "Earlier steps were performed. Of this one: "+why.Str())
	}
	if ran > 1 && c.explores && latest.Get("judgment").Is("needs-confirm") {
		r.setString("howToAct", sendTheRest)
	}
	r.set("steps", value.Array(spread(lines, c.steps.Items())...))
	if c.routine != "" {
		c.putRoutine(r, lines)
	}
}
