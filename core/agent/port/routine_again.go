package port

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// afterLoadMs is how long after a load cut a run's call off the tab is taken to be where that load led.
const afterLoadMs = 60_000

// attempt works out which step a call of a routine starts at, given the runs that did not finish.
type attempt struct {
	call    *call
	routine *graph.Routine
	steps   []value.Value
	args    arguments
	// place is a digest of the tab's address.
	place string
}

// comparison is how an earlier run stands to an attempt. Steps count from 0.
type comparison struct {
	// next is the first step that is not done. alike is the first that was fired with another action or input, or else next.
	next, alike int
	// unsure says that next may have taken effect, and hidden that history cannot show all of the input to be the same.
	unsure, hidden bool
	// repeats says that starting over would make a change again.
	repeats bool
}

// start gives the run to take over, if any, and the step to start at. It refuses where only the caller can tell.
func (a *attempt) start() (earlier session.RoutineRun, from int, refusal *Result) {
	if slices.ContainsFunc(a.call.server.open.Values(), func(c *call) bool { return c.routine == a.routine.ID }) {
		return earlier, 0, a.refuse(earlier, "ROUTINE_RUNNING", "An earlier call of this routine is still running. Wait for its answer.")
	}
	earlier, found := a.closest()
	from = a.args.fromStep() - 1
	// A call that is repeated after a yes may still have the fromStep that it first had.
	isAnswer := a.answers(earlier, found) && from < found.next
	if earlier.Call == "" || from >= 0 && !isAnswer {
		return earlier, max(from, 0), nil
	}
	return a.goOn(earlier, found)
}

// closest gives the newest run that the attempt would repeat, or else the newest that it could go on from.
func (a *attempt) closest() (closest session.RoutineRun, how comparison) {
	for _, run := range a.call.server.session.Runs() {
		if run.Routine != a.routine.ID && !a.mayBeRenamed(run) {
			continue
		}
		found := a.compare(run)
		if found.repeats || !how.repeats && !found.unsure && found.alike >= a.lastToKeep(run, found) {
			closest, how = run, found
		}
	}
	return closest, how
}

// mayBeRenamed reports whether a run's routine has left the map, and began as this one does.
func (a *attempt) mayBeRenamed(run session.RoutineRun) bool {
	if a.call.server.session.Graph().Routines.Has(run.Routine) {
		return false
	}
	for i, id := range run.Fires[:min(len(run.Fires), len(a.steps))] {
		if fire := a.fire(id); fire != nil {
			return fire.Cause.ActionID == a.routine.Steps[i].Action.ID
		}
	}
	return false
}

// answers reports whether the call brings the person's answer to the question at which a run stopped.
func (a *attempt) answers(run session.RoutineRun, found comparison) bool {
	return run.Asked && found.alike == found.next && (a.args.Get("confirm").IsTrue() || a.args.Get("decline").IsTrue())
}

func (a *attempt) goOn(run session.RoutineRun, found comparison) (earlier session.RoutineRun, from int, refusal *Result) {
	hasYes := a.answers(run, found)
	from = a.lastToKeep(run, found)
	if hasYes {
		from = found.next
	}
	isSame := found.alike >= from && (hasYes || !found.hidden)
	switch {
	case found.next == len(a.steps) && found.repeats:
		a.call.server.session.ForgetRun(run.Call)
		return run, 0, a.refuse(run, "ROUTINE_FINISHED", "An earlier call, whose answer you may have missed, performed every step. This one ran nothing. To run the routine anew, call again.")
	case found.next == len(a.steps):
		return session.RoutineRun{Call: run.Call}, 0, nil
	case isSame && !found.unsure && a.standsAsLeft(run, found.next):
		return run, from, nil
	case !found.repeats && !a.doneByOthers(run, found.next):
		return session.RoutineRun{Call: run.Call}, 0, nil
	}
	refusal = a.refuse(run, "ROUTINE_UNFINISHED", "An earlier run stopped part way, and may have changed something, so nothing ran. "+
		"See steps, and look at the page. Then call again with fromStep: the first step still to do, or 1 to do it all again.")
	refusal.set("stoppedAt", value.Int(found.next+1))
	return run, 0, refusal
}

