package session

import (
	"footfall/core/filter"
	"footfall/core/state/settle"
	"footfall/core/world"
)

// fireOwner is the session as a settle.Owner, which keeps these methods out of its own API.
type fireOwner struct{ *Session }

func (s fireOwner) Conclude(f *settle.Fire, answer settle.Answer) {
	// Walking home after a wait would undo what a person has done since on the page that was claimed.
	walkHome := f.Deadline == nil || s.fires.IsPending(f.Record) || s.lastGesture <= f.Record.Number
	if answer.Rest != nil {
		s.applyVerdict(f, answer.Rest, walkHome)
		return
	}
	if answer.Rejection == nil {
		s.commitIfPending(f)
	}
	if answer.Verdict == filter.Failed && !f.Unwatched() || answer.Rejection != nil {
		s.takeBack(f.Record, walkHome)
	}
	s.fires.Settle(f.Record, s.fires.Conclusion(f, answer))
}

// applyVerdict takes back only what is known not to have happened. A failed check withdraws only the claim to have arrived.
func (s *Session) applyVerdict(f *settle.Fire, rest *world.Rest, walkHome bool) {
	if rest.Disproved() {
		s.takeBack(f.Record, walkHome)
	} else {
		s.commitIfPending(f)
	}
	if rest.CheckFailed() && walkHome && !f.Record.BackedByReport() {
		s.walkHome(f.Record)
	}
	s.fires.Settle(f.Record, rest)
}

func (s fireOwner) Unstored(f *settle.Fire, refusal *world.Rest) {
	s.takeBack(f.Record, true)
	s.fires.Settle(f.Record, refusal)
}

func (s fireOwner) FinishCapture(r *world.Record, rest *world.Rest) {
	if s.captures != nil {
		s.captures.Rest(r, rest)
	}
}

func (s fireOwner) Closed(f *settle.Fire, rest *world.Rest) {
	s.once.Rest(f.Record, rest, f.Deadline != nil)
	if w := s.watchOf(f.Record); w != nil && !w.settling {
		w.drop()
	}
}

func (s fireOwner) Settled(r *world.Record) { s.announceRest(r) }
