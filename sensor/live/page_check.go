package live

import (
	"maps"
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// PageCheck is the page's part of one fire's contract.
type PageCheck struct {
	page     *Page
	action   *graph.Action
	instance *string
	// about is what the placeholders stand for.
	about  graph.Subject
	checks []expectation
	// row is where a check with inRow looks.
	row protocol.Scope
	// first is the page before the gesture, or nil if that was not seen.
	first  *protocol.Snapshot
	before []settle.Tally
	// errors holds the text of each of the app's own messages that is old, by element.
	errors map[int]string
	start  Start
	// content is what the payload gives the action's own control, or nil.
	content []string
	// revisited takes the messages of the next reading for old.
	revisited bool
}

// NewCheck implements session.Page.
func (p *Page) NewCheck(action *graph.Action, instance *string) settle.PageCheck {
	t := &PageCheck{page: p, action: action, instance: instance, row: protocol.ScopeFor(action, instance).Rows()}
	t.Expect(value.Undefined)
	return t
}

// NewMarkedCheck starts a page check for a person's gesture, which cannot wait for the page to answer.
func (p *Page) NewMarkedCheck(action *graph.Action, instance *string) settle.PageCheck {
	if instance == nil {
		instance = p.session.Surface().RecordOf(action)
	}
	t := p.NewCheck(action, instance).(*PageCheck)
	t.fillIn(graph.Subject{}) // What is read ahead of a gesture cannot depend on its instance.
	if snapshot, answered := protocol.ReadNow(p.dom, t.markingQueries()); answered {
		t.rememberMarked(snapshot)
	}
	t.Expect(value.Undefined)
	return t
}

// fillIn also narrows what was seen before the gesture to the targets that are now known to be meant.
func (t *PageCheck) fillIn(about graph.Subject) {
	checks := t.action.Verify.Page
	t.about, t.checks = about, make([]expectation, len(checks))
	for i := range checks {
		t.checks[i] = expect(&checks[i], about)
		if t.first != nil && checks[i].Target.Placeholders() != nil {
			t.first.Results = slices.Clone(t.first.Results)
			t.first.Results[i] = t.checks[i].narrow(t.first.Results[i])
			t.before[i] = t.tally(*t.first, i)
		}
	}
}

// Expect implements settle.PageCheck.
func (t *PageCheck) Expect(payload value.Value) {
	t.fillIn(graph.Subject{Payload: payload, Instance: t.instance})
	t.content = entryTexts(protocol.Content(payload))
	// Typing may have renamed a row that is known by its text.
	if typed, ok := protocol.TextOf(protocol.Content(payload)); ok && len(t.row) > 0 && t.action.Control.Actuation == "type" {
		t.row[len(t.row)-1].Otherwise = new(text.Squash(typed))
	}
}

// queries has one for each check, then the fire's row, then the app's errors. An empty one finds nothing.
func (t *PageCheck) queries() []protocol.Query {
	queries := make([]protocol.Query, len(t.checks)+2)
	for i, check := range t.checks {
		if check.Target != nil {
			queries[i] = targetQuery(&check, t.row)
		}
		if check.InRow && check.Changed {
			queries[len(t.checks)].Scope = t.row
		}
	}
	if l, _ := t.action.RejectedWhen.For(t.about); l != nil {
		queries[len(queries)-1] = protocol.Query{Find: l, Want: protocol.Rendered | protocol.Text | protocol.Identity, Limit: value.MaxItems}
	}
	return queries
}

func (t *PageCheck) tally(s protocol.Snapshot, check int) settle.Tally {
	if !t.checks[check].InRow {
		return tallyOf(s.Results[check], 0)
	}
	return tallyOf(s.Results[check], s.Results[len(t.checks)].Count)
}

// read calls then whether or not the page can be read.
func (t *PageCheck) read(queries []protocol.Query, use func(protocol.Snapshot), then func()) {
	if t.page.detached {
		then()
		return
	}
	t.page.dom.Read(queries, func(s protocol.Snapshot, err error) {
		if err == nil {
			use(s)
		}
		then()
	})
}

// Before implements settle.PageCheck.
func (t *PageCheck) Before(done func()) { t.read(t.queries(), t.remember, done) }

func (t *PageCheck) remember(s protocol.Snapshot) {
	t.first, t.before = &s, nil
	for i := range t.checks {
		t.before = append(t.before, t.tally(s, i))
	}
	t.rememberErrors(s)
}

// Baseline implements settle.PageCheck.
func (t *PageCheck) Baseline() settle.Baseline {
	return settle.Baseline{Tallies: t.before, Held: t.HeldBefore()}
}

// Resume implements settle.PageCheck. The tallies are of no use if the map has changed the checks.
func (t *PageCheck) Resume(before settle.Baseline, revisited bool) {
	t.errors, t.revisited = map[int]string{}, revisited
	if len(before.Tallies) == len(t.checks) {
		t.before = before.Tallies
	}
}

func (t *PageCheck) rememberErrors(s protocol.Snapshot) {
	t.errors, t.revisited = map[int]string{}, false
	for _, found := range t.shownErrors(s) {
		t.errors[found.Ref] = errorText(found.Unmasked())
	}
}

// HeldBefore implements settle.PageCheck.
func (t *PageCheck) HeldBefore() bool {
	return len(t.checks) == 0 || t.first != nil && t.judge(*t.first, 0).Verdict == filter.Held
}

// Ask implements settle.PageCheck.
func (t *PageCheck) Ask(answer func(settle.Answer)) {
	t.page.Refresh(func() {
		var found settle.Answer
		if len(t.checks) > 0 {
			found = settle.Answer{Verdict: filter.Unevaluable, Hopeless: t.page.detached}
		}
		t.read(t.queries(), func(s protocol.Snapshot) {
			found = t.judge(s, 0)
			found.Rejection = t.rejection(s)
			found.Leaving = s.Departure != 0 && (t.first == nil || s.Departure != t.first.Departure)
		}, func() { answer(found) })
	})
}

// judge takes a message that was touched since a mark for a new one, even where it has only replaced its twin.
func (t *PageCheck) judge(s protocol.Snapshot, since int) (answer settle.Answer) {
	for i := range t.checks {
		var before *settle.Tally
		if t.before != nil {
			before = &t.before[i]
		}
		renewed := func(f protocol.Found) bool { return f.Live && f.Touched > since }
		if before != nil && t.checks[i].Trend != "fewer" && slices.ContainsFunc(t.checks[i].withText(s.Results[i]).Found, renewed) {
			before = &settle.Tally{}
		}
		verdict := t.checks[i].try(s.Address, s.Results[i], t.tally(s, i), before)
		answer.Verdict = both(answer.Verdict, verdict)
		if verdict == filter.Failed {
			answer.FailedChecks = append(answer.FailedChecks, t.checks[i].evidence())
		}
	}
	answer.Hopeless = answer.Verdict == filter.Unevaluable && t.action.RejectedWhen == nil
	return answer
}

// shownErrors leaves out an empty place for a message. A field that is marked as faulty counts, under its name.
func (t *PageCheck) shownErrors(s protocol.Snapshot) (shown []protocol.Found) {
	for _, found := range s.Results[len(t.checks)+1].Found {
		found.Text = errorText(found)
		if found.Rendered && (found.Text != "" || isField(found)) {
			shown = append(shown, found)
		}
	}
	return shown
}

func isField(f protocol.Found) bool { return f.Element.HoldsValue() || f.Element.Toggles() }

func errorText(f protocol.Found) string {
	if isField(f) {
		return f.Element.Name()
	}
	return f.Text
}

// rejection returns the app's no if a message has appeared or changed. One that has gone is forgotten, so that its return counts.
func (t *PageCheck) rejection(s protocol.Snapshot) *settle.PageRefusal {
	if t.revisited {
		t.rememberErrors(s)
	}
	if t.errors == nil {
		return nil
	}
	shown, isNew := t.shownErrors(s), false
	maps.DeleteFunc(t.errors, func(ref int, _ string) bool {
		return !slices.ContainsFunc(shown, func(f protocol.Found) bool { return f.Ref == ref })
	})
	messages := []string{}
	for _, found := range shown {
		old, known := t.errors[found.Ref]
		isNew = isNew || !known || old != errorText(found.Unmasked())
		if found.Text != "" {
			messages = append(messages, found.Text)
		}
	}
	if !isNew {
		return nil
	}
	return &settle.PageRefusal{Reason: settle.AppRejected, Messages: messages}
}
