package world

import (
	"slices"

	"footfall/core/ordered"
	"footfall/core/value"
)

// State is the app's reported state: top-level keys, each replaced whole.
type State struct {
	slots        ordered.Map[string, *slot]
	redactedKeys []string
	// Revision moves with each key that is set, before that is announced.
	Revision int
}

type slot struct {
	key      string
	value    value.Value
	redacted bool
	// summary is worked out when evidence first asks for it.
	summary string
	// writer is the last commit that changed the key, or nil for initial state.
	writer *Commit
}

// Get returns a key's real value, or undefined.
func (s *State) Get(key string) value.Value {
	if slot := s.slots.Get(key); slot != nil {
		return slot.value
	}
	return value.Undefined
}

// Describe returns how a key that has a value is shown in evidence.
func (s *State) Describe(key string) (summary string, redacted bool) {
	slot := s.slots.Get(key)
	if slot.redacted {
		return value.Redacted, true
	}
	if slot.summary == "" {
		slot.summary = slot.value.Summary()
	}
	return slot.summary, false
}

// Value returns all of the state, unredacted.
func (s *State) Value() value.Value {
	items := make([]value.Value, 0, s.slots.Len())
	for _, slot := range s.slots.All() {
		items = append(items, slot.value)
	}
	return value.ObjectOf(s.slots.Keys(), items)
}

func (s *State) slot(key string) *slot {
	found := s.slots.Get(key)
	if found == nil {
		found = &slot{key: key, redacted: slices.Contains(s.redactedKeys, key)}
		s.slots.Set(key, found)
	}
	return found
}

func (s *State) lastWriter(key string) *Commit {
	if slot := s.slots.Get(key); slot != nil {
		return slot.writer
	}
	return nil
}

func (w *World) set(slot *slot, v value.Value) {
	w.State.Revision++
	slot.value.Release()
	slot.value, slot.summary = v.Retain(), ""
	if w.journal != nil && !slot.redacted {
		w.journal.Put("state", slot.key, v)
	}
}
