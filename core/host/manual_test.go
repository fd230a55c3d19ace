package host_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/host"
	"footfall/core/value"
)

func TestDeferredTasksRunBeforeTimersAndTimersInOrder(t *testing.T) {
	var h host.Manual
	var got []string
	note := func(what string) func() { return func() { got = append(got, fmt.Sprint(what, " at ", h.Now())) } }
	h.After(20, note("late"))
	h.After(10, func() { h.Defer(note("deferred by a timer")) })
	h.After(10, note("second of its time"))
	h.After(5, note("cancelled"))()
	h.After(21, note("too late"))
	h.After(0, note("at once"))
	h.Defer(note("deferred"))
	h.Advance(20)

	want := []string{"deferred at 0", "at once at 0", "deferred by a timer at 10", "second of its time at 10", "late at 20"}
	if diff := cmp.Diff(want, got); diff != "" || h.Idle() {
		t.Errorf("idle: %v\n%s", h.Idle(), diff)
	}
}

func TestAPromiseKeepsItsFirstResultAndDeliversItLater(t *testing.T) {
	var h host.Manual
	var got []float64
	promise := &host.Promise{}
	h.Await(value.Opaque(promise), func(v value.Value, _ error) { got = append(got, v.Num()) })
	h.Drain()
	promise.Finish(value.Int(1), nil)
	promise.Finish(value.Int(2), nil)
	if got != nil {
		t.Fatalf("%v was delivered in mid-call", got)
	}
	h.Drain()
	if diff := cmp.Diff([]float64{1}, got); diff != "" {
		t.Error(diff)
	}
}
