package session

import (
	"cmp"
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/value"
	"footfall/core/world"
)

// Observer follows driven and sensed fires on a live page, and gives them their outcomes.
type Observer interface {
	// Observe takes a watch on. One that was carried over from an earlier document has Kept, and no Check.
	Observe(w *Watch) Observation
	// LookAgain says that the session or the page has changed.
	LookAgain()
}

// Observation is an observer's work on one fire.
type Observation interface {
	// Mark comes just before the last gesture. What follows is the fire's.
	Mark(done func())
	// Made says that the gesture is over.
	Made()
	// Wrote reports whether the gesture has sent a write.
	Wrote() bool
	// Drop ends it: the fire was settled in some other way, or the session is being loaded anew.
	Drop()
}

// Watch is a fire as its observer holds it, from before its gesture until its outcome can no longer be corrected.
type Watch struct {
	Record *world.Record
	Action *graph.Action
	// Check has the page as it was before the gesture.
	Check settle.PageCheck
	// WithinMs is how long the page gets to show an effect, once it is at rest.
	WithinMs float64
	// Driven is unset for a person's gesture.
	Driven bool
	// AmongOthers is as in Sensing.
	AmongOthers bool
	// AlreadySo says that the driver found nothing to do.
	AlreadySo bool
	// Missed says that its drag ended in another place than was meant.
	Missed bool
	// Moved says that it scrolled the page, which no observer sees.
	Moved bool
	// Kept is what the observer last asked to have stored.
	Kept string

	session     *Session
	observation Observation
	// settling is set while the observer's own verdict is being applied.
	settling bool
	// freed is called once the next driven fire may start, or is nil.
	freed func()
	// stopWaiting is set on a watch that was read from storage, until it has an observer.
	stopWaiting func()
	// keys gives the key of the payload that each field was filled from, by ref.
	keys map[int]string
}

// watches holds those that have not ended, by record number.
type watches struct {
	all    ordered.Map[int, *Watch]
	stored journal.Book
}

// SetObserver gives the session the observer of its live page, or with nil takes it away.
func (s *Session) SetObserver(observer Observer) {
	s.observer = observer
	s.handOverWatches()
}

// watch has the observer follow a fire, whose deadline and page check are set.
func (s *Session) watch(f *settle.Fire, driven bool) *Watch {
	w := &Watch{Record: f.Record, Action: f.Action, Check: f.PageCheck, WithinMs: f.Deadline.WithinMs, Driven: driven, session: s}
	f.Observed = true
	w.Action.Retain()
	s.watches.all.Set(f.Record.Number, w)
	w.observation = s.observer.Observe(w)
	return w
}

// watchOf is nil unless the fire is being observed.
func (s *Session) watchOf(r *world.Record) *Watch {
	if s.watches.all.Len() == 0 {
		return nil
	}
	return s.watches.all.Get(r.Number)
}

// State asks the part of the action's check that is about the session's state. Its Verdict is zero if there is none.
func (w *Watch) State() settle.Answer { return w.session.fires.AskState(w.Action) }

// StateHeldBefore reports whether that part held before the gesture, as it does if there is none.
func (w *Watch) StateHeldBefore() bool {
	f := w.session.fires.OpenFire(w.Record)
	return f != nil && f.StateHeldBefore()
}

// AwaitsReport reports whether the app has yet to report the state that the fire writes.
func (w *Watch) AwaitsReport() bool {
	f := w.session.fires.OpenFire(w.Record)
	return f != nil && f.Path == settle.OnReport && w.session.fires.IsPending(w.Record)
}

// Reported reports whether it has.
func (w *Watch) Reported() bool { return w.Record.EffectVerified == filter.Held }

