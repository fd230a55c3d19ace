package capture

import (
	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/core/world"
)

// Anchor is an element of the host's, at which events and changes can be heard.
type Anchor interface {
	// ID is the same for the same element.
	ID() int
	// Listen starts to pass them on. observable is unset if changes cannot be heard.
	Listen(event func(Event), change func(Change)) (stop func(), observable bool)
	// Flush passes on the changes that have not been yet.
	Flush()
	// AfterGesture runs task once the app has handled the current gesture on a real page.
	AfterGesture(task func())
}

// Target says what sort of element something happened to, and nothing of what it holds.
type Target struct {
	Role, Tag string
	At        float64
}

// Event is a click, an input or a change.
type Event struct {
	Type string
	Target
	Trusted bool
	// Turn numbers the gesture on a real page, or is 0.
	Turn int
}

// Change is a mutation. Kind is "added", "removed", "attribute" or "text".
type Change struct {
	Kind, Attribute string
	Target
}

// watch is one action's anchor.
type watch struct {
	book     *Book
	actionID string
	anchor   Anchor
	// options are those of the first registration, and holders counts them all.
	options    *Options
	holders    map[*Options]int
	stop       func()
	observable bool
	window     *window
	// loose holds the events that a fire could still adopt.
	loose []Event
}

func (b *Book) watch(actionID string, anchor Anchor, o *Options) (release func()) {
	w := b.watches[actionID]
	if w == nil || w.anchor.ID() != anchor.ID() {
		if w != nil {
			w.end()
		}
		w = &watch{book: b, actionID: actionID, anchor: anchor, options: o, holders: map[*Options]int{}}
		o.functions().Retain()
		b.watches[actionID] = w
		w.stop, w.observable = anchor.Listen(w.hear, w.see)
	}
	w.holders[o]++
	return func() {
		w.holders[o]--
		if w.holders[o] == 0 {
			delete(w.holders, o)
		}
		if len(w.holders) == 0 && b.watches[actionID] == w {
			w.end()
		}
	}
}

// end gives a fire that is still open what has been sensed so far.
func (w *watch) end() {
	delete(w.book.watches, w.actionID)
	w.close(w.window)
	w.stop()
	w.loose = nil
	w.options.functions().Release()
}

func (w *watch) later(turn int, task func()) {
	if turn != 0 && w.book.watches[w.actionID] == w {
		w.anchor.AfterGesture(task)
	} else {
		w.book.env.Host.Defer(task)
	}
}

func (w *watch) hear(e Event) {
	e.At = w.book.env.Host.Now()
	if w.window.takes(e) {
		w.window.add(e)
		return
	}
	w.loose = append(w.loose, e)
	if len(w.loose) == 1 {
		w.later(e.Turn, w.passOn)
	}
	if e.Type == "click" && e.Trusted && w.holders[w.book.sensed[w.actionID]] > 0 {
		w.book.env.Clicked(w.actionID, e.Turn)
	}
}

func (w *watch) passOn() {
	events := w.loose
	w.loose = nil
	for _, e := range events {
		// A listener may have ended the watch, which lets its functions go.
		if w.options.OnStimulus.IsFunction() && w.book.watches[w.actionID] == w {
			w.call(w.options.OnStimulus, "onStimulus", e)
		}
	}
}

func (w *watch) call(function value.Value, name string, about value.Encoder) value.Value {
	result, err := function.Call(value.Of(about))
	if err != nil {
		w.book.env.Warn.Warn("the " + name + " function of " + text.Quote(w.actionID) + " threw " + err.Error())
	}
	return result
}

func (w *watch) see(c Change) {
	window := w.window
	if window == nil {
		return
	}
	window.changes++
	if window.changes > mostChanges || window.effect.Given() || !window.expects.Matches.IsFunction() {
		return
	}
	c.At = w.book.env.Host.Now()
	if w.call(window.expects.Matches, "expect.matches", c).IsTrue() {
		window.effect = value.Object(value.F("status", value.String("observed")),
			value.F("expectation", value.String(window.expects.Expectation)), value.F("at", value.Number(c.At)))
	}
}

func (w *watch) open(r *world.Record, o *Options, turn int) {
	w.close(w.window)
	w.anchor.Flush()
	if !o.Matches.IsFunction() {
		o = w.options
	}
	o.functions().Retain()
	w.window = &window{record: r, expects: o, turn: turn}
	for _, e := range w.loose {
		w.window.add(e)
		w.window.turn = max(w.window.turn, e.Turn)
	}
	w.loose = nil
}

func (w *watch) rest(r *world.Record) {
	if window := w.window; window != nil && window.record == r {
		window.settled = true
		w.later(window.turn, func() {
			if w.window == window {
				w.anchor.Flush()
			}
			window.due = true
			w.close(window)
		})
	}
}

// close may be called in the middle of a fire, so listeners are told afterwards unless the window's own time is up.
func (w *watch) close(window *window) {
	if window == nil || w.window != window {
		return
	}
	w.window = nil
	window.expects.functions().Release()
	r, env := window.record, w.book.env
	w.book.keepTrail(r.ID, window.events)
	sensed := window.summary(w.observable)
	env.World.Capture(r, func(c *world.Captured) { c.Sensed = sensed })
	if window.due {
		env.Announce(r)
	} else {
		env.Host.Defer(func() { env.Announce(r) })
	}
}

func (t Target) put(w value.Writer) {
	value.PutText(w, "targetRole", t.Role)
	value.PutText(w, "targetTag", t.Tag)
	w.Key("at").Number(t.At)
}

// Encode writes the event.
func (e Event) Encode(w value.Writer) {
	w.Object()
	w.Key("type").String(e.Type)
	e.put(w)
	w.End()
}

// Encode writes the change.
func (c Change) Encode(w value.Writer) {
	w.Object()
	w.Key("kind").String(c.Kind)
	value.PutText(w, "attribute", c.Attribute)
	c.put(w)
	w.End()
}
