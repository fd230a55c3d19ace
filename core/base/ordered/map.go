// Package ordered has a map that remembers insertion order, as JavaScript's Map does.
package ordered

import (
	"iter"
	"slices"
)

// Map keeps its entries in the order they were first set. The zero Map is empty and ready.
type Map[K comparable, V any] struct {
	entries     map[K]*entry[K, V]
	first, last *entry[K, V]
}

type entry[K comparable, V any] struct {
	key        K
	value      V
	prev, next *entry[K, V]
	deleted    bool
}

// Len returns the number of entries.
func (m *Map[K, V]) Len() int { return len(m.entries) }

// Get returns the value for key, or the zero value.
func (m *Map[K, V]) Get(key K) (value V) {
	if e := m.entries[key]; e != nil {
		return e.value
	}
	return value
}

// Has reports whether key is set.
func (m *Map[K, V]) Has(key K) bool { return m.entries[key] != nil }

// Set adds an entry at the end, or changes it where it stands.
func (m *Map[K, V]) Set(key K, value V) {
	if e := m.entries[key]; e != nil {
		e.value = value
		return
	}
	if m.entries == nil {
		m.entries = map[K]*entry[K, V]{}
	}
	e := &entry[K, V]{key: key, value: value, prev: m.last}
	m.entries[key] = e
	*m.after(m.last) = e
	m.last = e
}

// Delete removes an entry and reports whether it was there.
func (m *Map[K, V]) Delete(key K) bool {
	e := m.entries[key]
	if e == nil {
		return false
	}
	delete(m.entries, key)
	e.deleted = true
	*m.after(e.prev) = e.next
	if e.next == nil {
		m.last = e.prev
	} else {
		e.next.prev = e.prev
	}
	return true
}

// All yields the entries in order. Entries added meanwhile are yielded, and those deleted before their turn are not.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for e := m.first; e != nil && yield(e.key, e.value); e = *m.after(e) {
			for e != nil && e.deleted {
				e = e.prev
			}
		}
	}
}

// Keys returns the keys in order. It is never nil.
func (m *Map[K, V]) Keys() []K {
	keys := slices.Grow([]K{}, m.Len())
	for e := m.first; e != nil; e = e.next {
		keys = append(keys, e.key)
	}
	return keys
}

// Values returns the values in order. It is never nil.
func (m *Map[K, V]) Values() []V {
	values := slices.Grow([]V{}, m.Len())
	for e := m.first; e != nil; e = e.next {
		values = append(values, e.value)
	}
	return values
}

// after returns the link that follows e, or the head of the list if e is nil.
func (m *Map[K, V]) after(e *entry[K, V]) **entry[K, V] {
	if e == nil {
		return &m.first
	}
	return &e.next
}
