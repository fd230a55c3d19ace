package session

import (
	"slices"
	"strconv"

	"footfall/core/base/ledger"
	"footfall/core/base/text"
	"footfall/core/policy/explore"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/world"
)

// deadEnds remembers the latest that were recorded, each as its page and a digest of the structure.
type deadEnds struct {
	seen   map[string]bool
	log    ledger.Log[string]
	stored journal.Book
}

func (d *deadEnds) first(page, structure string, most int) bool {
	key := page + " " + strconv.Itoa(len(structure)) + " " + strconv.Itoa(int(text.Digest(structure)))
	if d.seen[key] {
		return false
	}
	d.seen[key] = true
	d.stored.Touch(d.log.Next())
	for d.log.Append(key); d.log.Len() > most; {
		d.stored.Touch(d.log.Dropped())
		delete(d.seen, d.log.Shift())
	}
	return true
}

func (d *deadEnds) book() *journal.Book {
	d.stored = journal.OfLog("deadEnds", &d.log, func(key *string, c *codec.Row) {
		c.Text(key)
		d.seen[*key] = true
	})
	return &d.stored
}

func (d *deadEnds) clear() { d.seen, d.log = map[string]bool{}, ledger.Log[string]{} }

// checkDeadEnd records that an agent could do nothing on this page, in an app that has wired other things.
func (s *Session) checkDeadEnd() {
	node := s.world.Node
	hasNoMap := s.Explore() != explore.Off && s.graph.Actions.Len() == 0
	if s.closed || s.options.Tour || hasNoMap || !s.surface.AnyWiring() || slices.ContainsFunc(s.surface.Actions.OnPage(node), s.surface.Wired) {
		return
	}
	structure, offGraph := "", !s.graph.Pages.Has(node)
	if !offGraph {
		structure = s.surface.Fingerprint()
	}
	if !s.deadEnds.first(node, structure, s.trimmer.rows) {
		return
	}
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
