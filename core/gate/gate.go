// Package gate decides whether a fire may go ahead. It reads the session's books, and records nothing in them.
//
// To add a refusal, write one function and give it a row in the table.
package gate

import (
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/policy/approval"
	"footfall/core/policy/offer"
	"footfall/core/policy/once"
	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// row is one gate.
type row struct {
	judge func(*Books, *Attempt) *Refusal
	// foresee is what it can say with nothing from the caller but a row of a list, or nil.
	foresee func(*Books, *Attempt) *Refusal
	// timeless is set if it also judges a gesture that is older than the session. How things stand now says nothing about that.
	timeless bool
}

// table is the gates in order. The first refusal is the answer.
var table = [...]row{
	{judge: soundlyMapped, foresee: soundlyMapped},

	// These come early because what is covered or hidden cannot be reached, whatever else is so.
	{judge: notMasked, foresee: notMasked},
	{judge: notHidden, foresee: notHidden},
	{judge: instanceGiven, foresee: anyInstance},
	{judge: instanceExists},
	{judge: sameRecord},
	{judge: finishedMounting, foresee: finishedMounting},

	{judge: knownAction, timeless: true},
	{judge: currentVersion},
	{judge: onThisPage, foresee: onThisPage, timeless: true},
	{judge: guardPasses, foresee: guardPasses},
	{judge: payloadFits, timeless: true},
	{judge: switchedOn, foresee: switchedOn},
	{judge: wired, foresee: wired},
	{judge: addressFilled},
	{judge: inputUsed},

	// These refuse only a blind retry, and what an action or the session has opted into.
	{judge: pinDown, timeless: true},
	{judge: noneInFlight, foresee: notHeld},
	{judge: notDoneAlready},
	{judge: noBlindRetry},
	{judge: receiptCanBeKept},
	{judge: offerCited},
	{judge: offerOnRecord},
	{judge: worldStoodStill},
	{judge: acknowledged},
	{judge: acknowledgementCurrent},
	{judge: principalAllowed, foresee: principalAllowed},
	{judge: effectVerifiable, foresee: effectVerifiable},
	// This is last so that nobody's yes is judged for a fire that would be refused anyway.
	{judge: approved},
}

// Books is all that the gates read.
type Books struct {
	World     *world.World
	Surface   *surface.Surface
	Once      *once.Book
	Offers    *offer.Book
	Approvals *approval.Book
	Now       func() float64
	// Available lists the ids of the actions that are served now.
	Available func() []string
	Payloads  *input.Checker
	// FromMap and MapFault are the session's options of those names.
	FromMap  bool
	MapFault func(*graph.Action) string
	// Tour lets an agent fire what nothing is wired to perform.
	Tour bool
	// PayloadMask hides fields in what a record keeps.
	PayloadMask                          value.Mask
	EnforcePrincipals, RequireVerifiable bool
	// CanStoreReceipt tries the store, which may be app code.
	CanStoreReceipt func(size int) bool
	MostReceipts    int
}

// Request is what a caller says about a fire.
type Request struct {
	Source world.Principal
	// ExpectedVersion is the version that the caller planned against.
	ExpectedVersion *float64
	Payload         value.Value
	// Instance picks one card of a repeating container.
	Instance *string
	// RecordOnly says that it has happened already, so no handler runs.
	RecordOnly bool
	// Outside marks input from beyond the app's own code, which is held to its schema's every constraint.
	Outside bool
	// These cite what the policies ask for.
	AskID, OfferID, AcknowledgementID *string
	// Client names the program through which an agent acts, or is "".
	Client string
}

// Attempt is a fire on its way through the gates, with what they have found out so far.
type Attempt struct {
	ActionID string
	Request
	// View is what a live page adds, if the driver will perform the fire. Unchecked lets any payload through.
	View          approval.PageView
	Unchecked     bool
	BeforeSession bool

	Action *graph.Action
	// Node is the action's node if that is on the current page, or nil.
	Node     *graph.Node
	standing surface.Standing
	cards    *surface.Instances
	Guard    filter.Result
	// Handler is what will run, or undefined.
	Handler value.Value
	// Tour marks a fire that is let through with nothing to perform it.
	Tour bool

	// Now is when the fire was made. Shown is its payload once redacted, and Kept the ledger's copy of that.
	Now         float64
	Shown, Kept value.Value
	// Secret is set if they hide anything.
	Secret     bool
	unstorable bool
	// Prior is the doing that the fire would repeat, where that takes a yes. unshared is why other tabs could not be told of it.
	Prior    *once.Done
	unshared error
	// Claim is by the caller's own payload, and KeptClaim by the one that the handler gets.
	Claim, KeptClaim once.Claim
	Repeated         *world.Repetition
	mustCite         bool
	offer            offer.Offer
	moved            []offer.Movement
	acknowledgement  *offer.Acknowledgement
	approvalCase     *approval.Case
	// Approval is zero unless the fire needed one.
	Approval approval.Verdict
}

// Judge runs the gates and returns the first refusal, or nil.
func (b *Books) Judge(a *Attempt) *Refusal {
	a.Action = b.Surface.Actions.Get(a.ActionID)
	if a.Action != nil {
		a.Node = a.Action.NodeOn(b.World.Node)
		if a.Node != nil {
			a.standing = b.Surface.Judge(a.Node)
		}
	}
	if a.BeforeSession {
		a.Guard = filter.Filter{}.Evaluate(&b.World.State)
	}
	for i := range table {
		gate := &table[i]
		if a.BeforeSession && !gate.timeless {
			continue
		}
		if refusal := gate.judge(b, a); refusal != nil {
			return refusal
		}
	}
	return nil
}
