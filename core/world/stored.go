package world

import (
	"footfall/core/base/ledger"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/value"
)

// stored is the world's books in a journal.
type stored struct {
	records, commits, gaps, state journal.Book
	errorOfClass                  func(class string) value.Value
	// former holds, during a load, the records that someone may be following. Their stored rows are read into them.
	former map[int]*Record
	// hidden holds, during a load, the redacted keys as this session knew them.
	hidden []*slot
}

// Books returns the world's books, in the order that they must be read.
func (w *World) Books() []*journal.Book {
	s := &w.stored
	s.records = journal.Book{
		Name: "transitions", History: true, Log: &w.records, Keys: w.keptNumbers, Columns: w.recordColumns,
		Has:    func(key int) bool { return w.Numbered(key) != nil },
		Needed: func(key int) bool { return w.Numbered(key).needed() },
	}
	s.commits = journal.OfLog("commits", &w.commits, func(commit **Commit, c *codec.Row) {
		if c.Reading() {
			*commit = w.newCommits.New()
		}
		(*commit).columns(c)
	})
	s.gaps = journal.OfLog("gaps", &w.gaps, func(gap **Gap, c *codec.Row) {
		if c.Reading() {
			*gap = &Gap{}
		}
		(*gap).columns(c)
	})
	s.state = journal.Book{Name: "state", Keys: w.slotNumbers, Has: func(key int) bool { return key < len(w.State.slots) }, Columns: w.slotColumns}
	return []*journal.Book{&s.records, &s.commits, &s.gaps, &s.state}
}

// needed reports whether the record must be stored even when room is short.
func (r *Record) needed() bool { return r.Cause.Fired() && !r.AtRest() || r.inDoubt() }

// Counters lists what is stored beside the books.
func (w *World) Counters(c *codec.Row) {
	c.Text(&w.Node)
	c.Flag(&w.Unconfirmed)
	c.Int(&w.Version)
	c.Int(&w.StateVersion)
	c.Int(&w.StructureVersion)
	c.Int(&w.aged.settlements)
	c.Int(&w.aged.drained)
}

func (w *World) keptNumbers() []int {
	var numbers []int
	for _, r := range w.KeptFires() {
		if r.Number < w.records.Dropped() {
			numbers = append(numbers, r.Number)
		}
	}
	return append(numbers, w.records.Numbers()...)
}

func (w *World) slotNumbers() []int {
	numbers := make([]int, len(w.State.slots))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func (w *World) recordColumns(c *codec.Row, number int) {
	if !c.Reading() {
		w.Numbered(number).columns(c, &w.stored)
		return
	}
	r := w.newRecords.New()
	r.Number, r.listed = number, true
	r.columns(c, &w.stored)
	r.ID = ledger.ID(r.name, number)
	if r.atRest != nil {
		r.atRest.ID, r.atRest.Number, r.atRest.Client = r.ID, number, r.Client
	}
	if former := w.stored.former[number]; former != nil && former.ID == r.ID {
		delete(w.stored.former, number)
		changed := former.Outcome != r.Outcome || former.Arrival != r.Arrival || former.AtRest() != r.AtRest()
		r.watcher = former.watcher
		*former, r = *r, former
		if changed && r.watcher != nil {
			r.watcher(r)
		}
	}
	kept := w.records.Restore(number, r)
	if !r.Cause.Fired() {
		return
	}
	r.overdue = r.overdue && !kept
	if r.overdue {
		w.aged.keepOverdue(r)
	} else {
		w.fires.Append(r)
	}
	w.index(r)
	w.countFailure(r, 1)
	if r.Cause.Principal == Agent {
		w.lastAgentFire = r
	}
}

func (w *World) slotColumns(c *codec.Row, number int) {
	var key string
	var v value.Value
	var writer *Commit
	if !c.Reading() {
		slot := w.State.slots[number]
		key, writer = slot.key, slot.writer
		if !slot.redacted {
			v = slot.value
		}
	}
	c.Text(&key)
	c.Value(&v)
	codec.Optional(c, &writer, func(writer *Commit, c *codec.Row) {
		c.Int(&writer.Index)
		writer.origin(c)
	})
	if !c.Reading() {
		return
	}
	slot := w.State.slot(key)
	slot.value, slot.lost, slot.writer = v, !v.Given(), writer
	if writer != nil {
		writer.dropped = true
		if whole, kept := w.commits.At(writer.Index); kept {
			slot.writer = whole
		}
	}
	c.Check(slot.number == number, "a key of the state is missing or repeated")
}

// Clear empties the world, so that it can be loaded.
func (w *World) Clear() {
	for _, number := range w.keptNumbers() {
		r := w.Numbered(number)
		r.release()
		if r.watcher != nil || r.Cause.Fired() && !r.AtRest() {
			if w.stored.former == nil {
				w.stored.former = map[int]*Record{}
			}
			w.stored.former[number] = r
		}
	}
	for _, c := range w.commits.Rows() {
		c.release()
	}
	for _, slot := range w.State.slots {
		if slot.redacted && !slot.lost {
			w.stored.hidden = append(w.stored.hidden, slot)
		} else {
			slot.value.Release()
		}
	}
	w.Position, w.aged, w.lastAgentFire = Position{}, aged{}, nil
	w.doubts, w.untold, w.failures = nil, nil, 0
	w.State = State{redactedKeys: w.State.redactedKeys, Revision: w.State.Revision + 1}
	w.records, w.fires, w.commits = ledger.Log[*Record]{}, ledger.Log[*Record]{}, ledger.Log[*Commit]{}
	w.gaps, w.setbacks = ledger.Log[*Gap]{}, ledger.Log[*Gap]{}
}

// Loaded rebuilds the links and indexes that are not stored.
func (w *World) Loaded() {
	for i, c := range w.commits.Rows() {
		c.Index = w.commits.Dropped() + i
		if r := w.Drafted(c.RecordID); r != nil {
			r.commit = c
		}
	}
	for _, gap := range w.gaps.Rows() {
		if gap.isSetback() {
			w.setbacks.Append(gap)
		}
	}
	w.aged.relist()
	w.recallHidden()
	for _, r := range w.stored.former {
		r.depart()
	}
	w.stored.former = nil
}

// recallHidden gives a session that has caught up its redacted values back, unless they were changed meanwhile.
func (w *World) recallHidden() {
	for _, known := range w.stored.hidden {
		if slot := w.State.byKey[known.key]; slot != nil && slot.lost && slot.writerID() == known.writerID() {
			slot.value, slot.lost = known.value, false
		} else {
			known.value.Release()
		}
	}
	w.stored.hidden = nil
}

func (s *slot) writerID() string {
	if s.writer == nil {
		return ""
	}
	return s.writer.RecordID
}
