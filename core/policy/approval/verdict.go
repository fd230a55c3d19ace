package approval

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// Reason says why a fire has no usable yes.
type Reason string

// The reasons.
const (
	Required    Reason = "APPROVAL_REQUIRED"
	WasDeclined Reason = "APPROVAL_DECLINED"
	WasSpent    Reason = "APPROVAL_SPENT"
	WasRevoked  Reason = "APPROVAL_REVOKED"
	Stale       Reason = "APPROVAL_STALE"
	Mismatch    Reason = "APPROVAL_MISMATCH"
)

const cannotJudge = "cannot-judge"

// Case is a fire that needs a yes, read so that judging it runs no app code.
type Case struct {
	// Payload is a private copy, which is what the handler gets. If none could be made it is the original.
	Payload value.Value

	actionID        string
	instance, cited *string
	input, unseen   value.Print
	uncopied        bool
	// replaces says that the person's unsent text would be lost, which no grant covers.
	replaces bool
	// repeat says that a once action would be done again, which none covers either.
	repeat bool
	// permission is the id of one that covers the action, or "".
	permission string
}

// Verdict lets a fire through if Reason is empty.
type Verdict struct {
	Reason Reason
	// AskID is the ask or grant that decided. It is nil if nothing was cited and nothing applied.
	AskID *string
	// Differs says how a Mismatch departs from what was approved.
	Differs string
}

// Prepare copies a fire's payload. cited is the ask that the fire names, or nil.
func (b *Book) Prepare(q Question, cited *string) *Case {
	c := &Case{actionID: q.ActionID, instance: q.Instance, cited: cited, replaces: q.View.Drafts != nil, repeat: q.Repeat != nil}
	c.permission = b.PermissionFor(b.env.Action(q.ActionID))
	var err error
	c.Payload, err = q.Input.Clone()
	if err != nil {
		c.Payload, c.uncopied = q.Input, true
	}
	c.input, c.unseen = b.print(b.withoutFileContent(q.ActionID, c.Payload), q.View), q.View.Unseen
	return c
}

// Judge changes nothing, and never picks a yes on the caller's behalf.
func (b *Book) Judge(c *Case, now float64) Verdict {
	verdict := b.judge(c, now)
	if verdict.Reason == "" && c.uncopied {
		verdict.Reason, verdict.Differs = Mismatch, cannotJudge // It could still change before the handler reads it.
	}
	return verdict
}

func (b *Book) judge(c *Case, now float64) Verdict {
	var cited *Ask
	if c.cited != nil {
		cited = b.asks.Get(*c.cited)
	}
	if cited != nil && cited.Answer == Declined {
		return Verdict{Reason: WasDeclined, AskID: c.cited}
	}
	if no := b.activeNo(c); no != nil {
		return Verdict{Reason: WasDeclined, AskID: &no.ID}
	}
	var expired *string
	for _, g := range b.about(c.actionID).grants {
		if c.replaces || c.repeat || !g.covers(c.instance) {
			continue
		}
		if g.expiresAt == nil || now <= *g.expiresAt {
			return Verdict{AskID: &g.id}
		}
		expired = &g.id
	}
	if c.cited == nil && expired != nil {
		return Verdict{Reason: Stale, AskID: expired}
	}
	reason, differs := b.judgeCited(c, cited, now)
	if reason != "" && c.permission != "" && !c.replaces && !c.repeat {
		return Verdict{AskID: &c.permission}
	}
	return Verdict{reason, c.cited, differs}
}

func (b *Book) judgeCited(c *Case, a *Ask, now float64) (reason Reason, differs string) {
	switch {
	case a == nil:
		return Required, ""
	case a.ActionID != c.actionID:
		return Mismatch, "action"
	case a.Unanswered():
		return Required, ""
	case a.Spent:
		return WasSpent, ""
	case a.Revoked:
		return WasRevoked, ""
	case b.stale(a, now):
		return Stale, ""
	case !a.input.Judgeable() || !c.input.Judgeable():
		return Mismatch, cannotJudge
	}
	switch input, instance := a.input != c.input || a.unseen != c.unseen, a.subject() != subjectOf(c.actionID, c.instance); {
	case input && instance:
		return Mismatch, "both"
	case input:
		return Mismatch, "input"
	case instance:
		return Mismatch, "instance"
	}
	return "", ""
}

