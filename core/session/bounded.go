package session

import "slices"

// appendBounded returns a new list of at most limit items: the newest of kept, and then item.
func appendBounded[T any](kept []T, item T, limit int) []T {
	return append(slices.Clip(kept[max(len(kept)-limit+1, 0):]), item)
}
