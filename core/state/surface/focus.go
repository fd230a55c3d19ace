package surface

import (
	"errors"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

// FocusMove is one setting of the focus, even to where it was.
type FocusMove struct {
	From, To  string
	Principal world.Principal
	// ActionID is the fire that moved it, or "" for a stimulus.
	ActionID string
}

// MoveFocus stores a new focus. A flat graph has none.
func (s *Surface) MoveFocus(to string, principal world.Principal, actionID string) {
	if s.env.Graph.Nodes.Len() == 0 {
		return
	}
	move := FocusMove{s.focus, to, principal, actionID}
	s.storedMoves.Touch(s.focusMoves.Next())
	s.focusMoves.Append(move)
	s.focus = to
	if s.OnFocusMoves != nil {
		s.OnFocusMoves(0, []FocusMove{move})
	}
}

// StoredFocus returns the path that focus was last set to, whether or not that is still on screen.
func (s *Surface) StoredFocus() string { return s.focus }

// ObserveFocus records where on the current page someone is looking.
func (s *Surface) ObserveFocus(path string, principal world.Principal) error {
	node, err := s.node(path)
	if err != nil {
		return err
	}
	if page := s.env.World.Node; node.Page != page {
		return errors.New(host.Prefix + "cannot focus " + text.Quote(path) + ": it is on the page " + text.Quote(node.Page) +
			", and the current page is " + text.Quote(page) + ". Call sync first.")
	}
	s.MoveFocus(path, principal, "")
	s.env.Looked()
	return nil
}

// Focus returns the nearest reachable node at or above the stored focus, or else the cursor.
func (s *Surface) Focus() string {
	page := s.env.World.Node
	for node := s.env.Graph.Nodes.Get(s.focus); node != nil && node.Page == page; node = node.Parent {
		if s.Judge(node).Reachable() {
			return node.Path
		}
	}
	return page
}

// LookingAt returns Focus, or "" if that is just the cursor.
func (s *Surface) LookingAt() string {
	if path := s.Focus(); path != s.env.World.Node {
		return path
	}
	return ""
}

// FocusMoves returns the moves, oldest first.
func (s *Surface) FocusMoves() []FocusMove { return s.focusMoves.Rows() }

// Encode writes the move.
func (m FocusMove) Encode(w value.Writer) {
	w.Object()
	w.Key("from").String(m.From)
	w.Key("to").String(m.To)
	w.Key("moved").Bool(m.From != m.To)
	w.Key("cause").Object()
	if m.ActionID == "" {
		w.Key("kind").String("stimulus")
	} else {
		w.Key("kind").String("fired")
	}
	w.Key("principal").String(string(m.Principal))
	value.PutText(w, "affordanceId", m.ActionID)
	w.End()
	w.End()
}
