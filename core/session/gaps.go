package session

import (
	"cmp"

	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/world"
)

const longestReport = 500

// GapReport is someone's word that the app could not do what was wanted.
type GapReport struct {
	Request string
	// Reason defaults to "other".
	Reason    string
	Note      *string
	Principal world.Principal
	// ActionsMayBeStale warns that the app failed to refresh what it offers.
	ActionsMayBeStale bool
}

// ReportGap writes a row in the gap ledger and returns it.
func (s *Session) ReportGap(report GapReport) *world.Gap {
	gap := &world.Gap{
		Kind: world.Reported, Request: text.Cut(report.Request, longestReport), Reason: cmp.Or(report.Reason, "other"),
		Principal: report.Principal, ActionsMayBeStale: report.ActionsMayBeStale,
	}
	if report.Note != nil {
		gap.Note = new(text.Cut(*report.Note, longestReport))
	}
	s.recordGap(gap)
	return gap
}

// RecordMiss writes the row for an action that was asked for and turned away without being fired.
func (s *Session) RecordMiss(actionID string, source world.Principal, reason gate.Reason) {
	s.recordRefusal(&gate.Attempt{
		ActionID: text.Cut(actionID, longestReport), Action: s.surface.Actions.Get(actionID), Request: gate.Request{Source: source},
	}, &gate.Refusal{Reason: reason})
}

func (s *Session) recordRefusal(a *gate.Attempt, refusal *gate.Refusal) {
	gap := &world.Gap{
		Kind: world.FireRejected, ActionID: a.ActionID, Principal: a.Source, RejectionReason: string(refusal.Reason),
		Evidence: refusal.Evidence, GestureKind: refusal.Gesture.Get("kind").Str(),
	}
	if a.Action != nil {
		gap.Does = a.Action.Description
	}
	s.recordGap(gap)
	if a.Approval.Reason != "" {
		s.approvals.Refuse(a.ActionID, a.Source, a.Approval, a.Now)
	}
}

func (s *Session) recordGap(gap *world.Gap) {
	gap.AvailableActions, gap.AvailableJourneys = s.servedIDs(), s.journeyIDs
	gap.Timestamp = s.host.Now()
	s.world.AddGap(gap)
	s.Events.Gap.emit(gap)
	s.trimLedgers()
}
