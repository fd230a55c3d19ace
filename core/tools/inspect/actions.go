package inspect

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/value"
)

// Map lists the pages, each with how many actions it has and the ones that lead elsewhere.
func Map(s *session.Session) value.Encoder {
	return value.EncoderFunc(func(w value.Writer) {
		w.Array()
		for id, page := range s.Graph().Pages.All() {
			actions := s.Surface().Actions.OnPage(id)
			w.Object()
			w.Key("id").String(id)
			value.PutGiven(w, "route", page.Route)
			value.PutGiven(w, "does", page.Description)
			w.Key("actions").Array()
			for _, action := range actions {
				w.Object()
				putAction(w, action)
				w.End()
			}
			w.End()
			w.End()
		}
		w.End()
	})
}

func putAction(w value.Writer, action *graph.Action) {
	w.Key("id").String(action.ID)
	w.Key("does").String(action.Description)
	value.PutText(w, "goTo", action.GoTo)
	value.PutFlag(w, "highEffect", action.HighEffect)
}

// Actions lists every action and routine, with the refusal that an agent would get now if there is one.
func Actions(s *session.Session) value.Encoder {
	var list []value.Value
	// App code runs meanwhile, and may mount or unmount.
	for _, action := range slices.Clone(s.Surface().Actions.All()) {
		list = append(list, value.Of(prospect(s, action)))
	}
	return value.Array(append(list, routines(s)...)...)
}

// routines describes them as actions. A routine is on the pages of its first step, and has that step's refusal.
func routines(s *session.Session) (list []value.Value) {
	for id, routine := range s.Graph().Routines.All() {
		first := routine.Steps[0].Action
		refusal, _ := s.Foresee(first)
		list = append(list, value.Of(value.EncoderFunc(func(w value.Writer) {
			w.Object()
			w.Key("id").String(id)
			w.Key("does").String(routine.Description)
			value.PutFlag(w, "highEffect", routine.HighEffect())
			value.WriteStrings(w.Key("on"), first.On)
			w.Key("routineSteps").Int(len(routine.Steps))
			w.Key("expects").Value(routine.Expects())
			if refusal != nil {
				refusal.Encode(w.Key("refusal"))
			}
			w.End()
		})))
	}
	return list
}

func prospect(s *session.Session, action *graph.Action) value.Encoder {
	return value.EncoderFunc(func(w value.Writer) {
		refusal, needsApproval := s.Foresee(action)
		w.Object()
		putAction(w, action)
		value.WriteStrings(w.Key("on"), action.On)
		value.PutFlag(w, "needsApproval", needsApproval)
		value.PutValue(w, "expects", action.Input.Expects())
		if node := action.NodeOn(s.World().Node); node != nil && node.Repeats {
			s.Surface().Instances(node).PutFields(w)
		}
		if refusal != nil {
			refusal.Encode(w.Key("refusal"))
			putRemedies(w, s, action, refusal)
		}
		w.End()
	})
}

// putRemedies writes the app's own words for a control that is off, and the actions that could change a failing key.
func putRemedies(w value.Writer, s *session.Session, action *graph.Action, refusal *gate.Refusal) {
	if refusal.Reason == gate.ToolDisabled {
		if block := s.Surface().BlockedBecause(action); block != nil {
			block.Encode(w.Key("blockedBecause"))
		}
	}
	if refusal.Evidence != nil {
		w.Key("unblockedBy").Array()
		for _, dependency := range s.WhatUnblocks(action.ID) {
			if writer := s.Surface().Actions.Get(dependency.ActionID); couldUnblock(&s.World().State, writer, action) {
				w.Object()
				putAction(w, writer)
				w.End()
			}
		}
		w.End()
	}
}

// couldUnblock is false for a writer whose own conditions fail, or whose verify says that it leaves the failing ones unmet.
func couldUnblock(state filter.State, writer, blocked *graph.Action) bool {
	if !writer.Guard.Passes(state) || !writer.EnabledWhen.Passes(state) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(blocked.Guard, blocked.EnabledWhen).Evaluate(state).Failing(), func(unmet filter.Evidence) bool {
		leavesUnmet := func(after filter.Condition) bool {
			return after.Key == unmet.Key && after.Op == filter.Eq && !unmet.Holds(after.Operand)
		}
		return slices.Contains(writer.Writes, unmet.Key) && !slices.ContainsFunc(writer.Verify.Filter, leavesUnmet)
	})
}
