// Package host is all that the core asks of its surroundings: the time, somewhere to warn, and being called back.
//
// The core has no goroutines, timers or locks. A host calls it from one thread, and app code that
// the core runs in mid-call may call back in.
package host

import "footfall/core/value"

// Host runs a session.
type Host interface {
	// Now returns the time in epoch milliseconds.
	Now() float64
	// Warn passes a message to the app's developer.
	Warn(message string)
	// Defer runs task after the current call has returned, in order, and before any timer.
	Defer(task func())
	// After runs task once ms have passed.
	After(ms float64, task func()) (cancel func())
	// Await passes on what a handler returned, or what that promises, as a deferred task.
	Await(result value.Value, then func(value.Value, error))
	// WatchPage calls changed whenever the page changes. A host with no page never calls it.
	WatchPage(changed func()) (stop func())
}

// Prefix starts every warning and error that the core writes.
const Prefix = "footfall: "

// Subjects can be made up without end, so past this many a warning may be given again.
const mostSaid = 10_000

// Warner sends the core's own warnings.
type Warner struct {
	Sink func(message string)
	said map[[2]string]bool
}

// Warn sends one warning.
func (w *Warner) Warn(message string) { w.Sink(Prefix + message) }

// First reports whether this is the first time that a topic comes up for a subject, for warnings given only once.
func (w *Warner) First(topic, subject string) bool {
	key := [2]string{topic, subject}
	if w.said[key] {
		return false
	}
	if w.said == nil || len(w.said) == mostSaid {
		w.said = map[[2]string]bool{}
	}
	w.said[key] = true
	return true
}

// Once sends a warning unless the topic has come up for this subject before.
func (w *Warner) Once(topic, subject, message string) {
	if w.First(topic, subject) {
		w.Warn(message)
	}
}
