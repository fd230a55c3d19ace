package drive

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"footfall/core/base/text"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
)

// mostKeystrokes is the longest text that is typed key by key.
const mostKeystrokes = 200

// typing returns the touch that enters a text. A line break or a tab is never sent as a key, which might submit or move on.
func typing(words string) protocol.Touch {
	paste := utf8.RuneCountInString(words) > mostKeystrokes || strings.ContainsAny(words, "\r\n\t")
	return protocol.Touch{Move: protocol.Type, Text: words, Paste: paste}
}

// unfit returns the refusal for a text that no person could get into a field, or nil.
func unfit(f protocol.Found, key, words string) *settle.PageRefusal {
	switch most := f.Field.MaxLength; {
	case !f.Element.TakesText() || split(f, words) != nil:
		return nil
	case f.Field.OneLine && strings.ContainsAny(words, "\r\n"):
		return unusableFor(key, "takes one line, and the input has a line break")
	case most > 0 && text.Len(words) > most:
		return unusableFor(key, "takes at most "+value.Int(most).Text()+" characters")
	}
	return nil
}

func unusableFor(key, why string) *settle.PageRefusal {
	key = cmp.Or(key, "value")
	return &settle.PageRefusal{Reason: settle.PayloadUnusable, Fields: []string{key}, Messages: []string{"The field for " + key + " " + why + "."}}
}

// write types into a field. One of a form is then left, which finishes the edit, and is read back with the others.
func (r *run) write(s sought, f protocol.Found, key string, wanted value.Value, then func()) {
	if isDay(f, wanted) {
		r.pickDay(s, f, key, wanted, then)
		return
	}
	if r.final && !r.made {
		r.firstHeld = f.Unmasked().Value
	}
	wanted = asHinted(f, wanted)
	r.enter(s, f, key, wanted, func(typedIn protocol.Found) {
		e := r.noteText(s, f, key, wanted)
		switch {
		case r.final:
			r.readOwn(e, func(now protocol.Found) { r.endEdit(e, now, then) })
		case key == "" && r.job.Action.Control.SubmitKey:
			then()
		default:
			r.touch(protocol.Touch{Move: protocol.Leave, Ref: typedIn.Ref}, func(bool) { then() })
		}
	})
}

// asHinted writes a date in the order that a text field asks for.
func asHinted(f protocol.Found, wanted value.Value) value.Value {
	if !wanted.IsString() || f.Element.Type == "date" {
		return wanted
	}
	return value.String(wording.DateAs(wanted.Str(), f.Field.Hint))
}

// enter clicks a field and replaces its text. Null empties it.
func (r *run) enter(s sought, f protocol.Found, key string, wanted value.Value, then func(protocol.Found)) {
	words, typeable := protocol.TextOf(wanted)
	if f.Secret {
		r.job.Hide(live.SecretsOf(r.job.Payload, key))
	}
	switch refusal := unfit(f, key, words); {
	case !typeable && wanted.Kind() != value.KindNull:
		r.unusable(key)
	case f.Use.ReadOnly || !f.Element.TakesText():
		r.refuse(settle.ElementDisabled)
	case refusal != nil:
		r.abandon(refusal)
	case r.wouldLoseDraft(f, words):
		r.abandon(&settle.PageRefusal{Reason: settle.UnsentText})
	default:
		// An editor closes brackets and makes lists of what is typed, but leaves a paste alone.
		t, again := typing(words), r.refilled[slot{key, s.part}]
		t.Paste, t.Slowly = t.Paste || f.Field.Code || again && f.Element.Editable, again
		r.prepareWith(func(done func()) { r.click(s, f, 1, func(again protocol.Found) { f = again; done() }) }, func() {
			r.keys[f.Ref] = key
			r.keyIn(s, f, t, func(f protocol.Found) {
				r.keys[f.Ref], r.typedInto = key, f.Ref
				then(f)
			})
		})
	}
}

// keyIn sends a Type touch until the page has no step left, so that a person can cut in between any two keys.
// If the app replaces the field meanwhile, the typing goes on in the new one.
func (r *run) keyIn(s sought, f protocol.Found, t protocol.Touch, then func(protocol.Found)) {
	r.touchOrRefind(s, f, t, func(f protocol.Found) {
		if r.touched.Next == 0 {
			r.hadWhole = r.touched.Whole
			then(f)
			return
		}
		t.Step = r.touched.Next
		r.keyIn(s, f, t, then)
	})
}

// endEdit finishes the edit that is the action itself. The focus stays, so that suggestions do.
// An app that saves when the field is left shows that by not meeting the check until it is.
func (r *run) endEdit(e *entry, f protocol.Found, then func()) {
	action, role := r.job.Action, f.Element.Role()
	end := func(move protocol.Move, then func()) {
		r.touch(protocol.Touch{Move: move, Ref: f.Ref}, func(bool) { r.readOwn(e, func(protocol.Found) { then() }) })
	}
	untilMs := r.host.Now() + r.withinMs()
	var awaitCheck func()
	awaitCheck = func() {
		r.checkHolds(func(holds bool) {
			switch {
			case holds || r.job.Wrote():
				r.readOwn(e, func(protocol.Found) { then() })
			case r.host.Now() < untilMs:
				r.host.After(retryEveryMs, awaitCheck)
			default:
				end(protocol.Leave, then)
			}
		})
	}
	switch {
	case action.Control.SubmitOnBlur:
		end(protocol.Leave, then)
	case action.Verify.Page == nil || role == "combobox" || role == "searchbox":
		end(protocol.Commit, then)
	default:
		end(protocol.Commit, awaitCheck)
	}
}
