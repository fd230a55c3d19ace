package drive

import (
	"cmp"
	"slices"

	"footfall/core/graph"
	"footfall/core/input/upload"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// lacksValue reports whether the action's own control has nothing to be set to.
func lacksValue(action *graph.Action, payload value.Value) bool {
	c := &action.Control
	return c.Fields == nil && c.SetsValue() && protocol.Content(payload).IsNullish()
}

// ownField seeks one of the action's fields as a person would use it.
func (r *run) ownField(l *graph.Locator) sought {
	s := r.own(l)
	s.asField = true
	return s
}

// fillForm sets the fields that the payload gives, in the binding's order.
// First it refuses what one of them plainly cannot take, so that no form is left half filled for that.
func (r *run) fillForm(then func()) {
	given := slices.DeleteFunc(slices.Clone(r.job.Action.Control.Fields), func(f graph.FormField) bool { return !r.job.Payload.Get(f.Key).Given() })
	r.refuseUnfit(given, func() { r.fill(given, then) })
}

func (r *run) refuseUnfit(fields []graph.FormField, then func()) {
	if len(fields) == 0 {
		then()
		return
	}
	r.look(r.ownField(fields[0].Locator), func(found []protocol.Found, crowded bool) {
		var refusal *settle.PageRefusal
		if one, _ := theOne(found, crowded); one != nil {
			words, _ := protocol.TextOf(r.job.Payload.Get(fields[0].Key))
			refusal = unfit(*one, fields[0].Key, words)
		}
		if refusal != nil {
			r.abandon(refusal)
		} else {
			r.refuseUnfit(fields[1:], then)
		}
	})
}

func (r *run) fill(fields []graph.FormField, then func()) {
	if len(fields) == 0 {
		then()
		return
	}
	r.field = fields[0].Key
	next := func() {
		r.field = ""
		r.fill(fields[1:], then)
	}
	if given := r.job.Payload.Get(r.field); upload.IsGiven(given) {
		r.giveFiles(r.own(fields[0].Locator), r.field, false, func() { r.noteFiles(r.own(fields[0].Locator), given, next) })
	} else {
		r.set(r.ownField(fields[0].Locator), r.field, given, next)
	}
}

// typeOwn gives the action's own control its value, unless it has that from before another field was filled again.
func (r *run) typeOwn(wanted value.Value, then func(sought)) {
	s := r.ownField(r.job.Action.Control.Locator)
	s.types, s.submits = true, r.job.Action.Control.SubmitKey
	if s.submits && (!wanted.Given() || slices.ContainsFunc(r.entries, func(e *entry) bool { return e.key == "" })) {
		then(s)
		return
	}
	r.set(s, "", wanted, func() {
		if len(r.entries) > 0 && r.entries[len(r.entries)-1].key == "" {
			s.part = r.entries[len(r.entries)-1].part // Enter goes to the last box.
		}
		then(s)
	})
}

// set gives a control a value, as its kind requires. key is the value's in the payload, or "" for the action's own control.
func (r *run) set(s sought, key string, wanted value.Value, then func()) {
	words, _ := protocol.TextOf(wanted)
	noting := func(before ...protocol.Found) func() {
		// Files are judged by what the page shows of them.
		if r.final || !s.asField || wanted.IsObject() || slices.ContainsFunc(wanted.Items(), value.Value.IsObject) {
			return then
		}
		return func() { r.noteChoice(s, before, key, wanted, then) }
	}
	r.await(s, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		visible := withoutTwins(slices.DeleteFunc(slices.Clone(found), func(f protocol.Found) bool { return !isVisible(f) }))
		if wanted.Kind() != value.KindBool && len(visible) > 0 && !slices.ContainsFunc(visible, func(f protocol.Found) bool { return !f.Element.Toggles() }) {
			return nil, func() { r.chooseToggles(s, visible, wanted, noting(visible...)) }
		}
		if len(visible) > 0 && s.part == 0 && (len(visible) == 1 || len(visible) == len(visible[0].Field.Parts)) {
			if shares := split(visible[0], words); shares != nil {
				return nil, func() { r.fillBoxes(s, key, shares, then) }
			}
		}
		one, reason := theOne(found, crowded)
		if one == nil {
			return &settle.PageRefusal{Reason: reason}, nil
		}
		// A list may get its options late, once another field has been set.
		if _, refusal := nativeChoice(*one, wanted); refusal != nil {
			return refusal, nil
		}
		return nil, func() { r.ifAllowed(*one, s.submits, func() { r.setOne(s, *one, key, wanted, then, noting(*one)) }) }
	})
}

// setOne goes on with chosen if the control is set by clicks, and otherwise with then.
func (r *run) setOne(s sought, f protocol.Found, key string, wanted value.Value, then, chosen func()) {
	switch e := &f.Element; {
	case e.TakesText() && (s.types || !r.picksFromList(e, key, wanted) || isDay(f, wanted)):
		r.write(s, f, key, wanted, then)
	case isStepped(e) && !f.Use.ReadOnly:
		r.stepTo(s, f, key, wanted, then)
	case isStepped(e) || s.types && (e.IsCustomList() || e.Role() == "button"):
		r.refuse(settle.ElementDisabled)
	default:
		r.setByClicks(s, f, key, wanted, chosen)
	}
}

func (r *run) setByClicks(s sought, f protocol.Found, key string, wanted value.Value, then func()) {
	switch e := &f.Element; {
	case e.Is("select"):
		r.chooseNative(s, f, key, wanted, then)
	case r.picksFromList(e, key, wanted):
		r.chooseCustom(customList{sought: s, Found: f, key: key}, wanted, then)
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

// awaitValue waits for a field of the form to hold what it was given. One that the app has taken away is not asked.
func (r *run) awaitValue(f protocol.Found, holds func(now protocol.Found) bool, then func()) {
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

func (r *run) unusable(key string) {
	r.end(&settle.PageRefusal{Reason: settle.PayloadUnusable, Fields: []string{cmp.Or(key, "value")}})
}
