package world

import (
	"maps"
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/value"
)

// Dropped is told of each row as it is dropped, while the row is still whole.
type Dropped func(ledger string, row value.Encoder)

// Count is how much of a ledger is left.
type Count struct {
	Ledger        string
	Kept, Dropped int
}

// CountOf counts a log.
func CountOf[T any](name string, log *ledger.Log[T]) Count {
	return Count{name, log.Len(), log.Dropped()}
}

// aged is what outlasts the ledger of transitions. A fire is kept until it leaves the index of fires too.
type aged struct {
	// overdue holds the fires that were still open then, and late those of them that have settled since.
	overdue map[int]*Record
	late    ledger.Log[*Record]
	// settlements counts the dropped ones, and drained the gaps that the app has taken.
	settlements, drained int
}

func (a *aged) keepOverdue(r *Record) {
	if a.overdue == nil {
		a.overdue = map[int]*Record{}
	}
	a.overdue[r.Number], r.overdue = r, true
}

func (a *aged) oldestFirst() []*Record {
	return slices.SortedFunc(maps.Values(a.overdue), func(x, y *Record) int { return x.Number - y.Number })
}

// relist follows a load, and lists the late fires in the order that they settled.
func (a *aged) relist() {
	late := slices.DeleteFunc(a.oldestFirst(), func(r *Record) bool { return !r.AtRest() })
	slices.SortFunc(late, func(x, y *Record) int { return x.late - y.late })
	if len(late) > 0 {
		a.late.SkipTo(late[len(late)-1].late)
	}
	for _, r := range late {
		a.late.Append(r)
	}
}

// KeptFires returns every fire that can still be asked about, oldest first.
func (w *World) KeptFires() []*Record { return append(w.aged.oldestFirst(), w.fires.Rows()...) }

// Numbered returns the record with a number, if it is kept in any way, or nil.
func (w *World) Numbered(number int) *Record {
	if r, kept := w.records.At(number); kept || number >= w.records.Next() {
		return r
	}
	if fires := w.fires.From(number, func(r *Record) int { return r.Number }); len(fires) > 0 && fires[0].Number == number {
		return fires[0]
	}
	return w.aged.overdue[number]
}

// WasDropped reports whether an id has the number of a record that is no longer kept.
func (w *World) WasDropped(id string) bool {
	_, number, ok := ledger.SplitID(id)
	return ok && number < w.records.Dropped() && w.Numbered(number) == nil
}

// AnyDropped reports whether history is no longer whole.
func (w *World) AnyDropped() bool { return w.records.Dropped() > 0 || w.gaps.Dropped() > 0 }

// Trim drops the oldest rows of each ledger that has more than rows.
func (w *World) Trim(rows int, dropped Dropped) {
	for w.records.Len() > rows {
		r := w.records.Shift()
		dropped("transitions", r)
		if !r.Cause.Fired() {
			w.letGo(r)
		}
	}
	for w.fires.Len() > rows {
		if r := w.fires.Shift(); r.AtRest() {
			w.dropSettled(r, dropped)
		} else {
			w.aged.keepOverdue(r)
			w.stored.records.Touch(r.Number)
		}
	}
	for w.aged.late.Len() > rows {
		r := w.aged.late.Shift()
		delete(w.aged.overdue, r.Number)
		w.dropSettled(r, dropped)
	}
	for w.commits.Len() > rows {
		c := w.commits.Shift()
		dropped("commits", c)
		c.release()
		w.stored.commits.Touch(c.Index)
	}
	for w.gaps.Len() > rows {
		dropped("gaps", w.shiftGap())
	}
}

// settlementOf spares the copy that Record.Settlement makes, unless the row is wanted.
type settlementOf Record

func (s *settlementOf) Encode(w value.Writer) { (*Record)(s).EncodeSettlement(w, (*Record).Encode) }

func (w *World) dropSettled(r *Record, dropped Dropped) {
	w.aged.settlements++
	w.countFailure(r, -1)
	dropped("settlements", (*settlementOf)(r))
	w.letGo(r)
}

func (w *World) letGo(r *Record) {
	r.release()
	r.depart()
	w.stored.records.Touch(r.Number)
	if r.AskID != "" && w.OnGone != nil {
		w.OnGone(r)
	}
}

// release lets go of the app's objects. What is left still says how the fire ended.
func (r *Record) release() {
	r.Payload.Release()
	r.Produced.Release()
	r.rest.release()
	r.revised.release()
	r.Payload, r.Produced = value.Undefined, value.Undefined
}

func (r *Record) depart() {
	watcher := r.watcher
	r.gone, r.watcher = true, nil
	if watcher != nil {
		watcher(r)
	}
}

// release keeps the origin, since the commit may still be the last writer of a key.
func (c *Commit) release() {
	for _, change := range c.Changes {
		change.Value.Release()
	}
	c.Changes, c.sources, c.dropped = nil, nil, true
}

func (w *World) shiftGap() *Gap {
	w.stored.gaps.Touch(w.gaps.Dropped())
	gap := w.gaps.Shift()
	if gap.isSetback() {
		w.setbacks.Shift()
	}
	return gap
}

// DrainGaps empties the gap ledger, and returns what it held.
func (w *World) DrainGaps() []*Gap {
	gaps := slices.Clone(w.gaps.Rows())
	for range gaps {
		w.shiftGap()
	}
	w.aged.drained += len(gaps)
	return gaps
}

// Counts says how much of each ledger is left, given how many fires are open.
func (w *World) Counts(open int) []Count {
	return []Count{
		CountOf("transitions", &w.records),
		{"settlements", w.fires.Len() + len(w.aged.overdue) - open, w.aged.settlements},
		CountOf("commits", &w.commits),
		{"gaps", w.gaps.Len(), w.gaps.Dropped() - w.aged.drained},
	}
}
