// Package backlog groups gap rows into a ranked list of what an app is missing.
package backlog

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/world"
)

// Backlog is a set of gap rows, sorted out. Each row is counted in exactly one of its fields.
type Backlog struct {
	// Items is what was wanted, and Security what was stopped for want of permission. The most frequent come first.
	Items, Security []*Item
	// Retries counts the stale cursors. An agent looks again and goes on, so they call for no work.
	Retries int
}

// Item is the rows that have one cause.
type Item struct {
	// Latest is the newest of them, and stands for the rest.
	Latest    *world.Gap
	Count     int
	FirstSeen float64
	// Pages and Principals are in the order that they first came.
	Pages      []string
	Principals []world.Principal
}

// mostPages bounds an item, since a page off the graph is named after its address.
const mostPages = 20

type cause struct {
	kind            world.GapKind
	reason, subject string
}

func causeOf(gap *world.Gap) cause {
	switch gap.Kind {
	case world.Reported:
		return cause{gap.Kind, gap.Reason, gap.Request}
	case world.Explored:
		return cause{gap.Kind, "", gap.Does}
	case world.DeadEnd:
		return cause{gap.Kind, "", gap.Node}
	default:
		return cause{gap.Kind, gap.RejectionReason, gap.ActionID}
	}
}

// tidied makes requests alike that differ only in case, spacing or their last mark.
func (c cause) tidied() cause {
	if c.kind == world.Reported {
		c.subject = strings.TrimRight(strings.ToLower(text.Squash(c.subject)), ".!?")
	}
	return c
}

// Category says what a gap is evidence of.
type Category string

// The categories: something that was wanted, something stopped for want of permission, and a stale cursor.
const (
	Demand Category = "demand"
	Audit  Category = "audit"
	Retry  Category = "retry"
)

// CategoryOf sorts one row.
func CategoryOf(gap *world.Gap) Category {
	switch reason := gap.RejectionReason; {
	case strings.HasPrefix(reason, "APPROVAL_") || reason == string(gate.PrincipalNotAllowed):
		return Audit
	case reason == string(gate.StaleCursor):
		return Retry
	}
	return Demand
}

// Group sorts rows out. They may be in any order, and from any number of sessions.
func Group(gaps []*world.Gap) Backlog {
	var b Backlog
	// Tidying costs most, so each spelling is tidied once.
	spelled, items := map[cause]*Item{}, map[cause]*Item{}
	for _, gap := range gaps {
		if CategoryOf(gap) == Retry {
			b.Retries++
			continue
		}
		spelling := causeOf(gap)
		if item := spelled[spelling]; item != nil {
			item.add(gap)
			continue
		}
		key := spelling.tidied()
		if items[key] == nil {
			items[key] = (&Item{Latest: gap, FirstSeen: gap.Timestamp})
			if CategoryOf(gap) == Audit {
				b.Security = append(b.Security, items[key])
			} else {
				b.Items = append(b.Items, items[key])
			}
		}
		spelled[spelling] = items[key]
		items[key].add(gap)
	}
	rank(b.Items)
	rank(b.Security)
	return b
}

func (i *Item) add(gap *world.Gap) {
	i.Count++
	i.FirstSeen = min(i.FirstSeen, gap.Timestamp)
	if gap.Timestamp >= i.Latest.Timestamp {
		i.Latest = gap
	}
	if gap.Node != "" && len(i.Pages) < mostPages && !slices.Contains(i.Pages, gap.Node) {
		i.Pages = append(i.Pages, gap.Node)
	}
	if gap.Principal.Valid() && !slices.Contains(i.Principals, gap.Principal) {
		i.Principals = append(i.Principals, gap.Principal)
	}
}

// rank breaks a tie in favour of what was seen last.
func rank(items []*Item) {
	slices.SortStableFunc(items, func(a, b *Item) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(b.Latest.Timestamp, a.Latest.Timestamp))
	})
}
