package session

import (
	"cmp"
	"math"
	"strconv"

	"footfall/core/base/ordered"
	"footfall/core/value"
	"footfall/core/world"
)

// DefaultRows is how many rows each ledger keeps unless told otherwise.
const DefaultRows = 20_000

// Retention bounds what grows.
type Retention struct {
	// Rows is DefaultRows if zero.
	Rows int
	// OnDrop is a function that is given an array of dropped rows and the name of their ledger, or undefined.
	OnDrop value.Value
}

const allRows = math.MaxInt32

func readRetention(authored value.Value) Retention {
	r := Retention{OnDrop: authored.Get("onDrop")}
	if rows := authored.Get("rows"); !rows.IsNullish() {
		r.Rows = int(min(rows.Num(), allRows))
	}
	return r
}

// trimmer gathers the rows that one round of trimming drops.
type trimmer struct {
	rows    int
	onDrop  value.Value
	collect world.Dropped
	batches ordered.Map[string, []value.Value]
	// dropping is set by the first drop, and warned once the app has been told.
	dropping, warned bool
}

func (k *trimmer) init(options Retention) {
	k.rows, k.onDrop = cmp.Or(options.Rows, DefaultRows), options.OnDrop.Retain()
	wanted := k.onDrop.IsFunction()
	k.collect = func(ledger string, row value.Encoder) {
		k.dropping = true
		if wanted {
			k.batches.Set(ledger, append(k.batches.Get(ledger), value.Of(row)))
		}
	}
}

// trimLedgers ends each step that adds a row. Nothing is dropped in the middle of one.
func (s *Session) trimLedgers() {
	k := &s.trimmer
	for s.fires.OpenCount() > k.rows && s.fires.Oldest().Accepted() {
		k.dropping = true
		s.supersede(s.fires.Oldest().Record)
	}
	s.world.Trim(k.rows, k.collect)
	s.approvals.Trim(k.rows, k.collect)
	s.journeys.Trim(k.rows, k.collect)
	s.surface.Trim(k.rows, k.collect)
	if k.dropping && !k.warned || k.batches.Len() > 0 {
		s.reportDrops()
	}
}

func (s *Session) supersede(r *world.Record) {
	s.fires.Dequeue(r)
	s.world.Amend(r, func() { r.Outcome = world.Superseded })
	s.fires.Settle(r, unobservable)
	s.world.Bump()
	s.announce(r)
}

func (s *Session) reportDrops() {
	k := &s.trimmer
	if !k.warned {
		k.warned = true
		s.warn.Warn("each ledger keeps its newest " + strconv.Itoa(k.rows) + " rows, and older ones are now being dropped. " +
			"session.retention() counts them. Raise retention.rows to keep more, or collect them with retention.onDrop.")
	}
	for ledger, rows := range k.batches.All() {
		k.batches.Delete(ledger)
		if _, err := k.onDrop.Call(value.Array(rows...), value.String(ledger)); err != nil {
			s.warn.Once("onDrop", "", "retention.onDrop threw "+err.Error()+". Those rows are lost, and later throws are not shown.")
		}
	}
}

// Kept says how much of each ledger is left.
type Kept struct {
	Rows    int
	Ledgers []world.Count
}

// Kept counts the rows that are kept and those that were dropped.
func (s *Session) Kept() Kept {
	counts := append(s.world.Counts(s.fires.OpenCount()), s.approvals.Counts()...)
	return Kept{s.trimmer.rows, append(counts, s.journeys.Count(), s.surface.Count())}
}

// DrainGaps empties the gap ledger, and returns what it held.
func (s *Session) DrainGaps() []*world.Gap { return s.world.DrainGaps() }

// Encode writes the counts.
func (k Kept) Encode(w value.Writer) {
	w.Object()
	w.Key("rows")
	if k.Rows == allRows {
		w.Number(math.Inf(1))
	} else {
		w.Int(k.Rows)
	}
	for _, count := range k.Ledgers {
		w.Key(count.Ledger).Object()
		w.Key("kept").Int(count.Kept)
		w.Key("dropped").Int(count.Dropped)
		w.End()
	}
	w.End()
}
