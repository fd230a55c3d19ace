package settle

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

const (
	verifyFailed = "The app's own post-condition for this action was checked, and it was false. It may still have taken effect: look before trying again."
	notSeenYet   = "The app's own post-condition for this action was still false when the wait ran out. The effect was not seen, and may still come."
)

// Answer is what an action's contract said. Its Verdict is zero if there is no contract.
type Answer struct {
	Verdict filter.Verdict
	// Failing holds a filter's false conditions.
	Failing []filter.Evidence
	// FailedChecks names the checks of the page that did not hold.
	FailedChecks []value.Value
	// Rejection is set if the app has shown an error of its own, which outranks the verdict.
	Rejection *PageRefusal
	// Hopeless says that waiting cannot make it evaluable, and Leaving that another document is about to load.
	Hopeless, Leaving bool
	// Rest is an observer's verdict, which stands in place of all the above. It is nil for a handler's fire.
	Rest *world.Rest
	// problem says why a predicate gave no answer.
	problem string
}

// ask gives the whole contract's answer, which may come late if a page is watched.
func (b *Book) ask(f *Fire, answered func(Answer)) {
	switch {
	case f.PageCheck != nil:
		f.PageCheck.Ask(func(page Answer) {
			if !f.Record.AtRest() {
				answered(b.AskState(f.Action).with(page))
			}
		})
	case f.Action.Verify.Page != nil:
		answered(b.AskState(f.Action).with(Answer{Verdict: filter.Unevaluable, Hopeless: true}))
	default:
		answered(b.AskState(f.Action))
	}
}

// AskState asks the part of a contract that is about the state.
func (b *Book) AskState(action *graph.Action) Answer {
	if !action.Verify.Predicate.Given() {
		if action.Verify.Filter == nil {
			return Answer{}
		}
		result := action.Verify.Filter.Evaluate(&b.world.State)
		return Answer{Verdict: result.Verdict(), Failing: result.Failing()}
	}
	switch answer, err := action.Verify.Predicate.Call(b.world.State.Value()); {
	case err != nil:
		return Answer{Verdict: filter.Unevaluable, problem: "threw " + err.Error()}
	case answer.IsTrue():
		return Answer{Verdict: filter.Held}
	case answer.IsFalse():
		return Answer{Verdict: filter.Failed}
	default:
		returned := answer.TypeName()
		if answer.IsObject() && answer.Get("then").IsFunction() {
			returned = "a Promise"
		}
		return Answer{Verdict: filter.Unevaluable, problem: "must return true or false synchronously, but returned " + returned}
	}
}

// Deliver passes on the answer that stands, warning if that is none at all.
func (b *Book) Deliver(f *Fire, answer Answer) {
	if answer.problem != "" {
		b.warn.Warn("the verify function of " + text.Quote(f.Action.ID) + " " + answer.problem + ". The fire is left unverified.")
	}
	b.Conclude(f, answer)
}

// performed is shared by all fires that have no contract.
var performed = &world.Rest{EffectStatus: world.Performed}

// Conclusion returns how a fire rests on an answer.
func (b *Book) Conclusion(f *Fire, answer Answer) *world.Rest {
	if answer.Rest != nil {
		return answer.Rest
	}
	if answer.Rejection != nil {
		return answer.Rejection.Rest()
	}
	if f.Unwatched() && answer.Verdict != filter.Held {
		unknown := (&PageRefusal{Reason: CutOff}).Rest()
		unknown.EffectStatus, unknown.VerifyHeld = world.Unobservable, answer.Verdict
		return unknown
	}
	if answer.Verdict == 0 {
		return performed
	}
	if answer.Verdict == filter.Held && f.unconfirmed() && !b.showsEffect(f) {
		answer.Verdict = filter.Unevaluable
	}
	rest := &world.Rest{EffectStatus: world.Performed, VerifyHeld: answer.Verdict}
	if answer.Verdict == filter.Unevaluable && f.leftIn != 0 {
		rest.EffectStatus = world.Unobservable // Nobody saw its handler finish.
	}
	if answer.Verdict != filter.Failed {
		rest.HeldBefore = answer.Verdict == filter.Held && f.heldBefore()
		return rest
	}
	rest.EffectStatus = world.Refused
	rest.Error = new(value.Of(value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("reason").String("VERIFY_FAILED")
		if f.Deadline == nil {
			w.Key("explanation").String(verifyFailed)
		} else {
			w.Key("explanation").String(notSeenYet)
			w.Key("waitedMs").Number(f.Deadline.WithinMs)
		}
		if answer.Failing != nil || answer.FailedChecks != nil {
			value.WriteAll(w.Key("evidence"), slices.Concat(value.Of(value.All(answer.Failing)).Items(), answer.FailedChecks))
		}
		w.End()
	})))
	return rest
}

// showsEffect reports whether a contract that holds would not have held had the fire never been run.
// Merely leaving a page makes its elements go away or change.
func (b *Book) showsEffect(f *Fire) bool {
	if f.heldBefore() {
		return false
	}
	if b.world.Node == f.Record.FromNode || b.world.Node == f.Action.GoTo || f.Action.Verify.Page == nil {
		return true
	}
	return slices.ContainsFunc(f.Action.Verify.Page, graph.Check.NeedsPresence)
}

// ReceiptRefusal returns how a fire rests when the store, having had room, then failed to keep its receipt.
func ReceiptRefusal() *world.Rest {
	return &world.Rest{EffectStatus: world.Refused, Error: new(value.Object(
		value.F("reason", value.String("RECEIPT_UNAVAILABLE")),
		value.F("explanation", value.String("This action runs once, and its receipt could not be stored. The action was not performed.")),
	))}
}

// TakenRefusal returns how a once fire rests when another tab got there first.
func TakenRefusal() *world.Rest {
	return (&PageRefusal{Reason: DuplicateExecution}).Rest()
}

// ExternalRefusal returns how a fire rests when an outside source says that it did not happen.
func ExternalRefusal(source string) *world.Rest {
	return &world.Rest{EffectStatus: world.Refused, Error: new(value.Object(
		value.F("reason", value.String("EXTERNAL_REFUSAL")),
		value.F("explanation", value.String("An outside source says that this action did not happen. The session cannot check that.")),
		value.F("source", value.String(source)),
	))}
}

// AlreadyTrue returns the evidence that an action has nothing left to do, or nil. A store that does
// not change sends no report, so such a fire must not wait for one.
func AlreadyTrue(action *graph.Action, w *world.World) []filter.Evidence {
	contract := action.Verify.Filter
	unnamed := func(key string) bool {
		return !slices.ContainsFunc(contract, func(c filter.Condition) bool { return c.Key == key })
	}
	if len(action.Writes) == 0 || action.Verify.Page != nil || slices.ContainsFunc(action.Writes, unnamed) || action.GoTo != "" && action.GoTo != w.Node {
		return nil
	}
	if result := contract.Evaluate(&w.State); result.Verdict() == filter.Held {
		return result.Evidence
	}
	return nil
}

// WritesObserved says whether a report's delta has every key that the action declares as a write.
// With no report or no declared writes there is nothing to observe.
func WritesObserved(action *graph.Action, delta value.Value) filter.Verdict {
	switch {
	case !delta.Given() || len(action.Writes) == 0:
		return filter.Unevaluable
	case action.CoveredBy(delta):
		return filter.Held
	}
	return filter.Failed
}
