// Package offer remembers the circumstances in which each action was listed, so that a fire can be
// refused when it was planned on a view that has since gone stale.
package offer

import (
	"cmp"
	"slices"
	"strconv"

	"footfall/core/base/ledger"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

// Options sets a book up.
type Options struct {
	// Freshness is the default for the axes that an action leaves out.
	Freshness graph.Freshness
	// MaxOffers and MaxAcknowledgements are defaultLimit if zero.
	MaxOffers, MaxAcknowledgements int
}

// Book holds one session's offers, acknowledgements and carried keys.
type Book struct {
	Offers           Recent[Offer]
	Acknowledgements Recent[*Acknowledgement]

	world    *world.World
	warn     *host.Warner
	now      func() float64
	defaults graph.Freshness
	tracks   map[string]*Track
	// carries counts the changes to carried keys.
	carries int
	// These spare a session that uses neither defaults nor carried keys from looking for them.
	hasDefaults, carrying bool
	// citing is set once an offer has been made that a fire must cite, and warned once the app knows that offers are dropped.
	citing, warned bool
}

// Track is what is known about one action id.
type Track struct {
	// latest is the number of its newest offer, or 0.
	latest  int
	carried []string
}

// Moment is the circumstances that all offers of one listing share.
type Moment struct {
	Node                           string
	StateVersion, StructureVersion int
	// Version and ServedAt are as they were when an offer was first minted in it.
	Version  int
	ServedAt float64
}

// Offer is one action as it was listed.
type Offer struct {
	Number int
	Action *graph.Action
	*Moment
	// caveats is nil if it has none.
	caveats *caveats
	// previous is the number of the action's offer before this one, or 0.
	previous int
}

type caveats struct{ unevaluated, staleReads, staleWrites []string }

// New returns an empty book.
func New(w *world.World, warn *host.Warner, now func() float64, options Options) *Book {
	b := &Book{world: w, warn: warn, now: now, defaults: options.Freshness, tracks: map[string]*Track{}}
	b.hasDefaults = b.defaults != graph.Freshness{}
	b.Offers.prefix, b.Offers.log.Limit = "offer", cmp.Or(options.MaxOffers, defaultLimit)
	b.Acknowledgements.prefix, b.Acknowledgements.log.Limit = "ack", cmp.Or(options.MaxAcknowledgements, defaultLimit)
	return b
}

// Revision moves whenever a look could be given other offers than the last, though the world stood still.
func (b *Book) Revision() int { return b.Offers.log.Next() + b.carries }

// Track returns an action's track, which lasts until the book is cleared.
func (b *Book) Track(actionID string) *Track {
	t := b.tracks[actionID]
	if t == nil {
		t = &Track{}
		b.tracks[actionID] = t
	}
	return t
}

// Listing makes the offers of one look at what is available.
type Listing struct {
	book   *Book
	moment *Moment
}

// List starts a look.
func (b *Book) List() Listing { return Listing{book: b} }

// Offer returns the kept offer of an action in these very circumstances, or else mints one.
// unevaluated lists the keys of its guard that have no value.
func (l *Listing) Offer(t *Track, action *graph.Action, unevaluated []string) Offer {
	b := l.book
	b.citing = b.citing || b.MustCite(action)
	fresh := Offer{Action: action}
	if unevaluated != nil || t.carried != nil {
		fresh.caveats = &caveats{unevaluated, among(action.Reads, t.carried), among(action.Writes, t.carried)}
	}
	// The versions only rise, so the search ends at the first offer from before they last did.
	for old, kept := b.Offers.log.At(t.latest - 1); kept && old.current(b.world); old, kept = b.Offers.log.At(old.previous - 1) {
		if old.Node == b.world.Node && old.sameKeys(fresh) {
			return old
		}
	}
	// A reader may have moved the session on since the last mint.
	if m, w := l.moment, b.world; m == nil || m.Version != w.Version || !m.current(w) || m.Node != w.Node {
		now := b.now()
		l.moment = &Moment{w.Node, w.StateVersion, w.StructureVersion, w.Version, now}
	}
	fresh.Number, fresh.Moment, fresh.previous = b.Offers.log.Next()+1, l.moment, t.latest
	t.latest = fresh.Number
	b.Offers.add(fresh)
	if b.citing && !b.warned && b.Offers.Dropped() > 0 {
		b.warned = true
		b.warn.Warn("only the newest " + strconv.Itoa(b.Offers.log.Limit) + " offers are kept, and older ones have been dropped. " +
			"A fire that cites one is refused OFFER_NOT_ON_RECORD with why: 'evicted'. Raise maxOffers to keep more.")
	}
	return fresh
}

func (m *Moment) current(w *world.World) bool {
	return m.StateVersion == w.StateVersion && m.StructureVersion == w.StructureVersion
}

// among returns the keys that are also in others, or nil.
func among(keys, others []string) []string {
	return matching(keys, func(key string) bool { return slices.Contains(others, key) })
}

func matching(keys []string, keep func(key string) bool) (kept []string) {
	for _, key := range keys {
		if keep(key) {
			kept = append(kept, key)
		}
	}
	return kept
}

var noCaveats caveats

func (o Offer) notes() *caveats { return cmp.Or(o.caveats, &noCaveats) }

func (o Offer) sameKeys(other Offer) bool {
	if o.Action == other.Action && o.caveats == other.caveats {
		return true
	}
	a, b := o.notes(), other.notes()
	return slices.Equal(a.unevaluated, b.unevaluated) && slices.Equal(a.staleReads, b.staleReads) &&
		slices.Equal(a.staleWrites, b.staleWrites) && slices.Equal(o.guardEvaluated(), other.guardEvaluated())
}

// guardEvaluated returns the key of each condition that had a value.
func (o Offer) guardEvaluated() (keys []string) {
	for _, condition := range o.Action.Guard {
		if !slices.Contains(o.notes().unevaluated, condition.Key) {
			keys = append(keys, condition.Key)
		}
	}
	return keys
}

// ID returns what a fire cites the offer by.
func (o Offer) ID() string { return ledger.ID("offer", o.Number) }

// EncodeRef writes the short form that an edge carries.
func (o Offer) EncodeRef(w value.Writer) {
	o.open(w)
	w.End()
}

// Encode writes the whole record.
func (o Offer) Encode(w value.Writer) {
	o.open(w)
	w.Key("servedAt").Number(o.ServedAt)
	w.Key("version").Int(o.Version)
	value.WriteStrings(w.Key("guardEvaluated"), o.guardEvaluated())
	value.WriteStrings(w.Key("guardUnevaluated"), o.notes().unevaluated)
	value.WriteStrings(w.Key("staleReads"), o.notes().staleReads)
	value.WriteStrings(w.Key("staleWrites"), o.notes().staleWrites)
	w.End()
}

func (o Offer) open(w value.Writer) {
	w.Row("offerId actionId node stateVersion structureVersion")
	w.Numbered("offer", o.Number)
	w.String(o.Action.ID)
	w.String(o.Node)
	w.Int(o.StateVersion)
	w.Int(o.StructureVersion)
}