// Settle gives the fire its outcome, or corrects the one that it has. state is the last answer of State.
func (w *Watch) Settle(rest *world.Rest, state settle.Answer) {
	s := w.session
	f := s.fires.OpenFire(w.Record)
	if f == nil {
		s.Correct(w.Record, rest)
		return
	}
	w.settling = true
	state.Rest = rest
	s.fires.Watch(f)
	s.fires.Deliver(f, state)
	w.settling = false
	w.Free()
}

// Free lets the driver go on to its next fire.
func (w *Watch) Free() {
	if freed := w.freed; freed != nil {
		w.freed = nil
		w.session.host.Defer(freed)
	}
}

// Keep has text stored for the observer of the next document.
func (w *Watch) Keep(text string) {
	if text != w.Kept {
		w.Kept = text
		w.session.watches.stored.Touch(w.Record.Number)
	}
}

// End says that nothing more will be learnt of the fire.
func (w *Watch) End() {
	s := w.session
	if s.watches.all.Get(w.Record.Number) != w {
		return
	}
	s.watches.all.Delete(w.Record.Number)
	s.watches.stored.Touch(w.Record.Number)
	w.Action.Release()
	w.endWait()
	w.Free()
}

func (w *Watch) endWait() {
	if w.stopWaiting != nil {
		w.stopWaiting()
		w.stopWaiting = nil
	}
}

// KeyOf names a field by its key in the payload, if it has one.
func (w *Watch) KeyOf(ref int, name string) string { return cmp.Or(w.keys[ref], name) }

func (w *Watch) drop() {
	if w.observation != nil {
		w.observation.Drop()
	}
	w.End()
}

// handOverWatches gives the observer those that were read from storage.
func (s *Session) handOverWatches() {
	for _, w := range s.watches.all.Values() {
		if s.observer != nil && w.observation == nil {
			w.endWait()
			w.observation = s.observer.Observe(w)
		}
	}
}

func (s *Session) dropWatches() {
	for _, w := range s.watches.all.Values() {
		w.drop()
	}
}

func (s *Session) watchBook() *journal.Book {
	isKept := func(key int) bool { return s.watches.all.Has(key) && s.watches.all.Get(key).Kept != "" }
	s.watches.stored = journal.Book{
		Name: "watches", Optional: true, Has: isKept, Columns: s.watchColumns,
		Keys: func() []int {
			return slices.DeleteFunc(slices.Sorted(slices.Values(s.watches.all.Keys())), func(key int) bool { return !isKept(key) })
		},
	}
	return &s.watches.stored
}

// watchColumns forgets a watch whose record or action has gone.
func (s *Session) watchColumns(c *codec.Row, key int) {
	w := s.watches.all.Get(key)
	if c.Reading() {
		w = &Watch{Record: s.world.Numbered(key), session: s}
	}
	c.Number(&w.WithinMs)
	c.Flag(&w.Driven)
	c.Text(&w.Kept)
	if !c.Reading() || w.Record == nil {
		return
	}
	w.Action = s.storedAction(w.Record.Cause.ActionID)
	if w.Action != nil {
		s.watches.all.Set(key, w)
	}
}

// navigates reports whether a fire's handler would only take a followed page to an address, which makes it a driven fire.
func (s *Session) navigates(action *graph.Action, instance *string) bool {
	return s.surface.ByRouter(action, instance) && s.observer != nil && s.page.Locates(action.GoTo)
}

// prepareWatch gives a fire on the live page what its observer starts from.
func (s *Session) prepareWatch(f *settle.Fire, payload value.Value) *Watch {
	f.Deadline = &settle.Deadline{WithinMs: orElse(f.Action.VerifyWithinMs, s.page.WithinMs())}
	f.PageCheck = s.page.NewCheck(f.Action, f.Record.Instance)
	f.PageCheck.Expect(payload)
	return s.watch(f, true)
}

// lookAgain has every fire that waits for evidence look for it, after the session has changed.
func (s *Session) lookAgain() {
	s.fires.LookAgain()
	if s.observer != nil {
		s.observer.LookAgain()
	}
}
