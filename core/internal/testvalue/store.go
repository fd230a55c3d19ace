package testvalue

import "footfall/core/journal"

// Store is a journal.Store that acknowledges only when it is told to.
type Store struct {
	// Batches holds each saved change as "book/key row".
	Batches [][]string
	// Saved holds each batch's acknowledgement.
	Saved []func()
}

// Save notes a batch.
func (s *Store) Save(changes []journal.Change, saved func()) {
	var batch []string
	for _, change := range changes {
		batch = append(batch, change.Book+"/"+change.Key+" "+change.Row.Literal())
	}
	s.Batches, s.Saved = append(s.Batches, batch), append(s.Saved, saved)
}

// AcknowledgeAll acknowledges every batch so far, even those that it has acknowledged before.
func (s *Store) AcknowledgeAll() {
	for _, saved := range s.Saved {
		saved()
	}
}
