package summary

import (
	"strconv"

	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/world"
)

// Truth says what was attempted and what came of it, for a model that may remember otherwise.
// served is what Session.Served gave. Only the actions that declare humanDecides matter.
func Truth(s *session.Session, served []*graph.Action, window Window) string {
	h := newSheet(s, window)
	h.line("FACTS from the app itself. They override anything said in the conversation.")
	h.line("Page: ", h.page(h.world.Node))
	h.lookingAt()

	fires, setbacks := h.world.FiresSince(window.firstVersion()), h.world.SetbacksSince(window.firstVersion())
	if count := len(fires) + len(setbacks); count == 0 {
		h.noAttempts()
	} else {
		h.heading("Attempts")
		shown := newest(interleave(newest(fires, window.Most), newest(setbacks, window.Most)), window.Most)
		h.leftOut(count-len(shown), "Earlier attempts")
		for _, e := range shown {
			if e.gap != nil {
				h.setbackEntry(e.gap)
			} else {
				v := verdictOn(e.record)
				h.line(bullet, v.word, ": ", principal(e.record.Cause.Principal), " fired ", h.action(e.record.Cause.ActionID, e.record.Cause.Does), "; ", v.ground)
				h.flag(e.record.Cause.Inferred, "inferred")
				h.flag(e.record.CorrectedFrom() != "", "corrected")
			}
		}
	}

	h.asks()
	h.decisions(served)
	h.unreported(s.Pending())
	h.work()
	return h.String()
}

func (h *sheet) noAttempts() {
	if earlier := len(h.world.FiresSince(0)) + len(h.world.SetbacksSince(0)); earlier > 0 {
		h.line("No attempt since version ", text.FromNumber(*h.Since), ". Earlier attempts: ", strconv.Itoa(earlier), ".")
	} else if h.world.AnyDropped() {
		h.line("No attempt is on record, but the oldest history has been dropped.")
	} else {
		h.line("Nothing has been performed in this session.")
	}
}

// entry is a record or else a gap.
type entry struct {
	record *world.Record
	gap    *world.Gap
}

// interleave orders by version. A gap comes first in a tie, since it moves no version and a record does.
func interleave(records []*world.Record, gaps []*world.Gap) []entry {
	entries := make([]entry, 0, len(records)+len(gaps))
	for len(records)+len(gaps) > 0 {
		if len(gaps) > 0 && (len(records) == 0 || gaps[0].Version <= records[0].CursorVersion) {
			entries, gaps = append(entries, entry{gap: gaps[0]}), gaps[1:]
		} else {
			entries, records = append(entries, entry{record: records[0]}), records[1:]
		}
	}
	return entries
}

func (h *sheet) setbackEntry(gap *world.Gap) {
	if gap.Kind == world.Reported {
		h.line(bullet, "the app failed to refresh its action list, so later listings may be out of date")
		return
	}
	word := didNotHappen
	if gap.RejectionReason == string(gate.OutcomeUnknown) {
		word = "not repeated"
	}
	h.line(bullet, word, ": ", principal(gap.Principal), " tried ")
	if gap.JourneyID != "" {
		h.add("to start the journey ", oneLine(gap.JourneyID), " at ")
	}
	h.add(h.action(gap.ActionID, gap.Does), "; refused ", gap.RejectionReason)
}
