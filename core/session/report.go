package session

import (
	"cmp"
	"strings"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

// Stimulus is what the app says about a change that no fire caused. Either field may be empty.
type Stimulus struct {
	Kind      world.Stimulus
	Principal world.Principal
}

// UpdateOptions says what a state report is about, if the app knows.
type UpdateOptions struct {
	// TransitionID names the pending fire that the report closes.
	TransitionID *string
	Stimulus
}

// UpdateResult is the answer to a state report: a Refusal, or else the fields after it.
type UpdateResult struct {
	Refusal *UpdateRefusal

	// Attributed says whether the report closed a fire.
	Attributed bool
	Transition *world.Record
	Version    int
}

// UpdateRefusal says why a report changed nothing.
type UpdateRefusal struct {
	// Reason is "UNCLONEABLE_DELTA", with Issues, or what Session.Missing gives, with the Pending ids.
	Reason, Issues string
	Pending        []string
}

// UpdateState takes the app's report that these top-level keys now have these values, and works out what caused it.
func (s *Session) UpdateState(reported value.Value, options UpdateOptions) UpdateResult {
	if err := reported.Readable(); err != nil {
		return UpdateResult{Refusal: &UpdateRefusal{Reason: "UNCLONEABLE_DELTA", Issues: err.Error()}}
	}
	delta := reported.Select(isReportable)
	s.keepUp()
	s.makeWay(false)
	options.Principal = s.credited(options.Principal)

	var f *settle.Fire
	basis := world.DeclaredStimulus
	if options.TransitionID != nil {
		r := s.world.Record(*options.TransitionID)
		if r == nil || !s.fires.IsPending(r) {
			return UpdateResult{Refusal: &UpdateRefusal{Reason: s.Missing(*options.TransitionID), Pending: settle.IDs(s.Pending())}}
		}
		f, basis = s.fires.OpenFire(r), world.NamedByReport
	} else if options.Stimulus == (Stimulus{}) {
		f, basis = s.fires.Attribute(settle.Report{Delta: delta, Empty: len(reported.Keys()) == 0, Strict: s.options.StrictAttribution})
	}

	// A decision is credited only to someone who was named, never to someone who was guessed at.
	maker := options.Principal
	if basis == world.NamedByReport || basis == world.HandlerWindow {
		maker = f.Record.Cause.Principal
	}
	s.journeys.Reported(delta, maker)

	var r *world.Record
	if f != nil {
		r = f.Record
		s.closeByReport(f, basis, delta)
	} else {
		r = s.recordReport(options.Stimulus, basis, delta)
	}
	s.lookAgain()
	s.trimLedgers()
	return UpdateResult{Attributed: f != nil, Transition: r, Version: s.world.Version}
}

func isReportable(key string, v value.Value) bool {
	return v.Given() && key != "__proto__" && key != "constructor" && key != "prototype" && !strings.Contains(key, "\x1f")
}

func (s *Session) closeByReport(f *settle.Fire, basis world.Basis, delta value.Value) {
	s.fires.Dequeue(f.Record)
	s.world.Amend(f.Record, func() { f.Record.Attribution.Restate(basis) })
	s.commit(f, delta)
	s.fires.Verify(f)
}

// recordReport gives a report that closes no fire a record of its own.
func (s *Session) recordReport(stimulus Stimulus, basis world.Basis, delta value.Value) *world.Record {
	var r *world.Record
	var reads []string
	if action := s.infer(basis, delta); action != nil {
		r, reads = s.draftInferred(action), action.Guard.Keys()
	} else {
		stimulus.Kind = cmp.Or(stimulus.Kind, world.UnknownStimulus)
		r = s.draftStimulus(s.stimulusNames.of("stimulus:", string(stimulus.Kind)), stimulus, basis)
	}
	s.world.Commit(r, delta, reads)
	s.list(r)
	s.world.Bump()
	if len(delta.Keys()) > 0 {
		s.stateMoved()
	}
	s.checkFrame()
	return r
}

// infer returns the one wired action here that would explain an otherwise unexplained delta, or nil.
func (s *Session) infer(basis world.Basis, delta value.Value) (only *graph.Action) {
	if basis != world.NoBasis || s.fires.AnyPending() {
		return nil
	}
	for _, action := range s.surface.Actions.OnPage(s.world.Node) {
		if action.CoveredBy(delta) && s.surface.Binding(action, nil) != nil && action.Guard.Passes(&s.world.State) {
			if only != nil {
				return nil
			}
			only = action
		}
	}
	return only
}

func (s *Session) draftInferred(action *graph.Action) *world.Record {
	guard := action.Guard.Evaluate(&s.world.State)
	r := s.world.Draft(action.ID,
		world.Cause{ActionID: action.ID, Does: action.Description, Principal: world.Unknown, Inferred: true},
		world.Attribution{Principal: world.Unknown, Basis: world.SignatureMatch}, s.host.Now())
	r.Outcome, r.ToNode, r.EffectVerified, r.Guard = world.Committed, r.FromNode, filter.Held, guard
	s.fires.Settle(r, unobservable)
	s.claim = claim{}
	return r
}

// draftStimulus makes a committed record that stays on the page. Nobody is credited unless the app names them.
func (s *Session) draftStimulus(name string, stimulus Stimulus, basis world.Basis) *world.Record {
	r := s.world.Draft(name,
		world.Cause{Stimulus: stimulus.Kind, Principal: cmp.Or(stimulus.Principal, world.System)},
		world.Attribution{Principal: cmp.Or(stimulus.Principal, world.Unknown), Basis: basis}, s.host.Now())
	r.Outcome, r.ToNode, r.EffectVerified = world.Committed, r.FromNode, filter.Unevaluable
	return r
}

// Encode writes the refusal.
func (r *UpdateRefusal) Encode(w value.Writer) {
	w.Object()
	w.Key("ok").Bool(false)
	w.Key("reason").String(r.Reason)
	value.PutText(w, "issues", r.Issues)
	value.PutStrings(w, "pending", r.Pending)
	w.End()
}
