package port

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/policy/journey"
	"footfall/core/session"
	"footfall/core/value"
)

// frameFields lists all that frameView may set.
var frameFields = []string{
	"frame", "standing", "judgment", "awaitingState", "awaitingHuman", "withTheHuman", "withTheHumanMeans", "readySteps", "laterSteps", "howToAct",
}

// frameView says where a journey that was entered stands. If every step is done, it closes the frame.
func (p *Port) frameView(j *graph.Journey) *Result {
	r, journeys := &Result{}, p.session.Journeys()
	frame := journeys.Latest(j)
	if frame.Status == journey.Open && frame.Finished() {
		p.session.LeaveJourney(journey.Completed)
		r.setString("judgment", "done")
		r.setString("standing", "done")
	}
	if r.setString("frame", string(frame.Status)); frame.Status != journey.Open {
		return r
	}

	steps := p.sortSteps(journeys.Plan(j))
	r.setString("standing", journeys.Standing(j).Word)
	r.setString("judgment", [...]string{"navigate-or-wait", "one-ready-step", "needs-choice"}[min(len(steps.ready), 2)])
	var pending []string
	for _, f := range p.session.Pending() {
		if !slices.Contains(pending, f.Action.ID) {
			pending = append(pending, f.Action.ID)
		}
	}
	r.setStrings("awaitingState", pending)
	if steps.asked != nil {
		r.set("awaitingHuman", value.Array(steps.asked...))
	}
	if steps.deciding != nil {
		r.set("withTheHuman", value.All(steps.deciding))
		p.explain(r, "withTheHumanMeans", &withTheHuman)
	}
	r.set("readySteps", value.All(steps.ready))
	r.set("laterSteps", value.All(steps.later))
	if len(steps.ready) > 0 {
		p.explain(r, "howToAct", &takeAStep)
	} else {
		p.explain(r, "howToAct", &noStepReady)
	}
	return r
}

// sortedSteps is a plan's steps by whose move it is. One with a pending fire is in no list.
type sortedSteps struct {
	ready    []readyStep
	later    []laterStep
	asked    []value.Value
	deciding []decidingStep
}

func (p *Port) sortSteps(plan journey.Plan) (sorted sortedSteps) {
	edges, pending := p.session.Available().Edges, p.session.Pending()
	for _, step := range plan.Steps {
		id := step.Action.ID
		switch edge, asks := edgeOf(edges, id), p.session.Approvals().Unanswered(id); {
		case hasFire(pending, id):
		case edge == nil:
			sorted.later = append(sorted.later, laterStep{Step: step})
		case step.Status != journey.Ready || edge.Off:
			sorted.later = append(sorted.later, laterStep{step, edge, p.unblockers(edge, edges)})
		case len(asks) > 0:
			sorted.asked = append(sorted.asked, askRow(asks[len(asks)-1].ID, "step", id))
		case step.Action.HumanDecides != nil:
			sorted.deciding = append(sorted.deciding, decidingStep(p.session.Journeys().Decision(step.Action)))
		default:
			sorted.ready = append(sorted.ready, readyStep{step, edge})
		}
	}
	return sorted
}

func askRow(askID, idKey, actionID string) value.Value {
	return value.Object(value.F("askId", value.String(askID)), value.F(idKey, value.String(actionID)))
}

type readyStep struct {
	journey.Step
	edge *session.Edge
}

func (s readyStep) Encode(w value.Writer) {
	w.Object()
	w.Key("step").String(s.Action.ID)
	w.Key("does").String(s.Action.Description)
	putUse(w, s.edge, s.Guard.Unevaluated)
	w.End()
}

type laterStep struct {
	journey.Step
	// edge is nil if the step is not served.
	edge        *session.Edge
	unblockedBy []unblocker
}

func (s laterStep) Encode(w value.Writer) {
	w.Object()
	w.Key("step").String(s.Action.ID)
	w.Key("status").String(string(s.Status))
	value.PutFlag(w, "humanDecides", s.Action.HumanDecides != nil)
	if s.edge != nil {
		putSwitch(w, s.edge, s.unblockedBy)
		value.PutGiven(w, "busy", s.edge.Busy)
	}
	w.End()
}

type decidingStep journey.Decision

func (s decidingStep) Encode(w value.Writer) {
	w.Object()
	w.Key("step").String(s.Action.ID)
	s.Made.Put(w, "made", "unknown")
	value.PutText(w, "about", s.Action.HumanDecides.About)
	w.End()
}
