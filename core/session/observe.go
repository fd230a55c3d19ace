package session

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// ObserveResult is the answer to an outside report. Reason is empty if it was recorded.
type ObserveResult struct {
	// Reason is "INVALID_OBSERVATION" with Issues, what Session.Missing gives with Awaiting, or "NOT_A_FIRE".
	Reason, Issues string
	Awaiting       []string

	Transition *world.Record
	// Settled says whether this report brought the fire to rest.
	Settled bool
}

// ObserveEffect records what something outside the page says about a fire, as {source, status, evidenceRef}.
// It settles a fire that is open, and never changes a settlement.
func (s *Session) ObserveEffect(id string, report value.Value) ObserveResult {
	observation, issues := readObservation(report)
	if issues != "" {
		return ObserveResult{Reason: "INVALID_OBSERVATION", Issues: issues}
	}
	observation.RecordedAt = s.host.Now()
	r := s.world.Record(id)
	if r == nil {
		return ObserveResult{Reason: s.Missing(id), Awaiting: s.AwaitingSettlement()}
	}
	if !r.Cause.Fired() {
		return ObserveResult{Reason: "NOT_A_FIRE", Transition: r}
	}
	f := s.fires.OpenFire(r)
	closes := f != nil && f.Accepted()
	s.world.Amend(r, func() {
		r.Observations = append(slices.Clip(r.Observations), observation)
		if closes {
			r.Attribution.Restate(world.ExternalReport)
		}
	})
	switch {
	case !closes:
		s.announce(r)
	case observation.Status == world.Refused:
		s.takeBack(r, true)
		s.fires.Settle(r, settle.ExternalRefusal(observation.Source))
	case f.Observed && !f.InGesture() && !f.Action.Verify.Declared():
		s.fires.Conclude(f, settle.Answer{})
	default:
		s.commitIfPending(f)
		s.fires.Verify(f)
	}
	return ObserveResult{Transition: r, Settled: closes && r.AtRest()}
}

func readObservation(report value.Value) (o world.Observation, issues string) {
	source, status, ref := report.Get("source"), report.Get("status"), report.Get("evidenceRef")
	switch {
	case !source.IsString() || text.IsBlank(source.Str()):
		return o, `"source" must be text that says who is reporting`
	case !status.Is(string(world.Performed)) && !status.Is(string(world.Refused)):
		return o, `"status" must be "performed" or "refused"`
	case ref.IsString():
		o.EvidenceRef = new(text.Clip(ref.Str(), value.MaxText))
	case ref.Given():
		return o, `"evidenceRef" must be text, or left out`
	}
	o.Source, o.Status = text.Clip(source.Str(), value.MaxText), world.EffectStatus(status.Str())
	return o, ""
}

// Encode writes the result, with a copy of the record.
func (r ObserveResult) Encode(w value.Writer) {
	w.Object()
	w.Key("ok").Bool(r.Reason == "")
	if r.Reason == "" {
		r.Transition.Encode(w.Key("transition"))
		w.Key("settled").Bool(r.Settled)
	} else {
		w.Key("reason").String(r.Reason)
		if r.Transition != nil {
			w.Key("transitionId").String(r.Transition.ID)
		}
	}
	value.PutText(w, "issues", r.Issues)
	value.PutStrings(w, "awaiting", r.Awaiting)
	w.End()
}
