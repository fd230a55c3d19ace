package settle

import (
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/world"
)

// Carrier is what open fires need in order to be stored and read back.
type Carrier struct {
	// Action returns the graph's action with an id, or nil.
	Action func(id string) *graph.Action
	// PageCheck makes the page's part of a contract that is read back.
	PageCheck func(f *Fire, before Baseline) PageCheck
	// Flight stores a further column for a fire's record, which is nil if that was not kept.
	Flight func(c *codec.Row, r *world.Record)
}

// Fires returns the book of open fires, which is read after the world's.
func (b *Book) Fires(carrier Carrier) *journal.Book {
	b.stored = journal.Book{
		Name:    "open",
		Has:     func(key int) bool { return b.open.find(&world.Record{Number: key}) != nil },
		Columns: func(c *codec.Row, key int) { b.columns(c, b.world.Numbered(key), carrier) },
		Keys: func() (keys []int) {
			for _, f := range b.open {
				keys = append(keys, f.Record.Number)
			}
			return keys
		},
	}
	return &b.stored
}

// Touch notes that what is stored of an open fire has changed.
func (b *Book) Touch(f *Fire) { b.stored.Touch(f.Record.Number) }

func (b *Book) columns(c *codec.Row, r *world.Record, carrier Carrier) {
	f := &Fire{Action: &graph.Action{}}
	var pending, onPage, untouched, unconfirmed bool
	var before Baseline
	var reads []string
	if !c.Reading() {
		f, pending = b.OpenFire(r), b.IsPending(r)
		if f.PageCheck != nil {
			before = f.PageCheck.Baseline()
		}
		reads = f.Action.Guard.Keys()
		onPage, untouched, unconfirmed = f.onPage(), f.Untouched(), f.unconfirmed()
	} else if r != nil && (r.AtRest() || !r.Cause.Fired()) {
		r = nil
	}
	c.Byte((*uint8)(&f.Path), uint8(NothingRuns))
	c.Flag(&pending)
	c.Texts(&f.Action.Writes)
	c.Texts(&reads)
	c.Text(&f.Action.GoTo)
	carrier.Flight(c, r)
	c.Flag(&onPage)
	c.Flag(&untouched)
	codec.Optional(c, &f.Deadline, func(p *Deadline, c *codec.Row) {
		c.Number(&p.WithinMs)
		c.Flag(&p.heldBefore)
	})
	before.Columns(c)
	c.Flag(&unconfirmed)
	if c.Reading() && r != nil {
		f.resume(onPage, untouched, unconfirmed)
		f.Record, f.Action.ID, f.Action.Guard = r, r.Cause.ActionID, filter.OnKeys(reads)
		b.carry(f, pending, before, carrier)
	}
}

// resume gives a fire that is read back its runner and its state. Nothing more is run for it, so it can only be watched.
func (f *Fire) resume(onPage, untouched, unconfirmed bool) {
	f.state = watching
	switch {
	case untouched:
		f.runner, f.leftIn, f.state = Driver, stored, stored
	case onPage && unconfirmed:
		f.runner, f.leftIn = Driver, dispatched
	case onPage:
		f.runner, f.leftIn = Person, watching
	case unconfirmed:
		f.runner, f.leftIn = Handler, stored
	default:
		f.runner, f.leftIn = Handler, watching
	}
}

// carry follows a fire again. If the graph lacks its action, what was stored of that is enough to commit it.
func (b *Book) carry(f *Fire, pending bool, before Baseline, carrier Carrier) {
	if former := b.former.find(f.Record); former != nil && former.Record == f.Record {
		f.waiters = former.waiters
		*former, f = *f, former
		b.former.remove(f.Record)
	}
	if action := carrier.Action(f.Action.ID); action != nil {
		f.Action = action
	}
	if !f.Action.Judged() {
		f.Deadline = nil
	} else {
		f.PageCheck = carrier.PageCheck(f, before)
		if f.Deadline == nil {
			f.Deadline = &Deadline{WithinMs: DefaultWithinMs}
		}
	}
	b.open.add(f)
	if pending {
		b.pending.add(f)
	}
}

// Clear forgets the open fires, so that they can be loaded. No handler of theirs will start.
func (b *Book) Clear() {
	for _, f := range b.open {
		b.endWait(f)
		f.Action.Release()
		b.former.add(f)
	}
	b.open, b.pending, b.unstarted = nil, nil, nil
}

// Loaded answers whoever waits for a fire that has turned out to be over.
func (b *Book) Loaded() {
	former := b.former
	b.former = nil
	for _, f := range former {
		b.world.Settle(f.Record, &world.Rest{EffectStatus: world.Unobservable})
		f.enter(settled)
		f.tellWaiters()
	}
}
