package journey

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/value"
)

// StepStatus is where one step stands.
type StepStatus string

// The statuses of a step. The first that applies is the one.
const (
	StepDone     StepStatus = "done"
	InferredDone StepStatus = "inferred-done"
	Blocked      StepStatus = "blocked"
	Ready        StepStatus = "ready"
	OffNode      StepStatus = "off-node"
)

// Done reports whether the step needs no more doing.
func (s StepStatus) Done() bool { return s == StepDone || s == InferredDone }

// Plan is a journey's steps as they stand at one moment.
type Plan struct {
	Journey *graph.Journey
	Steps   []Step
}

// Step is one row of a plan.
type Step struct {
	Action *graph.Action
	Status StepStatus
	Guard  filter.Result
}

// Plan needs no frame, and changes nothing.
func (b *Book) Plan(j *graph.Journey) Plan {
	plan, frame := Plan{j, make([]Step, len(j.Steps))}, b.frameOf(j)
	for i, id := range j.Steps {
		step := &plan.Steps[i]
		step.Action = b.step(id)
		step.Guard = step.Action.Guard.Evaluate(&b.env.World.State)
		switch {
		case frame != nil && slices.Contains(frame.FiredSteps, id):
			step.Status = StepDone
		case frame != nil && frame.Done(id):
			step.Status = InferredDone
		case !step.Guard.Passed():
			step.Status = Blocked
		case step.Action.OfferedOn(b.env.World.Node):
			step.Status = Ready
		default:
			step.Status = OffNode
		}
	}
	return plan
}

// frameOf returns the open frame if it is this journey's, or nil.
func (b *Book) frameOf(j *graph.Journey) *Frame {
	if b.open != nil && b.open.Journey == j {
		return b.open
	}
	return nil
}

// DependsOn returns the other steps that write a key of this one's guard.
func (p Plan) DependsOn(step Step) []graph.Dependency {
	actions := make([]*graph.Action, len(p.Steps))
	for i := range p.Steps {
		actions[i] = p.Steps[i].Action
	}
	return graph.Writers(actions, step.Action.Guard.Keys(), step.Action.ID)
}

// Encode writes the plan.
func (p Plan) Encode(w value.Writer) {
	w.Object()
	w.Key("journeyId").String(p.Journey.ID)
	w.Key("description").String(p.Journey.Description)
	w.Key("steps").Array()
	for _, step := range p.Steps {
		w.Object()
		w.Key("affordanceId").String(step.Action.ID)
		w.Key("description").String(step.Action.Description)
		w.Key("status").String(string(step.Status))
		value.WriteAll(w.Key("dependsOn"), p.DependsOn(step))
		value.WriteStrings(w.Key("onNodes"), step.Action.On)
		if step.Status == Blocked {
			value.PutAll(w, "blockedOn", step.Guard.Failing())
		}
		value.PutStrings(w, "guardUnevaluated", step.Guard.Unevaluated)
		value.PutFlag(w, "humanDecides", step.Action.HumanDecides != nil)
		w.End()
	}
	w.End()
	w.End()
}
