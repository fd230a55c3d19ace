package ledger_test

import (
	"slices"
	"testing"

	"footfall/core/base/ledger"
)

func TestRowsKeepTheirNumbersWhenOlderOnesAreDropped(t *testing.T) {
	for _, c := range []struct {
		limit         int
		dropped, kept []string
	}{
		{0, nil, []string{"a", "b", "c"}},
		{3, nil, []string{"a", "b", "c"}},
		{2, []string{"a"}, []string{"b", "c"}},
		{1, []string{"a", "b"}, []string{"c"}},
	} {
		log, rows := ledger.Log[string]{Limit: c.limit}, []string{"a", "b", "c"}
		var dropped []string
		for _, row := range rows {
			if oldest, ok := log.Append(row); ok {
				dropped = append(dropped, oldest)
			}
		}
		if !slices.Equal(dropped, c.dropped) || !slices.Equal(log.Rows(), c.kept) || log.Dropped() != len(c.dropped) || log.Next() != 3 {
			t.Errorf("limit %d: dropped %v (%d), kept %v, next %d", c.limit, dropped, log.Dropped(), log.Rows(), log.Next())
		}
		for n := -1; n <= len(rows); n++ {
			row, kept := log.At(n)
			if kept != (n >= len(c.dropped) && n < len(rows)) || kept && row != rows[n] {
				t.Errorf("limit %d: At(%d) = %q, %v", c.limit, n, row, kept)
			}
		}
	}
}

func TestIDsSplitAtTheLastHash(t *testing.T) {
	for _, c := range []struct {
		id, name string
		n        int
	}{{"cart.pay#0", "cart.pay", 0}, {"sync:/a#top#12", "sync:/a#top", 12}} {
		if got := ledger.ID(c.name, c.n); got != c.id {
			t.Errorf("got %s, want %s", got, c.id)
		}
		if name, n, ok := ledger.SplitID(c.id); name != c.name || n != c.n || !ok {
			t.Errorf("%s split into %q, %d, %v", c.id, name, n, ok)
		}
	}
	for _, id := range []string{"", "pay", "pay#", "pay#x", "pay#-1", "pay#99999999999999999999"} {
		if _, _, ok := ledger.SplitID(id); ok {
			t.Errorf("%q was taken for an id", id)
		}
	}
}

func TestALogAtItsLimitKeepsTheNewestRowsAndAllocatesNothing(t *testing.T) {
	log := ledger.Log[int]{Limit: 10}
	fill := func() {
		for range 100 {
			log.Append(log.Next())
			if log.Rows()[0] != log.Dropped() || log.Rows()[log.Len()-1] != log.Next()-1 || !slices.IsSorted(log.Rows()) {
				t.Fatalf("after %d rows it holds %v", log.Next(), log.Rows())
			}
		}
	}
	if allocations := testing.AllocsPerRun(5, fill); allocations > 0 || log.Len() != 10 {
		t.Errorf("%v allocations, %d rows", allocations, log.Len())
	}
}
