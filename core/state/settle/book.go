// Package settle follows accepted fires until they come to rest: which report belongs to which fire,
// and whether an action's contract held.
package settle

import (
	"slices"

	"footfall/core/base/slab"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/store/journal"
	"footfall/core/world"
)

// Path is how a fire will come to rest.
type Path uint8

// The paths.
const (
	// OnReport commits when the app reports state, even if nothing runs.
	OnReport Path = iota
	// OnCompletion commits when its handler finishes, or on an earlier report.
	OnCompletion
	// CommitThenRun commits at once, and rests when its handler finishes.
	CommitThenRun
	// NothingRuns commits and rests at once, with nothing to observe.
	NothingRuns
)

// ChoosePath picks a fire's path. reportComing says that the app can be expected to report this fire's writes.
func ChoosePath(action *graph.Action, runs, reportComing bool) Path {
	switch writes := len(action.Writes) > 0; {
	case writes && reportComing:
		return OnReport
	case writes && runs:
		return OnCompletion
	case runs:
		return CommitThenRun
	}
	return NothingRuns
}

// Queued reports whether a fire on this path waits in the pending queue before it commits.
func (p Path) Queued() bool { return p <= OnCompletion }

// Owner applies what the book finds to the rest of a session. Its methods may run app code.
type Owner interface {
	// Conclude commits or takes back a fire that is at rest, and settles it.
	Conclude(*Fire, Answer)
	// Unstored refuses a fire that will not be dispatched, for want of a receipt.
	Unstored(*Fire, *world.Rest)
	// Reserve makes sure that no other tab does the same as a fire that needs a receipt. It answers with a refusal, or nil.
	Reserve(f *Fire, answer func(*world.Rest))
	// FinishCapture is told of a record that has captured something, just before it settles.
	FinishCapture(*world.Record, *world.Rest)
	// Closed is told of each fire as it settles, before anyone who waits for it.
	Closed(*Fire, *world.Rest)
	// Settled is told last, and also of a record that was never open.
	Settled(*world.Record)
}

// Book holds one session's open fires, and alone changes their states.
type Book struct {
	// Journal is nil unless the session is stored.
	Journal *journal.Journal

	owner  Owner
	world  *world.World
	host   host.Host
	warn   *host.Warner
	stored journal.Book
	// former holds the fires that were open before a load.
	former queue
	// open holds the fires not at rest, pending those of them not yet committed, and unstarted
	// those whose handler is scheduled. All are by record number, oldest first.
	open, pending, unstarted queue
	polling                  polling
	running                  *Fire
	// While holding is set a fire waits for a store, and the fires behind wait for that fire.
	holding  bool
	behind   []scheduled
	newFires slab.Slab[Fire]
}

// New returns an empty book.
func New(owner Owner, w *world.World, h host.Host, warn *host.Warner) *Book {
	return &Book{owner: owner, world: w, host: h, warn: warn}
}

// Open starts to follow a fire.
func (b *Book) Open(r *world.Record, action *graph.Action, path Path, runner Runner) *Fire {
	f := b.newFires.New()
	f.Record, f.Action, f.Path = r, action, path
	f.runner, f.state = runner, opened
	f.savesBefore = b.Journal.Saves()
	action.Retain()
	b.open.add(f)
	b.Touch(f)
	return f
}

// Dequeue takes a record's fire out of the pending queue, and reports whether it was there.
func (b *Book) Dequeue(r *world.Record) bool {
	b.stored.Touch(r.Number)
	return b.pending.remove(r)
}

// IsPending reports whether a record's fire is in the pending queue.
func (b *Book) IsPending(r *world.Record) bool { return b.pending.find(r) != nil }

// Pending returns the pending queue, oldest first.
func (b *Book) Pending() []*Fire { return slices.Clone(b.pending) }

// Awaiting returns the fires not at rest, oldest first.
func (b *Book) Awaiting() []*Fire { return slices.Clone(b.open) }

// OpenFire returns a record's fire if it is not at rest, or nil.
func (b *Book) OpenFire(r *world.Record) *Fire { return b.open.find(r) }

// OpenCount returns how many fires are not at rest.
func (b *Book) OpenCount() int { return len(b.open) }

// Oldest returns the first of them. There must be one.
func (b *Book) Oldest() *Fire { return b.open[0] }

// WhenSettled calls then with a fire's settlement: at once if it has one, or else as it comes to rest.
func (b *Book) WhenSettled(r *world.Record, then func(*world.Settlement)) {
	if r.AtRest() {
		then(r.Settlement())
	} else {
		f := b.OpenFire(r)
		f.waiters = append(f.waiters, then)
	}
}

// IDs returns the record id of each fire.
func IDs(fires []*Fire) []string {
	ids := make([]string, len(fires))
	for i, f := range fires {
		ids[i] = f.Record.ID
	}
	return ids
}
