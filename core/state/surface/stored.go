package surface

import (
	"math"

	"footfall/core/base/ledger"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/world"
)

// Only the focus and its history are stored. What is mounted, bound or visible belongs to one document.

// Moves returns the book of focus moves.
func (s *Surface) Moves() *journal.Book {
	s.storedMoves = journal.OfLog("focusHistory", &s.focusMoves, func(m *FocusMove, c *codec.Row) {
		c.Text(&m.From)
		c.Text(&m.To)
		c.Text((*string)(&m.Principal))
		c.Text(&m.ActionID)
	})
	return &s.storedMoves
}

// Counters lists what is stored beside that book.
func (s *Surface) Counters(c *codec.Row) {
	mounted := s.mounted
	c.Text(&s.focus)
	c.Int(&mounted)
	s.mounted = max(s.mounted, mounted)
}

// Clear empties the history of focus, so that it can be loaded.
func (s *Surface) Clear() { s.focus, s.focusMoves = "", ledger.Log[FocusMove]{} }

// Loaded puts the focus on the cursor unless one was stored, and tells whoever follows its history.
func (s *Surface) Loaded() {
	if s.focus == "" {
		s.focus = s.env.World.Node
	}
	if s.OnFocusMoves != nil {
		s.OnFocusMoves(math.MaxInt32, s.FocusMoves())
	}
}

// Trim drops the oldest focus moves, beyond rows.
func (s *Surface) Trim(rows int, dropped world.Dropped) {
	lost := s.focusMoves.Len() - rows
	for range lost {
		s.storedMoves.Touch(s.focusMoves.Dropped())
		dropped("focusHistory", &s.focusMoves.Rows()[0])
		s.focusMoves.Shift()
	}
	if lost > 0 && s.OnFocusMoves != nil {
		s.OnFocusMoves(lost, nil)
	}
}

// Count says how many focus moves are left.
func (s *Surface) Count() world.Count { return world.CountOf("focusHistory", &s.focusMoves) }
