package summary

import (
	"cmp"
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/world"
)

// DigestLegend says what Digest leaves unsaid.
const DigestLegend = `"happened" means that the effect was seen.`

// Digest is Brief and Truth as one timeline, for a reader who is also given the position and the served actions.
func Digest(s *session.Session, served []*graph.Action, window Window) string {
	h, first := newSheet(s, window), window.firstVersion()
	h.frames()

	all, setbacks := h.world.RecordsSince(first), h.world.SetbacksSince(first)
	records := slices.Concat(newest(h.world.FiresSince(first), window.Most), newest(all, window.Most))
	slices.SortFunc(records, func(a, b *world.Record) int { return cmp.Compare(a.Number, b.Number) })
	records = slices.Compact(records)
	entries := interleave(records, newest(setbacks, window.Most))
	if len(setbacks) == 0 && len(h.world.FiresSince(first)) == 0 {
		h.noAttempts()
	}
	h.leftOut(len(all)+len(setbacks)-len(entries), "Earlier entries")
	for _, e := range entries {
		switch {
		case e.gap != nil:
			h.setbackEntry(e.gap)
		case e.record.Cause.Fired():
			h.digestEntry(e.record, isServed(served, e.record.Cause.ActionID))
		default:
			h.stimulusEntry(e.record)
		}
	}

	h.asks()
	h.decisions(served)
	h.unreported(slices.DeleteFunc(s.Pending(), func(f *settle.Fire) bool { return slices.Contains(records, f.Record) }))
	h.work()
	h.mounted()
	return h.String()
}

// digestEntry describes the action only if the reader is not given its row.
func (h *sheet) digestEntry(r *world.Record, hasRow bool) {
	v := verdictOn(r)
	h.line(bullet, v.word, ": ", principal(r.Cause.Principal), " ", h.action(r.Cause.ActionID, r.Cause.Does))
	if !hasRow {
		action := h.session.Surface().Actions.Get(r.Cause.ActionID)
		h.add(" (", oneLine(r.Cause.Does), ")")
		h.flag(action != nil && action.HighEffect, "high-effect")
	}
	h.move(r)
	if v.word != happened {
		h.add("; ", v.ground)
	}
	h.flag(r.Cause.Inferred, "inferred")
	h.flag(r.ToNodeClaimed && r.Arrival != world.Observed, "navigation only claimed")
	h.flag(v == checkFailed && r.Outcome == world.Committed && r.BackedByReport(), "commit stands")
	h.flag(v == unwired && r.Outcome != world.Committed, string(r.Outcome))
	h.flag(r.EffectVerified == filter.Failed && v != writesUnseen, "declared writes not seen")
}