// activeNo returns the last no whose input is not provably different, unless a later yes to this very input has lifted it.
func (b *Book) activeNo(c *Case) *Ask {
	s := subjectOf(c.actionID, c.instance)
	if b.subjects[s] == nil {
		return nil
	}
	if !c.input.Judgeable() {
		return b.subjects[s].lastNo
	}
	file := b.aboutInput(s, c.input)
	no := file.lastNo
	if blind := b.aboutInput(s, "").lastNo; no == nil || blind != nil && blind.order > no.order {
		no = blind
	}
	if no == nil || file.lifts(no) {
		return nil
	}
	return no
}

func (f *inputFile) lifts(no *Ask) bool {
	return f.lastSpent > no.order || slices.ContainsFunc(f.live, func(a *Ask) bool { return a.order > no.order })
}

// Lifted reports whether an ask was declined, and the same input has been approved since.
func (b *Book) Lifted(a *Ask) bool {
	return a.Answer == Declined && b.aboutInput(a.subject(), a.input).lifts(a)
}

// Refuse records that the gate turned a fire away.
func (b *Book) Refuse(actionID string, source world.Principal, verdict Verdict, now float64) {
	row := &Row{Kind: Refused, ActionID: actionID, Principal: source, RejectionReason: verdict.Reason, Timestamp: now}
	row.minted = verdict.AskID == nil
	if row.minted {
		row.AskID = b.mint("refusal")
	} else {
		row.AskID = *verdict.AskID
	}
	b.write(row)
	b.env.Warn.Once(string(verdict.Reason), actionID, "a fire of "+text.Quote(actionID)+" was refused "+string(verdict.Reason)+
		", because requireHumanApproval is on. Put the question with session.confirmAsk, record the person's answer with "+
		"session.approveAsk (giving by) or session.declineAsk, and then fire with that askId.")
}

// Spend uses up the yes that let a fire through, if it was no grant. In recording mode, where askID
// is nil, any fire closes its action's ask. It runs no app code, and returns the id for the record.
func (b *Book) Spend(actionID string, askID *string) string {
	if askID != nil {
		if a := b.asks.Get(*askID); a != nil {
			a.Spent = true
			b.unspent.Delete(a)
			file := b.finish(a)
			file.lastSpent = max(file.lastSpent, a.order)
			b.touch(file.lastNo)
		}
		return *askID
	}
	if b.asks.Len() > 0 && !b.Enforced() {
		if a := b.close(actionID); a != nil {
			return a.ID
		}
	}
	return ""
}

// Account writes the row for what Spend did, or warns of an agent that went ahead unasked.
func (b *Book) Account(r *world.Record, action *graph.Action, invoking bool) {
	if r.AskID != "" {
		b.noteUse(r)
		row := &Row{Kind: Approved, AskID: r.AskID, ActionID: action.ID, Principal: r.Cause.Principal, TransitionID: r.ID, Timestamp: r.Timestamp}
		if b.Enforced() {
			row.Kind = Used
		}
		b.write(row)
	} else if action.HighEffect && invoking && b.env.Mode == Undecided && r.Cause.Principal == world.Agent {
		b.env.Warn.Once("unapproved", "", "the agent ran the high-effect action "+text.Quote(action.ID)+" with no approval recorded. "+
			"Set requireHumanApproval to hold such fires for a person's yes, or to false to silence this warning.")
	}
}

func (b *Book) noteUse(r *world.Record) {
	_, several := b.users[r.AskID]
	b.users[r.AskID] = r
	if several {
		b.users[r.AskID] = nil
	}
}
