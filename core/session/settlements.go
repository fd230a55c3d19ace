package session

import (
	"cmp"
	"errors"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// Pending returns the fires that have yet to commit, oldest first.
func (s *Session) Pending() []*settle.Fire { return s.fires.Pending() }

// Awaiting returns the fires not at rest, oldest first.
func (s *Session) Awaiting() []*settle.Fire { return s.fires.Awaiting() }

// AwaitingSettlement returns their ids.
func (s *Session) AwaitingSettlement() []string { return settle.IDs(s.Awaiting()) }

// Fired returns the record of a fire, or an error saying why the id will never have a settlement.
func (s *Session) Fired(id string) (*world.Record, error) {
	r := s.world.Drafted(id)
	if r != nil && r.Cause.Fired() {
		return r, nil
	}
	why := "it is unknown"
	if s.world.WasDropped(id) {
		why = "it was dropped with the oldest history"
	} else if r != nil {
		why = "it is a " + text.Quote(string(r.Cause.Stimulus)) + " stimulus, and only fires settle"
	}
	return nil, errors.New(host.Prefix + text.Quote(id) + " has no settlement: " + why +
		". Awaiting settlement: " + text.List(s.AwaitingSettlement()) + ".")
}

// Missing is the reason for not acting on an id: "TRANSITION_DROPPED", or else "UNKNOWN_TRANSITION".
func (s *Session) Missing(id string) string {
	if s.world.WasDropped(id) {
		return "TRANSITION_DROPPED"
	}
	return "UNKNOWN_TRANSITION"
}

// WhenSettled calls then with a fire's settlement, at once if it has one. There is no timeout.
func (s *Session) WhenSettled(fire *world.Record, then func(*world.Settlement)) {
	s.fires.WhenSettled(fire, then)
}

// Reject takes a record back. State and the commit log stay as they are. An empty outcome means
// Rejected for a pending fire and RolledBack for a committed record.
func (s *Session) Reject(id string, outcome world.Outcome) (*world.Record, error) {
	if outcome != "" && outcome != world.Rejected && outcome != world.RolledBack && outcome != world.Superseded {
		return nil, value.TypeError(host.Prefix + "cannot reject with the outcome " + text.Quote(string(outcome)) +
			`. Use "rejected", "rolled-back" or "superseded".`)
	}
	r := s.world.Record(id)
	switch {
	case r != nil && s.fires.Dequeue(r):
		outcome = cmp.Or(outcome, world.Rejected)
	case r != nil && r.Outcome == world.Committed:
		outcome = cmp.Or(outcome, world.RolledBack)
	case s.world.WasDropped(id):
		return nil, errors.New(host.Prefix + "cannot reject " + text.Quote(id) + ": it was dropped with the oldest history.")
	default:
		return nil, errors.New(host.Prefix + "cannot reject " + text.Quote(id) + ": it is neither a pending fire nor a committed record. " +
			"Pending: " + text.List(settle.IDs(s.Pending())) + ".")
	}
	rest := unobservable
	if outcome != world.Superseded {
		rest = &world.Rest{EffectStatus: world.Refused}
		s.fires.Cancel(r)
	}
	s.end(r, outcome, outcome != world.Superseded)
	if r.Cause.Fired() {
		s.fires.Settle(r, rest)
	}
	return r, nil
}
