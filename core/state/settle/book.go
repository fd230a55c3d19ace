// Package settle follows accepted fires until they come to rest: which report belongs to which fire,
// and whether an action's contract held.
package settle

import (
	"slices"

	"footfall/core/base/slab"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/store/journal"
	"footfall/core/value"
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

// Fire is an accepted fire that is still being followed.
type Fire struct {
	Record *world.Record
	Action *graph.Action
	Path   Path
	// InFlight is set while something of the fire's own is still expected to finish it.
	// An unnamed report is not given to such a fire for being the oldest.
	InFlight bool
	// Closable is set once the fire is far enough through acceptance for an outside report to settle it.
	Closable bool
	// OnPage marks a gesture, a person's or the driver's. Handling is set until it is over and the app's handlers have run.
	OnPage, Handling bool
	// Deadline is nil if the contract is asked just once, and PageCheck if no page is watched.
	Deadline  *Deadline
	PageCheck PageCheck
	// NeedsReceipt keeps the fire from being dispatched unless its receipt is stored.
	NeedsReceipt bool
	// Untouched is set while the fire waits for the driver, and Carried once it has outlived its document.
	Untouched, Carried bool

	waiters []func(*world.Settlement)
}

// Book holds one session's open fires.
type Book struct {
	// Window is the fire whose handler is running right now, up to its first await, or nil.
	Window *Fire
	// OnRest is told of each fire as it comes to rest, before anyone who waits for it.
	OnRest func(*Fire, *world.Rest)
	// BeforeRest is told earlier still, of a record that has captured something.
	BeforeRest func(*world.Record, *world.Rest)
	// Rested, unless it is nil, is told last, and also of a record that was never open.
	Rested func(*world.Record)

	// Unstored is told of a fire that will not be dispatched, for want of a receipt.
	Unstored func(*Fire)
	// Journal is nil unless the session is stored.
	Journal *journal.Journal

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
	newFires                 slab.Slab[Fire]
}

// New returns an empty book.
func New(w *world.World, h host.Host, warn *host.Warner) *Book {
	return &Book{world: w, host: h, warn: warn}
}

// Open starts to follow a fire.
func (b *Book) Open(r *world.Record, action *graph.Action, path Path) *Fire {
	f := b.newFires.New()
	f.Record, f.Action, f.Path = r, action, path
	action.Retain()
	b.open.add(f)
	b.Touch(f)
	return f
}

// Dispatch calls start once the fire is stored, after the current call, unless it is cancelled first.
// A fire is never dispatched twice. done is called in either case.
func (b *Book) Dispatch(f *Fire, start, done func()) {
	f.InFlight = true
	b.unstarted.add(f)
	b.host.Defer(func() {
		b.Journal.WhenSaved(func(receiptsSafe bool) {
			switch {
			case !b.unstarted.remove(f.Record):
			case f.NeedsReceipt && !receiptsSafe:
				b.Unstored(f)
			default:
				start()
			}
			done()
		})
	})
}

// Within runs app code as a fire's handler.
func (b *Book) Within(f *Fire, run func()) {
	outer := b.Window
	b.Window = f
	defer func() { b.Window = outer }()
	run()
}

// Cancel stops a record's handler from starting, if it has not.
func (b *Book) Cancel(r *world.Record) { b.unstarted.remove(r) }

// Enqueue puts a fire in the pending queue.
func (b *Book) Enqueue(f *Fire) { b.pending.add(f) }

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

// Settle brings a record to rest. The first answer stands, and later calls change nothing.
func (b *Book) Settle(r *world.Record, rest *world.Rest) {
	if r.Captured != nil && !r.AtRest() {
		b.BeforeRest(r, rest)
	}
	f := b.OpenFire(r)
	if !b.world.Settle(r, rest) {
		return
	}
	if f != nil {
		b.close(f, rest)
	}
	if b.Rested != nil {
		b.Rested(r)
	}
}

func (b *Book) close(f *Fire, rest *world.Rest) {
	b.open.remove(f.Record)
	b.Touch(f)
	if f.Deadline != nil {
		b.endWait(f)
	}
	b.OnRest(f, rest)
	f.Action.Release()
	f.tellWaiters()
}

func (f *Fire) tellWaiters() {
	for _, waiter := range f.waiters {
		waiter(f.Record.Settlement())
	}
	f.waiters = nil
}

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

// Encode writes what is known of an open fire.
func (f *Fire) Encode(w value.Writer) {
	w.Object()
	w.Key("id").String(f.Record.ID)
	w.Key("affordanceId").String(f.Record.Cause.ActionID)
	w.Key("does").String(f.Record.Cause.Does)
	w.Key("firedAt").Number(f.Record.Timestamp)
	w.End()
}
