package journal_test

import (
	"strconv"
	"strings"
	"testing"

	"footfall/core/base/ledger"
	"footfall/core/host"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

// diary owns one book of history, one that must stay whole, the receipts and a counter.
type diary struct {
	*journal.Journal
	host                     host.Manual
	history, facts, receipts book
	counter                  int
	resumed                  bool
}

type book struct {
	ledger.Log[value.Value]
	stored journal.Book
}

func (b *book) named(name string, history bool) *journal.Book {
	b.stored = journal.OfLog(name, &b.Log, func(v *value.Value, c *codec.Row) { c.Value(v) })
	b.stored.History = history
	return &b.stored
}

func (b *book) add(v value.Value) {
	b.stored.Touch(b.Next())
	b.Append(v)
}

func (b *book) dropOldest() {
	b.stored.Touch(b.Dropped())
	b.Shift()
}

func (b *book) clear() { b.Log = ledger.Log[value.Value]{} }

// open loads a diary from a store, which may be nil.
func open(store *testvalue.Store, room int) *diary {
	d := &diary{}
	options := journal.Options{
		Key: "k", Room: room, Warn: &host.Warner{Sink: d.host.Warn}, Defer: d.host.Defer,
		Counters: func(c *codec.Row) { c.Int(&d.counter) },
		Books:    []*journal.Book{d.history.named("history", true), d.facts.named("facts", false)},
		Receipts: d.receipts.named("receipts", false), ClearReceipts: d.receipts.clear,
		Clear: func() {
			d.history.clear()
			d.facts.clear()
			d.counter = 0
		},
	}
	if store != nil {
		options.Store = store
	}
	d.Journal = journal.New(options)
	if store != nil {
		d.resumed = d.Load()
		d.GiveWarnings()
	}
	return d
}

// write adds rows of history, and saves after each.
func (d *diary) write(rows int) {
	for range rows {
		d.history.add(value.String("entry " + strconv.Itoa(d.history.Next())))
		d.counter++
		d.host.Drain()
	}
}

func filled(rows int) (*diary, *testvalue.Store) {
	store := &testvalue.Store{}
	d := open(store, 0)
	d.facts.add(value.String("fact"))
	d.receipts.add(value.String("receipt"))
	d.write(rows)
	return d, store
}

func (d *diary) saveIsSafe() (safe bool) {
	d.WhenSaved(func(receiptsSafe bool) { safe = receiptsSafe })
	return safe
}

func (d *diary) wantWarned(t *testing.T, parts ...string) {
	t.Helper()
	testvalue.WantMention(t, "the warnings", strings.Join(d.host.Warnings, "\n"), parts...)
}
