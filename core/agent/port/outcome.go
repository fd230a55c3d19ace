package port

import (
	"errors"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/state/settle"
	"footfall/core/state/work"
	"footfall/core/value"
	"footfall/core/world"
)

// didItWork answers the tool of that name, for the id of a fire or of an ask. It changes nothing.
func (p *Port) didItWork(args arguments) *Result {
	id, book := p.withoutTab(args.text("transitionId")), p.session.Approvals()
	if id == "" {
		return p.withOpenIDs(p.missing("TRANSITION_ID_REQUIRED", &transitionIDRequired))
	}
	fire := p.session.World().Record(id)
	if fire == nil || !fire.Cause.Fired() {
		if ask := book.Find(id); ask.Ask != nil && !ask.Spent {
			return p.askOutcome(ask)
		}
		fire = book.UsedBy(id)
		if fire == nil {
			return p.withOpenIDs(p.notOnRecord(id))
		}
	}
	return p.fireOutcome(fire)
}

// withoutTab drops the "<tab>:" that a relay puts before an id. An id may have a colon of its own.
func (p *Port) withoutTab(id string) string {
	known := func(id string) bool {
		book, history := p.session.Approvals(), p.session.World()
		return history.Record(id) != nil || book.Find(id).Ask != nil || book.UsedBy(id) != nil
	}
	if _, bare, found := strings.Cut(id, ":"); found && !known(id) && known(bare) {
		return bare
	}
	return id
}

// fireAskedAbout returns the fire with an id, or the one that used the ask with that id, or nil.
func (p *Port) fireAskedAbout(id string) *world.Record {
	if fire, err := p.session.Fired(id); err == nil {
		return fire
	}
	return p.session.Approvals().UsedBy(id)
}

// askAgain brings an answer of did_it_work up to date, after a wait.
func (p *Port) askAgain(id string, first value.Value) *Result {
	r := &Result{}
	r.setValue("corrections", first.Get("corrections"))
	r.fillFrom(p.didItWork(arguments{value.Object(value.F("transitionId", value.String(id)))}))
	if fire := p.fireAskedAbout(id); fire != nil && !fire.AtRest() {
		r.setString("effectStatus", string(world.StillPending))
		r.setString("transitionId", fire.ID)
	}
	p.locate(r)
	return r
}

// notOnRecord says its explanation in the result even on a compact port, since few sessions ever need it.
func (p *Port) notOnRecord(id string) *Result {
	r := mistake(p.session.Missing(id))
	switch {
	case p.session.Approvals().WasDropped(id):
		r = mistake("ASK_DROPPED")
		r.setString("why", askDropped)
		if row := p.session.Approvals().LastRow(id, approval.Lapsed); row != nil && row.Note != nil {
			r.setString("why", "This ask was taken back before the person answered, because "+*row.Note+". Nothing was done under it.")
		}
	case p.session.World().WasDropped(id):
		r.setString("why", transitionDropped)
	}
	return r
}

// withOpenIDs adds the ids that are worth asking about.
func (p *Port) withOpenIDs(r *Result) *Result {
	r.setStrings("pending", settle.IDs(p.session.Pending()))
	r.setStrings("awaitingSettlement", p.session.AwaitingSettlement())
	var asks []value.Value
	for _, ask := range p.session.Approvals().Unspent() {
		if ask.Unanswered() {
			asks = append(asks, askRow(ask.ID, "action", ask.ActionID))
		}
	}
	r.set("awaitingHuman", value.Array(asks...))
	return r
}

func (p *Port) askOutcome(ask approval.Status) *Result {
	standing := &approvedNotDone
	switch {
	case ask.Unanswered():
		standing = &awaitingHuman
	case ask.Answer == approval.Declined:
		standing = &declined
	case ask.Revoked:
		standing = &approvalWithdrawn
	case ask.Stale:
		standing = &approvalLapsed
	}
	r := newResult(true)
	r.setBool("settled", false)
	r.setBool("performed", false)
	r.setString("judgment", standing.cue)
	r.setString("askId", ask.ID)
	r.setString("did", ask.ActionID)
	p.explain(r, "howToAct", standing)
	return r
}

func (p *Port) fireOutcome(fire *world.Record) *Result {
	if ask := p.session.Approvals().Find(fire.ID); ask.Ask != nil {
		r := mistake(ambiguousID.cue)
		p.explain(r, "why", &ambiguousID)
		r.setString("askId", ask.ID)
		r.setString("askedAbout", ask.ActionID)
		r.setString("did", fire.Cause.ActionID)
		return r
	}
	r := newResult(true)
	r.setBool("settled", fire.AtRest())
	r.setString("did", fire.Cause.ActionID)
	if fire.AtRest() {
		p.putSettled(r, fire)
	} else {
		r.setString("judgment", stillPending.cue)
		p.explain(r, "howToAct", &stillPending)
		p.putWork(r, fire)
	}
	return r
}

