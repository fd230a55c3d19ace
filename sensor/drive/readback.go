package drive

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
)

// A field gets this long to show its value, since an app may format or draw it late.
const (
	readBackEveryMs = 50
	mostReadBacks   = 6
	// mostQuoted is how much of a field's text a refusal repeats.
	mostQuoted = 200
)

// slot names a field by its key in the payload, and a box of a segmented one by its number too.
type slot struct {
	key  string
	part int
}

// entry is a field that has been given a value.
type entry struct {
	slot
	sought sought
	wanted value.Value
	// before is the field as it was found.
	before protocol.Found
	// holds judges the visible matches, of which there is at least one.
	holds func(now []protocol.Found) bool
}

func (r *run) note(s sought, f protocol.Found, key string, wanted value.Value, holds func([]protocol.Found) bool) *entry {
	e := &entry{slot{key, s.part}, s, wanted, f, holds}
	r.entries = append(slices.DeleteFunc(r.entries, func(old *entry) bool { return old.slot == e.slot }), e)
	return e
}

func (r *run) noteText(s sought, f protocol.Found, key string, wanted value.Value) *entry {
	words, _ := protocol.TextOf(wanted)
	return r.note(s, f, key, wanted, func(now []protocol.Found) bool { return holdsText(f.Unmasked(), now[0].Unmasked(), words) })
}

// noteChoice is for a control that is set by clicks. It must have taken them, and must not go back.
func (r *run) noteChoice(s sought, before []protocol.Found, key string, wanted value.Value, then func()) {
	r.lookAgain(&entry{sought: s}, func(after []protocol.Found) {
		was, is := stateOf(before), stateOf(after)
		r.note(s, before[0], key, wanted, func(now []protocol.Found) bool {
			if before[0].Element.Is("select") {
				indexes, refusal := nativeChoice(now[0], wanted)
				return refusal == nil && slices.Equal(slices.Sorted(slices.Values(namesIn(now[0].Entry))), optionNames(now[0], indexes))
			}
			if lacksChoice(before[0], now[0], namesIn(wanted)) {
				return false
			}
			chips := inChips(before[0], now[0], strings.Join(namesIn(wanted), ","))
			return stateOf(now) == is || chips != nil || stateOf(now) != was && !before[0].Element.Toggles()
		})
		then()
	})
}

// readSeveral follows an action that has picked several options, since a list for one choice keeps only the last.
func (r *run) readSeveral(l customList, names []string, then func()) {
	e := &entry{sought: l.sought, before: l.Found, holds: func(now []protocol.Found) bool { return !lacksChoice(l.Found, now[0], names) }}
	r.judge(e, mostReadBacks, func(now []protocol.Found, holds bool) {
		if holds {
			then()
			return
		}
		refusal := differs(e, now)
		refusal.Reason = settle.ValueDiffers
		r.end(refusal)
	})
}

// lookAgain finds a field as it is now. Of several that match, the one that was filled is meant.
func (r *run) lookAgain(e *entry, then func(now []protocol.Found)) {
	r.look(e.sought, func(found []protocol.Found, _ bool) {
		found = slices.DeleteFunc(found, func(f protocol.Found) bool { return !isVisible(f) })
		at := slices.IndexFunc(found, func(f protocol.Found) bool { return f.Ref == e.before.Ref && !f.Element.Toggles() })
		if at >= 0 {
			found = found[at : at+1]
		}
		then(found)
	})
}

// judge gives a field time to show its value. One that the app has taken away cannot be asked, and counts as holding it.
func (r *run) judge(e *entry, triesLeft int, then func(now []protocol.Found, holds bool)) {
	r.lookAgain(e, func(now []protocol.Found) {
		holds := len(now) == 0 || e.holds(now)
		if holds || triesLeft == 0 {
			then(now, holds)
		} else {
			r.host.After(readBackEveryMs, func() { r.judge(e, triesLeft-1, then) })
		}
	})
}

// mayRefill reports whether a field can be filled a second time. Chips and code would be there twice.
func (r *run) mayRefill(e *entry, now protocol.Found) bool {
	words, _ := protocol.TextOf(e.wanted)
	return !r.refilled[e.slot] && !now.Field.Code && now.Enabled && inChips(e.before, now, words) == nil
}

// readBack goes on only if each field holds its value. One that does not is filled once more, and the action's gesture starts over.
func (r *run) readBack(entries []*entry, then func()) {
	if len(entries) == 0 {
		then()
		return
	}
	e := entries[0]
	r.judge(e, mostReadBacks, func(now []protocol.Found, holds bool) {
		switch {
		case holds:
			r.readBack(entries[1:], then)
		case r.mayRefill(e, now[0]):
			r.refilled[e.slot], r.field, r.final, r.formChecked = true, e.key, false, false
			r.set(e.sought, e.key, e.wanted, func() {
				r.field = ""
				r.perform()
			})
		default:
			r.abandon(differs(e, now))
		}
	})
}

// readOwn reads back the field whose edit is the action itself, which the app has heard by now.
// An app may empty a field whose text it has used, so one that had it all is not filled again.
func (r *run) readOwn(e *entry, then func(now protocol.Found)) {
	r.judge(e, mostReadBacks, func(now []protocol.Found, holds bool) {
		switch {
		case len(now) == 0:
			r.finish()
		case holds:
			then(now[0])
		case r.hadWhole && now[0].Field.Length == 0 && r.job.Action.Verify.Page != nil:
			r.finish()
		case r.hadWhole && now[0].Field.Length == 0 || now[0].Field.Undrawn:
			refusal := differs(e, now)
			refusal.Reason = settle.ValueDiffers
			r.end(refusal)
		case r.mayRefill(e, now[0]) && !r.job.Wrote() && !now[0].Use.ReadOnly:
			r.refilled[e.slot] = true
			r.set(e.sought, e.key, e.wanted, r.finish)
		default:
			r.putBack(e, now[0], func() { r.end(differs(e, now)) })
		}
	})
}

// putBack gives a field its former text, since an app that follows each key would otherwise keep the altered one.
func (r *run) putBack(e *entry, f protocol.Found, then func()) {
	if !r.firstHeld.IsString() || !f.Element.TakesText() || f.Use.ReadOnly || e.part > 0 || f.Element.Editable || r.job.Wrote() {
		then()
		return
	}
	r.keyIn(e.sought, f, typing(r.firstHeld.Str()), func(protocol.Found) { then() })
}

// differs says what a field holds in place of its value, unless that may be part of a secret.
func differs(e *entry, now []protocol.Found) *settle.PageRefusal {
	words, _ := protocol.TextOf(e.wanted)
	digits := wording.Folded(words)
	if now[0].Secret || e.before.Secret || len(digits) > 12 && text.IsDigits(digits) {
		return unusableFor(e.key, "did not keep the input")
	}
	held := []rune(stateOf(now))
	return unusableFor(e.key, `holds "`+string(held[:min(len(held), mostQuoted)])+`"`)
}

func (r *run) checkHolds(then func(bool)) {
	r.job.PageCheck.Ask(func(answer settle.Answer) {
		if r.goesOn(nil) {
			then(answer.Verdict == filter.Held || answer.Rejection != nil)
		}
	})
}
