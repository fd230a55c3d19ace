package port

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// approvalUndecided is why a remote agent is refused a high-effect action.
const approvalUndecided gate.Reason = "APPROVAL_NOT_CONFIGURED"

// doAction answers do_action.
func (p *Port) doAction(args arguments) *Result {
	name := args.text("action")
	served, ids := p.session.ServedWithIDs()
	var r *Result
	switch at, several := args.match(ids); {
	case name == "":
		r = p.missing("ACTION_REQUIRED", &actionRequired)
	case several:
		r = mistake("AMBIGUOUS_ACTION")
	case at < 0:
		r = p.notServed(name)
	default:
		edge := p.session.Describe(served[at])
		args = p.withInputFor(edge.Action, args)
		if held := p.hold(edge.Action, edge, "action", args); held != nil {
			return held
		}
		return p.report(edge.Action, edge, p.fire(edge.Action, args), args)
	}
	r.setStrings("actions", ids)
	return r
}

// match finds the action that the arguments name.
func (a arguments) match(ids []string) (at int, several bool) {
	if a.Get(exactly).IsTrue() {
		return slices.Index(ids, a.text("action")), false
	}
	return match(ids, a.text("action"))
}

// match finds an id, or else the one id that ends with the name. It gives -1 if there is none, or there are several.
func match(ids []string, name string) (at int, several bool) {
	at = slices.Index(ids, name)
	if at >= 0 {
		return at, false
	}
	for i, id := range ids {
		if strings.HasSuffix(id, "."+name) {
			if at >= 0 {
				return -1, true
			}
			at = i
		}
	}
	return at, false
}

func (p *Port) notServed(name string) *Result {
	r, reason := mistake("UNKNOWN_ACTION"), gate.UnknownAffordance
	switch found, err := p.session.Explain(name); {
	case err != nil:
	case !found.OfferedOnThisNode:
		reason = gate.NotOnNode
		p.explain(r, "why", &onAnotherPage)
	case !found.Guard.Passed():
		reason = gate.GuardFailed
		p.explain(r, "why", &conditionsUnmet)
		r.setEvidence("evidence", found.Guard.Evidence)
		r.setStrings("guardUnevaluated", found.Guard.Unevaluated)
	default:
		reason = gate.NodeNotVisible
		p.explain(r, "why", &notOfferedNow)
	}
	if p.options.ReportGap {
		p.session.RecordMiss(name, p.options.Source, reason)
	}
	return r
}

// hold returns the answer to a call that is not to be fired, or nil. edge is nil if the action is not served.
// idKey is the field that names the action.
func (p *Port) hold(action *graph.Action, edge *session.Edge, idKey string, args arguments) *Result {
	switch {
	case args.Get("decline").IsTrue():
		return p.decline(action, idKey)
	case edge == nil || !action.HighEffect:
		return nil
	case p.options.Remote && p.session.Approvals().Mode() == approval.Undecided:
		return p.refuseUndecided(action)
	case p.options.SkipConfirm && !p.gated || args.Get("confirm").IsTrue():
		return nil
	case edge.Off || edge.HeldByPriorFire || edge.AlreadyPerformed || args.Get("input").Readable() != nil:
		return nil // Nobody is asked to approve a certain refusal.
	}
	refusal := cmp.Or(p.session.CertainRefusal(action, p.request(args)), p.session.BlindRetry(action, args.given("instance"), args.Get("input")))
	if refusal != nil {
		p.session.RecordMiss(action.ID, p.options.Source, refusal.Reason)
		return p.refused(action, edge, refusal)
	}
	r := turnedDown("needs-confirm")
	r.setString(idKey, action.ID)
	p.ask(r, action, &paused, args)
	return r
}

func (p *Port) decline(action *graph.Action, idKey string) *Result {
	row := p.session.Approvals().RelayNo(action.ID, p.options.Source, approval.Signature{})
	r := turnedDown("declined")
	r.setString(idKey, action.ID)
	r.setString("askId", row.AskID)
	if row.Relayed {
		r.setString("recordedAs", "your-report")
		p.explain(r, "why", &onlyRelayed)
	}
	return r
}

func (p *Port) refuseUndecided(action *graph.Action) *Result {
	p.session.RecordMiss(action.ID, p.options.Source, approvalUndecided)
	p.session.Warner().Once("remote high-effect", "", "an agent outside the page was refused the high-effect action "+text.Quote(action.ID)+
		". Set requireHumanApproval to true to hold such actions for a person's yes, or to false to take the agent's word.")
	r := rejected(action, approvalUndecided)
	p.explain(r, "why", &notConfigured)
	return r
}

