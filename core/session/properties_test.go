package session_test

import (
	"slices"
	"strings"
	"testing"

	"footfall/core/filter"
	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/core/world"
)

func TestAFireRunsAndSettlesAtMostOnce(t *testing.T) {
	forAllWalks(t, func(w *walk) (settled int) {
		w.play()
		for _, c := range w.accepted {
			r := c.result.Transition
			rests, open := w.rests[r], slices.Contains(w.session.AwaitingSettlement(), r.ID)
			if open && len(rests) != 0 || !open && len(rests) != 1 {
				w.t.Fatalf("%s has settled %d times, and open is %v", r.ID, len(rests), open)
			}
			if open {
				continue
			}
			settled++
			if value.Of(r.Settlement()).Literal() != rests[0].settlement {
				w.t.Fatalf("%s settled as\n%s\nand now says\n%s", r.ID, rests[0].settlement, value.Of(r.Settlement()).Literal())
			}
		}
		ran := map[*world.Record]bool{}
		for _, run := range w.runs {
			if ran[run.fire] {
				w.t.Fatalf("the handler of %s ran twice", run.fire.ID)
			}
			ran[run.fire] = true
		}
		return settled
	})
}

func TestARefusedFireWritesOneGapRowAndNoTransition(t *testing.T) {
	forAllWalks(t, func(w *walk) (refused int) {
		var rejections []*world.Gap
		w.afterCall = func(c *call) {
			if c.result == nil || c.result.Refusal == nil {
				return
			}
			reason := string(c.result.Refusal.Reason)
			if wrote := c.wroteItself(); wrote != (tally{}) || len(c.gaps) != 1 {
				w.t.Fatalf("%s wrote %+v and %d gap rows", reason, wrote, len(c.gaps))
			}
			gap := c.gaps[0]
			if gap.Kind != world.FireRejected || gap.RejectionReason != reason || gap.ActionID != c.actionID || gap.Principal != c.source {
				w.t.Fatalf("%s of %s by %s wrote %s", reason, c.actionID, c.source, value.Of(gap).Literal())
			}
			rejections = append(rejections, gap)
		}
		w.play()
		for _, gap := range w.session.World().Gaps() {
			if gap.Kind == world.FireRejected {
				refused++
			}
		}
		if refused != len(rejections) {
			w.t.Fatalf("%d fires were refused, and the ledger has %d rows", len(rejections), refused)
		}
		return refused
	})
}

func TestAGatedHandlerRunsOnlyOnAMatchingUnspentYesOrAGrant(t *testing.T) {
	forAllWalks(t, func(w *walk) (gated int) {
		w.play()
		for _, run := range w.runs {
			c := w.callOf(run.fire)
			if c.actionID != "p.pay" && c.actionID != "p.wipe" || c.source == world.User || c.source == world.System {
				continue
			}
			gated++
			if !w.allowed(run, c.request) {
				w.t.Fatalf("%s ran with %s on the strength of %q", run.fire.ID, run.payload.Literal(), run.fire.AskID)
			}
		}
		return gated
	})
}

func (w *walk) callOf(r *world.Record) *call {
	return w.accepted[slices.IndexFunc(w.accepted, func(c *call) bool { return c.result.Transition == r })]
}

// allowed reads the journal up to a fire's own row, and reports whether a person's word for it stood then.
func (w *walk) allowed(run run, fired request) bool {
	var yes *approval.Row
	for _, row := range w.session.Approvals().Rows() {
		switch {
		case row.AskID != run.fire.AskID:
		case row.Kind == approval.Approved || row.Kind == approval.AlwaysApproved:
			yes = row
		case row.Kind == approval.Used && row.TransitionID == run.fire.ID:
			return yes != nil && yes.ActionID == fired.actionID && w.covers(yes, run, fired)
		case row.Kind == approval.Revoked, row.Kind == approval.Used && yes != nil && yes.Kind == approval.Approved:
			yes = nil
		}
	}
	return false
}

func (w *walk) covers(yes *approval.Row, run run, fired request) bool {
	now := run.fire.Timestamp
	if yes.Kind == approval.AlwaysApproved {
		return (yes.ScopeInstance == nil || sameInstance(yes.ScopeInstance, fired.instance)) && (yes.ExpiresAt == nil || now <= *yes.ExpiresAt)
	}
	asked := w.questions[yes.AskID]
	return now-yes.Timestamp <= yesLastsMs && sameInstance(asked.instance, fired.instance) &&
		judgeable(asked.payload) && value.Equal(asked.payload, run.payload)
}

