// Package lesson collects what a tab is shown, by a person or by an agent's uses, for sensor/teach to learn from.
//
// A lesson is plain data from which the link has taken the secrets. sensor/teach describes its kinds.
package lesson

import (
	"slices"
	"strconv"

	"footfall/core/value"
	"footfall/sensor/protocol"
)

const (
	mostLessons = 3000
	// mostSize leaves most of a tab's storage to the session and the app.
	mostSize = 1_500_000
	// mostAfterGesture and outcomeWithinMs bound what is kept of a page that never comes to rest.
	mostAfterGesture = 40
	outcomeWithinMs  = 30_000
	mostSought       = 8
	stateKey         = "state"
)

// Store keeps plain data under keys. Writing null removes a key.
type Store interface {
	Read(key string) value.Value
	Write(key string, data value.Value) error
}

// Book has one tab's lessons.
type Book struct {
	// Recording says that the person's gestures are lessons, and Pointing that their next click picks a text.
	Recording, Pointing, Full bool
	// Declined has the keys of the drafts that the person turned down.
	Declined []string

	store   Store
	now     func() float64
	order   func(value.Value)
	changed func()
	// lessons has a place for each. Those of earlier documents are read when they are first wanted.
	lessons []value.Value
	// size counts the characters that they take up in the store.
	size int
	// use is the id of the agent's use that the driver is at work on, or "".
	use string
	// gestureAt is when the latest gesture was made, and since counts the lessons after it.
	gestureAt float64
	since     int
	// sought is what was last entered, which the next document may show.
	sought []string
}

// Open takes up the stored lessons. order tells the page what to report, and changed follows each change.
func Open(store Store, now func() float64, order func(value.Value), changed func()) *Book {
	state := store.Read(stateKey)
	b := &Book{
		Recording: state.Get("recording").IsTrue(), Pointing: state.Get("pointing").IsTrue(), Full: state.Get("full").IsTrue(),
		Declined: state.Get("declined").Texts(), gestureAt: state.Get("gestureAt").Num(), sought: state.Get("sought").Texts(),
		lessons: make([]value.Value, max(0, min(state.IntAt("count"), mostLessons))),
		size:    state.IntAt("size"), store: store, now: now, order: order, changed: changed,
	}
	if b.Recording || b.Pointing || b.awaitsOutcome() {
		b.instruct()
	}
	return b
}

func (b *Book) awaitsOutcome() bool {
	return b.gestureAt > 0 && b.now()-b.gestureAt < outcomeWithinMs && b.since < mostAfterGesture
}

func (b *Book) instruct() {
	b.order(value.Object(
		value.F("person", value.Bool(b.Recording)), value.F("agent", value.Bool(b.use != "" && !b.Full)), value.F("pointing", value.Bool(b.Pointing)),
		value.F("sought", value.Strings(b.sought)),
	))
}

func (b *Book) save() {
	// With no room for this, the next document starts from the state that last fitted.
	_ = b.store.Write(stateKey, value.Object(
		value.F("recording", value.Bool(b.Recording)), value.F("pointing", value.Bool(b.Pointing)), value.F("full", value.Bool(b.Full)),
		value.F("count", value.Int(len(b.lessons))), value.F("size", value.Int(b.size)), value.F("declined", value.Strings(b.Declined)),
		value.F("gestureAt", value.Number(b.gestureAt)), value.F("sought", value.Strings(b.sought)),
	))
	b.changed()
}

// Teach says what the person's gestures are for. A full book takes none.
func (b *Book) Teach(recording, pointing bool) {
	stops := b.Recording && !recording
	b.Recording, b.Pointing = recording && !b.Full, pointing && !b.Full
	b.instruct()
	if stops {
		b.interrupt()
	}
	b.save()
}

// Driving is told before each move of the driver which use that is for, or "" if it is for an action of the map.
func (b *Book) Driving(use string) {
	if use == b.use && (use != "" || !b.awaitsOutcome()) {
		return
	}
	b.use = use
	b.instruct()
	if use == "" {
		b.interrupt()
	}
}

