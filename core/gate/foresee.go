package gate

import (
	"footfall/core/graph"
	"footfall/core/policy/once"
	"footfall/core/world"
)

// Foresee returns the refusal that an agent would get whatever input, row and citations it gave, or nil.
func (b *Books) Foresee(action *graph.Action) *Refusal {
	a := Attempt{ActionID: action.ID, Action: action, Node: action.NodeOn(b.World.Node), Request: Request{Source: world.Agent}}
	if a.Node != nil {
		a.standing, a.Instance = b.Surface.Judge(a.Node), b.Surface.RecordOf(action)
		if a.Node.Repeats {
			a.cards = b.Surface.Instances(a.Node)
		}
	}
	if a.cards == nil || len(a.cards.Keys) == 0 {
		return b.foresee(&a)
	}
	var refusal *Refusal
	for _, key := range a.cards.Keys {
		a.Instance = &key
		refusal = b.foresee(&a)
		if refusal == nil {
			break
		}
	}
	return refusal
}

func (b *Books) foresee(a *Attempt) *Refusal {
	for _, gate := range table {
		if gate.foresee == nil {
			continue
		}
		if refusal := gate.foresee(b, a); refusal != nil {
			return refusal
		}
	}
	return nil
}

func anyInstance(_ *Books, a *Attempt) *Refusal {
	if a.cards == nil || len(a.cards.Keys) > 0 {
		return nil
	}
	return &Refusal{Reason: InstanceRequired, Instances: a.cards}
}

func notHeld(b *Books, a *Attempt) *Refusal {
	switch {
	case !once.Governs(a.Action) || a.Action.Concurrency.Scope != "action":
	case b.Once.InFlight(once.BlindClaim(a.Action, nil)) != nil:
		return &Refusal{Reason: PriorFirePending, ActionID: a.ActionID}
	case b.Once.Spent(a.Action, b.Approvals.Enforced()):
		return &Refusal{Reason: DuplicateExecution, ActionID: a.ActionID}
	}
	return nil
}
