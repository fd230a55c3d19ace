package session

import (
	"footfall/core/base/text"
	"footfall/core/policy/explore"
)

// mostUnmappedGestures are kept.
const mostUnmappedGestures = 5

// NoteAddress takes the live page's address, masked.
func (s *Session) NoteAddress(address string) { s.address = address }

// Address returns it where the page may be explored, and otherwise "".
func (s *Session) Address() string {
	if s.Explore() == explore.Off {
		return ""
	}
	return s.address
}

// NoteUnmappedGesture keeps a person's gesture on a control that no action names, where the page may be explored. It takes no value.
func (s *Session) NoteUnmappedGesture(actuation, role, name string) {
	if s.Explore() == explore.Off {
		return
	}
	s.keepUp()
	gesture := actuation + " " + role + " " + text.Quote(text.Clip(text.Squash(name), 60))
	s.callers.unmapped = appendBounded(s.callers.unmapped, gesture, mostUnmappedGestures)
	s.journal.TouchCounters()
}

// UnmappedGestures returns the latest of those, oldest first. Their words are the page's.
func (s *Session) UnmappedGestures() []string {
	if s.Explore() == explore.Off {
		return nil
	}
	return s.callers.unmapped
}
