package session

import (
	"cmp"
	"slices"

	"footfall/core/gate"
	"footfall/core/text"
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
	gap.AvailableActions, gap.AvailableJourneys = s.availableIDs(), s.journeyIDs
	gap.Timestamp = s.host.Now()
	s.world.AddGap(gap)
	s.Events.Gap.emit(gap)
}

// checkDeadEnd records that an agent could do nothing on this page, in an app that has wired other things.
func (s *Session) checkDeadEnd() {
	node := s.world.Node
	if s.options.Tour || !s.surface.AnyWiring() || slices.ContainsFunc(s.surface.Actions.OnPage(node), s.surface.Wired) {
		return
	}
	seen, offGraph := [2]string{node}, !s.graph.Pages.Has(node)
	if !offGraph {
		seen[1] = s.surface.Fingerprint()
	}
	if s.deadEnds[seen] {
		return
	}
	s.deadEnds[seen] = true
	gap := &world.Gap{Kind: world.DeadEnd, OffGraph: offGraph}
	s.recordGap(gap)
	s.warn.Once("dead end", node, deadEndWarning(node, offGraph, len(gap.AvailableActions), len(s.surface.Actions.OnPage(node))))
}

func deadEndWarning(node string, offGraph bool, served, declared int) string {
	if offGraph {
		return "the cursor is on " + text.Quote(node) + ", which is not a page, so nothing can be done and registerActions would throw there. " +
			"Declare the page, or sync the right page id."
	}
	problem := "declares no actions, so fires get UNKNOWN_AFFORDANCE or NOT_ON_NODE"
	if served > 0 {
		problem = "serves " + text.Count(served, "action") + " with no handler, so an agent's fires get NOT_MATERIALIZED"
	} else if declared > 0 {
		problem = "declares " + text.Count(declared, "action") + ", all hidden and with no handler, so fires get GUARD_FAILED"
	}
	return "the page " + text.Quote(node) + " is a dead end: it " + problem +
		". Call registerActions on that page, pass the navigate option, or link pages by fromRoutes with crossLinks: true."
}
