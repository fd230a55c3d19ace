package journey

import (
	"cmp"
	"maps"
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/graph"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/world"
)

// Frames returns the book of closed frames.
func (b *Book) Frames() *journal.Book {
	b.stored = journal.OfLog("frames", &b.closed, func(f **Frame, c *codec.Row) {
		if c.Reading() {
			*f = &Frame{}
		}
		b.frameColumns(*f, c)
	})
	return &b.stored
}

// frameColumns gives a frame whose journey has left the graph one with no steps.
func (b *Book) frameColumns(f *Frame, c *codec.Row) {
	var id string
	if !c.Reading() {
		id = f.Journey.ID
	}
	c.Text(&id)
	if c.Reading() {
		f.Journey = cmp.Or(b.env.Graph.Journeys.Get(id), &graph.Journey{ID: id})
	}
	c.Text((*string)(&f.Status))
	c.Text((*string)(&f.Principal))
	c.Number(&f.OpenedAt)
	c.Int(&f.OpenedAtVersion)
	c.Int(&f.ClosedAtVersion)
	c.Texts(&f.FiredSteps)
	c.Texts(&f.InferredSteps)
}

// Counters lists the open frame, and who made each decision.
func (b *Book) Counters(c *codec.Row) {
	codec.Optional(c, &b.open, func(f *Frame, c *codec.Row) {
		b.frameColumns(f, c)
		if c.Reading() {
			f.counted = map[string]int{}
		}
		for _, step := range f.FiredSteps {
			count := f.counted[step]
			c.Int(&count)
			f.counted[step] = count
		}
	})
	decided := slices.Sorted(maps.Keys(b.makers))
	c.Texts(&decided)
	for _, id := range decided {
		maker := b.makers[id]
		c.Text((*string)(&maker))
		b.makers[id] = maker
	}
	b.outlivedColumns(c)
}

// outlivedColumns stores what a journey's standing still needs of frames and fires that have been dropped.
func (b *Book) outlivedColumns(c *codec.Row) {
	var frames []*Frame
	var fires []droppedFire
	for _, j := range b.env.Graph.Journeys.All() {
		if f := b.lastClosed[j.ID]; f != nil && f.dropped {
			frames = append(frames, f)
		}
		for _, step := range j.Steps {
			if r := b.lastFired[step]; r != nil && b.env.World.Numbered(r.Number) == nil {
				fires = append(fires, droppedFire{step, r.Number, endedBadly(r)})
			}
		}
	}
	codec.Rows(c, &frames, func(f **Frame, c *codec.Row) {
		if c.Reading() {
			*f = &Frame{dropped: true}
		}
		b.frameColumns(*f, c)
		b.lastClosed[(*f).Journey.ID] = *f
	})
	codec.Rows(c, &fires, func(f *droppedFire, c *codec.Row) {
		c.Text(&f.step)
		c.Int(&f.number)
		c.Flag(&f.failed)
		if _, isStep := b.lastFired[f.step]; isStep && c.Reading() {
			b.lastFired[f.step] = f.standIn()
		}
	})
}

type droppedFire struct {
	step   string
	number int
	failed bool
}

func (f *droppedFire) standIn() *world.Record {
	r := &world.Record{ID: ledger.ID(f.step, f.number), Number: f.number}
	if f.failed {
		r.Outcome = world.Rejected
	}
	return r
}

// Clear empties the book, so that it can be loaded.
func (b *Book) Clear() {
	stored := b.stored
	*b = *New(b.env)
	b.stored = stored
}

// Loaded rebuilds the indexes, and cancels an open frame whose journey has left the graph.
func (b *Book) Loaded() {
	for _, f := range b.closed.Rows() {
		b.lastClosed[f.Journey.ID] = f
		if f.Status == Demoted {
			b.demoted.Append(f)
		}
	}
	for _, r := range b.env.World.KeptFires() {
		if last, isStep := b.lastFired[r.Cause.ActionID]; isStep && (last == nil || last.Number <= r.Number) {
			b.lastFired[r.Cause.ActionID] = r
		}
	}
	if b.open != nil && b.open.Journey.Steps == nil {
		b.Close(Cancelled)
	}
}

// Trim drops the oldest closed frames, beyond rows.
func (b *Book) Trim(rows int, dropped world.Dropped) {
	for b.closed.Len() > rows {
		b.stored.Touch(b.closed.Dropped())
		f := b.closed.Shift()
		f.dropped = true
		dropped("frames", f)
		if f.Status == Demoted {
			b.demoted.Shift()
		}
	}
}

// Count says how many closed frames are left.
func (b *Book) Count() world.Count { return world.CountOf("frames", &b.closed) }
