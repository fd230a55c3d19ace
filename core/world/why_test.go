package world_test

import (
	"strconv"
	"strings"
	"testing"

	"footfall/core/value"
	"footfall/core/world"
)

// write commits a change to one key, by a record that read some others.
func write(w *world.World, key string, reads ...string) {
	w.Commit(w.Draft("step", world.Cause{}, world.Attribution{}, 0), value.Object(value.F(key, value.Bool(true))), reads)
}

func TestWhySaysWhenItStopsShort(t *testing.T) {
	chain := func(w *world.World, causes int) {
		for i := causes; i > 0; i-- {
			write(w, strconv.Itoa(i), strconv.Itoa(i+1))
		}
		write(w, "last", "1")
	}
	fan := func(w *world.World, causes int) {
		var keys []string
		for i := range causes {
			keys = append(keys, strconv.Itoa(i))
			write(w, keys[i])
		}
		write(w, "last", keys...)
	}
	for _, c := range []struct {
		name          string
		build         func(*world.World, int)
		causes, shown int
		cut           bool
	}{
		{"twenty deep", chain, 20, 21, false},
		{"deeper", chain, 21, 21, true},
		{"a hundred commits", fan, 99, 100, false},
		{"more", fan, 100, 100, true},
	} {
		w := world.New(world.Options{})
		c.build(w, c.causes)
		why := w.Why("last")
		if shown, cut := strings.Count(why, "step#"), strings.Contains(why, "was cut"); shown != c.shown || cut != c.cut {
			t.Errorf("%s: shows %d commits with cut=%v, want %d with cut=%v", c.name, shown, cut, c.shown, c.cut)
		}
	}
}

func TestAKeyCannotAddALineToWhy(t *testing.T) {
	w := world.New(world.Options{})
	write(w, "a\nb")
	if why := w.Why("a\nb"); strings.Count(why, "\n") != 1 {
		t.Errorf("want a heading and one cause, got:\n%s", why)
	}
}
