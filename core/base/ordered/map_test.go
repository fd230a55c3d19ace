package ordered_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/base/ordered"
	"footfall/core/tools/coretest/testvalue"
)

func TestMapBehavesLikeAListOfEntries(t *testing.T) {
	testvalue.Property(t, func(t *rapid.T) {
		var m ordered.Map[int, int]
		var keys, values []int
		for step, choice := range rapid.SliceOf(rapid.IntRange(0, 9)).Draw(t, "steps") {
			key, deleting := choice/2, choice%2 == 1
			at := slices.Index(keys, key)
			if m.Has(key) != (at >= 0) || at >= 0 && m.Get(key) != values[at] || at < 0 && m.Get(key) != 0 {
				t.Fatalf("key %d reads as %d in %v, %v", key, m.Get(key), keys, values)
			}
			if !deleting {
				m.Set(key, step)
			} else if m.Delete(key) != (at >= 0) {
				t.Fatalf("Delete(%d) is wrong about %v", key, keys)
			}
			switch {
			case deleting && at >= 0:
				keys, values = slices.Delete(keys, at, at+1), slices.Delete(values, at, at+1)
			case at >= 0:
				values[at] = step
			case !deleting:
				keys, values = append(keys, key), append(values, step)
			}
			if m.Len() != len(keys) || !slices.Equal(m.Keys(), keys) || !slices.Equal(m.Values(), values) {
				t.Fatalf("got %v, %v, want %v, %v", m.Keys(), m.Values(), keys, values)
			}
		}
	})
}

func TestChangesDuringIteration(t *testing.T) {
	for _, c := range []struct{ name, whileAtB, want string }{
		{"an added entry has its turn", "+e", "abcde"},
		{"a deleted entry loses its turn", "-c", "abd"},
		{"the current entry can go", "-b", "abcd"},
		{"so can it and the next", "-b -c", "abd"},
		{"so can it and all before it", "-b -a", "abcd"},
		{"an entry added again comes last", "-b +b", "abcdb"},
		{"an emptied map can be refilled", "-a -b -c -d +e", "abe"},
		{"setting an entry does not move it", "+a +c", "abcd"},
	} {
		var m ordered.Map[string, bool]
		for _, key := range []string{"a", "b", "c", "d"} {
			m.Set(key, true)
		}
		got := ""
		for key := range m.All() {
			got += key
			if got != "ab" {
				continue
			}
			for change := range strings.FieldsSeq(c.whileAtB) {
				if change[0] == '+' {
					m.Set(change[1:], true)
				} else {
					m.Delete(change[1:])
				}
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestEmptyListsAreNotNil(t *testing.T) {
	var m ordered.Map[string, int]
	if m.Keys() == nil || m.Values() == nil {
		t.Errorf("got %#v and %#v", m.Keys(), m.Values())
	}
}
