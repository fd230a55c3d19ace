package gate

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/state/surface"
)

func notMasked(_ *Books, a *Attempt) *Refusal {
	if a.standing.MaskedBy == nil {
		return nil
	}
	return &Refusal{Reason: BlockedByOverlay, Overlay: a.standing.MaskedBy.Path}
}

func notHidden(_ *Books, a *Attempt) *Refusal {
	if a.standing.HiddenAt == nil {
		return nil
	}
	return &Refusal{Reason: NodeNotVisible, Node: &a.standing.HiddenAt.Path}
}

func instanceGiven(b *Books, a *Attempt) *Refusal {
	if a.Node == nil || !a.Node.Repeats {
		return nil
	}
	a.cards = b.Surface.Instances(a.Node)
	if a.Instance != nil {
		return nil
	}
	return &Refusal{Reason: InstanceRequired, Instances: a.cards}
}

func instanceExists(b *Books, a *Attempt) *Refusal {
	if a.cards == nil || a.cards.Has(*a.Instance) {
		return nil
	}
	// A row's key is the page's text, which may be composed otherwise than the caller's.
	composed := text.Compose(*a.Instance)
	if at := slices.IndexFunc(a.cards.Keys, func(key string) bool { return text.Compose(key) == composed }); at >= 0 && a.Node.Rows != nil {
		a.Instance = new(a.cards.Keys[at])
		return nil
	}
	// The driver scrolls a virtual list to the row.
	if !a.cards.Complete && !a.RecordOnly && b.Surface.Windowed(a.Node) && surface.IsDriver(b.Surface.Handler(a.Action, a.Instance)) {
		return nil
	}
	// A window of mounted cards proves nothing about the rest of the list.
	verdict := "unsupported"
	if a.cards.Complete {
		verdict = "never-existed"
	}
	return &Refusal{Reason: InstanceUnknown, Instances: a.cards, Verdict: verdict}
}

// sameRecord gives a fire on a record page the instance that the address names, and refuses another.
func sameRecord(b *Books, a *Attempt) *Refusal {
	if a.Node == nil {
		return nil
	}
	record := b.Surface.RecordOf(a.Action)
	if record != nil && a.Instance != nil && *a.Instance != *record {
		return &Refusal{Reason: InstanceUnknown, Instances: &surface.Instances{Keys: []string{*record}}, Verdict: "unsupported"}
	}
	if record != nil {
		a.Instance = record
	}
	return nil
}

func finishedMounting(b *Books, a *Attempt) *Refusal {
	if a.RecordOnly || a.standing.Activation != surface.Assumed || !b.Surface.Presence.Any() ||
		b.Surface.Handler(a.Action, a.Instance).Given() {
		return nil
	}
	return &Refusal{Reason: StillMounting, Node: &a.Node.Path}
}
