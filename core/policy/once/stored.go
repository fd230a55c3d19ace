package once

import (
	"maps"
	"slices"

	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/world"
)

// Receipts returns the book of receipts, which can be read without any other.
func (b *Book) Receipts() *journal.Book {
	b.stored = journal.Book{
		Name: "receipts", Columns: b.receiptColumns,
		Keys: func() []int { return slices.Sorted(maps.Keys(b.kept)) },
		Has:  func(key int) bool { return b.kept[key] != nil },
	}
	return &b.stored
}

func (b *Book) receiptColumns(c *codec.Row, order int) {
	receipt := b.kept[order]
	if c.Reading() {
		receipt, b.issued = &Receipt{order: order}, max(b.issued, order)
	}
	receipt.columns(c)
	c.Flag(&receipt.Unrecorded)
	codec.Optional(c, &receipt.Repeat, func(repeat *world.Repetition, c *codec.Row) {
		repeat.PriorID = receipt.ID
		c.Text(&repeat.PersonActedID)
		c.Text((*string)(&repeat.Basis))
	})
	receipt.done.Columns(c)
	if c.Reading() {
		b.file(receipt)
	}
}

// columns leaves a secret payload out, so that the claim comes back as one that collides with every payload.
func (r *Receipt) columns(c *codec.Row) {
	payload := r.claim.payload
	if r.secret && payload != anyPayload {
		payload = ""
	}
	c.Text(&r.ID)
	c.Text(&r.claim.place.actionID)
	c.Flag(&r.claim.place.hasInstance)
	c.Text(&r.claim.place.instance)
	c.Text((*string)(&payload))
	if c.Reading() && c.Check(payload != everyPayload, "a receipt has no such payload") {
		r.claim.payload = payload
	}
}

// Columns stores a doing.
func (d *Done) Columns(c *codec.Row) {
	c.Text(&d.Name)
	c.Number(&d.At)
	c.Text((*string)(&d.By))
	c.Text((*string)(&d.Status))
	c.Text(&d.Reason)
	c.Flag(&d.OtherTab)
}

// FlightColumn stores what an open fire has taken up. r is nil if it is read for a fire that is no longer known.
func (b *Book) FlightColumn(c *codec.Row, r *world.Record) {
	var flight *Receipt
	if !c.Reading() {
		flight = b.open[r.Number]
	}
	codec.Optional(c, &flight, func(flight *Receipt, c *codec.Row) {
		c.Int(&flight.order)
		flight.columns(c)
	})
	if c.Reading() && flight != nil && r != nil {
		b.takeOff(r, flight)
	}
}

// Counters lists what is stored beside the receipts.
func (b *Book) Counters(c *codec.Row) { c.Int(&b.issued) }

// ClearFlights forgets the open fires, so that they can be loaded.
func (b *Book) ClearFlights() { b.flights, b.open = nil, nil }

// ClearReceipts forgets the receipts, so that they can be loaded.
func (b *Book) ClearReceipts() { b.receipts, b.kept, b.standing = nil, nil, nil }
