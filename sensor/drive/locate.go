package drive

import (
	"cmp"
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

const (
	retryEveryMs = 25
	// mostWeighed is how many visible matches are looked at. With more than that, none is plainly the one.
	mostWeighed = 200
	usable      = protocol.Usability | protocol.Identity | protocol.State | protocol.Secret | protocol.Unsent | protocol.Entry | protocol.Value
)

// popup is whatever a gesture has brought up, wherever the app draws it.
type popup struct {
	opener int
	// before holds the matches that were showing already, which are therefore no part of it.
	before map[int]bool
	// sealed says that it is all inside the opener.
	sealed bool
}

// sought is what to look for.
type sought struct {
	locator *graph.Locator
	// ref, in its place, is one element that is known already.
	ref int
	// others finds what to name in a refusal, if there is no match.
	others *graph.Locator
	// otherwise is what to seek if there is no match, and search brings more of a list up.
	otherwise *sought
	search    func(then func())
	// near limits it to where the options of a control could be. brief asks only whether each match is rendered.
	near  int
	brief bool
	// scope is not looked in if onlyPopup is set.
	scope     protocol.Scope
	popup     *popup
	onlyPopup bool
	// keep, if given, narrows the matches.
	keep func(protocol.Found) bool
	// submits says that Enter will be pressed in it.
	submits bool
	// asField, part and day are those of the query. types says that a text field gets text, even if it has a list.
	asField, types bool
	part           int
	day            string
}

func (r *run) own(l *graph.Locator) sought { return sought{locator: l, scope: r.scope, popup: r.popup} }

func (r *run) subject() graph.Subject {
	return graph.Subject{Payload: r.job.Payload, Instance: r.job.Instance}
}

// unfilled returns a refusal if the fire has no words for a placeholder of some locator, which would then fit anything.
func (r *run) unfilled(locators ...*graph.Locator) *settle.PageRefusal {
	for _, l := range locators {
		for _, p := range l.Placeholders() {
			switch _, verdict := r.subject().Words(p); {
			case verdict == filter.Held:
			case p.Instance:
				return &settle.PageRefusal{Reason: settle.ElementNotFound}
			default:
				return &settle.PageRefusal{Reason: settle.PayloadUnusable, Fields: []string{cmp.Or(p.Key, "value")}}
			}
		}
	}
	return nil
}

// needed lists the locators that the fire is sure to use.
func (r *run) needed() []*graph.Locator {
	control := &r.job.Action.Control
	locators := []*graph.Locator{control.Locator}
	for _, field := range control.Fields {
		if r.job.Payload.Get(field.Key).Given() {
			locators = append(locators, field.Locator)
		}
	}
	return locators
}

// look finds all that match now, each once.
func (r *run) look(s sought, then func(found []protocol.Found, crowded bool)) {
	r.repin(s.locator, func() { r.lookUp(s, then) })
}

func (r *run) lookUp(s sought, then func(found []protocol.Found, crowded bool)) {
	if refusal := r.unfilled(s.locator); refusal != nil {
		r.end(refusal)
		return
	}
	s.locator, _ = s.locator.For(r.subject())
	q := protocol.Query{Find: s.locator, Ref: s.ref, Want: usable, Limit: mostWeighed, Plan: &r.guard.plan}
	q.AsField, q.Part, q.Day = s.asField, s.part, s.day
	q.Near = s.near
	if s.brief {
		q.Want, q.Plan = protocol.Rendered|protocol.Identity, nil
	}
	queries := make([]protocol.Query, 3)
	if !s.onlyPopup {
		queries[0] = q
		queries[0].Scope = s.scope
	}
	if s.popup != nil {
		queries[1] = q
		queries[1].Under = s.popup.opener
	}
	if s.popup != nil && !s.popup.sealed {
		queries[2] = q
		queries[2].OutsideRowsOf = s.scope.RowsNode()
	}
	r.read(queries, func(results []protocol.Result) {
		if slices.ContainsFunc(results, func(result protocol.Result) bool { return result.Faulty }) {
			if err := r.live.CheckSelectors(); err != nil {
				r.host.Warn(err.Error())
			}
			r.refuse(settle.ElementNotFound)
			return
		}
		var found []protocol.Found
		met := map[int]bool{}
		for i, result := range results {
			// What the opener says it controls is enough, if the match is there.
			if i == 2 && slices.ContainsFunc(results[1].Found, isVisible) {
				break
			}
			for _, f := range result.Found {
				if !met[f.Ref] && (i < 2 || !s.popup.before[f.Ref]) && (s.keep == nil || s.keep(f)) {
					met[f.Ref], found = true, append(found, f)
					r.outOfView[f.Ref] = isVisible(f) && f.Use.OutOfView
				}
			}
		}
		then(found, len(results[0].Found) == mostWeighed && isVisible(results[0].Found[mostWeighed-1]))
	})
}

func isVisible(f protocol.Found) bool { return f.Use != nil }

// theOne returns the only element that a person could use, or else the reason why there is none.
func theOne(found []protocol.Found, crowded bool) (one *protocol.Found, reason string) {
	reason = settle.ElementHidden
	if len(found) == 0 {
		reason = settle.ElementNotFound
	}
	for i, f := range found {
		switch {
		case !isVisible(f):
		case !f.Enabled:
			reason = settle.ElementDisabled
		case f.Use.Blocked:
		case one != nil || crowded:
			return nil, settle.ElementAmbiguous
		default:
			one = &found[i]
		}
	}
	return one, reason
}

// await looks until accept has no reason to give, or time is up and its last reason is the answer.
func (r *run) await(s sought, accept func(found []protocol.Found, crowded bool) (refusal *settle.PageRefusal, then func())) {
	late := false
	var stopClock, attempt func()
	attempt = func() {
		r.lookAnyWay(s, func(found []protocol.Found, crowded bool) {
			switch refusal, then := accept(found, crowded); {
			case refusal == nil:
				if stopClock != nil {
					stopClock()
				}
				then()
			case late:
				if s.locator != nil && s.locator.Element == gone {
					refusal.Reason = settle.StaleRef
				}
				nameCovers(found, refusal)
				r.nameOthers(s, refusal, func() { r.suggest(s, found, refusal, func() { r.abandon(refusal) }) })
			default:
				if stopClock == nil {
					stopClock = r.host.After(r.withinMs(), func() { late = true })
				}
				clear(r.pinned)
				retry := func() { r.host.After(retryEveryMs, attempt) }
				switch {
				case refusal.Reason == settle.ElementHidden && s.others == nil:
					r.stepAway(found, retry)
				case s.search != nil && !slices.ContainsFunc(found, isVisible):
					s.search(retry)
				default:
					retry()
				}
			}
		})
	}
	attempt()
}

// nameCovers says what lies over a control, which an agent may be able to put away.
func nameCovers(found []protocol.Found, refusal *settle.PageRefusal) {
	for _, f := range found {
		if refusal.Reason == settle.ElementHidden && isVisible(f) && f.Use.Cover != "" && !slices.Contains(refusal.Messages, f.Use.Cover) {
			refusal.Messages = append(refusal.Messages, f.Use.Cover)
		}
	}
}

func (r *run) nameOthers(s sought, refusal *settle.PageRefusal, then func()) {
	if s.others == nil || refusal.Reason != settle.ElementNotFound {
		then()
		return
	}
	s.locator = s.others
	r.look(s, func(found []protocol.Found, _ bool) {
		for _, f := range found {
			if isVisible(f) && f.Enabled {
				refusal.Messages = append(refusal.Messages, f.Element.Name())
			}
		}
		then()
	})
}

// locate waits for the one element to use.
func (r *run) locate(s sought, then func(protocol.Found)) {
	r.await(s, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		one, reason := theOne(found, crowded)
		if one == nil {
			return &settle.PageRefusal{Reason: reason}, nil
		}
		return nil, func() { r.ifAllowed(*one, s.submits, func() { then(*one) }) }
	})
}

func (r *run) ifAllowed(f protocol.Found, submits bool, then func()) {
	if r.guard.forbids(f.Use, submits) {
		r.abandon(&settle.PageRefusal{Reason: settle.ElementGuarded})
	} else {
		then()
	}
}
