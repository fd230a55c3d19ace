package offer

import (
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
)

// Books returns the offers and the acknowledgements.
func (b *Book) Books() []*journal.Book {
	b.Offers.stored = journal.OfLog("offers", &b.Offers.log, (*Offer).columns)
	b.Acknowledgements.stored = journal.OfLog("acknowledgements", &b.Acknowledgements.log, func(a **Acknowledgement, c *codec.Row) {
		if c.Reading() {
			*a = &Acknowledgement{}
		}
		(*a).columns(c)
	})
	return []*journal.Book{&b.Offers.stored, &b.Acknowledgements.stored}
}

// columns reads an offer back with just as much of its action as it needs, since the graph may change.
func (o *Offer) columns(c *codec.Row) {
	var evaluated []string
	if c.Reading() {
		o.Action, o.Moment = &graph.Action{}, &Moment{}
	} else {
		evaluated = o.guardEvaluated()
	}
	c.Text(&o.Action.ID)
	c.Text(&o.Node)
	c.Int(&o.StateVersion)
	c.Int(&o.StructureVersion)
	c.Int(&o.Version)
	c.Number(&o.ServedAt)
	c.Texts(&evaluated)
	if c.Reading() {
		o.Action.Guard = filter.OnKeys(evaluated)
	}
	codec.Optional(c, &o.caveats, func(notes *caveats, c *codec.Row) {
		c.Texts(&notes.unevaluated)
		c.Texts(&notes.staleReads)
		c.Texts(&notes.staleWrites)
	})
}

func (a *Acknowledgement) columns(c *codec.Row) {
	c.Text(&a.ID)
	c.Text(&a.ActionID)
	c.Text((*string)(&a.Principal))
	c.Int(&a.StateVersion)
	c.Number(&a.Timestamp)
	c.Texts(&a.Keys)
	c.GivenText(&a.OfferID)
}

// Counters lists the carried keys.
func (b *Book) Counters(c *codec.Row) {
	var carrying []string
	for id, t := range b.tracks {
		if t.carried != nil {
			carrying = append(carrying, id)
		}
	}
	slices.Sort(carrying)
	c.Texts(&carrying)
	for _, id := range carrying {
		c.Texts(&b.Track(id).carried)
		b.carrying = true
	}
}

// Clear empties the book, so that it can be loaded.
func (b *Book) Clear() {
	clear(b.tracks)
	b.Offers.log = ledger.Log[Offer]{Limit: b.Offers.log.Limit}
	b.Acknowledgements.log = ledger.Log[*Acknowledgement]{Limit: b.Acknowledgements.log.Limit}
}

// Loaded numbers the offers, and links each to its action's one before.
func (b *Book) Loaded() {
	for i := range b.Offers.Rows() {
		o := &b.Offers.Rows()[i]
		t := b.Track(o.Action.ID)
		o.Number, o.previous = b.Offers.Dropped()+i+1, t.latest
		t.latest = o.Number
	}
}
