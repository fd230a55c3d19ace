// Package world owns what is so and how it came to be: state, the cursor, the counters and the ledgers.
// It keeps rows and decides nothing about them.
package world

import (
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/base/slab"
	"footfall/core/value"
)

// Position is where a session stands, and how often each part of it has moved.
type Position struct {
	Node string
	// Unconfirmed is set while the cursor is where a fire claimed, and the app has not said so itself.
	Unconfirmed bool
	// Version moves with everything that could make a plan stale.
	Version, StateVersion, StructureVersion int
}

// World is one session's state and history. Others read its Position, and move it through its methods.
type World struct {
	Position
	State State
	// OnGone, if set, is told when the record of a fire that used an approval is dropped.
	OnGone func(*Record)

	records ledger.Log[*Record]
	commits ledger.Log[*Commit]
	gaps    ledger.Log[*Gap]
	// These index the ledgers above, so that a summary reads no more than it shows.
	fires         ledger.Log[*Record]
	setbacks      ledger.Log[*Gap]
	lastAgentFire *Record
	aged          aged
	// doubts holds the driven writes that may not be repeated yet, and untold the fires with a correction to pass on.
	doubts, untold            []*Record
	failures, failureRevision int

	newRecords slab.Slab[Record]
	newCommits slab.Slab[Commit]
	// wholeValues turns off the shorter encoding of a grown array in commits.
	wholeValues bool
	stored      stored
}

// Options sets a world up.
type Options struct {
	RedactedKeys []string
	WholeValues  bool
	// ErrorOfClass makes what stands in for a thrown error after a page load. It may be nil.
	ErrorOfClass func(class string) value.Value
}

// New returns a world with no position, state or history.
func New(options Options) *World {
	w := &World{wholeValues: options.WholeValues}
	w.State.redactedKeys, w.stored.errorOfClass = options.RedactedKeys, options.ErrorOfClass
	return w
}

// Assume takes state that comes from no commit, and reports whether any of it differs. Nobody else may change it.
func (w *World) Assume(state value.Value) (differs bool) {
	for _, field := range state.Fields() {
		slot := w.State.slot(field.Key)
		if !slot.lost && !value.Equal(slot.value, field.Value) {
			slot.writer, differs = nil, true
		}
		w.set(slot, field.Value)
	}
	return differs
}

// Bump moves the version.
func (w *World) Bump() {
	w.Version++
	w.TouchCounters()
}

// BumpState moves the state version.
func (w *World) BumpState() {
	w.StateVersion++
	w.TouchCounters()
}

// BumpStructure moves the version and the structure version.
func (w *World) BumpStructure() {
	w.StructureVersion++
	w.Bump()
}

// MoveTo sets the cursor.
func (w *World) MoveTo(node string, unconfirmed bool) {
	w.Node, w.Unconfirmed = node, unconfirmed
	w.TouchCounters()
}

// TouchCounters notes that a counter has moved, here or in a book that has no rows in storage.
func (w *World) TouchCounters() { w.stored.records.TouchCounters() }

// Draft numbers a new pending record. It is not in history until List is called.
func (w *World) Draft(name string, cause Cause, attribution Attribution, now float64) *Record {
	r := w.newRecords.New()
	r.name, r.Number, r.Cause, r.Attribution = name, w.records.Next(), cause, attribution
	r.ID, r.Timestamp, r.Outcome, r.FromNode, r.CursorVersion = ledger.ID(name, r.Number), now, Pending, w.Node, w.Version
	w.records.Append(r)
	if cause.Fired() {
		w.fires.Append(r)
		if cause.Principal == Agent {
			w.lastAgentFire = r
		}
	}
	return r
}

// List puts a drafted record into history.
func (w *World) List(r *Record) {
	r.listed = true
	w.stored.records.Touch(r.Number)
}

// Amend changes a record, leaving its settlement as it was and telling whoever follows it.
func (w *World) Amend(r *Record, change func()) {
	if r.rest != nil && r.atRest == nil {
		r.atRest = new(*r)
	}
	change()
	w.stored.records.Touch(r.Number)
	if r.watcher != nil {
		r.watcher(r)
	}
}

// ReplacePayload changes what a record keeps of its payload, in its settlement too.
func (w *World) ReplacePayload(r *Record, payload value.Value) {
	replaced := r.Payload
	w.Amend(r, func() { r.Payload, r.PayloadReplaced = payload.Retain(), true })
	if r.atRest != nil {
		r.atRest.Payload = payload
	}
	replaced.Release()
}

// Settle gives a record its settlement, and reports whether it had none. The first one stands.
func (w *World) Settle(r *Record, rest *Rest) bool {
	if r.rest != nil {
		return false
	}
	r.rest = rest
	w.countFailure(r, 1)
	if rest.Error != nil {
		rest.Error.Retain()
	}
	w.stored.records.Touch(r.Number)
	if r.overdue {
		w.aged.late.Append(r)
		r.late = w.aged.late.Next()
	}
	return true
}

// Drafted returns the record with an id, even one that is not listed yet, or nil.
func (w *World) Drafted(id string) *Record {
	_, number, _ := ledger.SplitID(id)
	if r := w.Numbered(number); r != nil && r.ID == id {
		return r
	}
	return nil
}

// Record returns the listed record with an id, or nil.
func (w *World) Record(id string) *Record {
	if r := w.Drafted(id); r != nil && r.listed {
		return r
	}
	return nil
}

// Records returns history, oldest first.
func (w *World) Records() []*Record {
	listed := make([]*Record, 0, len(w.records.Rows()))
	for _, r := range w.records.Rows() {
		if r.listed {
			listed = append(listed, r)
		}
	}
	return listed
}

// Recent returns the last count records of history, oldest first.
func (w *World) Recent(count int) (recent []*Record) {
	for _, r := range slices.Backward(w.records.Rows()) {
		if len(recent) == count {
			break
		}
		if r.listed {
			recent = append(recent, r)
		}
	}
	slices.Reverse(recent)
	return recent
}

// NextNumber returns the number that the next record will get.
func (w *World) NextNumber() int { return w.records.Next() }

// Encode writes the position.
func (p *Position) Encode(w value.Writer) {
	w.Object()
	w.Key("node").String(p.Node)
	value.PutFlag(w, "unconfirmed", p.Unconfirmed)
	w.Key("version").Int(p.Version)
	w.Key("stateVersion").Int(p.StateVersion)
	w.Key("structureVersion").Int(p.StructureVersion)
	w.End()
}
