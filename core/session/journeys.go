package session

import (
	"footfall/core/policy/journey"
	"footfall/core/value"
	"footfall/core/world"
)

// JourneyResult is the answer to starting a journey: a Refusal, or else the fields after it.
type JourneyResult struct {
	Refusal *journey.Refusal

	Frame   *journey.Frame
	Plan    journey.Plan
	Version int
}

// CommitJourney opens a frame. expectedVersion is the version that the caller planned against, or nil.
func (s *Session) CommitJourney(id string, source world.Principal, expectedVersion *float64) JourneyResult {
	source, now := s.Actor(source), s.host.Now()
	j, refusal := s.journeys.Find(id)
	if refusal == nil {
		refusal = s.journeys.Check(j, source, expectedVersion)
	}
	if refusal != nil {
		s.RecordJourneyRefusal(id, source, refusal)
		return JourneyResult{Refusal: refusal}
	}
	frame := s.journeys.Begin(j, source, now)
	s.structureMoved()
	return JourneyResult{Frame: frame, Plan: s.journeys.Plan(j), Version: s.world.Version}
}

// RecordJourneyRefusal writes a gap row if the refusal is the app's lack, and not the caller's mistake.
func (s *Session) RecordJourneyRefusal(id string, source world.Principal, refusal *journey.Refusal) {
	if entry := refusal.Entry; entry != nil {
		s.recordGap(&world.Gap{
			Kind: world.FireRejected, RejectionReason: string(refusal.Reason), JourneyID: id, Principal: source,
			ActionID: entry.ID, Does: entry.Description, GestureKind: entry.GestureKind(),
		})
	}
}

// LeaveJourney closes the open frame and returns it, or nil. With no status it goes by the steps that are done.
func (s *Session) LeaveJourney(status journey.Status) *journey.Frame {
	frame := s.journeys.Close(status)
	if frame != nil {
		s.structureMoved()
		s.trimLedgers()
	}
	return frame
}

func (s *Session) checkFrame() {
	if s.journeys.Lapsed() {
		s.LeaveJourney(journey.Demoted)
	}
}

// Encode writes the result.
func (r JourneyResult) Encode(w value.Writer) {
	if r.Refusal != nil {
		r.Refusal.Encode(w)
		return
	}
	w.Object()
	w.Key("ok").Bool(true)
	r.Frame.Encode(w.Key("frame"))
	r.Plan.Encode(w.Key("plan"))
	w.Key("version").Int(r.Version)
	w.End()
}
