package drive

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// pathTo gives the keys that lead from the action's binding to one of its locators, or nil for any other locator.
func (r *run) pathTo(l *graph.Locator) []string {
	c := &r.job.Action.Control
	switch {
	case l == nil || graph.IsMade(r.job.Action.ID):
		return nil
	case l == c.Locator:
		return []string{"locator"}
	case c.Opener != nil && l == c.Opener.Locator:
		return []string{"opener", "locator"}
	}
	if at := slices.IndexFunc(c.Fields, func(f graph.FormField) bool { return f.Locator == l }); at >= 0 {
		return []string{"fields", c.Fields[at].Key}
	}
	return nil
}

// suggest adds to a refusal the controls that a locator which matches nothing may have meant. It only reads.
// A locator with a placeholder gets none, since it may be the input that is not on the page.
func (r *run) suggest(s sought, found []protocol.Found, refusal *settle.PageRefusal, then func()) {
	path, outliner := r.pathTo(s.locator), r.session.Outliner()
	if refusal.Reason != settle.ElementNotFound || len(found) > 0 || path == nil || outliner == nil || s.locator.Placeholders() != nil || r.made || r.hasMovedOn() {
		then()
		return
	}
	was := r.job.Action.Binding
	for _, key := range path {
		was = was.Get(key)
	}
	r.describeMissing(s, path, func(missing session.Missing) {
		if missing.Inside != nil && len(missing.Inside) == 0 { // Its row or its container is what has gone.
			then()
			return
		}
		outliner.Likeliest(missing, func(candidates []session.Candidate) {
			r.tryLocators(s, was.Get("within"), candidates, func() {
				refusal.Candidates, refusal.Repair = r.offer(candidates, path, was)
				then()
			})
		})
	})
}

// describeMissing finds where the control should be, and the action's other controls.
func (r *run) describeMissing(s sought, path []string, then func(session.Missing)) {
	action, c := r.job.Action, &r.job.Action.Control
	missing := session.Missing{
		Locator: s.locator, Purpose: graph.NameOf(action.ID) + " " + action.Description, InPopup: s.popup != nil,
		HoldsValue: s.asField || path[0] == "fields" || path[0] == "locator" && (r.isChoice() || c.Actuation == "upload"), Submits: path[0] == "locator",
	}
	if path[0] == "fields" {
		missing.Purpose = path[1]
	}
	if r.job.Instance != nil {
		missing.Instance = *r.job.Instance
	}
	queries := []protocol.Query{{Scope: s.scope, Limit: mostWeighed}, {Find: s.locator.Within, Scope: s.scope, Limit: mostWeighed}}
	for _, l := range action.Locators() {
		if l != s.locator && r.pathTo(l) != nil {
			l, _ = l.For(r.subject())
			queries = append(queries, protocol.Query{Find: l, Scope: s.scope, Limit: mostWeighed})
		}
	}
	r.read(queries, func(results []protocol.Result) {
		missing.Beside = refsIn(results[2:])
		switch {
		case s.locator.Within != nil && len(results[1].Found) > 0:
			missing.Inside = refsIn(results[1:2])
		case len(s.scope) > 0:
			missing.Inside = refsIn(results[:1])
		case s.locator.Within != nil && len(missing.Beside) == 0:
			missing.Inside = []int{} // A namesake elsewhere is what "within" was there to rule out.
		}
		then(missing)
	})
}

// refsIn is never nil.
func refsIn(results []protocol.Result) []int {
	refs := []int{}
	for _, result := range results {
		for _, f := range result.Found {
			refs = append(refs, f.Ref)
		}
	}
	return refs
}

// tryLocators leaves each candidate the first of its locators that finds it and nothing else, as the driver would look.
// Each is tried within what the old one was within, and then without that.
func (r *run) tryLocators(s sought, within value.Value, candidates []session.Candidate, then func()) {
	if len(candidates) == 0 {
		then()
		return
	}
	c := &candidates[0]
	untried := c.Locators
	if within.Given() {
		untried = nil
		for _, l := range c.Locators {
			untried = append(untried, value.Object(append(l.Fields(), value.F("within", within))...), l)
		}
	}
	c.Locators = nil
	var next func()
	next = func() {
		if len(untried) == 0 || c.Locators != nil {
			r.tryLocators(s, within, candidates[1:], then)
			return
		}
		written := untried[0]
		untried = untried[1:]
		s.locator = graph.ReadControl(value.Object(value.F("kind", value.String("element")), value.F("locator", written))).Locator
		r.look(s, func(found []protocol.Found, _ bool) {
			found = slices.DeleteFunc(found, func(f protocol.Found) bool { return !isVisible(f) })
			if len(found) == 1 && found[0].Ref == c.Element {
				c.Locators = []value.Value{written}
			}
			next()
		})
	}
	next()
}

// offer words the candidates for an agent, who gets refs only if it may read the page, and makes a repair of those that have a locator.
func (r *run) offer(candidates []session.Candidate, path []string, was value.Value) (lines []string, repair value.Value) {
	var repairs []value.Value
	for _, c := range candidates {
		line := c.Words
		if r.session.Explore() != explore.Off {
			line = "[" + c.Ref + "] " + line
		}
		lines = append(lines, line)
		if c.Locators != nil {
			repairs = append(repairs, value.Object(value.F("control", value.String(c.Words)), value.F("locator", c.Locators[0])))
		}
	}
	was, err := value.Whole.Display(was)
	if repairs == nil || err != nil {
		return lines, value.Undefined
	}
	return lines, value.Object(
		value.F("action", value.String(r.job.Action.ID)), value.F("path", value.Strings(path)), value.F("was", was), value.F("candidates", value.Array(repairs...)),
	)
}
