package approval

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/policy/once"
	"footfall/core/value"
	"footfall/core/world"
)

// Ask is a question put to a person about one action, with one input, on one instance.
type Ask struct {
	ID, ActionID string
	// Does is the action's description when it was last asked about, or "" if it was not known.
	Does     string
	Instance *string
	// Answer is Approved, Declined or empty. It is final.
	Answer         Kind
	Spent, Revoked bool

	input, unseen value.Print
	// Again says that it follows an ask whose form had changed.
	Again bool
	// bare is the input without the page, and changes the book's count of them at the answer.
	bare    value.Print
	changes int
	// secret keeps the input out of storage.
	secret bool
	// improvised is set if a standing permission could answer the like of it.
	improvised *graph.Improvised
	// answer is the row that answered it, and order its place among all answers.
	answer *Row
	order  int
	// finished is its place among those that were spent or revoked, or 0.
	finished int
}

// Question is what an ask is about.
type Question struct {
	ActionID string
	Input    value.Value
	Instance *string
	View     PageView
	// Repeat is set by Repeating.
	Repeat *once.Done
	// Again says that the driver stopped short, because the form was not as approved.
	Again bool
}

// subject is an action on one instance.
type subject struct {
	actionID, instance string
	hasInstance        bool
}

func subjectOf(actionID string, instance *string) subject {
	if instance == nil {
		return subject{actionID: actionID}
	}
	return subject{actionID, *instance, true}
}

// subjectFile is what is on record about one subject, in enforced mode.
type subjectFile struct {
	// lastNo is the ask that was last declined, whatever its input.
	lastNo *Ask
	// inputs files all that cannot be judged under the empty print.
	inputs map[value.Print]*inputFile
}

// inputFile is what is on record about one input to a subject.
type inputFile struct {
	newest, lastNo *Ask
	// live lists, oldest first, the asks that are unanswered or hold a yes that is neither spent nor revoked.
	live []*Ask
	// lastSpent is the highest order of a yes that was spent.
	lastSpent int
}

var noInputFile inputFile

func (b *Book) aboutInput(s subject, print value.Print) *inputFile {
	if file := b.subjects[s]; file != nil && file.inputs[print] != nil {
		return file.inputs[print]
	}
	return &noInputFile
}

func (a *Ask) subject() subject { return subjectOf(a.ActionID, a.Instance) }

// retire takes an ask off the live list, and returns its file.
func (b *Book) retire(a *Ask) *inputFile {
	file := b.aboutInput(a.subject(), a.input)
	file.live = slices.DeleteFunc(file.live, func(other *Ask) bool { return other == a })
	return file
}

func (b *Book) inputOf(q Question) value.Value {
	if action := b.env.Action(q.ActionID); action != nil && action.Input.Form == input.None {
		return value.Undefined
	}
	return b.withoutFileContent(q.ActionID, q.Input)
}

// withoutFileContent binds a yes to each file's digest, so that no ask holds the file.
func (b *Book) withoutFileContent(actionID string, payload value.Value) value.Value {
	if action := b.env.Action(actionID); action != nil {
		return action.Control.WithoutFileContent(payload)
	}
	return payload
}

// Ask puts a question, or repeats one that is unanswered, and returns its row. It refuses nothing.
// What is shown and what is bound come from one copy of the input.
func (b *Book) Ask(q Question, source world.Principal) *Row {
	var print value.Print
	var secret bool
	again := q.Again
	q = b.env.Complete(q)
	given := b.inputOf(q)
	if copied, err := given.Clone(); err == nil {
		given, print = copied, b.print(copied, q.View)
		_, secret = b.env.PayloadMask.Apply(copied)
	}
	row := &Row{Kind: Asked, ActionID: q.ActionID, Principal: source}
	shown := q.View.Secrets.Hide(b.display(given, print))
	row.Timestamp = b.env.Now()
	row.Receipts = b.receipts(q.ActionID, shown, q.Instance)
	row.Receipts.OnPage = q.View.Shown
	row.Receipts.Replaces = q.View.Replaces

	row.Receipts.Repeat = q.Repeat

	a := b.reusable(q, print)
	if a == nil {
		again = again || b.outdates(q, print)
		a, row.minted = b.open(q, print), true
	}
	a.Again, a.bare = a.Again || again, bareOf(print, q.View)
	row.Receipts.InWords = q.View.Words.shown(shown, a.Again)
	a.Instance, a.input, a.unseen, a.Does = q.Instance, print, q.View.Unseen, ""
	a.secret = secret || q.View.Secrets.Any()
	if action := b.env.Action(q.ActionID); action != nil {
		a.Does, a.improvised = action.Description, action.Improvised
		row.Receipts.improvise(action.Improvised)
	}
	if q.View.Drafts != nil || q.Repeat != nil {
		a.improvised = nil
	}
	row.AskID = a.ID
	return b.write(row)
}

