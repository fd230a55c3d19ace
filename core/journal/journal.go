// Package journal carries changes from their owners to storage.
//
// Each owner reports the rows that it changes, so what is saved for a fire does not depend on how
// much happened before it. Work that cannot be taken back waits until storage has acknowledged.
package journal

import (
	"footfall/core/ordered"
	"footfall/core/value"
)

// Change is the new content of one row. An undefined Row deletes it.
type Change struct {
	Book, Key string
	Row       value.Value
}

// Store keeps changes. It calls saved once they are safe, at once or later, and in the order given.
type Store interface {
	Save(changes []Change, saved func())
}

// Journal gathers changes and saves them in batches. A nil Journal stores nothing and costs nothing.
type Journal struct {
	store   Store
	later   func(task func())
	unsaved ordered.Map[[2]string, value.Encoder]
	// saving is the latest batch, until the store acknowledges it.
	saving *batch
}

type batch struct{ waiting []func() }

// New returns a journal that saves each batch in a task given to later. Without a store it returns nil.
func New(store Store, later func(task func())) *Journal {
	if store == nil {
		return nil
	}
	return &Journal{store: store, later: later}
}

// Put notes that a row has changed. It is encoded when saved, so several changes to it cost one.
func (j *Journal) Put(book, key string, row value.Encoder) {
	if j == nil {
		return
	}
	if j.unsaved.Len() == 0 {
		j.later(func() {
			if j.unsaved.Len() > 0 {
				j.WhenSaved(func() {})
			}
		})
	}
	j.unsaved.Set([2]string{book, key}, row)
}

// Delete notes that a row is gone.
func (j *Journal) Delete(book, key string) {
	if j != nil {
		j.Put(book, key, value.Undefined)
	}
}

// WhenSaved saves what is waiting, and runs then once every change so far is safe.
func (j *Journal) WhenSaved(then func()) {
	switch {
	case j != nil && j.unsaved.Len() > 0:
		j.save(then)
	case j != nil && j.saving != nil:
		j.saving.waiting = append(j.saving.waiting, then)
	default:
		then()
	}
}

func (j *Journal) save(then func()) {
	changes := make([]Change, 0, j.unsaved.Len())
	for at, row := range j.unsaved.All() {
		changes = append(changes, Change{Book: at[0], Key: at[1], Row: value.Of(row)})
		j.unsaved.Delete(at)
	}
	b := &batch{waiting: []func(){then}}
	j.saving = b
	j.store.Save(changes, func() {
		// Work is taken off as it runs, so a store that acknowledges twice repeats none.
		for len(b.waiting) > 0 {
			next := b.waiting[0]
			b.waiting = b.waiting[1:]
			next()
		}
		if j.saving == b {
			j.saving = nil
		}
	})
}
