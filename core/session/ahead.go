package session

import (
	"footfall/core/graph"
	"footfall/core/value"
)

// Intent is what a caller is about to do, as far as that decides what is read from the page.
type Intent struct {
	// WholeText is set if WholePageText will be read.
	WholeText bool
	// Action is an id, the last parts of one, or "".
	Action   string
	Instance *string
	Payload  value.Value
	// Made, in the place of Action, is the action itself. It may be one that no page lists.
	Made *graph.Action
	// Audit provides for probing every locator too.
	Audit bool
}

// Tab is the document that a live page shows.
type Tab struct {
	Title, URL string
	// Departure numbers the load of another document that has begun, or is 0.
	Departure int
}

// ReadAhead lets a step that cannot wait see a page that answers late. With no live page the step runs at once.
func (s *Session) ReadAhead(intent Intent, step func()) {
	if s.page == nil {
		step()
		return
	}
	s.page.ReadAhead(intent, step)
}

// DescribeTab gives the live page's document, or the zero Tab if there is no live page.
func (s *Session) DescribeTab(answer func(Tab)) {
	if s.page == nil {
		answer(Tab{})
		return
	}
	s.page.Describe(answer)
}

// WhenStored runs then once the store has answered for every change so far. With no store that is at once.
func (s *Session) WhenStored(then func()) { s.journal.WhenSaved(func(bool) { then() }) }