// SettledAnswer returns what came of a fire, or nil if that is not known yet.
// It fails for an id that is not a fire's, or is also an ask's.
func (p *Port) SettledAnswer(id string) (*Result, error) {
	fire, err := p.session.Fired(id)
	switch {
	case err != nil:
		return nil, err
	case p.session.Approvals().Find(id).Ask != nil:
		return nil, errors.New(host.Prefix + ambiguousID.cue + ": " + ambiguousID.text)
	case !fire.AtRest():
		return nil, nil
	}
	r := &Result{}
	p.putSettled(r, fire)
	return r, nil
}

// putSettled gives the settlement as it was, and beside it whatever has changed since. A correction replaces it.
func (p *Port) putSettled(r *Result, fire *world.Record) {
	settlement := fire.Settlement()
	settlement.Rest = *fire.Latest()
	then := &settlement.Transition
	if fire.CorrectedFrom() != "" {
		then = fire
	}
	r.setString("effectStatus", string(settlement.EffectStatus))
	// "committed" only says that the fire is on record, but beside an unknown result a model reads it as "saved".
	if !p.options.Remote || settlement.EffectStatus != world.Unobservable || then.Outcome != world.Committed {
		r.setString("outcome", string(then.Outcome))
	}
	if fire.Outcome != then.Outcome {
		r.setString("outcomeNow", string(fire.Outcome))
		p.explain(r, "howToAct", &changedSince)
	}
	isDeclared := !graph.IsMade(fire.Cause.ActionID) // Any other has no writes and no destination to speak of.
	if isDeclared {
		r.setVerdict("effectVerified", then.EffectVerified, "unobservable")
	}
	if then.BackedByReport() && !p.options.Compact {
		r.setBool("writesObserved", then.EffectVerified == filter.Held)
	}
	r.setVerdict("verifyHeld", settlement.VerifyHeld, "unevaluable")
	if settlement.HeldBefore {
		r.setBool("heldBefore", true)
		p.explain(r, "heldBeforeMeans", &heldBefore)
	}
	r.setText("arrival", string(fire.Arrival))
	switch fire.Arrival {
	case world.Claimed:
		p.explain(r, "arrivalMeans", &arrivalClaimed)
	case world.Observed:
		p.explain(r, "arrivalMeans", &arrivalObserved)
	}
	if then.Tour {
		r.setBool("materialized", false)
		p.explain(r, "why", &loggedOnly)
	}
	p.putAlreadyTrue(r, then)
	if isDeclared && then.EverCommitted() && (!p.options.Compact || then.ToNode != p.session.World().Node) {
		r.setString("toNode", then.ToNode)
	}
	if len(then.Observations) > 0 {
		r.setString("settledBy", string(world.ExternalReport))
		r.setString("reportedBy", then.Observations[0].Source)
		r.setFlag("evidenceOnRecord", then.Observations[0].EvidenceRef != nil)
		p.explain(r, "settledByMeans", &reportedFromOutside)
	}
	p.putEvidence(r, fire)
	r.setValue("data", cloneable(fire.Produced))
	p.putWork(r, fire)
}

func (p *Port) putWork(r *Result, fire *world.Record) {
	if slices.ContainsFunc(p.session.Work().Open(), func(row *work.Row) bool { return row.Fire == fire }) {
		r.setBool("stillWorking", true)
		p.explain(r, "stillWorkingMeans", &stillWorking)
	}
}

func errorText(failure value.Value) string {
	if given := failure.Get("explanation"); failure.IsObject() && given.IsString() && failure.Get("reason").IsString() {
		failure = given
	}
	return text.Clip(failure.Text(), value.MaxText)
}

// Fold brings the result of a fire up to date with its settlement, which saves a model from asking.
// It returns nil if there is nothing to add.
func (p *Port) Fold(sent value.Value) *Result {
	id := sent.Get("transitionId").Str()
	if answer, _ := p.SettledAnswer(id); answer == nil {
		return nil
	}
	r := resultOf(sent)
	if j := p.session.Graph().Journeys.Get(sent.Get("journey").Str()); j != nil && sent.Get("frame").Is("open") {
		r.remove(frameFields...)
		r.fillFrom(p.frameView(j))
	}
	p.locate(r)
	p.putSettled(r, p.session.World().Record(id))
	r.remove("settlement", "howToSettle", "settleWith")
	return r
}
