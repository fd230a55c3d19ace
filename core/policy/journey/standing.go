package journey

import (
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/core/world"
)

// Standing says how far a journey has got, and what it is waiting for.
type Standing struct {
	Journey *graph.Journey
	// Word is "done", "awaiting-human", "declined", "with-the-human", "failed", "blocked" or "in-progress".
	Word      string
	StepsDone int

	// Step is the first that is not done. The other fields describe it, as far as they bear on Word.
	Step, AskID, TransitionID string
	Decision                  *Decision
	BlockedOn                 []filter.Evidence
	GuardUnevaluated          []string
}

// Standing changes nothing.
func (b *Book) Standing(j *graph.Journey) Standing {
	s := Standing{Journey: j, Word: "done"}
	if last := b.lastClosed[j.ID]; b.frameOf(j) == nil && last != nil && last.Status == Completed {
		s.StepsDone = last.StepsDone()
		return s
	}
	for _, step := range b.Plan(j).Steps {
		if step.Status.Done() {
			s.StepsDone++
		} else if s.Step == "" {
			b.governBy(step, &s)
		}
	}
	return s
}

func (b *Book) governBy(step Step, s *Standing) {
	s.Step = step.Action.ID
	switch ask, last := b.env.Approvals.Newest(s.Step), b.lastFired[s.Step]; {
	case ask != nil && ask.Unanswered():
		s.Word, s.AskID = "awaiting-human", ask.ID
	case ask != nil && ask.Answer == approval.Declined:
		s.Word, s.AskID = "declined", ask.ID
	case step.Action.HumanDecides != nil && step.Status == Ready:
		s.Word, s.Decision = "with-the-human", new(b.Decision(step.Action))
	case last != nil && endedBadly(last):
		s.Word, s.TransitionID = "failed", last.ID
	case step.Status == Blocked:
		s.Word, s.BlockedOn = "blocked", step.Guard.Failing()
	default:
		s.Word, s.GuardUnevaluated = "in-progress", step.Guard.Unevaluated
	}
}

func endedBadly(r *world.Record) bool {
	return r.Outcome == world.Rejected || r.Outcome == world.RolledBack || r.Status() == world.Refused
}

// Encode writes the standing.
func (s Standing) Encode(w value.Writer) {
	w.Object()
	w.Key("journeyId").String(s.Journey.ID)
	w.Key("standing").String(s.Word)
	w.Key("evidence").Object()
	w.Key("stepsDone").Int(s.StepsDone)
	w.Key("stepsTotal").Int(len(s.Journey.Steps))
	value.PutText(w, "step", s.Step)
	value.PutText(w, "askId", s.AskID)
	if s.Decision != nil {
		s.Decision.putFields(w)
	}
	value.PutText(w, "transitionId", s.TransitionID)
	value.PutAll(w, "blockedOn", s.BlockedOn)
	value.PutStrings(w, "guardUnevaluated", s.GuardUnevaluated)
	w.End()
	w.End()
}