func sameInstance(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }

// judgeable knows a walk's payloads, of which only the array holds a date.
func judgeable(payload value.Value) bool { return !payload.IsArray() }

func TestAOnceActionRunsAgainOnlyAfterAPersonActsOrTheFirstIsForgotten(t *testing.T) {
	forAllWalks(t, func(w *walk) (repeats int) {
		w.play()
		for _, run := range w.runs {
			second := run.fire
			for _, earlier := range w.accepted {
				first := earlier.result.Transition
				if first.Number >= second.Number || !collide(earlier.request, w.callOf(second).request) {
					continue
				}
				repeats++
				if !w.personActedBetween(first, second) && !w.forgottenBefore(first, second) {
					w.t.Fatalf("%s ran, though %s stood", second.ID, first.ID)
				}
			}
		}
		return repeats
	})
}

// collide knows the scope of each once action in a walk.
func collide(a, b request) bool {
	switch {
	case a.actionID != b.actionID:
		return false
	case a.actionID == "p.pay":
		return sameInstance(a.instance, b.instance) && (!judgeable(a.payload) || !judgeable(b.payload) || value.Equal(a.payload, b.payload))
	case a.actionID == "p.mail":
		return sameInstance(a.instance, b.instance)
	}
	return a.actionID == "p.book"
}

func (w *walk) personActedBetween(first, second *world.Record) bool {
	return slices.ContainsFunc(w.session.World().Records(), func(r *world.Record) bool {
		return first.Number < r.Number && r.Number < second.Number && r.Attribution.Principal == world.User
	})
}

// forgottenBefore reports whether a fire was known not to have happened by the time of another.
// A failed check does not show that if the app reported the commit, or if the effect was only slow.
func (w *walk) forgottenBefore(first, second *world.Record) bool {
	if rests := w.rests[first]; len(rests) == 0 || rests[0].before > second.Number {
		return false
	}
	s := first.Settlement()
	if s.VerifyHeld == filter.Failed {
		return !s.Transition.BackedByReport() && !s.Error.Get("waitedMs").Given()
	}
	return s.EffectStatus == world.Refused
}

func TestReplayingTheCommitLogGivesTheState(t *testing.T) {
	forAllWalks(t, func(w *walk) (appends int) {
		replayed, done := map[string]value.Value{}, 0
		for _, field := range w.initial.Fields() {
			replayed[field.Key] = field.Value
		}
		w.afterCall = func(*call) {
			for commits := w.session.World().Commits(); done < len(commits); done++ {
				appends += replay(value.Of(commits[done]), replayed)
			}
			for _, field := range w.session.World().State.Value().Fields() {
				if field.Key != "pin" && !value.Equal(field.Value, replayed[field.Key]) {
					w.t.Fatalf("%s is %s, and the log gives %s", field.Key, field.Value.Literal(), replayed[field.Key].Literal())
				}
			}
		}
		w.play()
		return appends
	})
}

// replay applies a bundle as an app would read it, and counts the arrays that it grew.
func replay(bundle value.Value, state map[string]value.Value) (appends int) {
	for _, change := range bundle.Get("trace").Items() {
		key := change.Get("path").Str()
		v := bundle.Get("overwrite").Get(key)
		if change.Get("verb").Is("append") {
			v = value.Array(slices.Concat(state[key].Items(), v.Items())...)
			appends++
		}
		state[key] = v
	}
	return appends
}

func TestARedactedValueIsInNoLedgerEventResultOrStoredRow(t *testing.T) {
	forAllWalks(t, func(w *walk) (masked int) {
		w.play()
		history, approvals := w.session.World(), w.session.Approvals()
		for _, ledger := range []value.Encoder{
			value.All(history.Records()), value.All(history.Commits()), value.All(history.Gaps()),
			value.All(approvals.Rows()), value.All(approvals.Asks()), value.All(w.session.Offers().Offers.Rows()),
		} {
			w.hear(ledger)
		}
		for _, text := range w.told {
			if strings.Contains(text, secret) {
				w.t.Fatalf("a secret is in %s", text)
			}
			masked += strings.Count(text, value.Redacted)
		}
		return masked
	})
}
