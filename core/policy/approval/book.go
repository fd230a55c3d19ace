// Package approval keeps what was asked of a person and what they answered, and says whether a fire has their yes.
//
// An approval is a citation of a recorded decision, never a flag that the caller controls.
package approval

import (
	"footfall/core/base/ledger"
	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

// Options sets a book up.
type Options struct {
	Policy
	World *world.World
	Warn  *host.Warner
	Now   func() float64
	// Action returns the action with an id, or nil.
	Action func(id string) *graph.Action
	// Complete adds what a live page knows to a question.
	Complete func(Question) Question
	// Announce is given each new row, once its effects are in place.
	Announce    func(*Row)
	PayloadMask value.Mask
	// StateTap says whether the app reports its state.
	StateTap func() bool
	// Driven says whether the session has a driver, which makes a yes perishable.
	Driven func() bool

	permissions PermissionStore
}

// Book holds one session's asks, grants and journal.
type Book struct {
	env  Options
	rows ledger.Log[*Row]
	asks ordered.Map[string, *Ask]
	// These index the asks, so that no verdict has to go through them.
	actions  map[string]*actionFile
	subjects map[subject]*subjectFile
	unspent  ordered.Map[*Ask, struct{}]
	aging    aging
	stored   stored
	// users holds the fire that carries each id, or nil if several do.
	users map[string]*world.Record
	// minted counts ids of all kinds, and answers the person's answers.
	minted, answers int
	// changes counts what agents have done to the page or the state.
	changes int
}

// actionFile is what is on record about one action id.
type actionFile struct {
	newest     *Ask
	unanswered ordered.Map[*Ask, struct{}]
	grants     []*grant
}

// New returns an empty book.
func New(options Options) *Book {
	if options.permissions == nil {
		options.permissions = &permissionsInMemory{}
	}
	return &Book{env: options, actions: map[string]*actionFile{}, subjects: map[subject]*subjectFile{}, users: map[string]*world.Record{}}
}

// Mode returns the session's mode.
func (b *Book) Mode() Mode { return b.env.Mode }

// Enforced reports whether any fire needs a recorded yes.
func (b *Book) Enforced() bool { return b.env.Mode == Enforced }

// Binds reports whether a principal's fires do. What is no principal counts as the agent.
func (b *Book) Binds(principal world.Principal) bool {
	return b.Enforced() && principal != world.User && principal != world.System
}

// Rows returns the journal, oldest first.
func (b *Book) Rows() []*Row { return b.rows.Rows() }

var noFile actionFile

// about returns an action's file for reading, and file for changing.
func (b *Book) about(actionID string) *actionFile {
	if file := b.actions[actionID]; file != nil {
		return file
	}
	return &noFile
}

func (b *Book) file(actionID string) *actionFile {
	if b.actions[actionID] == nil {
		b.actions[actionID] = &actionFile{}
	}
	return b.actions[actionID]
}

func (b *Book) mint(prefix string) string {
	b.minted++
	return ledger.ID(prefix, b.minted)
}

// write stamps a row with the position, appends it and announces it. The book must be consistent by now.
func (b *Book) write(row *Row) *Row {
	w := b.env.World
	row.Node, row.Version, row.StateVersion = w.Node, w.Version, w.StateVersion
	row.Enforced = b.Enforced() && row.Kind != Asked
	b.stored.rows.Touch(b.rows.Next())
	b.rows.Append(row)
	b.env.Announce(row)
	if prefix, _, _ := ledger.SplitID(row.AskID); row.minted && b.env.Action(prefix) != nil {
		b.env.Warn.Once("approval id", prefix, "the action "+text.Quote(prefix)+" has transition ids such as "+prefix+
			"#1, which can collide with the ids of approvals. Rename the action.")
	}
	return row
}
