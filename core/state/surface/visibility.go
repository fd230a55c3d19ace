package surface

import (
	"footfall/core/base/text"
	"footfall/core/graph"
)

// Activation is the best evidence there is that a node is on screen.
type Activation string

// The activations, strongest first.
const (
	Synced     Activation = "synced"
	Shown      Activation = "shown"
	Registered Activation = "registered"
	Assumed    Activation = "assumed"
	hidden     Activation = "hidden"
)

// Standing is the judgement of one node.
type Standing struct {
	// MaskedBy is the first open modal, if modals are open and the node is in none of them.
	MaskedBy *graph.Node
	// HiddenAt is the outermost hidden node at or above it.
	HiddenAt   *graph.Node
	Activation Activation
	// Uncertain is set where it is not known which of several tabs is showing.
	Uncertain bool
}

// Reachable reports whether a person could get at the node.
func (s Standing) Reachable() bool { return s.MaskedBy == nil && s.HiddenAt == nil }

// SetVisible sets one node's signal.
func (s *Surface) SetVisible(path string, visible bool) error {
	if _, err := s.node(path); err != nil {
		return err
	}
	s.env.Touching()
	s.Presence.SetVisible(path, visible)
	s.env.Touched()
	return nil
}

// Show signals that a node is visible, and for a tab that its sibling tabs are not.
func (s *Surface) Show(path string) error {
	node, err := s.node(path)
	if err != nil {
		return err
	}
	s.env.Touching()
	if node.Kind == graph.KindTab {
		for _, sibling := range node.Parent.Children {
			if sibling.Kind == graph.KindTab {
				s.Presence.SetVisible(sibling.Path, false)
			}
		}
	}
	return s.SetVisible(path, true)
}

// Judge says whether a node of the current page is on screen.
func (s *Surface) Judge(node *graph.Node) Standing {
	var first *graph.Node
	inside := false
	for _, modal := range s.overlays[node.Page] {
		open := s.walk(modal).HiddenAt == nil
		s.timeMasking(modal, open)
		if open && first == nil {
			first = modal
		}
		inside = inside || open && node.Within(modal)
	}
	if first != nil && !inside {
		return Standing{MaskedBy: first}
	}
	return s.walk(node)
}

// Visible reports whether a node of the current page is showing, even if behind a modal.
func (s *Surface) Visible(node *graph.Node) bool { return s.walk(node).HiddenAt == nil }

// walk judges each node from the page down, and stops at the first hidden one.
func (s *Surface) walk(node *graph.Node) (standing Standing) {
	if node.Parent != nil {
		standing = s.walk(node.Parent)
		if standing.HiddenAt != nil {
			return standing
		}
	}
	activation, uncertain := s.step(node)
	if activation == hidden {
		return Standing{HiddenAt: node}
	}
	return Standing{Activation: activation, Uncertain: standing.Uncertain || uncertain}
}

func (s *Surface) step(node *graph.Node) (activation Activation, uncertain bool) {
	visible, signalled := s.Presence.Signal(node.Path)
	switch {
	case signalled && !visible:
		return hidden, false
	case node.Kind == graph.KindPage:
		return Synced, false
	case signalled:
		return Shown, false
	case node.Kind == graph.KindTab:
		return s.stepTab(node)
	case s.Presence.IsPresent(node.Path):
		return Registered, false
	case node.Kind == graph.KindArea:
		return Assumed, false
	}
	return hidden, false
}

// stepTab judges a tab that has no signal by its siblings.
func (s *Surface) stepTab(node *graph.Node) (activation Activation, uncertain bool) {
	tabs, candidates := 0, 0
	for _, tab := range node.Parent.Children {
		if tab.Kind != graph.KindTab {
			continue
		}
		visible, signalled := s.Presence.Signal(tab.Path)
		if visible {
			return hidden, false
		}
		tabs++
		if !signalled && s.Presence.IsPresent(tab.Path) {
			candidates++
		}
	}
	switch {
	case candidates == 0:
		return Assumed, tabs > 1
	case !s.Presence.IsPresent(node.Path):
		return hidden, false
	case candidates > 1:
		s.env.Warn.Once("several tabs", node.Parent.Path, "several tabs of "+text.Quote(node.Parent.Path)+
			" are mounted, so all are served. Call show(path) to say which one is showing.")
	}
	return Registered, candidates > 1
}

// timeMasking warns of a modal that has masked its page for long on the strength of a mount alone.
func (s *Surface) timeMasking(modal *graph.Node, open bool) {
	if _, signalled := s.Presence.Signal(modal.Path); signalled || !open {
		delete(s.maskingSince, modal)
		return
	}
	now := s.env.Now()
	if since, running := s.maskingSince[modal]; !running {
		s.maskingSince[modal] = now
	} else if now-since >= s.env.GraceMs {
		s.env.Warn.Once("masking", modal.Path, "the modal "+text.Quote(modal.Path)+" is mounted with no visibility signal, so it masks its page. "+
			"If it stays mounted while closed, call setVisible("+text.Quote(modal.Path)+", false).")
	}
}
