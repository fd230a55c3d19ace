package host

import (
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/value"
)

// Manual is a Host for Go programs and tests. Nothing happens until its owner calls Drain, Advance or ChangePage.
// The zero Manual is ready.
type Manual struct {
	// Time is what Now returns.
	Time float64
	// Warnings collects what Warn was given.
	Warnings []string

	tasks    []func()
	timers   []*timer
	watchers ordered.Map[*func(), struct{}]
}

type timer struct {
	due  float64
	task func()
}

// Now returns Time.
func (m *Manual) Now() float64 { return m.Time }

// Warn appends to Warnings.
func (m *Manual) Warn(message string) { m.Warnings = append(m.Warnings, message) }

// Defer queues a task for Drain.
func (m *Manual) Defer(task func()) { m.tasks = append(m.tasks, task) }

// After sets a timer for Advance.
func (m *Manual) After(ms float64, task func()) (cancel func()) {
	t := &timer{m.Time + ms, task}
	at := len(m.timers)
	for at > 0 && m.timers[at-1].due > t.due {
		at--
	}
	m.timers = slices.Insert(m.timers, at, t)
	return func() { m.timers = slices.DeleteFunc(m.timers, func(other *timer) bool { return other == t }) }
}

// Await waits for a Promise. Any other result is ready already.
func (m *Manual) Await(result value.Value, then func(value.Value, error)) {
	promise, ok := result.Handle().(*Promise)
	switch {
	case !ok:
		m.Defer(func() { then(result, nil) })
	case promise.done:
		m.Defer(func() { then(promise.result, promise.err) })
	default:
		promise.waiting = append(promise.waiting, func() { m.Await(result, then) })
	}
}

// WatchPage subscribes to ChangePage.
func (m *Manual) WatchPage(changed func()) (stop func()) {
	m.watchers.Set(&changed, struct{}{})
	return func() { m.watchers.Delete(&changed) }
}

// ChangePage announces that the page has changed.
func (m *Manual) ChangePage() {
	for changed := range m.watchers.All() {
		(*changed)()
	}
}

// Drain runs deferred tasks until none is left.
func (m *Manual) Drain() {
	for len(m.tasks) > 0 {
		task := m.tasks[0]
		m.tasks = m.tasks[1:]
		task()
	}
}

// Advance lets ms pass, running deferred tasks and each timer that falls due.
func (m *Manual) Advance(ms float64) {
	end := m.Time + ms
	for m.Drain(); len(m.timers) > 0 && m.timers[0].due <= end; m.Drain() {
		t := m.timers[0]
		m.timers, m.Time = m.timers[1:], t.due
		t.task()
	}
	m.Time = end
}

// Idle reports whether no task, timer or page watcher is waiting.
func (m *Manual) Idle() bool { return len(m.tasks)+len(m.timers)+m.watchers.Len() == 0 }

// Promise is a result that a handler on a Manual host will have later.
// The handler returns value.Opaque of it.
type Promise struct {
	value.Inert
	done    bool
	result  value.Value
	err     error
	waiting []func()
}

// Finish supplies the result. Later calls change nothing.
func (p *Promise) Finish(result value.Value, err error) {
	if p.done {
		return
	}
	p.done, p.result, p.err = true, result, err
	for _, wake := range p.waiting {
		wake()
	}
}
