package journal

import (
	"footfall/core/base/ledger"
	"footfall/core/base/ordered"
	"footfall/core/store/codec"
	"footfall/core/value/jsontext"
)

// A page holds the rows of this many keys, and is written whole.
const pageRows = 16

// Book is one owner's rows, each under a number. Its zero value can be touched, and does nothing.
type Book struct {
	Name string
	// Keys lists the rows in rising order, and Has reports whether there is one.
	Keys func() []int
	Has  func(key int) bool
	// Columns writes a row, or reads one and takes it in. Rows are read in rising order.
	Columns func(c *codec.Row, key int)
	// Optional marks a book that what an earlier release stored does not have.
	Optional bool
	// History marks a book whose oldest rows are given up when storage is full, but for those that are Needed.
	History bool
	Needed  func(key int) bool

	// Log, if set, gives the rows their numbers, which carry on after a load even if no row does.
	Log  Numbering
	next int

	// section is nil unless the book is being stored.
	section *section
	dirty   ordered.Map[int, struct{}]
	// backlog is how many pages were still dirty after the last prune.
	backlog int
	// sizes has an entry for each page in the store. Rows below floor have been given up.
	sizes map[int]int
	pages runs
	floor int
}

// Numbering is the part of a ledger.Log that has nothing to do with its rows.
type Numbering interface {
	Dropped() int
	Next() int
	SkipTo(n int)
}

// bounds lists the columns that say which numbers the log has given out.
func (b *Book) bounds(c *codec.Row) {
	var dropped int
	b.next = 0
	if !c.Reading() {
		dropped, b.next = b.Log.Dropped(), b.Log.Next()
	}
	c.Int(&dropped)
	c.Int(&b.next)
	if c.Reading() {
		b.Log.SkipTo(dropped)
	}
}

// loaded follows the last row.
func (b *Book) loaded() {
	if b.Log != nil {
		b.Log.SkipTo(b.next)
	}
}

// OfLog makes a book of history from a log.
func OfLog[T any](name string, log *ledger.Log[T], columns func(*T, *codec.Row)) Book {
	var row, none T // One row serves for all, which spares an allocation each.
	return Book{
		Name: name, History: true, Log: log, Keys: log.Numbers,
		Has: func(key int) bool { return key >= log.Dropped() && key < log.Next() },
		Columns: func(c *codec.Row, key int) {
			if !c.Reading() {
				row, _ = log.At(key)
			}
			columns(&row, c)
			if c.Reading() {
				log.Restore(key, row)
			}
			row = none
		},
	}
}

// Touch notes that a row has been added, changed or removed. It is small enough to be inlined.
func (b *Book) Touch(key int) {
	if b.section != nil {
		b.touch(key)
	}
}

func (b *Book) touch(key int) {
	b.dirty.Set(key/pageRows, struct{}{})
	b.section.journal.markChanged(b.section)
}

// prune forgets dirty pages whose rows have come and gone, which would pile up for as long as the store cannot be written.
func (b *Book) prune() {
	if b.dirty.Len() <= 2*b.backlog {
		return
	}
	for page := range b.dirty.All() {
		if b.sizes[page] == 0 && b.keysOn(page) == nil {
			b.dirty.Delete(page)
		}
	}
	b.backlog = b.dirty.Len()
}

// TouchCounters notes a change to the owner's counters.
func (b *Book) TouchCounters() {
	if b.section != nil {
		b.section.journal.markChanged(&b.section.journal.history)
	}
}

func (b *Book) stores(key int) bool {
	return b.Has(key) && (key >= b.floor || b.Needed != nil && b.Needed(key))
}

func (b *Book) keysOn(page int) (keys []int) {
	for key := page * pageRows; key < (page+1)*pageRows; key++ {
		if b.stores(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// encode appends rows as an array.
func (b *Book) encode(j *Journal, out []byte, keys []int, longest int) []byte {
	c := codec.Writer(out)
	c.Longest = longest
	c.Open(true)
	for _, key := range keys {
		c.NextRow()
		c.Open(true)
		c.Int(&key)
		b.Columns(c, key)
		c.Close()
	}
	c.Close()
	if c.LeftOut != "" {
		j.note(b.Name+c.LeftOut, c.LeftOut+" cannot be stored, so it is left out of the stored "+b.Name+".")
	}
	return c.Bytes()
}

// decode reads an array of rows, whose keys must be at least from. It returns the same for the next array.
func (b *Book) decode(in *jsontext.Scanner, from int) int {
	c := codec.Reader(in)
	if !c.Check(c.Open(true), "rows are missing") {
		return from
	}
	for c.More() && c.Check(c.Open(true), "a row is missing") {
		key := 0
		c.NextRow()
		c.Int(&key)
		if c.Check(key >= from, "rows are out of order") {
			b.Columns(c, key)
		}
		c.Close()
		from = key + 1
	}
	c.Close()
	return from
}