// interrupt keeps what follows from being taken for the outcome of the last gesture.
func (b *Book) interrupt() {
	if b.awaitsOutcome() {
		b.gestureAt = 0
		b.keep(value.Object(value.F("kind", value.String("break"))))
	}
}

// Hear takes a signal of the page.
func (b *Book) Hear(signal value.Value) {
	switch protocol.SignalKind(signal.Get("kind").Str()) {
	case protocol.Acted:
		if !b.Recording {
			b.interrupt()
		}
	case protocol.Sent, protocol.Answered, protocol.Loading, protocol.DialogOpened, protocol.DialogClosed:
		if b.awaitsOutcome() {
			b.keep(signal)
		}
	default:
	}
}

// Add takes a lesson from the page.
func (b *Book) Add(lesson value.Value) {
	switch lesson.Get("kind").Str() {
	case "gesture":
		b.gestureAt, b.since = b.now(), 0
		b.seek(lesson)
		lesson = value.Object(append(lesson.Fields(), value.F("at", value.Number(b.gestureAt)))...)
		if lesson.Get("byAgent").IsTrue() {
			lesson = value.Object(append(lesson.Fields(), value.F("use", value.String(b.use)))...)
		}
	case "point":
		b.Pointing = false
		b.instruct()
	default:
		if !b.Recording && !b.Pointing && b.use == "" && !b.awaitsOutcome() {
			return
		}
	}
	b.keep(lesson)
}

func (b *Book) seek(gesture value.Value) {
	for _, field := range append(slices.Clone(gesture.Get("fields").Items()), gesture.Get("control")) {
		if entry := field.Get("value").Str(); entry != "" && field.Get("edited").IsTrue() && !slices.Contains(b.sought, entry) {
			b.sought = append(b.sought[max(0, len(b.sought)+1-mostSought):], entry)
		}
	}
}

func (b *Book) keep(lesson value.Value) {
	if b.Full || lesson.Readable() != nil {
		return
	}
	size := b.size + len(lesson.Literal())
	if len(b.lessons) < mostLessons && size <= mostSize && b.store.Write(strconv.Itoa(len(b.lessons)), lesson) == nil {
		b.lessons, b.size = append(b.lessons, lesson), size
		b.since++
	} else {
		b.Full, b.Recording, b.Pointing = true, false, false
		b.instruct()
	}
	b.save()
}

// All gives the lessons in order.
func (b *Book) All() value.Value {
	for i, lesson := range b.lessons {
		if !lesson.Given() {
			b.lessons[i] = b.store.Read(strconv.Itoa(i))
		}
	}
	return value.Array(slices.Clone(b.lessons)...)
}

// Decline turns drafts down.
func (b *Book) Decline(keys []string) {
	b.Declined = append(b.Declined, keys...)
	b.save()
}

// Restore brings back drafts that were turned down.
func (b *Book) Restore(keys []string) {
	b.Declined = slices.DeleteFunc(b.Declined, func(key string) bool { return slices.Contains(keys, key) })
	b.save()
}

// Discard forgets everything, and stops teaching.
func (b *Book) Discard() {
	*b = Book{store: b.store, now: b.now, order: b.order, changed: b.changed, lessons: b.lessons}
	for i := range b.lessons {
		_ = b.store.Write(strconv.Itoa(i), value.Null) // Blocked storage holds nothing.
	}
	_ = b.store.Write(stateKey, value.Null)
	b.lessons = nil
	b.instruct()
	b.changed()
}

// Encode writes what a person is shown of the book's state.
func (b *Book) Encode(w value.Writer) {
	w.Object()
	w.Key("recording").Bool(b.Recording)
	w.Key("pointing").Bool(b.Pointing)
	w.Key("full").Bool(b.Full)
	w.End()
}
