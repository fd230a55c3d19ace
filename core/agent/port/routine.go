package port

import (
	"cmp"
	"slices"
	"strconv"

	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// exactly marks a step whose action is a whole id, so that it never stands for another that ends alike. It is no argument of any tool.
const exactly = " exactly"

// routineNamed gives nil on a port that cannot run steps.
func (p *Port) routineNamed(name string) *graph.Routine {
	if !p.options.Remote && !p.options.Trial {
		return nil
	}
	return p.session.Graph().Routines.Get(name)
}

// routineRows describes, as actions, the routines whose first step is on offer.
func (p *Port) routineRows(edges []*session.Edge, find search) (rows []value.Value) {
	for id, routine := range p.session.Graph().Routines.All() {
		first := edgeOf(edges, routine.Steps[0].Action.ID)
		if !p.options.Remote || first == nil || first.Off || first.MapFault != "" || !find.matches(id, routine.Description) {
			continue
		}
		row := &Result{}
		row.setString("action", id)
		row.setString("does", routine.Description)
		row.set("routineSteps", value.Int(len(routine.Steps)))
		row.setFlag("highEffect", routine.HighEffect())
		row.set("expects", routine.Expects())
		rows = append(rows, value.Of(row))
	}
	return rows
}

// startRoutine checks the input of every step, and then runs those that are still to do.
func (c *call) startRoutine(routine *graph.Routine, args arguments) {
	steps, refusal := c.port.stepsOf(routine, args)
	if refusal != nil {
		c.refuseRoutine(routine, refusal)
		return
	}
	c.afterOwed(func() {
		c.server.Describe(func(tab session.Tab) {
			if c.over {
				return
			}
			attempt := &attempt{call: c, routine: routine, steps: steps, args: args, place: placeOf(tab)}
			earlier, from, refusal := attempt.start()
			if refusal != nil {
				c.refuseRoutine(routine, refusal)
				return
			}
			c.routine, c.skipped = routine.ID, from
			if earlier.Call != "" {
				c.server.session.ForgetRun(earlier.Call)
			}
			c.takeOver(earlier)
			steps[from] = value.Object(append(steps[from].Fields(), args.Pick("confirm", "decline", "offerId", "acknowledgementId").Defined().Fields()...)...)
			c.runSteps(value.Array(steps[from:]...))
		})
	})
}

// takeOver makes a run the call's own. Its fires from the call's first step on are kept until that step is fired again.
func (c *call) takeOver(run session.RoutineRun) {
	run.Routine, run.Call, run.Asked = c.routine, c.id, false
	run.Fires = slices.Concat(run.Fires, make([]string, max(c.skipped-len(run.Fires), 0)))
	for i, id := range run.Fires[:c.skipped] {
		if fire, _ := c.server.session.Fired(id); fire == nil || fire.Status() != world.Performed {
			run.Fires[i] = ""
		}
	}
	if len(run.Fires) > 0 {
		c.server.session.KeepRun(run)
	}
}

func (c *call) refuseRoutine(routine *graph.Routine, r *Result) {
	r.setString("routine", routine.ID)
	c.port.locate(r)
	c.setFirst(r)
	c.answerOnceStored()
}

// stepsOf fills in a routine's steps, or refuses an input that one of them could not take.
func (p *Port) stepsOf(routine *graph.Routine, args arguments) (steps []value.Value, refusal *Result) {
	invalid := func(issues string) ([]value.Value, *Result) {
		r := turnedDown("rejected")
		r.setString("reason", string(gate.PayloadInvalid))
		r.setString("issues", issues+" Nothing was done.")
		r.set("expects", routine.Expects())
		return nil, r
	}
	given, err := parsed(args.Get("input")).Clone()
	if err != nil {
		return invalid("input must be plain data.")
	}
	if fault := faultOfArguments(routine, args, given); fault != "" {
		return invalid(fault)
	}
	for i, written := range routine.Steps {
		// The session's own action has the safeguards that its map added.
		action := cmp.Or(p.session.Surface().Actions.Get(written.Action.ID), written.Action)
		instance, payload := written.Fill(given)
		if instance.Kind() == value.KindNumber {
			instance = value.String(instance.Text())
		}
		if instance.Given() && instance.Str() == "" {
			return invalid(text.Quote(graph.ParameterIn(written.Instance)) + " must be the key of a row, as text.")
		}
		step := p.withInputFor(action, arguments{value.Object(
			value.F("action", value.String(action.ID)), value.F("instance", instance), value.F("input", payload), value.F(exactly, value.Bool(true)),
		).Defined()})
		if refusal := p.session.CertainRefusal(action, p.request(step)); refusal != nil {
			r := p.refused(action, nil, refusal)
			r.set("refusedStep", value.Int(i+1))
			r.set("expects", routine.Expects())
			r.setString("why", "That step would be refused, so no step was run.")
			return nil, r
		}
		steps = append(steps, step.Value)
	}
	return steps, nil
}

func faultOfArguments(routine *graph.Routine, args arguments, given value.Value) string {
	from := parsed(args.Get("fromStep"))
	switch {
	case !given.IsNullish() && !given.Is("") && !given.IsPlainObject():
		return "input must be an object with the routine's parameters."
	case args.text("instance") != "":
		return "A routine takes its instances in input."
	case from.Truthy() && (args.fromStep() < 1 || args.fromStep() > len(routine.Steps) || float64(args.fromStep()) != from.Num()):
		return "fromStep must be a step's number, from 1 to " + strconv.Itoa(len(routine.Steps)) + "."
	}
	for _, key := range given.Keys() {
		if !slices.Contains(routine.Parameters, key) {
			return "The routine has no parameter " + text.Quote(text.Clip(key, value.MaxText)) + "."
		}
	}
	for _, key := range routine.Expects().Get("required").Texts() {
		if given.Get(key).IsNullish() {
			return "input lacks " + text.Quote(key) + "."
		}
	}
	return ""
}

// fromStep counts from 1, and is 0 if none is given.
func (a arguments) fromStep() int {
	return int(min(max(parsed(a.Get("fromStep")).Num(), 0), graph.MostSteps+1))
}

func placeOf(tab session.Tab) string { return digest(value.Array(value.String(tab.URL))) }

// runOf gives the run that a call last worked on. Its Call is "" if there is none.
func (s *Server) runOf(callID string) session.RoutineRun {
	for _, run := range s.session.Runs() {
		if run.Call == callID {
			return run
		}
	}
	return session.RoutineRun{}
}

// noteStep adds the fire of the step that has just been sent to the call's run.
func (c *call) noteStep(fire *world.Record) {
	if c.routine != "" {
		earlier := c.server.runOf(c.id).Fires
		earlier = earlier[:min(c.skipped+len(c.lines), len(earlier))]
		c.server.session.KeepRun(session.RoutineRun{Routine: c.routine, Call: c.id, Fires: slices.Concat(earlier, []string{fire.ID})})
	}
}

// noteStop keeps where the call's run has stopped, unless an earlier call had got further.
func (c *call) noteStop(then func()) {
	if c.routine == "" {
		then()
		return
	}
	c.server.session.DescribeTab(func(tab session.Tab) {
		if run := c.server.runOf(c.id); run.Call != "" && len(run.Fires) <= c.skipped+len(c.lines)+1 {
			run.Place, run.Asked = placeOf(tab), value.Of(c.latest()).Get("askId").Given()
			c.server.session.KeepRun(run)
		}
		then()
	})
}

// forgetFinished ends the run whose last step a client is being told was performed, so that the next call starts a new one.
func (s *Server) forgetFinished(fire *world.Record) {
	if fire == nil || fire.Status() != world.Performed {
		return
	}
	for _, run := range s.session.Runs() {
		routine := s.session.Graph().Routines.Get(run.Routine)
		if routine != nil && slices.Index(run.Fires, fire.ID) == len(routine.Steps)-1 {
			s.session.ForgetRun(run.Call)
		}
	}
}

// putRoutine makes the answer about a routine's steps short if they were all performed, and otherwise says where it stopped.
func (c *call) putRoutine(r *Result, lines []value.Value) {
	done := slices.IndexFunc(lines, func(line value.Value) bool { return !line.Get("effectStatus").Is(string(world.Performed)) })
	r.setString("routine", c.routine)
	if c.skipped > 0 {
		r.set("fromStep", value.Int(c.skipped+1))
	}
	if done < 0 {
		r.remove("outcome", "effectVerified", "verifyHeld", "arrival", "toNode", "toNodeClaimed")
		if !slices.ContainsFunc(lines[:len(lines)-1], func(line value.Value) bool { return line.Get("data").Given() }) {
			r.remove("steps")
		}
		r.set("stepsDone", value.Int(c.skipped+len(lines)))
		return
	}
	r.setBool("ok", false)
	r.set("stoppedAt", value.Int(c.skipped+done+1))
	earlier := c.server.runOf(c.id).Fires
	r.set("steps", value.Array(append(c.port.linesOf(earlier[:min(c.skipped, len(earlier))]), lines...)...))
	advice := "The steps before stoppedAt are done. To go on from it, call the routine again with its input."
	switch line := lines[done]; {
	case line.Get("askId").Given():
		advice = "The steps before stoppedAt are done. Once the person has approved, call the routine again with the same input and confirm:true. It goes on from there."
	case line.Get("effectStatus").Given() && (!line.Get("effectStatus").Is(string(world.Refused)) || line.Get("errorReason").Is("VERIFY_FAILED")):
		advice = "The steps before stoppedAt are done, and that one may be. Ask did_it_work or look. Then call the routine again with its input, and as fromStep the first step still to do."
	case line.Get("sent").Given():
		r.setString("why", "The call ended before all its steps had run.")
	}
	r.setString("howToAct", advice)
}

// linesOf tells of the steps that earlier calls of a routine have fired.
func (p *Port) linesOf(fires []string) (lines []value.Value) {
	for _, id := range fires {
		line := &Result{}
		if fire, _ := p.session.Fired(id); fire != nil {
			line.setString("did", fire.Cause.ActionID)
			line.setString("effectStatus", string(fire.Status()))
		}
		line.setText("transitionId", id)
		line.setFlag("skipped", id == "")
		lines = append(lines, value.Of(line))
	}
	return lines
}

// putStepsLeft keeps the outcome of one step from being taken for that of a routine which has stopped there.
func (c *call) putStepsLeft(r *Result) {
	fire := c.fire()
	if fire == nil || fire.Status() != world.Performed {
		return
	}
	for _, run := range c.server.session.Runs() {
		routine, done := c.server.session.Graph().Routines.Get(run.Routine), slices.Index(run.Fires, fire.ID)+1
		if routine != nil && done == len(run.Fires) && done < len(routine.Steps) && !c.server.open.Has(run.Call) {
			r.setString("routine", run.Routine)
			r.set("stepsNotSent", value.Int(len(routine.Steps)-done))
			r.setString("howToAct", "The routine has stopped after this step. To go on from there, call the routine again with the same input.")
		}
	}
}
