package port

import (
	"cmp"
	"slices"

	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// A handler that reports state and then returns has settled first. What it returned is on record within this many deferred tasks.
const turnsToReturn = 6

const dialogIsOpen = "The page has opened a dialog, which only the person can answer. Tell them, then ask did_it_work. Do not repeat the action."

const dialogOfUse = " A later use can answer its own dialog, if it is given dialog beforehand."

// Caller is the other end of one call.
type Caller struct {
	// Client is its name in history.
	Client string
	// Instance tells apart clients of one name, or is "". What is new is measured from the last answer to the same client and instance.
	Instance string
	// Progress is given what Resume takes, each time that something has run. Its field first is the best answer so far.
	Progress func(unfinished *Result)
	// Answer is called once.
	Answer func(*Result)
}

// ending is why a call is answered.
type ending uint8

const (
	// ranItsCourse covers an outcome, a refusal and the end of the wait.
	ranItsCourse ending = iota
	// mayBeUnheard is for a call that was cancelled, or whose document is going.
	mayBeUnheard
)

// call is one tool call, from its arrival to its answer.
type call struct {
	Caller
	server *Server
	// port is the server's, acting under the client's name.
	port *Port
	id   string
	// first is the result of the latest thing that ran. It is undefined until something has.
	first value.Value
	// asked is the id that did_it_work was given, or "".
	asked string
	// showsNews is set if the answer is to say what is new on the page, and news is that once it has been read.
	showsNews bool
	news      *Result
	// explores is set if the call goes beyond the map, and changes is then the news of the outline.
	explores bool
	changes  session.OutlinePart
	// landmarks stands for those that the client will know once it has the answer. It is nil unless the page was outlined.
	landmarks []string
	// steps is undefined unless the call has a list of them. lines tells of those before the latest.
	steps value.Value
	lines []value.Value
	// routine is the id of the one that the steps are from, or "". skipped counts its steps before them.
	routine string
	skipped int
	// stepWaits is set while a step counts as begun and has not run.
	stepWaits bool
	// dialog is the native dialog that ended the wait, or undefined.
	dialog value.Value
	// personMs is how long the call has waited for a person's answer.
	personMs float64
	dueAt    float64
	stops    []func()
	over     bool
}

// start runs a call that has no list of steps.
func (c *call) start(name string, args arguments) {
	c.run(name, args, func() {
		c.keepSingleFire()
		c.tellProgress()
		c.startClock(c.personMs)
		c.awaitOutcome()
	})
}

// run reads the page and runs a tool on it, unless the call has ended meanwhile.
func (c *call) run(name string, args arguments, ran func()) {
	s := c.server.session
	c.prepare(name, args, c.server.host.Now()+offerWithinMs, func(made *planned) {
		if c.over {
			return
		}
		if c.waitForCard(made, args, func(kept arguments) { c.run(name, kept, ran) }) {
			return
		}
		c.stepWaits = false
		var result *Result
		c.port.planned = made
		s.Steadily(func() { result = c.port.Call(name, args.Value) })
		c.port.planned = nil
		if made != nil && made.plan != nil && c.mayWaitForCard() && value.Of(result).Get("judgment").Is("needs-confirm") {
			result.setString("howToAct", repeatAndWait)
		}
		if made != nil && made.read != nil {
			c.landmarks = made.landmarks
		}
		c.setFirst(result)
		ran()
	})
}

// setFirst carries over the corrections that the former result led with, since each is given out only once.
func (c *call) setFirst(r *Result) {
	if earlier := c.first.Get("corrections"); earlier.Given() {
		all := slices.Concat(earlier.Items(), value.Of(r).Get("corrections").Items())
		r.remove("corrections")
		r.fields = slices.Insert(r.fields, 0, field{"corrections", value.Array(all...)})
	}
	former := c.first
	c.first = value.Of(r).Retain()
	former.Release()
}

func (c *call) startClock(waitedMs float64) {
	leftMs := max(c.server.waitMs-waitedMs, 0)
	c.dueAt = c.server.host.Now() + leftMs
	if c.fire() != nil || c.showsNews || c.steps.Given() {
		c.stops = append(c.stops, c.server.host.After(leftMs, c.answerOnceStored))
	}
}

// fire returns the one that the call is about now, or nil.
func (c *call) fire() *world.Record {
	if c.asked != "" {
		return c.port.fireAskedAbout(c.asked)
	}
	fire, _ := c.server.session.Fired(c.first.Get("transitionId").Str())
	return fire
}

func (c *call) awaitOutcome() {
	s, fire := c.server, c.fire()
	switch {
	case c.over:
	case fire == nil && c.awaitsPerson():
		c.stops = append(c.stops, s.whenAnswered(c.asked, c.awaitOutcome))
	case fire == nil || c.asked != "" && fire.AtRest():
		c.conclude()
	case c.asked != "" && slices.Contains(s.leftBehind, fire.ID):
		// Its load is under way, and would take a later answer with it.
		c.answerOnceStored()
	default:
		s.session.WhenSettled(fire, func(*world.Settlement) { s.afterTurns(turnsToReturn, c.settled) })
	}
}

// awaitsPerson is false where no card is shown, since the answer would then come through the very agent that waits.
func (c *call) awaitsPerson() bool {
	ask := c.server.session.Approvals().Find(c.asked)
	return c.port.gated && ask.Ask != nil && ask.Unanswered()
}

// settled lets a load that has begun go ahead first, so that the next step and the news are of the next page.
func (c *call) settled() {
	if !c.showsNews && !c.steps.Given() {
		c.answerOnceStored()
		return
	}
	c.server.session.WhenStored(func() {
		c.tellProgress()
		c.server.Describe(func(session.Tab) {
			if c.mayGoOn() {
				c.nextStep()
			} else {
				c.conclude()
			}
		})
	})
}

// conclude reads what is new, and answers.
func (c *call) conclude() { c.noteStop(c.readNews) }

func (c *call) readNews() {
	if !c.showsNews || c.over {
		c.answerOnceStored()
		return
	}
	s := c.server.session
	s.ReadAhead(session.Intent{}, func() {
		if !c.over {
			s.Steadily(func() { c.news = c.port.picture() })
			c.readChanges(c.answerOnceStored)
		}
	})
}

func (c *call) answerOnceStored() { c.server.session.WhenStored(func() { c.end(ranItsCourse) }) }

// latest is the result of the latest thing that ran, with its outcome if it has one.
func (c *call) latest() *Result { return cmp.Or(c.port.Fold(c.first), resultOf(c.first)) }

// standing is the answer as things stand. Steps that are still to come may be sent yet, unless it is final.
func (c *call) standing(final bool) *Result {
	var r *Result
	switch {
	case !c.first.Given():
		r = mistake("CALL_ENDED")
		r.setString("why", "The call was cancelled, ran out of time or lost its page before it ran. Nothing was done.")
		return r
	case c.asked != "":
		r = c.port.askAgain(c.asked, c.first)
		c.putStepsLeft(r)
	default:
		r = c.latest()
	}
	if c.steps.Given() {
		c.putSteps(r, final)
	}
	return r
}

func (c *call) tellProgress() {
	if c.over {
		return
	}
	rest := &Result{}
	rest.setString("id", c.id)
	rest.set("result", c.first)
	rest.setText("asked", c.asked)
	rest.setFlag("showsNews", c.showsNews)
	rest.setFlag("explores", c.explores)
	rest.setValue("steps", c.steps)
	rest.setText("routine", c.routine)
	rest.set("skipped", value.Int(c.skipped))
	rest.set("lines", value.Array(c.lines...))
	c.Progress(&Result{fields: []field{{"first", c.port.Fit(c.standing(false))}, {"rest", rest}}})
}

// end answers the call now, unless it has been answered.
func (c *call) end(how ending) {
	if c.over {
		return
	}
	c.over = true
	s := c.server
	s.open.Delete(c.id)
	for _, stop := range c.stops {
		stop()
	}
	c.withdrawStep()
	r, about := c.standing(true), ""
	if fire := c.fire(); fire != nil {
		about = fire.ID
	}
	if c.dialog.Given() {
		r.set("dialog", c.dialog)
		r.setString("howToAct", dialogIsOpen)
		if c.explores && !c.dialog.Get("kind").Is("alert") {
			r.setString("howToAct", dialogIsOpen+dialogOfUse)
		}
	}
	if how == ranItsCourse {
		if s.options.Remote {
			c.putNews(r)
			c.putChanges(r)
			c.leadWithOwed(r, about)
		}
		s.leadWithCorrections(r, about)
		s.forgetFinished(c.fire())
	}
	s.session.WhenStored(func() {})
	c.Answer(c.port.Noted(c.port.Fit(r), about))
	c.first.Release()
}