func (a *attempt) refuse(run session.RoutineRun, reason, why string) *Result {
	r := turnedDown("rejected")
	r.setString("reason", reason)
	r.setString("why", why)
	if run.Fires != nil {
		r.set("steps", value.Array(a.call.port.linesOf(run.Fires)...))
	}
	return r
}

func (a *attempt) fire(id string) *world.Record {
	fire, _ := a.call.server.session.Fired(id)
	return fire
}

func (a *attempt) compare(run session.RoutineRun) (found comparison) {
	isAlike := true
	for i, id := range run.Fires[:min(len(run.Fires), len(a.steps))] {
		action, step, fire := a.routine.Steps[i].Action, arguments{a.steps[i]}, a.fire(id)
		switch {
		case id == "":
		case fire != nil && fire.AtRest() && fire.Latest().Disproved():
			return found
		case fire == nil || fire.Cause.ActionID != action.ID: // History has dropped it, or the routine has been changed.
			found.unsure, found.repeats = true, found.repeats || isAlike
			return found
		default:
			isAlike = isAlike && a.call.server.session.MayRepeat(fire, action, step.given("instance"), step.Get("input"))
			found.repeats = found.repeats || isAlike && mayChange(action, fire)
			found.hidden = found.hidden || fire.HidesInput() && !onlySets(action, fire)
			if fire.Status() != world.Performed {
				found.unsure = mayChange(action, fire) || !fire.AtRest()
				return found
			}
		}
		found.next++
		if isAlike {
			found.alike++
		}
	}
	return found
}

// lastToKeep counts the steps that need not be sent again. Fields that were only set are set again, since a reload may have emptied them.
func (a *attempt) lastToKeep(run session.RoutineRun, found comparison) int {
	keep := found.next
	for keep > 0 && onlySets(a.routine.Steps[keep-1].Action, a.fire(run.Fires[keep-1])) {
		keep--
	}
	return keep
}

// standsAsLeft reports whether the tab is where the run left it, and nobody has carried the run on by hand.
func (a *attempt) standsAsLeft(run session.RoutineRun, next int) bool {
	if run.Place != "" {
		return run.Place == a.place && !a.doneByOthers(run, next)
	}
	last, fires := a.fire(run.Fires[len(run.Fires)-1]), a.call.server.session.World().KeptFires()
	return last != nil && last == fires[len(fires)-1] && a.call.server.host.Now()-last.Timestamp < afterLoadMs
}

// doneByOthers reports whether a step that is still to do may have been done since, outside the run.
func (a *attempt) doneByOthers(run session.RoutineRun, next int) bool {
	last := a.fire(run.Fires[len(run.Fires)-1])
	return last != nil && slices.ContainsFunc(a.call.server.session.World().KeptFires(), func(fire *world.Record) bool {
		isStep := func(step graph.RoutineStep) bool {
			return step.Action.ID == fire.Cause.ActionID && mayChange(step.Action, fire)
		}
		return fire.Number > last.Number && (!fire.AtRest() || !fire.Latest().Disproved()) && slices.ContainsFunc(a.routine.Steps[next:], isStep)
	})
}

// onlySets reports whether a fire did no more than give a field its value.
func onlySets(action *graph.Action, fire *world.Record) bool {
	c := &action.Control
	return fire != nil && fire.Driven && !fire.Wrote() && !action.HighEffect && action.GoTo == "" && !c.SubmitKey && !c.SubmitOnBlur &&
		slices.Contains([]string{"type", "select", "check"}, c.Actuation)
}

// mayChange is false only for a fire that is known to have set a field or gone to a page, since an app may store a change with no request.
func mayChange(action *graph.Action, fire *world.Record) bool {
	c := &action.Control
	isLink := c.Kind == "url" || c.Kind == "tab" || c.Locator != nil && c.Locator.Role == "link" && action.GoTo != ""
	reads := isLink || action.Request != nil && action.Request.Method == "GET" || c.Locator != nil && c.Locator.Role == "searchbox"
	return !onlySets(action, fire) && (!reads || fire.Wrote() || action.HighEffect || len(action.Writes) > 0)
}
