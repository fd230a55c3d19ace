// Package journal carries a session's books to storage and back.
//
// Each owner reports the rows that it changes, and only their pages are written again, so what a
// fire costs does not depend on how much happened before it. Work that cannot be taken back waits
// until storage has acknowledged.
package journal

import (
	"strings"

	"footfall/core/host"
	"footfall/core/store/codec"
)

// Format numbers the layout of snapshots and of what is in a store.
const Format = 1

// Store keeps texts by key, as the web's Storage does.
type Store interface {
	Get(key string) (text string, found bool, err error)
	Set(key, text string) error
	Remove(key string)
	// Flush calls done once all that was set is safe or has failed, at once or later, and in the order asked.
	Flush(done func(error))
}

// Options sets a journal up. Without a Store it only takes and loads snapshots.
type Options struct {
	Store Store
	Key   string
	// Room is how many bytes of history may be stored, or 0 for as many as fit.
	Room  int
	Warn  *host.Warner
	Defer func(task func())

	// Counters lists the columns of all that is not in a book. It is read before any book, in their order.
	Counters func(*codec.Row)
	Books    []*Book
	// Receipts is stored apart from the rest, and before it.
	Receipts *Book
	// Clear empties all that Counters and Books hold, and ClearReceipts what Receipts does.
	Clear, ClearReceipts func()
}

// Journal is one session's link to storage. A nil Journal stores nothing.
type Journal struct {
	env               Options
	history, receipts section
	// due is set while a save is scheduled.
	due bool
	// saving is the latest save, until the store acknowledges it.
	saving *save
	// failing is set if the last save to be answered did not keep all of the history.
	failing bool
	// saves counts those that have begun, and lastKept is the number of the latest that succeeded.
	saves, lastKept int
	// warnings wait until the books are no longer being read, since they run app code.
	warnings [][2]string
}

type save struct{ waiting []func(receiptsSafe bool) }

// New returns a journal that has read nothing yet.
func New(options Options) *Journal {
	j := &Journal{env: options}
	j.history = section{journal: j, key: options.Key, books: options.Books, counters: j.counters}
	j.receipts = section{journal: j, key: options.Key + separator + options.Receipts.Name, books: []*Book{options.Receipts}}
	return j
}

func (j *Journal) counters(c *codec.Row) {
	for _, book := range j.env.Books {
		if book.Log != nil {
			c.Group(book.bounds)
		}
	}
	j.env.Counters(c)
}

// TouchCounters notes that the counters have changed.
func (j *Journal) TouchCounters() {
	if j != nil && j.env.Store != nil {
		j.markChanged(&j.history)
	}
}

func (j *Journal) markChanged(s *section) {
	s.changed = true
	if j.due {
		return
	}
	j.due = true
	j.env.Defer(func() {
		if j.due {
			j.WhenSaved(func(bool) {})
		}
	})
}

// WhenSaved saves what is waiting, and runs then once the store has answered for every change so far.
func (j *Journal) WhenSaved(then func(receiptsSafe bool)) {
	switch {
	case j == nil || j.env.Store == nil:
		then(true)
	case j.due:
		j.save(then)
	case j.saving != nil:
		j.saving.waiting = append(j.saving.waiting, then)
	default:
		then(!j.receipts.changed)
	}
}

// Saves returns how many saves have begun.
func (j *Journal) Saves() int {
	if j == nil {
		return 0
	}
	return j.saves
}

// FailingSince reports whether the last save has failed, although one after the given count succeeded.
// The store then holds an outdated form of what was new at that count.
func (j *Journal) FailingSince(saves int) bool { return j != nil && j.failing && j.lastKept > saves }

func (j *Journal) save(then func(bool)) {
	this := &save{waiting: []func(bool){then}}
	j.saving = this
	j.saves++
	number := j.saves
	receiptsWritten := j.write()
	historyWritten := !j.history.changed
	j.env.Store.Flush(func(err error) {
		j.failing = err != nil || !historyWritten
		if !j.failing {
			j.lastKept = max(j.lastKept, number)
		}
		if err != nil {
			j.cannotWrite(err)
			j.GiveWarnings()
		}
		// Work is taken off as it runs, so a store that acknowledges twice repeats none.
		for len(this.waiting) > 0 {
			next := this.waiting[0]
			this.waiting = this.waiting[1:]
			next(receiptsWritten && err == nil)
		}
		if j.saving == this {
			j.saving = nil
		}
	})
}

