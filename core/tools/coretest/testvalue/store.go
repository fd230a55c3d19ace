package testvalue

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

// Store is a journal.Store in memory. The zero Store is empty, has no limit and acknowledges at once.
type Store struct {
	Items map[string]string
	// Quota is how many bytes fit, or 0 for any number. Blocked makes every call fail.
	Quota   int
	Blocked bool
	// Late keeps each acknowledgement in Flushes, for the test to give.
	Late    bool
	Flushes []func(error)
	// Written lists the keys that were set.
	Written []string
}

// ErrBlocked and ErrFull are the store's refusals.
var (
	ErrBlocked = errors.New("SecurityError")
	ErrFull    = errors.New("QuotaExceededError")
)

// Get returns an item.
func (s *Store) Get(key string) (text string, found bool, err error) {
	if s.Blocked {
		return "", false, ErrBlocked
	}
	text, found = s.Items[key]
	return text, found, nil
}

// Set stores an item, if it fits.
func (s *Store) Set(key, text string) error {
	switch {
	case s.Blocked:
		return ErrBlocked
	case s.Quota > 0 && s.Size()-len(s.Items[key])+len(text) > s.Quota:
		return ErrFull
	case s.Items == nil:
		s.Items = map[string]string{}
	}
	s.Items[key], s.Written = text, append(s.Written, key)
	return nil
}

// Remove deletes an item.
func (s *Store) Remove(key string) {
	if !s.Blocked {
		delete(s.Items, key)
	}
}

// Flush acknowledges, unless the store is Late.
func (s *Store) Flush(done func(error)) {
	if s.Late {
		s.Flushes = append(s.Flushes, done)
	} else {
		done(nil)
	}
}

// AcknowledgeAll acknowledges every flush so far, even those that it has acknowledged before.
func (s *Store) AcknowledgeAll() {
	for _, done := range s.Flushes {
		done(nil)
	}
}

// Size counts the bytes of all items.
func (s *Store) Size() (size int) {
	for _, text := range s.Items {
		size += len(text)
	}
	return size
}

// Text returns all that is stored, an item to a line.
func (s *Store) Text() string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(s.Items)) {
		lines = append(lines, key+" "+s.Items[key])
	}
	return strings.Join(lines, "\n")
}