// ask puts the question to the person. The input goes on record only where a yes is bound to it.
func (p *Port) ask(r *Result, action *graph.Action, why *explanation, args arguments) {
	question := approval.Question{ActionID: action.ID, Instance: args.given("instance")}
	if p.session.Approvals().Enforced() {
		question.Input = args.Get("input")
	}
	row := p.session.Approvals().Ask(question, p.options.Source)
	r.setBool("performed", false)
	p.explain(r, "why", why)
	r.setString("askId", row.AskID)
	if p.options.Compact {
		receipts := value.Of(row.Receipts).Select(func(key string, _ value.Value) bool { return key != "youAreOn" && key != "version" })
		if graph.IsMade(action.ID) {
			receipts = saidOnce(receipts)
		}
		r.set("receipts", receipts)
	} else {
		r.setString("does", action.Description)
		r.set("receipts", row.Receipts)
	}
	if p.gated {
		p.explain(r, "howToAct", &awaitApproval)
	} else {
		p.explain(r, "howToAct", &relayAnswer)
	}
}

func (p *Port) request(args arguments) gate.Request {
	return gate.Request{
		Source: p.options.Source, Client: p.client, Payload: args.Get("input"), Instance: args.given("instance"),
		OfferID: args.given("offerId"), AcknowledgementID: args.given("acknowledgementId"), Outside: p.options.Remote || p.options.Trial,
	}
}

// fire looks up the yes to cite, so that a model never supplies one.
func (p *Port) fire(action *graph.Action, args arguments) session.FireResult {
	request := p.request(args)
	if p.gated {
		if ask := p.session.Approvals().Best(approval.Question{ActionID: action.ID, Input: request.Payload, Instance: request.Instance}); ask != nil {
			request.AskID = &ask.ID
		}
	}
	return p.session.Fire(action.ID, session.FireOptions{Request: request})
}

// report says what came of firing. Where a yes was lacking, it asks for one.
func (p *Port) report(action *graph.Action, edge *session.Edge, fired session.FireResult, args arguments) *Result {
	switch {
	case fired.Refusal == nil:
		return p.accepted(action, fired)
	case fired.Refusal.Reason == gate.Reason(approval.Required) || asksAfresh(fired.Refusal, args):
		r := turnedDown("needs-confirm")
		r.setString("did", action.ID)
		r.setString("reason", string(approval.Required))
		p.ask(r, action, &nobodyApproved, args)
		return r
	default:
		return p.refused(action, edge, fired.Refusal)
	}
}

// asksAfresh is for a repeat whose yes is gone. A call without confirm asks again, as it does for a high-effect action.
func asksAfresh(refusal *gate.Refusal, args arguments) bool {
	gone := slices.Contains([]approval.Reason{approval.WasSpent, approval.WasRevoked, approval.Stale}, approval.Reason(refusal.Reason))
	return gone && refusal.Policy.Repeat && !args.Get("confirm").IsTrue()
}

func (p *Port) accepted(action *graph.Action, fired session.FireResult) *Result {
	r, record := newResult(true), fired.Transition
	r.setString("did", action.ID)
	if !p.options.Remote || fired.EffectStatus() != world.StillPending { // "settled" says only that no state is awaited, and reads as "done".
		r.setString("settlement", fired.Settlement())
	}
	r.setString("effectStatus", string(fired.EffectStatus()))
	r.setString("transitionId", record.ID)
	if fired.EffectStatus() == world.StillPending && !p.options.Compact {
		r.set("howToSettle", p.toolSet.howToSettle)
		r.set("settleWith", p.toolSet.settleWith)
	}
	r.setStrings("guardUnevaluated", record.Guard.Unevaluated)
	if record.Tour {
		if r.setBool("materialized", false); !p.options.Compact {
			r.setBool("executed", false)
		}
	}
	p.putAlreadyTrue(r, record)
	r.setFlag("toNodeClaimed", record.ToNodeClaimed)
	return r
}

func (p *Port) putAlreadyTrue(r *Result, record *world.Record) {
	if record.AlreadyTrue != nil {
		r.setEvidence("alreadyTrue", record.AlreadyTrue)
		p.explain(r, "why", &alreadyTrue)
	}
}
