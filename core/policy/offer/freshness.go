package offer

import (
	"cmp"
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// axisNames lists what graph.FreshnessAxes are called in a Movement.
var axisNames = [...]string{"guard", "reads", "writes", "position"}

// Movement is one way in which the world has moved since an offer.
type Movement struct {
	Axis string
	// Response is as the app wrote it. Anything but "refuse" asks for an acknowledgement.
	Response string
	// Keys is nil for the position, which has From and To instead.
	Keys     []string
	From, To string
}

// response returns what to do if an axis has moved, or "" for nothing.
func (b *Book) response(action *graph.Action, axis int) string {
	if response := cmp.Or(action.Freshness[axis], b.defaults[axis]); response != "disclose" {
		return response
	}
	return ""
}

// MustCite reports whether every fire of an action has to cite an offer.
func (b *Book) MustCite(action *graph.Action) bool {
	if !b.hasDefaults && !action.DeclaresFreshness {
		return false
	}
	for axis := range axisNames {
		if b.response(action, axis) != "" {
			return true
		}
	}
	return false
}

// EnforcedByDefault reports whether an action that declares nothing has to cite an offer.
func (b *Book) EnforcedByDefault() bool { return b.MustCite(&graph.Action{}) }

// Moved returns what has changed under an offer on the axes that are enforced. The viewer's own writes do not count.
func (b *Book) Moved(o Offer, action *graph.Action, viewer world.Principal) (moved []Movement) {
	changed := func(key string) bool { return b.world.ChangedSince(key, o.Version, viewer) }
	for axis, keys := range [...][]string{slices.Concat(o.guardEvaluated(), o.notes().unevaluated), action.Reads, action.Writes} {
		if response, keys := b.response(action, axis), matching(keys, changed); response != "" && keys != nil {
			moved = append(moved, Movement{Axis: axisNames[axis], Response: response, Keys: keys})
		}
	}
	const position = len(axisNames) - 1
	if response := b.response(action, position); response != "" && (o.Node != b.world.Node || o.StructureVersion != b.world.StructureVersion) {
		moved = append(moved, Movement{Axis: axisNames[position], Response: response, From: o.Node, To: b.world.Node})
	}
	return moved
}

// Refuses reports whether no acknowledgement can excuse the movement.
func (m Movement) Refuses() bool { return m.Response == "refuse" }

// Fits reports whether the acknowledgement is about this offer and all that has moved under it.
func (a *Acknowledgement) Fits(o Offer, moved []Movement) bool {
	uncovered := func(m Movement) bool { return len(among(m.Keys, a.Keys)) < len(m.Keys) }
	return a.ActionID == o.Action.ID && (a.OfferID == nil || *a.OfferID == o.ID()) &&
		(len(a.Keys) == 0 || !slices.ContainsFunc(moved, uncovered))
}

// Encode writes the movement.
func (m Movement) Encode(w value.Writer) {
	w.Object()
	w.Key("axis").String(m.Axis)
	w.Key("response").String(m.Response)
	if m.Keys != nil {
		value.WriteStrings(w.Key("keys"), m.Keys)
	} else {
		w.Key("from").String(m.From)
		w.Key("to").String(m.To)
	}
	w.End()
}