// outdates reports whether the last ask is still open and about the same, but on a page that has changed since.
func (b *Book) outdates(q Question, print value.Print) bool {
	last := b.Newest(q.ActionID)
	return last != nil && !last.over() && print.Judgeable() && last.bare == bareOf(print, q.View) &&
		last.subject() == subjectOf(q.ActionID, q.Instance) && (last.input != print || last.unseen != q.View.Unseen)
}

func bareOf(print value.Print, view PageView) value.Print {
	return value.Print(strings.TrimSuffix(string(print), string(view.Seen)))
}

func (b *Book) reusable(q Question, print value.Print) *Ask {
	if !b.Enforced() {
		return b.about(q.ActionID).newest
	}
	if !print.Judgeable() {
		return nil
	}
	return first(b.aboutInput(subjectOf(q.ActionID, q.Instance), print).live, func(a *Ask) bool { return a.Unanswered() && a.unseen == q.View.Unseen })
}

func first(asks []*Ask, fits func(*Ask) bool) *Ask {
	if at := slices.IndexFunc(asks, fits); at >= 0 {
		return asks[at]
	}
	return nil
}

func (b *Book) open(q Question, print value.Print) *Ask {
	a := &Ask{ID: b.mint("ask"), ActionID: q.ActionID, Instance: q.Instance}
	b.touch(b.Newest(q.ActionID))
	b.file(q.ActionID).unanswered.Set(a, struct{}{})
	b.aging.unanswered.Set(a, struct{}{})
	if file := b.index(a, print); file != nil && print.Judgeable() {
		file.live = append(file.live, a)
	}
	return a
}

// index files an ask as the newest. It returns the file of its input, or nil in recording mode.
func (b *Book) index(a *Ask, print value.Print) *inputFile {
	b.asks.Set(a.ID, a)
	b.file(a.ActionID).newest = a
	if !a.Spent {
		b.unspent.Set(a, struct{}{})
	}
	if !b.Enforced() {
		return nil
	}
	if b.subjects[a.subject()] == nil {
		b.subjects[a.subject()] = &subjectFile{inputs: map[value.Print]*inputFile{}}
	}
	inputs := b.subjects[a.subject()].inputs
	if inputs[print] == nil {
		inputs[print] = &inputFile{}
	}
	if print.Judgeable() {
		inputs[print].newest = a
	}
	return inputs[print]
}

// close takes an action's one ask out of the book, in recording mode, and returns it or nil.
func (b *Book) close(actionID string) *Ask {
	a := b.about(actionID).newest
	if a != nil {
		b.asks.Delete(a.ID)
		b.unspent.Delete(a)
		b.aging.unanswered.Delete(a)
		delete(b.actions, actionID)
	}
	return a
}

// RelayNo records a caller's word that the person declined. Where approval is enforced that closes nothing.
func (b *Book) RelayNo(actionID string, principal world.Principal, signature Signature) *Row {
	row := &Row{
		Kind: Declined, ActionID: actionID, Principal: cmp.Or(principal, world.User), Signature: signature.bounded(),
		Relayed: b.Enforced(), Timestamp: b.env.Now(),
	}
	for a := range b.about(actionID).unanswered.All() {
		row.AskID = a.ID
		break
	}
	row.minted = row.AskID == ""
	if row.minted {
		row.AskID = b.mint("ask")
	}
	if !b.Enforced() {
		b.close(actionID)
	}
	b.write(row)
	if row.Relayed && row.Principal == world.User {
		b.env.Warn.Once("relayed no", actionID, "declineConfirm only relays a no while requireHumanApproval is on, so an ask about "+
			text.Quote(actionID)+" is still open. Record the person's own no with declineAsk.")
	}
	return row
}

// Unanswered reports whether the ask still waits for a person.
func (a *Ask) Unanswered() bool { return a.Answer == "" }
