package journey

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// Decision says whether a choice that belongs to a person has been made.
type Decision struct {
	Action *graph.Action
	Made   filter.Verdict
	// MadeBy is empty unless it was made, and the session knows by whom.
	MadeBy world.Principal
}

// Decisions returns one row for each action that declares humanDecides, on any page.
func (b *Book) Decisions() []Decision {
	var decisions []Decision
	for _, action := range b.env.Surface.Actions.Deciding() {
		decisions = append(decisions, b.Decision(action))
	}
	return decisions
}

// Decision looks at one such action. Any key without a value leaves it unknown.
func (b *Book) Decision(action *graph.Action) Decision {
	d, doneWhen := Decision{Action: action, Made: filter.Unevaluable}, action.HumanDecides.DoneWhen
	if result := doneWhen.Evaluate(&b.env.World.State); doneWhen != nil && result.Unevaluated == nil {
		d.Made = result.Verdict()
	}
	if d.Made == filter.Held {
		d.MadeBy = b.makers[action.ID]
	}
	return d
}

// Reported credits a state report's decisions to maker, who is empty if the session could only guess.
func (b *Book) Reported(delta value.Value, maker world.Principal) {
	for _, action := range b.env.Surface.Actions.Deciding() {
		if slices.ContainsFunc(action.HumanDecides.DoneWhen, func(c filter.Condition) bool { return delta.Owns(c.Key) }) {
			b.makers[action.ID] = maker
		}
	}
}

// Encode writes the decision.
func (d Decision) Encode(w value.Writer) {
	w.Object()
	w.Key("affordanceId").String(d.Action.ID)
	d.putFields(w)
	w.End()
}

func (d Decision) putFields(w value.Writer) {
	value.PutText(w, "about", d.Action.HumanDecides.About)
	d.Made.Put(w, "made", "unknown")
	value.PutText(w, "madeBy", d.MadeBy)
}
