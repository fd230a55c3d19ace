package gate

import (
	"footfall/core/graph"
	"footfall/core/world"
)

// byAgent reports whether a fire is asked for by someone other than the person or the app.
func (a *Attempt) byAgent() bool {
	return !a.RecordOnly && a.Source != world.User && a.Source != world.System
}

// FaultOf says why an action is kept from agents, or gives "".
func (b *Books) FaultOf(action *graph.Action) string {
	if b.MapFault == nil || action == nil {
		return ""
	}
	return b.MapFault(action)
}

func soundlyMapped(b *Books, a *Attempt) *Refusal {
	if fault := b.FaultOf(a.Action); fault != "" && a.byAgent() {
		return &Refusal{Reason: MapFault, ActionID: a.ActionID, Issues: new(fault)}
	}
	return nil
}

func (b *Books) holdsToLimits(a *Attempt) bool {
	return a.Outside && !a.RecordOnly || b.FromMap && a.byAgent() && !b.Payloads.SkipShape
}

// CertainRefusal runs the gates that no yes can open, so that nobody is asked in vain.
// The app's own agent on a session that has no map is asked first, as in hcifootprint, unless the driver would drop its input.
func (b *Books) CertainRefusal(action *graph.Action, request Request) *Refusal {
	a := Attempt{ActionID: action.ID, Action: action, Request: request, Handler: b.Surface.Handler(action, request.Instance)}
	if !b.FromMap && !request.Outside {
		return inputUsed(b, &a)
	}
	for _, gate := range [...]func(*Books, *Attempt) *Refusal{soundlyMapped, payloadFits, addressFilled, inputUsed, principalAllowed} {
		if refusal := gate(b, &a); refusal != nil {
			return refusal
		}
	}
	return nil
}
