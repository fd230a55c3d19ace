package capture

import (
	"errors"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

const (
	mostInline  = 20
	mostEvents  = 200
	mostChanges = 50
	mostTrails  = 20

	rule = "Events at the anchor from the gesture that led to the fire until its settlement, and changes there until just after, are taken to belong to it."
)

// window is what has happened at an anchor around one fire.
type window struct {
	record  *world.Record
	expects *Options
	turn    int
	// settled is set from the fire's settlement, and due once the time for changes is over too.
	settled, due bool

	events []Event
	// heard and changes count what was dropped too.
	heard, changes int
	effect         value.Value
}

// takes is so until settlement, and for the rest of a gesture that settled at once.
func (w *window) takes(e Event) bool {
	return w != nil && (!w.settled || e.Turn != 0 && e.Turn == w.turn)
}

func (w *window) add(e Event) {
	w.heard++
	if w.heard <= mostEvents {
		w.events = append(w.events, e)
	}
}

func (w *window) summary(observable bool) value.Value {
	return value.Of(value.EncoderFunc(func(out value.Writer) {
		out.Object()
		out.Key("association").String("inferred")
		out.Key("rule").String(rule)
		out.Key("trail").Object()
		if len(w.events) <= mostInline {
			out.Key("shape").String("inline")
			value.WriteAll(out.Key("events"), w.events)
		} else {
			out.Key("shape").String("by-reference")
			out.Key("count").Int(len(w.events))
		}
		out.End()
		if observable {
			out.Key("changes").Int(min(w.changes, mostChanges))
		} else {
			out.Key("changes").String("unobservable")
		}
		if w.changes > mostChanges {
			out.Key("changesDropped").Int(w.changes - mostChanges)
		}
		if w.heard > mostEvents {
			out.Key("eventsDropped").Int(w.heard - mostEvents)
		}
		value.PutValue(out, "effect", w.effect)
		out.End()
	}))
}

func (b *Book) keepTrail(id string, events []Event) {
	if len(events) <= mostInline {
		return
	}
	b.trails.Set(id, events)
	if b.trails.Len() > mostTrails {
		b.trails.Delete(b.trails.Keys()[0])
		b.trailsDropped++
	}
}

// TrailsDropped counts the long trails that newer ones have pushed out.
func (b *Book) TrailsDropped() int { return b.trailsDropped }

// Trail returns the events that were sensed around a fire.
func (b *Book) Trail(id string) (value.Value, error) {
	trail := value.Undefined
	if r := b.env.World.Record(id); r != nil && r.Captured != nil {
		trail = r.Captured.Sensed.Get("trail")
	}
	switch {
	case b.trails.Has(id):
		return value.Of(value.All(b.trails.Get(id))), nil
	case trail.Owns("events"):
		return trail.Get("events"), nil
	case trail.Given():
		return value.Undefined, errors.New(host.Prefix + "the trail of " + text.Quote(id) + ", which had " + trail.Get("count").Text() +
			" events, was evicted. Only the latest " + text.Count(mostTrails, "long trail") + " are kept.")
	}
	return value.Undefined, errors.New(host.Prefix + text.Quote(id) + " has no trail. Only a fire whose anchor was watched gets one, just after it settles.")
}
