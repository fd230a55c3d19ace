package port

import (
	"footfall/core/graph"
	"footfall/core/policy/journey"
	"footfall/core/session"
	"footfall/core/value"
)

// walk answers a journey's tool. j is nil if one tool serves all journeys.
func (p *Port) walk(j *graph.Journey, args arguments) *Result {
	id := args.text("journey")
	if j != nil {
		id = j.ID
	} else {
		if id == "" {
			return p.withJourneys(p.missing("JOURNEY_REQUIRED", &journeyRequired))
		}
		j = p.session.Graph().Journeys.Get(id)
	}
	var r *Result
	if j == nil {
		r = p.withJourneys(mistake(string(journey.UnknownJourney)))
	} else {
		r = p.enter(j)
	}
	if r == nil {
		r = p.step(j, args)
	}
	r.setString("journey", id)
	return r
}

func (p *Port) withJourneys(r *Result) *Result {
	ids := []string{}
	for _, listing := range p.listedJourneys() {
		ids = append(ids, listing.ID)
	}
	r.setStrings("journeys", ids)
	p.countUnlisted(r, len(ids))
	return r
}

// enter makes sure that the journey's frame is open, or returns why it cannot be. A refused switch keeps the other frame.
func (p *Port) enter(j *graph.Journey) *Result {
	open := p.session.Journeys().Current()
	if open != nil && open.Journey == j {
		return nil
	}
	if open != nil {
		if refusal := p.session.Journeys().CheckEntry(j, p.options.Source); refusal != nil {
			p.session.RecordJourneyRefusal(j.ID, p.options.Source, refusal)
			r := p.notEntered(refusal, &blockedAndKept)
			r.setString("keptFrame", open.Journey.ID)
			return r
		}
		p.session.LeaveJourney("")
	}
	if refusal := p.session.CommitJourney(j.ID, p.options.Source, nil).Refusal; refusal != nil {
		return p.notEntered(refusal, &blocked)
	}
	return nil
}

func (p *Port) notEntered(refusal *journey.Refusal, whyBlocked *explanation) *Result {
	if refusal.Reason != journey.PreconditionFailed {
		return mistake(string(refusal.Reason))
	}
	r := turnedDown("blocked")
	p.explain(r, "why", whyBlocked)
	r.set("evidence", value.All(refusal.Evidence))
	return r
}

// step fires whatever the step's status, so that one out of turn gets the session's own refusal.
func (p *Port) step(j *graph.Journey, args arguments) *Result {
	name := args.text("step")
	if name == "" {
		r := newResult(true)
		r.fillFrom(p.frameView(j))
		return r
	}
	at, _ := match(j.Steps, name)
	if at < 0 {
		r := mistake("UNKNOWN_STEP")
		r.setStrings("steps", j.Steps)
		return r
	}
	action := p.session.Graph().Actions.Get(j.Steps[at])
	var edge *session.Edge
	for _, served := range p.session.Served() {
		if served == action {
			edge = p.session.Describe(action)
		}
	}
	args = p.withInputFor(action, args)
	if held := p.hold(action, edge, "step", args); held != nil {
		return held
	}
	fired := p.fire(action, args)
	view := p.frameView(j)
	r := p.report(action, edge, fired, args)
	r.fillFrom(view)
	return r
}
