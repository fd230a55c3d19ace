package offer

import (
	"cmp"
	"slices"
	"strconv"

	"footfall/core/value"
	"footfall/core/world"
)

// Carry notes keys that a caller has been told are stale for an action. They inform, and refuse nothing.
func (b *Book) Carry(actionID string, keys []string) {
	t := b.Track(actionID)
	for _, key := range keys {
		if !slices.Contains(t.carried, key) {
			t.carried, b.carries = append(t.carried, key), b.carries+1
		}
	}
	b.carrying = b.carrying || len(keys) > 0
	b.Offers.stored.TouchCounters()
}

// Carried returns an action's carried keys, which the caller must not change.
func (b *Book) Carried(actionID string) []string {
	if t := b.tracks[actionID]; t != nil {
		return t.carried
	}
	return nil
}

// Fired is told of each accepted fire. The agent's own deals with all that it was told about that action.
func (b *Book) Fired(actionID string, source world.Principal) {
	if b.carrying && source == world.Agent {
		b.Track(actionID).carried, b.carries = nil, b.carries+1
	}
}

// Acknowledgement is a caller's word that it knows of a change.
type Acknowledgement struct {
	ActionID string
	// OfferID limits it to fires that cite that offer.
	OfferID *string
	// Principal defaults to the agent.
	Principal world.Principal
	// Keys covers every key if it is empty. Only if it is nil does it also clear all that are carried.
	Keys []string

	// These are set by Acknowledge.
	ID           string
	StateVersion int
	Timestamp    float64
}

// Acknowledge records a row, whatever it names. It returns the row's id and the keys that are no longer carried.
func (b *Book) Acknowledge(row Acknowledgement) (id string, cleared []string) {
	row.Timestamp, row.StateVersion = b.now(), b.world.StateVersion
	row.ID, row.Principal = b.Acknowledgements.id(b.Acknowledgements.log.Next()+1), cmp.Or(row.Principal, world.Agent)
	if t := b.tracks[row.ActionID]; t != nil {
		b.carries++
		named := func(key string) bool { return row.Keys == nil || slices.Contains(row.Keys, key) }
		cleared, t.carried = matching(t.carried, named), matching(t.carried, func(key string) bool { return !named(key) })
	}
	if b.Acknowledgements.add(&row) {
		b.warn.Once("acknowledgements dropped", "", "only the newest "+strconv.Itoa(b.Acknowledgements.log.Limit)+
			" acknowledgements are kept, and an older one has been dropped. A fire that cites it is refused "+
			"ACKNOWLEDGEMENT_REQUIRED with why: 'evicted'. Raise maxAcknowledgements to keep more.")
	}
	return row.ID, cleared
}

// Encode writes the row.
func (a *Acknowledgement) Encode(w value.Writer) {
	w.Object()
	w.Key("acknowledgementId").String(a.ID)
	w.Key("actionId").String(a.ActionID)
	value.PutGiven(w, "offerId", a.OfferID)
	w.Key("principal").String(string(a.Principal))
	value.WriteStrings(w.Key("keys"), a.Keys)
	w.Key("acknowledgedAtStateVersion").Int(a.StateVersion)
	w.Key("timestamp").Number(a.Timestamp)
	w.End()
}
