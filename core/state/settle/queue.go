package settle

import (
	"slices"

	"footfall/core/world"
)

// queue holds fires in the order of their records. It is nearly always short, so it beats a map.
type queue []*Fire

func (q queue) search(r *world.Record) (at int, found bool) {
	low, high := 0, len(q)
	for low < high {
		if middle := (low + high) / 2; q[middle].Record.Number < r.Number {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(q) && q[low].Record.Number == r.Number
}

func (q queue) find(r *world.Record) *Fire {
	if at, found := q.search(r); found {
		return q[at]
	}
	return nil
}

func (q *queue) add(f *Fire) {
	*q = append(*q, f)
	// A listener's fire can get here before the one that it heard of.
	for s, at := *q, len(*q)-1; at > 0 && s[at-1].Record.Number > f.Record.Number; at-- {
		s[at], s[at-1] = s[at-1], f
	}
}

func (q *queue) remove(r *world.Record) bool {
	s := *q
	switch at, found := s.search(r); {
	case !found:
		return false
	case at == len(s)-1:
		s[at], *q = nil, s[:at]
	case at == 0:
		s[0], *q = nil, s[1:]
	default:
		*q = slices.Delete(s, at, at+1)
	}
	return true
}
