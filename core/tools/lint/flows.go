package lint

import (
	"maps"
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
)

func (l *linter) journeys() {
	for _, journey := range l.graph.Journeys.All() {
		steps := make([]*graph.Action, len(journey.Steps))
		for i, id := range journey.Steps {
			steps[i] = l.graph.Actions.Get(id)
		}
		l.stepOrder(journey, steps)
		l.cycles(journey, steps)
	}
}

func (l *linter) stepOrder(journey *graph.Journey, steps []*graph.Action) {
	inHand := maps.Clone(l.seeded)
	for i, step := range steps {
		for _, key := range inHand.lacking(step.Guard.Keys()) {
			f := Finding{Journey: journey.ID, Action: step.ID, Keys: []string{key}}
			needs := "In the journey " + text.Quote(journey.ID) + ", the step " + text.Quote(step.ID) + " needs " + text.Quote(key)
			if later := slices.IndexFunc(steps[i+1:], func(a *graph.Action) bool { return slices.Contains(a.Writes, key) }); later >= 0 {
				f.Code, f.Severity, f.Remedy = "journey-step-order", Warning, "Put the steps in the order that they can run."
				f.Message = needs + ", which the later step " + text.Quote(steps[i+1+later].ID) + " writes."
				l.report(f)
			} else if !l.producible[key] {
				f.Code, f.Severity, f.Message, f.Remedy = "uncompletable-journey", l.unsourced, needs+", which nothing is known to set.", howToSource
				l.report(f)
			}
		}
		inHand.add(step.Writes)
	}
}

// cycles reports the pairs of steps that wait for each other, among those that no order would let run.
func (l *linter) cycles(journey *graph.Journey, steps []*graph.Action) {
	inHand := maps.Clone(l.seeded)
	var stuck []*graph.Action
	for _, step := range steps {
		if !slices.Contains(stuck, step) {
			stuck = append(stuck, step)
		}
	}
	for before := -1; before != len(stuck); {
		before = len(stuck)
		stuck = slices.DeleteFunc(stuck, func(step *graph.Action) bool {
			runnable := inHand.lacking(step.Guard.Keys()) == nil
			if runnable {
				inHand.add(step.Writes)
			}
			return runnable
		})
	}
	for i, a := range stuck {
		for _, b := range stuck[i+1:] {
			first, second := a, b
			if text.Compare(a.ID, b.ID) > 0 {
				first, second = b, a
			}
			if keys := neededFrom(first, second); len(keys) > 0 && len(neededFrom(second, first)) > 0 {
				l.report(Finding{
					Code: "journey-step-cycle", Severity: Error, Journey: journey.ID, Keys: keys,
					Message: "In the journey " + text.Quote(journey.ID) + ", " + text.Quote(first.ID) + " needs " + text.List(keys) + " from " +
						text.Quote(second.ID) + ", which needs " + text.List(neededFrom(second, first)) + " from it, so neither can go first.",
					Remedy: "Loosen one of the two guards, or have an earlier step or the initial state supply a key.",
				})
			}
		}
	}
}

func neededFrom(reader, writer *graph.Action) []string {
	return slices.DeleteFunc(reader.Guard.Keys(), func(key string) bool { return !slices.Contains(writer.Writes, key) })
}
