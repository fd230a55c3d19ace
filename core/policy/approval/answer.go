package approval

import (
	"cmp"
	"slices"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/core/world"
)

const longestNote = 500

// Channels lists where a person can give an answer.
var Channels = []string{"page", "extension"}

// Signature goes with a person's answer. It is recorded, not checked.
type Signature struct {
	By, Note *string
	// Channel is one of Channels, or empty.
	Channel string
}

func (s Signature) bounded() Signature {
	if s.Note != nil {
		s.Note = new(text.Cut(*s.Note, longestNote))
	}
	return s
}

// Result is the row that a person's answer wrote, or else why it wrote none.
type Result struct {
	Row                 *Row
	Reason, Explanation string
}

func refusal(reason, explanation string) Result {
	return Result{Reason: reason, Explanation: explanation}
}

// grant is a standing approval of an action, whatever its input.
type grant struct {
	id        string
	instance  *string
	expiresAt *float64
}

func (g *grant) covers(instance *string) bool {
	return g.instance == nil || instance != nil && *instance == *g.instance
}

// answer makes the checks that all of a person's answers share. It then leaves the row, which has
// only the signature and the time, for record to complete and write.
func (b *Book) answer(signature Signature, record func(row Row) Result) Result {
	if !b.Enforced() {
		return refusal("NOT_ENFORCED", "This session only records asks, so there is nothing to answer. Create it with requireHumanApproval.")
	}
	if signature.By == nil || text.IsBlank(*signature.By) {
		return refusal("NEEDS_DECIDER", `Say who decided, as text in "by".`)
	}
	return record(Row{Principal: world.User, Signature: signature.bounded(), Timestamp: b.env.Now()})
}

func (b *Book) unknownAsk(askID string) Result {
	if b.WasDropped(askID) {
		return refusal("ASK_DROPPED", "The ask "+text.Quote(askID)+" was dropped, for its age, by a page load, or because its action could no longer be done. Ask again with confirmAsk.")
	}
	return refusal("UNKNOWN_ASK", "There is no ask "+text.Quote(text.Clip(askID, value.MaxText))+". asks() lists them.")
}

// Approve records a person's yes. It fires nothing.
func (b *Book) Approve(askID string, signature Signature) Result {
	return b.decide(askID, Approved, signature)
}

// Decline records a person's no.
func (b *Book) Decline(askID string, signature Signature) Result {
	return b.decide(askID, Declined, signature)
}

func (b *Book) decide(askID string, answer Kind, signature Signature) Result {
	return b.answer(signature, func(row Row) Result {
		a := b.asks.Get(askID)
		if a == nil {
			return b.unknownAsk(askID)
		}
		if !a.Unanswered() {
			return refusal("ASK_ALREADY_ANSWERED", text.Quote(askID)+" was "+string(a.Answer)+" already, and an answer is final. Ask again with confirmAsk.")
		}
		b.answers++
		a.Answer, a.answer, a.order, a.changes = answer, &row, b.answers, b.changes
		b.file(a.ActionID).unanswered.Delete(a)
		b.aging.unanswered.Delete(a)
		b.touch(a)
		if answer == Declined {
			b.retire(a).lastNo, b.subjects[a.subject()].lastNo = a, a
		}
		row.Kind, row.AskID, row.ActionID = answer, a.ID, a.ActionID
		return Result{Row: b.write(&row)}
	})
}

