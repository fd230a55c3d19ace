package world

import (
	"slices"

	"footfall/core/value"
)

// State is the app's reported state: top-level keys, each replaced whole.
type State struct {
	// slots is in the order that the keys came, and byKey indexes it.
	slots        []*slot
	byKey        map[string]*slot
	redactedKeys []string
	// Revision moves with each key that is set, before that is announced.
	Revision int
}

type slot struct {
	number   int
	key      string
	value    value.Value
	redacted bool
	// lost marks a value that did not survive a page load, until there is a new one.
	lost bool
	// setAt is the state's revision once the value was set.
	setAt int
	// summary is worked out when evidence first asks for it.
	summary string
	// writer is the last commit that changed the key, or nil for initial state.
	writer *Commit
}

// Get returns a key's real value, or undefined.
func (s *State) Get(key string) value.Value {
	if slot := s.byKey[key]; slot != nil {
		return slot.value
	}
	return value.Undefined
}

// Describe returns how a key that has a value is shown in evidence.
func (s *State) Describe(key string) (summary string, redacted bool) {
	slot := s.byKey[key]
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
	keys, items := make([]string, 0, len(s.slots)), make([]value.Value, 0, len(s.slots))
	for _, slot := range s.slots {
		if !slot.lost {
			keys, items = append(keys, slot.key), append(items, slot.value)
		}
	}
	return value.ObjectOf(keys, items)
}

func (s *State) slot(key string) *slot {
	found := s.byKey[key]
	if found == nil {
		if s.byKey == nil {
			s.byKey = map[string]*slot{}
		}
		found = &slot{number: len(s.slots), key: key, redacted: slices.Contains(s.redactedKeys, key)}
		s.slots, s.byKey[key] = append(s.slots, found), found
	}
	return found
}

func (s *State) lastWriter(key string) *Commit {
	if slot := s.byKey[key]; slot != nil {
		return slot.writer
	}
	return nil
}

func (w *World) set(slot *slot, v value.Value) {
	w.State.Revision++
	slot.value.Release()
	slot.value, slot.summary, slot.lost = v.Retain(), "", false
	slot.setAt = w.State.Revision
	w.stored.state.Touch(slot.number)
}
