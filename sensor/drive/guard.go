package drive

import (
	"slices"
	"strings"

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
	if graph.IsMade(own.ID) && own.Control.Actuation == "hover" && own.Control.Fields == nil {
		return &guard{} // Its plan has ruled out the actions that hovering sets off.
	}
	if graph.IsMade(own.ID) {
		return newUseGuard(s, own.Control.To != nil)
	}
	g := &guard{}
	for _, action := range s.Surface().Actions.OnPage(at) {
		if action.ID != own.ID && (action.HighEffect || action.Principals.RequiresHumanApproval || action.Concurrency.Mode == graph.Once) {
			g.add(action, own.Control.To != nil)
		}
	}
	return g
}

// newUseGuard is for an action made on the spot, of which nobody has said that it is harmless. It covers whatever the map holds back.
// The map may be wrong about where an action is, so those of other pages count too.
func newUseGuard(s *session.Session, drags bool) *guard {
	g, at := &guard{plan: protocol.Plan{Wary: true}}, s.World().Node
	for _, action := range s.Surface().Actions.All() {
		if !s.Gated(action) {
			continue
		}
		if !action.OfferedOn(at) && s.Graph().Pages.Has(at) {
			action = withoutVagueLocators(action)
		}
		g.add(action, drags)
	}
	return g
}

// withoutVagueLocators keeps of another page's action only what names its control. "form button" means another thing on each page.
func withoutVagueLocators(action *graph.Action) *graph.Action {
	named := *action
	named.Control.Fields = nil
	if l := action.Control.Locator; l != nil && l.Names == nil && l.Text == nil && !strings.Contains(l.Selector, "#") && !strings.Contains(l.Selector, "data-") {
		named.Control.Locator = nil
	}
	return &named
}

// add takes a gated action. A drag is set off only by another drag, and by where that ends: one card can go to many places.
func (g *guard) add(action *graph.Action, drags bool) {
	if action.Control.To != nil {
		if !drags {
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
	return slices.ContainsFunc(g.gated, func(action *graph.Action) bool { return g.reaches(action, use, submits) })
}

func (g *guard) reaches(action *graph.Action, use *protocol.Use, submits bool) bool {
	reached := use.Paths
	if submits {
		reached = append(slices.Clone(reached), use.Submitter)
	}
	// A field's peers matter only if Enter is pressed in it. A button's always do.
	peers := use.Peers
	isField := len(use.Paths) > 0 && len(use.Paths[0]) > 0 && use.Paths[0][0].TakesText()
	if isField && !submits {
		peers = nil
	}
	if submits || use.Sends {
		reached = slices.Concat(reached, use.Senders)
	}
	owns := func(path protocol.Path) bool { return belongsTo(path.Ancestry(), action) }
	byEnter := action.Control.SubmitKey || action.Control.Actuation == "press"
	return slices.ContainsFunc(reached, owns) || byEnter && slices.ContainsFunc(peers, owns) ||
		g.plan.Wary && slices.ContainsFunc(use.Paths, func(path protocol.Path) bool { return isFieldOf(path.Ancestry(), action) })
}

// isFieldOf matters because a field may save itself.
func isFieldOf(ancestry protocol.Ancestry, action *graph.Action) bool {
	return slices.ContainsFunc(action.Control.Fields, func(field graph.FormField) bool {
		_, inside := ancestry.Inside(protocol.ScopeFor(action, nil))
		return ancestry.Find(field.Locator) != nil && (inside || action.Control.Opener != nil)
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

// isChordOf also counts the last key of a sequence, which could be pressed one key at a time.
func isChordOf(action *graph.Action, keys []protocol.Key) bool {
	chord := parseChord(action.Control.Chord)
	return chord != nil && sameKey(chord[len(chord)-1], keys[0])
}

// sameKey takes Control and Meta alike, since Mod is one or the other.
func sameKey(a, b protocol.Key) bool {
	return a.Name == b.Name && a.Shift == b.Shift && a.Alt == b.Alt && (a.Ctrl || a.Meta || a.Mod) == (b.Ctrl || b.Meta || b.Mod)
}
