package surface

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
)

const (
	longestKey    = 120
	mostKeysShown = 50
)

// Instances is the cards of a repeating node.
type Instances struct {
	Keys []string
	// Complete is set if the keys came from the node's selector. Mounted cards may be only a window on a longer list.
	Complete bool
}

// Instances lists the cards of a repeating node.
func (s *Surface) Instances(node *graph.Node) *Instances {
	if node.Instances.Given() {
		answer, err := node.Instances.Call(s.env.World.State.Value())
		if err == nil && answer.IsArray() {
			keys := answer.Texts()
			for i, key := range keys {
				keys[i] = cleanKey(key)
			}
			return &Instances{Keys: keys, Complete: true}
		}
		problem := "returned " + answer.TypeName() + " and not an array"
		if err != nil {
			problem = "threw " + err.Error()
		}
		s.env.Warn.Warn("the instances function of " + text.Quote(node.Path) + " " + problem + ". Its mounted cards are listed instead.")
	}
	if rows := s.page.rows[node]; rows != nil {
		return &Instances{Keys: rows.Keys()}
	}
	return &Instances{Keys: s.Presence.InstancesOf(node.Path)}
}

func cleanKey(key string) string { return text.Cut(text.StripControls(key), longestKey) }

// Has reports whether a key is among all the cards, shown or not.
func (i *Instances) Has(key string) bool { return slices.Contains(i.Keys, key) }

// Shown returns as many keys as a result lists.
func (i *Instances) Shown() []string { return i.Keys[:min(len(i.Keys), mostKeysShown)] }

// Enumeration names where the keys came from.
func (i *Instances) Enumeration() string {
	if i.Complete {
		return "selector"
	}
	return "mounted-window"
}

// PutFields writes the shown keys and the full count into an open object.
func (i *Instances) PutFields(w value.Writer) {
	value.WriteStrings(w.Key("instances"), i.Shown())
	w.Key("instancesTotal").Int(len(i.Keys))
}
