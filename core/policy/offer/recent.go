package offer

import (
	"footfall/core/base/ledger"
	"footfall/core/store/journal"
	"footfall/core/value"
)

// Standing says what has become of an id.
type Standing string

// The standings.
const (
	Retained Standing = "retained"
	Evicted  Standing = "evicted"
	Unknown  Standing = "unknown"
)

// defaultLimit is how many offers, and how many acknowledgements, a session keeps unless told otherwise.
const defaultLimit = 500

// Recent keeps the newest rows of one kind, under ids that count from 1.
type Recent[Row any] struct {
	prefix string
	log    ledger.Log[Row]
	stored journal.Book
}

// add reports whether the row pushed the oldest out.
func (s *Recent[Row]) add(row Row) (dropped bool) {
	s.stored.Touch(s.log.Next())
	_, dropped = s.log.Append(row)
	if dropped {
		s.stored.Touch(s.log.Dropped() - 1)
	}
	return dropped
}

// Find returns the row with an id, if it is Retained.
func (s *Recent[Row]) Find(id string) (row Row, standing Standing) {
	prefix, number, ok := ledger.SplitID(id)
	if !ok || prefix != s.prefix || number < 1 || number > s.log.Next() {
		return row, Unknown
	}
	if found, kept := s.log.At(number - 1); kept && id == s.id(number) {
		return found, Retained
	}
	return row, Evicted
}

// Rows returns the rows that are kept, oldest first, until the next is added.
func (s *Recent[Row]) Rows() []Row { return s.log.Rows() }

// Dropped returns how many rows were dropped for room.
func (s *Recent[Row]) Dropped() int { return s.log.Dropped() }

func (s *Recent[Row]) id(number int) string { return ledger.ID(s.prefix, number) }

// Retention says how many of the rows are left.
type Retention struct {
	Minted, Dropped int
	// First and Last are empty while nothing is kept.
	First, Last string
}

// Retention counts what was minted and dropped.
func (s *Recent[Row]) Retention() Retention {
	r := Retention{Minted: s.log.Next(), Dropped: s.log.Dropped()}
	if r.Minted > r.Dropped {
		r.First, r.Last = s.id(r.Dropped+1), s.id(r.Minted)
	}
	return r
}

// Encode writes the counts.
func (r Retention) Encode(w value.Writer) {
	w.Object()
	w.Key("minted").Int(r.Minted)
	w.Key("dropped").Int(r.Dropped)
	value.PutText(w, "firstRetained", r.First)
	value.PutText(w, "lastRetained", r.Last)
	w.End()
}