// write leaves the store alone if another session has written there since this one did.
func (j *Journal) write() (receiptsWritten bool) {
	defer j.GiveWarnings()
	j.due = false
	if j.overtaken() {
		j.note("overtaken", "another session has written to the same place in storage, so this one's latest changes are not stored. "+
			"Give each live session its own persist key.")
		return false
	}
	receiptsWritten = j.receipts.write()
	j.history.write()
	return receiptsWritten
}

func (j *Journal) overtaken() bool {
	history, receipts := j.history.overtaken(), j.receipts.overtaken()
	return history || receipts
}

// Behind reports whether the store has moved on, as it has for a page that comes back from the browser's cache.
// It is false in the middle of a change.
func (j *Journal) Behind() bool { return j != nil && j.env.Store != nil && !j.due && j.overtaken() }

// A page of receipts, and their head, grow by less than this for a receipt that has no payload.
const receiptOverhead = 1024

// HasRoomForReceipt tries whether a receipt with a payload of this size could be stored now, beside the earlier ones.
func (j *Journal) HasRoomForReceipt(size int) bool {
	if j == nil || j.env.Store == nil {
		return true
	}
	defer j.GiveWarnings()
	if j.overtaken() || j.receipts.unreadable || !j.receipts.write() {
		return false
	}
	trial := j.receipts.key + separator + "trial"
	defer j.env.Store.Remove(trial)
	return j.set(trial, strings.Repeat(" ", size+receiptOverhead))
}

// set gives up old history until the text fits.
func (j *Journal) set(key, text string) bool {
	for {
		err := j.env.Store.Set(key, text)
		if err == nil {
			return true
		}
		if !j.history.giveUpOldest() {
			j.cannotWrite(err)
			return false
		}
	}
}

func (j *Journal) cannotWrite(err error) {
	j.note("unwritable", "storage is full or blocked ("+err.Error()+"), so what happens now may not survive a page load. "+
		"The session goes on, but an agent's once action is refused while its receipt cannot be stored.")
}

// note queues a warning that is given only once.
func (j *Journal) note(subject, warning string) {
	j.warnings = append(j.warnings, [2]string{subject, warning})
}

// GiveWarnings gives the warnings that are waiting. It follows Load, once the session is fit to be called back.
func (j *Journal) GiveWarnings() {
	for len(j.warnings) > 0 {
		next := j.warnings[0]
		j.warnings = j.warnings[1:]
		j.env.Warn.Once("storage", next[0], next[1])
	}
}

// Load replaces the books with what the store holds, and reports whether that was a session. What cannot be read
// is warned of, and kept as it is.
func (j *Journal) Load() (resumed bool) {
	j.env.ClearReceipts()
	j.env.Clear()
	resumed, err := j.history.load()
	if err != nil {
		resumed = false
		j.env.Clear()
		j.history.setAside(err)
	}
	_, err = j.receipts.load()
	if err != nil {
		j.env.ClearReceipts()
		j.receipts.unreadable = true
		if !isBlocked(err) {
			j.note("receipts", "the stored once-receipts cannot be read: "+err.Error()+". An agent's once actions are refused "+
				"RECEIPT_UNAVAILABLE until the tab is closed, or session.forget() erases them.")
		}
	}
	return resumed
}

// Close saves what is waiting, and then stores nothing more. With erase it removes all that it stored instead.
func (j *Journal) Close(erase bool) {
	if j == nil || j.env.Store == nil {
		return
	}
	if erase {
		j.history.erase()
		j.receipts.erase()
	} else if j.due {
		j.write()
	}
	j.env.Store.Flush(func(error) {})
	j.env.Store, j.due = nil, false
	for _, book := range j.allBooks() {
		book.section = nil
	}
}
