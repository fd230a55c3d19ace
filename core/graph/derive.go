package graph

import (
	"slices"

	"footfall/core/value"
)

// Hop is one declared move between pages.
type Hop struct{ Action, To string }

// Dependency is an action that writes keys which another one needs.
type Dependency struct {
	ActionID string
	ViaKeys  []string
}

// Route returns the fewest hops between two pages, going by declared destinations alone.
// It is empty if they are the same page, and nil if there is no way.
func Route(actions []*Action, from, to string) []Hop {
	leaving := map[string][]*Action{}
	for _, action := range actions {
		for _, page := range action.On {
			if action.GoTo != "" {
				leaving[page] = append(leaving[page], action)
			}
		}
	}
	type arrival struct {
		from string
		by   *Action
	}
	reached := map[string]arrival{from: {}}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == to {
			hops := []Hop{}
			for page := to; page != from; page = reached[page].from {
				hops = append(hops, Hop{reached[page].by.ID, page})
			}
			slices.Reverse(hops)
			return hops
		}
		for _, action := range leaving[queue[0]] {
			if _, seen := reached[action.GoTo]; !seen {
				reached[action.GoTo] = arrival{queue[0], action}
				queue = append(queue, action.GoTo)
			}
		}
	}
	return nil
}

// Writers returns the actions, other than except, that declare a write to any of keys. It is never nil.
func Writers(actions []*Action, keys []string, except string) []Dependency {
	writers := []Dependency{}
	for _, action := range actions {
		via := slices.DeleteFunc(slices.Clone(action.Writes), func(key string) bool { return !slices.Contains(keys, key) })
		if len(via) > 0 && action.ID != except {
			writers = append(writers, Dependency{action.ID, via})
		}
	}
	return writers
}

// Encode writes the hop.
func (h Hop) Encode(w value.Writer) {
	w.Object()
	w.Key("action").String(h.Action)
	w.Key("to").String(h.To)
	w.End()
}

// Encode writes the dependency.
func (d Dependency) Encode(w value.Writer) {
	w.Object()
	w.Key("affordanceId").String(d.ActionID)
	value.WriteStrings(w.Key("viaKeys"), d.ViaKeys)
	w.End()
}
