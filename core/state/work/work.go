// Package work keeps the app's word that it is still busy. Work settles nothing, and only the app ends it.
package work

import (
	"footfall/core/base/ledger"
	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/state/settle"
	"footfall/core/store/codec"
	"footfall/core/value"
	"footfall/core/world"
)

// Row is one piece of open work.
type Row struct {
	ID, Label string
	// Fire is the record that the work is for, or nil.
	Fire      *world.Record
	StartedAt float64
}

// Book holds one session's open work.
type Book struct {
	world *world.World
	fires *settle.Book
	warn  *host.Warner
	now   func() float64
	begun int
	open  ordered.Map[*Row, struct{}]
}

// New returns an empty book.
func New(w *world.World, fires *settle.Book, warn *host.Warner, now func() float64) *Book {
	return &Book{world: w, fires: fires, warn: warn, now: now}
}

// Begin opens a row for the fire that is named, or else for the one whose handler is running.
// With neither the row is still opened.
func (b *Book) Begin(label string, transitionID *string) *Row {
	row := &Row{StartedAt: b.now()}
	if !text.IsBlank(label) {
		row.Label = text.Clip(label, value.MaxText)
	}
	row.ID = ledger.ID("work", b.begun)
	b.begun++
	b.world.TouchCounters()
	b.open.Set(row, struct{}{})

	switch {
	case transitionID != nil:
		b.bindByID(row, *transitionID)
	case b.fires.Running() != nil:
		row.Fire = b.fires.Running().Record
	default:
		b.warn.Once("work unbound", row.Label, "beginWork found no fire to tie the work to. The row is open but unbound, and shows in openWork(). "+
			"Call it inside a handler before the first await, or pass { transitionId }. Code around fire() is outside the handler.")
	}
	return row
}

func (b *Book) bindByID(row *Row, id string) {
	r := b.world.Drafted(id)
	if r != nil && r.Cause.Fired() {
		row.Fire = r
		return
	}
	problem := "is unknown"
	if r != nil {
		problem = "is not a fire"
	} else if b.world.WasDropped(id) {
		problem = "was dropped"
	}
	b.warn.Once("work for what "+problem, row.Label, "beginWork was given the transitionId "+text.Quote(text.Clip(id, value.MaxText))+", which "+
		problem+", so the row is open but unbound. Awaiting settlement: "+text.List(settle.IDs(b.fires.Awaiting()))+".")
}

// End closes a row. Later calls do nothing.
func (b *Book) End(row *Row) { b.open.Delete(row) }

// Counters lists what is stored. Open work is not: it ends with its document.
func (b *Book) Counters(c *codec.Row) {
	begun := b.begun
	c.Int(&begun)
	b.begun = max(b.begun, begun)
}

// Open returns the open rows, oldest first.
func (b *Book) Open() []*Row { return b.open.Keys() }

// Encode writes the row.
func (r *Row) Encode(w value.Writer) {
	w.Object()
	w.Key("workId").String(r.ID)
	value.PutText(w, "label", r.Label)
	principal := world.System
	if r.Fire != nil {
		principal = r.Fire.Cause.Principal
		w.Key("transitionId").String(r.Fire.ID)
		w.Key("affordanceId").String(r.Fire.Cause.ActionID)
		w.Key("does").String(r.Fire.Cause.Does)
	}
	w.Key("startedAt").Number(r.StartedAt)
	w.Key("principal").String(string(principal))
	w.End()
}
