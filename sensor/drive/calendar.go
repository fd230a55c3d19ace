package drive

import (
	"slices"

	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
)

// mostMonths is how far a calendar is leafed through.
const mostMonths = 1500

func isDay(f protocol.Found, wanted value.Value) bool {
	return f.Use.ReadOnly && wording.Date(wanted.Str()) != nil
}

// pickDay sets a read-only field through the calendar that a click on it opens.
func (r *run) pickDay(s sought, f protocol.Found, key string, wanted value.Value, then func()) {
	next := sought{ref: f.Ref, asField: true, day: wanted.Str()}
	picked := func() {
		e := r.noteText(s, f, key, wanted)
		if r.final {
			r.readOwn(e, func(protocol.Found) { then() })
		} else {
			// A calendar that stays open closes when its field is left, or else is clicked away.
			r.typedInto, r.steppedFrom = f.Ref, 0
			r.touch(protocol.Touch{Move: protocol.Leave, Ref: f.Ref}, func(bool) { then() })
		}
	}
	open := func() {
		r.keys[f.Ref] = key
		r.prepareWith(func(done func()) { r.click(s, f, 1, func(protocol.Found) { done() }) }, func() { r.turnToDay(next, key, nil, picked) })
	}
	switch {
	case f.Value.Is(wanted.Str()) || f.Field.Behind.Is(wanted.Str()):
		r.noteText(s, f, key, wanted)
		then()
	case r.final:
		r.rereadBeforeChoice(s, open)
	default:
		open()
	}
}

// turnToDay turns to the day's month and clicks the day. seen lists the months that it has turned from.
func (r *run) turnToDay(next sought, key string, seen []string, then func()) {
	r.await(next, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		one, reason := theOne(found, crowded)
		switch {
		case reason == settle.ElementDisabled:
			return unusableFor(key, "has a calendar that does not offer this day"), nil
		case one == nil && seen == nil:
			return &settle.PageRefusal{Reason: settle.ElementDisabled}, nil
		case one == nil || !one.Field.IsDay && (slices.Contains(seen, one.Field.Month) || len(seen) == mostMonths):
			return unusableFor(key, "has a calendar that does not turn to this day"), nil
		}
		click := func(done func()) { r.click(sought{ref: one.Ref}, *one, 1, func(protocol.Found) { done() }) }
		return nil, func() {
			r.ifAllowed(*one, false, func() {
				if one.Field.IsDay {
					click(then)
				} else {
					r.prepareWith(click, func() { r.turnToDay(next, key, append(seen, one.Field.Month), then) })
				}
			})
		}
	})
}
