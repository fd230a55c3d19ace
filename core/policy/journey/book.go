// Package journey follows named lists of steps: how far each has got, and what it is waiting for.
// It informs, and never refuses a fire.
package journey

import (
	"errors"

	"footfall/core/base/ledger"
	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/state/surface"
	"footfall/core/store/journal"
	"footfall/core/value"
	"footfall/core/world"
)

// Options sets a book up.
type Options struct {
	Graph     *graph.Graph
	World     *world.World
	Surface   *surface.Surface
	Approvals *approval.Book
	// Tour lets an agent start a journey that nothing is wired to perform.
	Tour bool
}

// Book holds one session's frames, and who made each decision.
type Book struct {
	env    Options
	open   *Frame
	closed ledger.Log[*Frame]
	// demoted indexes closed.
	demoted ledger.Log[*Frame]
	// lastClosed is by journey id. lastFired has an entry for each step of any journey, and makers is by action id.
	lastClosed map[string]*Frame
	lastFired  map[string]*world.Record
	makers     map[string]world.Principal
	stored     journal.Book
}

// New returns a book with no frames.
func New(options Options) *Book {
	b := &Book{env: options, lastClosed: map[string]*Frame{}, lastFired: map[string]*world.Record{}, makers: map[string]world.Principal{}}
	for _, j := range options.Graph.Journeys.All() {
		for _, step := range j.Steps {
			b.lastFired[step] = nil
		}
	}
	return b
}

// Require returns a journey, or an error that lists them.
func (b *Book) Require(id string) (*graph.Journey, error) {
	if j := b.env.Graph.Journeys.Get(id); j != nil {
		return j, nil
	}
	return nil, errors.New(host.Prefix + "the journey " + text.Quote(id) + " is unknown. The journeys are: " + text.List(b.env.Graph.Journeys.Keys()) + ".")
}

func (b *Book) step(id string) *graph.Action { return b.env.Graph.Actions.Get(id) }

// Listing is a journey as it is offered.
type Listing struct {
	*graph.Journey
	Evaluated filter.Result
	// EntryAvailable says that the first step is on this page and passes its guard.
	EntryAvailable bool
}

// List returns every journey, in declaration order.
func (b *Book) List() []Listing {
	w := b.env.World
	listings := make([]Listing, 0, b.env.Graph.Journeys.Len())
	for _, j := range b.env.Graph.Journeys.All() {
		entry := b.step(j.Steps[0])
		listings = append(listings, Listing{j, j.Precondition.Evaluate(&w.State), entry.OfferedOn(w.Node) && entry.Guard.Passes(&w.State)})
	}
	return listings
}

// Listed is told of each record as it enters history.
func (b *Book) Listed(r *world.Record) {
	if len(b.lastFired) > 0 {
		b.noteFired(r)
	}
}

func (b *Book) noteFired(r *world.Record) {
	last, isStep := b.lastFired[r.Cause.ActionID]
	if isStep && (last == nil || last.Number < r.Number) {
		b.lastFired[r.Cause.ActionID] = r
	}
	if f := b.open; r.Cause.Inferred && f.has(r.Cause.ActionID) && !f.Done(r.Cause.ActionID) {
		f.InferredSteps = append(f.InferredSteps, r.Cause.ActionID)
	}
}

// Encode writes the listing.
func (l Listing) Encode(w value.Writer) {
	w.Object()
	w.Key("id").String(l.ID)
	w.Key("description").String(l.Description)
	value.WriteStrings(w.Key("steps"), l.Steps)
	w.Key("preconditionPassed").Bool(l.Evaluated.Passed())
	value.WriteAll(w.Key("evidence"), l.Evaluated.Evidence)
	value.PutStrings(w, "preconditionUnevaluable", l.Evaluated.Unevaluated)
	w.Key("entryAvailable").Bool(l.EntryAvailable)
	w.End()
}
