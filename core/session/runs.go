package session

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/store/codec"
	"footfall/core/value"
	"footfall/core/world"
)

// mostRuns is how many unfinished runs are remembered.
const mostRuns = 16

// RoutineRun is a run of a routine whose caller has not been told that it finished. It holds no input.
type RoutineRun struct {
	// Call is the id of the latest call that worked on it.
	Routine, Call string
	// Fires has the id of each step's fire so far, or "" for a step that the caller passed over.
	Fires []string
	// Place is a digest of the address at which it stopped, or "" if its call ended before that could be seen.
	Place string
	// Asked says that it stopped for a person's yes.
	Asked bool
}

func (r *RoutineRun) columns(c *codec.Row) {
	c.Text(&r.Routine)
	c.Text(&r.Call)
	c.Texts(&r.Fires)
	c.Text(&r.Place)
	c.Flag(&r.Asked)
}

// Runs returns those that are kept, oldest first.
func (s *Session) Runs() []RoutineRun {
	s.keepUp()
	return slices.Clone(s.callers.runs)
}

// KeepRun stores a run in the place of the one that its call had.
func (s *Session) KeepRun(run RoutineRun) {
	s.ForgetRun(run.Call)
	s.callers.runs = appendBounded(s.callers.runs, run, mostRuns)
	s.callers.newest = max(s.callers.newest, s.callsMade)
}

// ForgetRun drops the run of a call, if it has one.
func (s *Session) ForgetRun(callID string) {
	s.callers.runs = slices.DeleteFunc(s.callers.runs, func(run RoutineRun) bool { return run.Call == callID })
	s.journal.TouchCounters()
}

// MayRepeat reports whether a fire may have had this instance and input. What history hides is taken to match.
func (s *Session) MayRepeat(fire *world.Record, action *graph.Action, instance *string, payload value.Value) bool {
	shown, _ := s.payloadMask.Apply(action.Control.WithoutFileContent(payload))
	return fire.MayHaveHad(instance, shown)
}
