package session

import (
	"slices"

	"footfall/core/policy/explore"
)

// mostGatedLinks are kept, the newest.
const mostGatedLinks = 100

// GatedLink is where a control of a gated action leads. Its address is masked.
type GatedLink struct{ ActionID, Address string }

// NoteGatedLinks keeps those that an exploring agent may have seen, so that it cannot open them from another page.
func (s *Session) NoteGatedLinks(links []GatedLink) {
	if s.Explore() < explore.Ask {
		return
	}
	s.keepUp()
	for _, link := range links[:min(len(links), mostGatedLinks)] {
		if kept := s.callers.gatedLinks; !slices.Contains(kept, link) {
			s.callers.gatedLinks = appendBounded(kept, link, mostGatedLinks)
			s.journal.TouchCounters()
		}
	}
}

// GatedAddresses returns those that were kept for an action.
func (s *Session) GatedAddresses(actionID string) (addresses []string) {
	for _, link := range s.callers.gatedLinks {
		if link.ActionID == actionID {
			addresses = append(addresses, link.Address)
		}
	}
	return addresses
}
