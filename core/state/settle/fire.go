package settle

import (
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// state is how far a fire has come. It only moves forward.
type state uint8

const (
	// opened has passed the gates, and listeners are hearing of it. Nothing from outside can settle it yet.
	opened state = iota + 1
	// accepted is in history, and waits for the store.
	accepted
	// stored may be run. The driver takes such fires one at a time.
	stored
	// dispatched is being run: its handler or its gesture is under way.
	dispatched
	// watching waits for evidence: a report, or the answer of its contract.
	watching
	// atRest has its answer, which is being applied to the record.
	atRest
	// settled has its outcome.
	settled
)

// comesFrom gives, as bits, the states from which each state can be entered.
var comesFrom = [...]uint8{
	accepted:   1 << opened,
	stored:     1 << accepted,
	dispatched: 1 << stored,
	// A report can close a fire before its handler has started.
	watching: 1<<accepted | 1<<stored | 1<<dispatched,
	atRest:   1 << watching,
	// A fire can be refused, taken back or given up at any time.
	settled: 1<<opened | 1<<accepted | 1<<stored | 1<<dispatched | 1<<watching | 1<<atRest,
}

// Runner is what carries a fire out.
type Runner uint8

// The runners. The session starts a Handler and the Driver. The others act on their own, and it only follows.
const (
	Nobody Runner = iota
	Handler
	Driver
	// Caller is the app, calling a wrapped handler itself.
	Caller
	// Person is a sensed gesture.
	Person
)

// Fire is a fire that has passed the gates, and is followed until it settles.
type Fire struct {
	Record *world.Record
	Action *graph.Action
	// Deadline is nil if the contract is asked just once, and PageCheck if no page is watched.
	Deadline  *Deadline
	PageCheck PageCheck
	Path      Path
	// Observed says that an observer of the page will conclude it, so that its contract is not asked from here.
	Observed bool

	runner Runner
	state  state
	// leftIn is the state in which an earlier document stored the fire, or 0 if it began in this one.
	leftIn state
	// savesBefore is how many saves had begun when the fire was opened.
	savesBefore int
	waiters     []func(*world.Settlement)
}

// enter makes a move if the table has it. App code can overtake any step, so a move that comes too late is no error.
func (f *Fire) enter(next state) bool {
	if comesFrom[next]&(1<<f.state) == 0 {
		return false
	}
	f.state = next
	return true
}

// Accept ends a fire's acceptance, and queues it if it commits later. What acts on its own cannot be made to wait
// for the store, so it is dispatched already.
func (b *Book) Accept(f *Fire) {
	if !f.enter(accepted) {
		return
	}
	if f.Path.Queued() {
		b.pending.add(f)
	}
	if f.runner == Handler || f.runner == Driver {
		return
	}
	f.enter(stored)
	f.enter(dispatched)
	if f.runner == Nobody || f.runner == Person && f.Deadline == nil {
		f.enter(watching)
	}
}

// advance makes a move, and has it stored if the next document could tell the difference.
func (b *Book) advance(f *Fire, next state) bool {
	untouched, unconfirmed := f.Untouched(), f.unconfirmed()
	moved := f.enter(next)
	if untouched != f.Untouched() || unconfirmed != f.unconfirmed() {
		b.Touch(f)
	}
	return moved
}

// Watch says that a fire's handler or gesture is over. It is then watched until Conclude or Settle is called.
func (b *Book) Watch(f *Fire) { b.advance(f, watching) }

// Conclude brings a fire that is being watched to rest on an answer, and has the owner settle it.
// It does nothing to any other fire. Whoever has the evidence may call it.
func (b *Book) Conclude(f *Fire, answer Answer) {
	if f.enter(atRest) {
		b.endWait(f)
		b.owner.Conclude(f, answer)
	}
}

// Settle gives a record its outcome. The first one stands, and later calls change nothing.
func (b *Book) Settle(r *world.Record, rest *world.Rest) {
	if r.Captured != nil && !r.AtRest() {
		b.owner.FinishCapture(r, rest)
	}
	f := b.OpenFire(r)
	if !b.world.Settle(r, rest) {
		return
	}
	if f != nil {
		b.close(f, rest)
	}
	b.owner.Settled(r)
}

func (b *Book) close(f *Fire, rest *world.Rest) {
	f.enter(settled)
	b.open.remove(f.Record)
	b.Touch(f)
	b.endWait(f)
	b.owner.Closed(f, rest)
	f.Action.Release()
	f.tellWaiters()
}

func (f *Fire) tellWaiters() {
	for _, waiter := range f.waiters {
		waiter(f.Record.Settlement())
	}
	f.waiters = nil
}

// Accepted reports whether the fire is far enough along for something outside it to settle it.
func (f *Fire) Accepted() bool { return f.state >= accepted }

// Untouched reports whether the fire is the driver's, and the driver has not begun it.
func (f *Fire) Untouched() bool { return f.runner == Driver && f.state < dispatched }

// InGesture reports whether the fire is a gesture that is not over, so that the page is no evidence yet.
func (f *Fire) InGesture() bool { return f.onPage() && f.state < watching }

// Unwatched reports whether the fire is a gesture whose document went before anything of what followed was stored.
func (f *Fire) Unwatched() bool { return f.onPage() && f.leftIn != 0 && !f.Observed }

func (f *Fire) onPage() bool { return f.runner == Driver || f.runner == Person }

// inFlight reports whether something of a pending fire's own is still expected to finish it.
func (f *Fire) inFlight() bool {
	return f.Path != OnReport || f.runner != Person && f.state < watching
}

// unconfirmed reports whether a contract could be asked about something that was never done. The store hears of
// a handler or a gesture before it starts, and the document may go in between.
func (f *Fire) unconfirmed() bool {
	known := f.state
	if f.leftIn != 0 {
		known = f.leftIn
	}
	return (f.runner == Handler && known < dispatched || f.runner == Driver && known == dispatched) && f.Action.Judged()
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
