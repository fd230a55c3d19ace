package session

import (
	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/core/world"
)

// Events is what a session announces. Nothing is replayed.
type Events struct {
	// Transition follows each change to a record, with the record as it stood then.
	Transition Emitter[*world.Record]
	State      Emitter[StateEvent]
	Structure  Emitter[StructureEvent]
	Gap        Emitter[*world.Gap]
	Confirm    Emitter[*approval.Row]
	// Settled follows each fire as it comes to rest. It is for Go only, and On does not know it.
	Settled Emitter[*world.Settlement]
	// Corrected follows each correction, with the newest outcome. It too is for Go only: others hear of the correction's row.
	Corrected Emitter[*world.Settlement]
	// Dialog comes just before a native dialog blocks the page, with its kind and text. It is for Go only.
	Dialog Emitter[value.Value]
	// Answered follows each answer that told an agent of a fire or an ask. It is for the inspector, and carries nothing.
	Answered Emitter[value.Value]

	byName map[string]anyEmitter
}

// StateEvent says that the state version has moved.
type StateEvent struct{ Version, StateVersion int }

// StructureEvent says that the structure version has moved.
type StructureEvent struct{ Version, StructureVersion int }

// Emitter calls listeners at once, in the order they subscribed.
type Emitter[T value.Encoder] struct {
	name      string
	warn      *host.Warner
	listeners ordered.Map[*func(T) error, struct{}]
}

type anyEmitter interface {
	init(name string, warn *host.Warner)
	onAny(listener func(value.Encoder) error) (off func())
}

func (e *Events) init(warn *host.Warner) {
	e.byName = map[string]anyEmitter{"transition": &e.Transition, "state": &e.State, "structure": &e.Structure, "gap": &e.Gap, "confirm": &e.Confirm}
	e.byName["inspector:answered"] = &e.Answered
	e.Settled.init("settlement", warn)
	e.Dialog.init("dialog", warn)
	e.Corrected.init("correction", warn)
	for name, emitter := range e.byName {
		emitter.init(name, warn)
	}
}

// On subscribes to an event by its name. An unknown name is accepted and never fires.
func (e *Events) On(name string, listener func(value.Encoder) error) (off func()) {
	if emitter := e.byName[name]; emitter != nil {
		return emitter.onAny(listener)
	}
	return func() {}
}

// On subscribes. A listener's error becomes a warning and stops nothing. off can be called more than once.
func (e *Emitter[T]) On(listener func(T) error) (off func()) {
	e.listeners.Set(&listener, struct{}{})
	return func() { e.listeners.Delete(&listener) }
}

func (e *Emitter[T]) init(name string, warn *host.Warner) { e.name, e.warn = name, warn }

func (e *Emitter[T]) onAny(listener func(value.Encoder) error) (off func()) {
	return e.On(func(payload T) error { return listener(payload) })
}

func (e *Emitter[T]) emit(payload T) {
	for listener := range e.listeners.All() {
		if err := (*listener)(payload); err != nil {
			e.warn.Warn("a listener for " + text.Quote(e.name) + " threw " + err.Error())
		}
	}
}

// list puts a record into history, and tells the books that follow it before any listener.
func (s *Session) list(r *world.Record) {
	s.world.List(r)
	s.once.Listed(r)
	s.journeys.Listed(r)
	s.announce(r)
}

// announce emits a copy, since an earlier listener may change the record before a later one hears of it.
func (s *Session) announce(r *world.Record) {
	s.QueueLapse()
	if s.Events.Transition.listeners.Len() > 0 {
		s.Events.Transition.emit(new(*r))
	}
}

func (s *Session) announceRest(r *world.Record) {
	if s.Events.Settled.listeners.Len() > 0 {
		s.Events.Settled.emit(r.Settlement())
	}
}

func (s *Session) announceConfirm(row *approval.Row) {
	s.trimLedgers() // First, so that a listener finds the ask gone that this one has made lapse.
	s.Events.Confirm.emit(row)
}

func (s *Session) stateMoved() {
	s.world.BumpState()
	s.QueueLapse()
	s.Events.State.emit(StateEvent{s.world.Version, s.world.StateVersion})
}

func (s *Session) structureMoved() {
	s.world.BumpStructure()
	s.QueueLapse()
	s.Events.Structure.emit(StructureEvent{s.world.Version, s.world.StructureVersion})
}

// Encode writes the event.
func (e StateEvent) Encode(w value.Writer) {
	writeVersions(w, e.Version, "stateVersion", e.StateVersion)
}

// Encode writes the event.
func (e StructureEvent) Encode(w value.Writer) {
	writeVersions(w, e.Version, "structureVersion", e.StructureVersion)
}

func writeVersions(w value.Writer, version int, key string, other int) {
	w.Object()
	w.Key("version").Int(version)
	w.Key(key).Int(other)
	w.End()
}
