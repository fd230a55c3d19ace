package world

// Follower tells whether any of some state keys has been set since it last looked, without looking them up again.
type Follower struct {
	keys []string
	// slots has nil for a key that had none. revision is one more than the state's when it last looked.
	slots    []*slot
	revision int
}

// Follow returns a follower that has not looked yet. It is of no use once the world has been cleared.
func Follow(keys []string) Follower { return Follower{keys: keys, slots: make([]*slot, len(keys))} }

// Changed is true the first time.
func (f *Follower) Changed(state *State) bool {
	seen := f.revision
	f.revision = state.Revision + 1
	if seen == f.revision {
		return false
	}
	changed := seen == 0
	for i, slot := range f.slots {
		if slot == nil {
			slot = state.byKey[f.keys[i]]
			f.slots[i] = slot
		}
		changed = changed || slot != nil && slot.setAt >= seen
	}
	return changed
}