// CarryOver moves a yes whose fire touched nothing to a new ask, and returns that one's id, or "".
// The yes keeps its age and its place among the answers, so it goes stale as it would have, and lifts no later no.
func (b *Book) CarryOver(askID string) string {
	spent, asked := b.asks.Get(askID), b.LastRow(askID, Asked)
	if spent == nil || asked == nil {
		return ""
	}
	a := b.open(Question{ActionID: spent.ActionID, Instance: spent.Instance}, spent.input)
	id := a.ID
	*a = *spent
	a.ID, a.Spent, a.finished = id, false, 0
	b.file(a.ActionID).unanswered.Delete(a)
	b.aging.unanswered.Delete(a)

	row := Row{AskID: id, ActionID: a.ActionID, Principal: world.System, Timestamp: b.env.Now()}
	question, yes := row, row
	question.Kind, question.Receipts, question.minted = Asked, asked.Receipts, true
	yes.Kind, yes.Signature = Approved, a.answer.Signature
	yes.Note = new("Carried over from " + askID + ", whose fire touched nothing.")
	b.write(&question)
	b.write(&yes)
	return id
}

// Revoke withdraws a yes that has not been spent, or a permission. principal is who the caller says is withdrawing it, or nil.
func (b *Book) Revoke(askID string, principal *string, signature Signature) Result {
	return b.answer(signature, func(row Row) Result {
		a, name := b.asks.Get(askID), text.Quote(askID)
		switch {
		case principal != nil && *principal != string(world.User):
			return refusal("WRONG_PRINCIPAL", "Only a person can withdraw a yes, and this came from "+text.Quote(text.Clip(*principal, 40))+".")
		case a == nil:
			return cmp.Or(b.withdrawPermission(askID, row), b.unknownAsk(askID))
		case a.Unanswered():
			return refusal("REVOKE_UNANSWERED", name+" has no yes to withdraw. To say no, use declineAsk.")
		case a.Answer == Declined:
			return refusal("ASK_ALREADY_ANSWERED", name+" was declined, so there is no yes to withdraw.")
		case a.Revoked:
			return refusal("ASK_ALREADY_ANSWERED", name+" was revoked already.")
		case a.Spent:
			return refusal("ASK_ALREADY_SPENT", "A fire has used "+name+", and that cannot be undone.")
		}
		a.Revoked = true
		b.finish(a)
		row.Kind, row.AskID, row.ActionID = Revoked, a.ID, a.ActionID
		return Result{Row: b.write(&row)}
	})
}

// Grant approves an action for any input, any number of times. Without an instance it covers all.
func (b *Book) Grant(actionID string, instance *string, expiresInMs *float64, signature Signature) Result {
	return b.answer(signature, func(row Row) Result {
		g := &grant{id: b.mint("grant"), instance: instance}
		if expiresInMs != nil {
			g.expiresAt = new(row.Timestamp + *expiresInMs)
		}
		file := b.file(actionID)
		file.grants = append(file.grants, g)
		row.Kind, row.AskID, row.ActionID, row.minted = AlwaysApproved, g.id, actionID, true
		row.ScopeInstance, row.ExpiresAt = instance, g.expiresAt
		return Result{Row: b.write(&row)}
	})
}

// RevokeGrants removes an action's grants: those limited to one instance, or without one all. It returns the last row.
func (b *Book) RevokeGrants(actionID string, instance *string, signature Signature) Result {
	return b.answer(signature, func(row Row) (result Result) {
		named := func(g *grant) bool { return instance == nil || g.instance != nil && g.covers(instance) }
		all := b.about(actionID).grants
		if !slices.ContainsFunc(all, named) {
			return refusal("UNKNOWN_ASK", text.Quote(text.Clip(actionID, value.MaxText))+" has no such standing approval to withdraw.")
		}
		b.file(actionID).grants = slices.DeleteFunc(slices.Clone(all), named)
		for _, g := range all {
			if named(g) {
				row.Kind, row.AskID, row.ActionID, row.ScopeInstance = Revoked, g.id, actionID, g.instance
				result.Row = b.write(new(row))
			}
		}
		return result
	})
}

// Encode writes the result.
func (r Result) Encode(w value.Writer) {
	w.Object()
	w.Key("ok").Bool(r.Row != nil)
	if r.Row != nil {
		r.Row.Encode(w.Key("record"))
	}
	value.PutText(w, "reason", r.Reason)
	value.PutText(w, "explanation", r.Explanation)
	w.End()
}
