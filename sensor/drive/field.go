package drive

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
)

// lacksValue reports whether the action's own control has nothing to be set to.
func lacksValue(action *graph.Action, payload value.Value) bool {
	c := &action.Control
	return c.Fields == nil && slices.Contains([]string{"type", "select", "check"}, c.Actuation) && protocol.Content(payload).IsNullish()
}

// fill sets the fields that the payload gives, in the binding's order.
func (r *run) fill(fields []graph.FormField, then func()) {
	if len(fields) == 0 {
		then()
		return
	}
	next := func() { r.fill(fields[1:], then) }
	if given := r.job.Payload.Get(fields[0].Key); given.Given() {
		r.field = fields[0].Key
		r.set(r.own(fields[0].Locator), fields[0].Key, given, func() {
			r.field = ""
			next()
		})
	} else {
		next()
	}
}

// set gives a control a value, as its kind requires. key is the value's in the payload, or "" for the action's own control.
func (r *run) set(s sought, key string, wanted value.Value, then func()) {
	r.await(s, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		visible := withoutTwins(slices.DeleteFunc(slices.Clone(found), func(f protocol.Found) bool { return !isVisible(f) }))
		if wanted.Kind() != value.KindBool && len(visible) > 0 && !slices.ContainsFunc(visible, func(f protocol.Found) bool { return !f.Element.Toggles() }) {
			return nil, func() { r.chooseToggles(s, visible, wanted, then) }
		}
		one, reason := theOne(found, crowded)
		if one == nil {
			return &settle.PageRefusal{Reason: reason}, nil
		}
		// A list may get its options late, once another field has been set.
		if _, refusal := nativeChoice(*one, wanted); refusal != nil {
			return refusal, nil
		}
		return nil, func() { r.ifAllowed(*one, false, func() { r.setOne(s, *one, key, wanted, then) }) }
	})
}

func (r *run) setOne(s sought, f protocol.Found, key string, wanted value.Value, then func()) {
	switch e := &f.Element; {
	case e.Is("select"):
		r.chooseNative(s, f, key, wanted, then)
	case e.IsCustomList() || e.Role() == "button" && wanted.Kind() != value.KindBool:
		r.chooseCustom(customList{s, f, key}, wanted, then)
	case e.TakesText():
		r.write(s, f, key, wanted, then)
	case !e.Toggles() && e.Role() != "button":
		r.chooseInGroup(f, key, wanted, then)
	case f.Checked == wanted.IsTrue():
		then()
	case e.IsRadio() && f.Checked:
		r.unusable(key)
	default:
		r.flip(s, f, then)
	}
}

// insist waits for a field of the form to hold what it was given. One that the app has taken away is not asked.
func (r *run) insist(f protocol.Found, holds func(now protocol.Found) bool, then func()) {
	if r.field == "" {
		then()
		return
	}
	r.await(sought{ref: f.Ref}, func(found []protocol.Found, _ bool) (*settle.PageRefusal, func()) {
		if len(found) == 1 && isVisible(found[0]) && !holds(found[0]) {
			return &settle.PageRefusal{Reason: settle.PayloadUnusable}, nil
		}
		return nil, then
	})
}

// isAnotherNumber reports whether a field has made one number of another, as one does that drops the decimal point.
// Any other change may be formatting, such as a country code or a point between thousands.
func isAnotherNumber(typed, held string) bool {
	if text.IsBlank(typed) || text.IsBlank(held) || held[0] == '+' {
		return false
	}
	wanted, got := text.ToNumber(typed), text.ToNumber(held)
	thousands, rest, _ := strings.Cut(held, ".")
	return !math.IsNaN(wanted) && !math.IsNaN(got) && wanted != got && (len(rest) != 3 || thousands+rest != typed)
}

func (r *run) unusable(key string) {
	r.end(&settle.PageRefusal{Reason: settle.PayloadUnusable, Fields: []string{cmp.Or(key, "value")}})
}

// write types into a field and leaves it, which finishes the edit.
func (r *run) write(s sought, f protocol.Found, key string, wanted value.Value, then func()) {
	r.enter(s, f, key, wanted, func(f protocol.Found) {
		r.touch(protocol.Touch{Move: protocol.Leave, Ref: f.Ref}, func(bool) {
			words, _ := protocol.TextOf(wanted)
			r.insist(f, func(now protocol.Found) bool { return !isAnotherNumber(words, now.Value.Str()) }, then)
		})
	})
}

// enter clicks a field and replaces its text. Null empties it.
func (r *run) enter(s sought, f protocol.Found, key string, wanted value.Value, then func(protocol.Found)) {
	words, typeable := protocol.TextOf(wanted)
	if f.Secret {
		r.job.Hide(live.SecretsOf(r.job.Payload, key))
	}
	switch {
	case !typeable && wanted.Kind() != value.KindNull:
		r.unusable(key)
	case f.Use.ReadOnly || !f.Element.TakesText():
		r.refuse(settle.ElementDisabled)
	case r.wouldLoseDraft(f, words):
		r.abandon(&settle.PageRefusal{Reason: settle.UnsentText})
	default:
		r.lead(func(done func()) { r.click(s, f, 1, func(again protocol.Found) { f = again; done() }) }, func() {
			r.keys[f.Ref] = key
			r.persist(s, f, typing(words), func(f protocol.Found) {
				r.keys[f.Ref], r.typedInto = key, f.Ref
				then(f)
			})
		})
	}
}

// mostKeystrokes is the longest text that is typed key by key.
const mostKeystrokes = 200

// typing returns the touch that enters a text. A line break or a tab is never sent as a key, which might submit or move on.
func typing(words string) protocol.Touch {
	paste := utf8.RuneCountInString(words) > mostKeystrokes || strings.ContainsAny(words, "\r\n\t")
	return protocol.Touch{Move: protocol.Type, Text: words, Paste: paste}
}

// lead runs touches that only lead up to the action, even within its final gesture.
func (r *run) lead(touches func(done func()), then func()) {
	final := r.final
	r.final = false
	touches(func() {
		r.final = final
		then()
	})
}
