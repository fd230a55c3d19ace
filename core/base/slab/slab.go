// Package slab allocates rows in batches, because in WebAssembly an allocation costs as much as a dozen calls.
//
// A batch is freed only when all its rows are, so it suits rows that grow old together.
package slab

const largestBatch = 32

// Slab hands out zeroed rows. The zero Slab is ready, and starts with small batches.
type Slab[T any] struct {
	batch []T
	used  int
}

// New returns a row that nobody else has.
func (s *Slab[T]) New() *T {
	if s.used == len(s.batch) {
		s.batch, s.used = make([]T, min(2*len(s.batch)+1, largestBatch)), 0
	}
	s.used++
	return &s.batch[s.used-1]
}
