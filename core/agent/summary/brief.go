package summary

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/world"
)

// Brief says where the session is, how it got there and what is on offer. served is what Session.Served gave.
func Brief(s *session.Session, served []*graph.Action, window Window) string {
	h := newSheet(s, window)
	h.line("Page: ", h.page(h.world.Node))
	h.frames()

	h.heading("History")
	records := h.world.RecordsSince(window.firstVersion())
	shown := newest(records, window.Most)
	if len(records) == 0 {
		h.line("Nothing happened in this time.")
	}
	h.leftOut(len(records)-len(shown), "Earlier entries")
	for _, r := range shown {
		if r.Cause.Fired() {
			h.fireEntry(r)
		} else {
			h.stimulusEntry(r)
		}
	}

	if pending := s.Pending(); len(pending) > 0 {
		h.line("Pending: ", h.actionsOf(pending))
	} else {
		h.line("Nothing is pending.")
	}
	h.offered(served)
	h.lookingAt()
	h.mounted()
	return h.String()
}

func (h *sheet) frames() {
	if f := h.session.Journeys().Current(); f != nil {
		h.line("Journey: ", oneLine(f.Journey.ID), " (", oneLine(f.Journey.Description), "), ",
			strconv.Itoa(len(f.FiredSteps)), " of ", text.Count(len(f.Journey.Steps), "step"), " fired.")
	}
	for _, f := range h.session.Journeys().DemotedSince(h.firstVersion()) {
		h.line("The journey ", oneLine(f.Journey.ID), " was closed because its precondition failed.")
	}
}

func (h *sheet) fireEntry(r *world.Record) {
	h.line(bullet, principal(r.Cause.Principal), " fired ", h.action(r.Cause.ActionID, r.Cause.Does), " (", oneLine(r.Cause.Does), ")")
	h.move(r)
	action := h.session.Surface().Actions.Get(r.Cause.ActionID)
	h.flag(r.Cause.Inferred, "inferred")
	h.flag(action != nil && action.HighEffect, "high-effect")
	h.flag(r.Tour, "nothing wired to run it")
	h.flag(r.ToNodeClaimed, "navigation only claimed")
	h.flag(standing(r) != "", standing(r))
	h.flag(r.EffectVerified == filter.Failed, "declared writes not seen")
}

func moved(r *world.Record) bool { return r.EverCommitted() && r.ToNode != r.FromNode }

func (h *sheet) move(r *world.Record) {
	if moved(r) {
		h.add(", from ", h.page(r.FromNode), " to ", h.page(r.ToNode))
	}
}

func (h *sheet) flag(applies bool, words string) {
	if applies {
		h.add(" [", words, "]")
	}
}

func (h *sheet) stimulusEntry(r *world.Record) {
	if r.Corrects != nil {
		h.correctionEntry(r.Corrects)
		return
	}
	if r.Cause.Stimulus == world.StructureSwap && !moved(r) {
		h.line(bullet, "the actions on offer changed")
		return
	}
	h.line(bullet, principal(r.Cause.Principal), " event (", stimulus(r.Cause.Stimulus), ")")
	switch commit := r.Commit(); {
	case moved(r):
		h.move(r)
		h.add("; no declared action vouches for the move")
	case commit == nil:
		h.add(", whose changes are no longer on record")
	case len(commit.Changes) > 0:
		h.add(" changed ", oneLine(commit.KeyNames()))
	default:
		h.add(" changed nothing observable")
	}
}

func (h *sheet) offered(served []*graph.Action) {
	frame := h.session.Journeys().Current()
	served = frame.Narrow(served)
	if len(served) == 0 && frame == nil {
		h.line("No action is on offer.")
		return
	}
	h.line("On offer")
	separator := ": "
	for _, action := range served {
		h.add(separator, oneLine(action.ID))
		h.flag(action.HighEffect, "high-effect")
		separator = ", "
	}
	if frame != nil {
		h.add(separator, graph.LeaveJourney)
	}
}

func (h *sheet) mounted() {
	paths := slices.DeleteFunc(h.session.Surface().Presence.PresentNodes(), func(path string) bool {
		node := h.session.Graph().Nodes.Get(path)
		return node == nil || node.Page != h.world.Node
	})
	slices.SortFunc(paths, text.Compare)
	if len(paths) > 0 {
		h.line("Mounted: ", oneLine(strings.Join(paths, ", ")))
	}
}
