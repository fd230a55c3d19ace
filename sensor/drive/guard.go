package drive

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/session"
	"footfall/sensor/protocol"
)

// guard keeps one action from being a way round another's gate.
type guard struct {
	// gated lists the page's other actions that need a yes or run once, whether or not they are offered.
	gated []*graph.Action
	plan  protocol.Plan
}

func newGuard(s *session.Session, own *graph.Action, at string) *guard {
	g := &guard{}
	for _, action := range s.Surface().Actions.OnPage(at) {
		if action.ID != own.ID && (action.HighEffect || action.Principals.RequiresHumanApproval || action.Concurrency.Mode == graph.Once) {
			g.add(action, own)
		}
	}
	return g
}

// add takes a gated action. A drag is set off only by another drag, and by where that ends: one card can go to many places.
func (g *guard) add(action, own *graph.Action) {
	if action.Control.To != nil {
		if own.Control.To == nil {
			return
		}
		drop := *action
		drop.Control, drop.Nodes = graph.Control{Locator: action.Control.To}, nil
		action = &drop
	}
	g.gated = append(g.gated, action)
	g.plan.AddControl(&action.Control, protocol.ScopeFor(action, nil))
}

// uploads finds the controls of the gated uploads, shown or not.
func (g *guard) uploads() (queries []protocol.Query) {
	for _, action := range g.gated {
		if action.Control.Actuation == "upload" {
			queries = append(queries, protocol.Query{Find: action.Control.Locator, Scope: protocol.ScopeFor(action, nil), Limit: protocol.Every})
		}
	}
	return queries
}

// forbids reports whether using an element would set off a gated action. submits says that Enter will be pressed in it.
func (g *guard) forbids(use *protocol.Use, submits bool) bool {
	reached := use.Paths
	if submits {
		reached = append(slices.Clone(reached), use.Submitter)
	}
	// A field's peers matter only if Enter is pressed in it. A button's always do.
	peers := use.Peers
	if len(use.Paths) > 0 && len(use.Paths[0]) > 0 && use.Paths[0][0].TakesText() && !submits {
		peers = nil
	}
	return slices.ContainsFunc(g.gated, func(action *graph.Action) bool {
		owns := func(path protocol.Path) bool { return belongsTo(path.Ancestry(), action) }
		byEnter := action.Control.SubmitKey || action.Control.Actuation == "press"
		return slices.ContainsFunc(reached, owns) || byEnter && slices.ContainsFunc(peers, owns)
	})
}

// belongsTo also counts what is inside the action's control, since events bubble. An opener can bring that up anywhere.
func belongsTo(ancestry protocol.Ancestry, action *graph.Action) bool {
	for ; len(ancestry) > 0; ancestry = ancestry[1:] {
		if ancestry[0].DeclaredFor == action.ID {
			return true
		}
		if ancestry.Fits(action.Control.Locator) {
			if _, inside := ancestry.Inside(protocol.ScopeFor(action, nil)); inside || action.Control.Opener != nil {
				return true
			}
		}
	}
	return false
}

func (g *guard) forbidsChord(keys []protocol.Key) bool {
	return slices.ContainsFunc(g.gated, func(action *graph.Action) bool {
		return slices.EqualFunc(parseChord(action.Control.Chord), keys, sameKey)
	})
}

// sameKey takes Control and Meta alike, since Mod is one or the other.
func sameKey(a, b protocol.Key) bool {
	return a.Name == b.Name && a.Shift == b.Shift && a.Alt == b.Alt && (a.Ctrl || a.Meta || a.Mod) == (b.Ctrl || b.Meta || b.Mod)
}
