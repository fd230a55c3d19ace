// Package testkit is what an app's tests ask of a session: what to mock, what has drifted, and whether a source loses anything.
package testkit

import (
	"errors"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/journey"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// Kit looks at one session.
type Kit struct {
	Session *session.Session
	// Wrapped marks a session that the test made itself, whose graph the kit takes no account of.
	Wrapped bool
}

// ActionsAt lists the ids of a node's own actions. Those at the root belong to their pages.
func (k Kit) ActionsAt(path string) (ids []string) {
	for id, action := range k.Session.Graph().Actions.All() {
		if !k.Wrapped && slices.ContainsFunc(action.Nodes, func(node *graph.Node) bool { return node.Path == path }) {
			ids = append(ids, id)
		}
	}
	return ids
}

// AlwaysShown lists the nodes of the current page that have actions, and that no tab or modal hides.
func (k Kit) AlwaysShown() (paths []string) {
	for path, node := range k.Session.Graph().Nodes.All() {
		at := node
		for at.Kind == graph.KindArea {
			at = at.Parent
		}
		if at.Path == k.Session.World().Node && at.Kind == graph.KindPage && k.ActionsAt(path) != nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// Resolve returns the one action that a name can mean, or else the name.
func (k Kit) Resolve(name string) string {
	if matches := graph.Matching(k.Session.Graph().Actions.Keys(), name); len(matches) == 1 && !k.Wrapped {
		return matches[0]
	}
	return name
}

func (k Kit) declaredWrites(r *world.Record) []string {
	if action := k.Session.Graph().Actions.Get(r.Cause.ActionID); action != nil && !k.Wrapped {
		return action.Writes
	}
	return nil
}

func (k Kit) drifted() []*world.Record {
	return slices.DeleteFunc(k.Session.World().Records(), func(r *world.Record) bool { return !r.Cause.Fired() || r.EffectVerified != filter.Failed })
}

// Encode writes the report of drift.
func (k Kit) Encode(w value.Writer) {
	row := func(r *world.Record, key string, keys []string) {
		w.Object()
		w.Key("transitionId").String(r.ID)
		w.Key("affordanceId").String(r.Cause.ActionID)
		value.WriteStrings(w.Key(key), keys)
		w.End()
	}
	w.Object()
	w.Key("ok").Bool(len(k.drifted()) == 0)
	w.Key("effectDrift").Array()
	for _, r := range k.drifted() {
		row(r, "declaredWrites", k.declaredWrites(r))
	}
	w.End()
	w.Key("unevaluatedGuards").Array()
	for _, r := range k.Session.World().Records() {
		if r.Guard.Unevaluated != nil {
			row(r, "keys", r.Guard.Unevaluated)
		}
	}
	w.End()
	value.WriteAll(w.Key("gaps"), k.Session.World().Gaps())
	w.End()
}

func expected(what string) error { return errors.New(host.Prefix + "expected " + what + ".") }

// ExpectClean fails if a fire did not write what it declares, or if asked, if there is any gap.
func (k Kit) ExpectClean(includeGaps bool) error {
	var drift []string
	for _, r := range k.drifted() {
		drift = append(drift, text.Quote(r.Cause.ActionID)+" did not report all of its declared writes ("+text.List(k.declaredWrites(r))+")")
	}
	if drift != nil {
		return expected("no drift, but " + strings.Join(drift, ", and "))
	}
	if gaps := k.Session.World().Gaps(); includeGaps && len(gaps) > 0 {
		return expected("no gaps, but found " + text.Count(len(gaps), "gap"))
	}
	return nil
}

// ExpectState fails unless each key of an object has that very content in the state.
func (k Kit) ExpectState(partial value.Value) error {
	for _, wanted := range partial.Fields() {
		if actual := k.Session.World().State.Get(wanted.Key); !value.Equal(actual, wanted.Value) || !sameKeys(actual, wanted.Value, map[*value.Node]bool{}) {
			return expected("the state key " + text.Quote(wanted.Key) + " to be " + wanted.Value.Literal() + ", but it is " + actual.Literal())
		}
	}
	return nil
}

// sameKeys tells apart two values that are Equal, where only one of them has a key that holds undefined.
func sameKeys(a, b value.Value, seen map[*value.Node]bool) bool {
	if node := a.Shared(); seen[node] || a.Kind() != b.Kind() || a.Kind() != value.KindObject && a.Kind() != value.KindArray {
		return true
	} else if node != nil {
		seen[node] = true
	}
	if a.IsArray() {
		return slices.EqualFunc(a.Items(), b.Items(), func(a, b value.Value) bool { return sameKeys(a, b, seen) })
	}
	return len(a.Keys()) == len(b.Keys()) &&
		!slices.ContainsFunc(a.Keys(), func(key string) bool { return !b.Owns(key) || !sameKeys(a.Get(key), b.Get(key), seen) })
}

// ExpectAvailable fails unless an action is served.
func (k Kit) ExpectAvailable(name string) error {
	var served []string
	for _, edge := range k.Session.Available().Edges {
		served = append(served, edge.Action.ID)
	}
	switch id := k.Resolve(name); {
	case served == nil:
		return expected(text.Quote(id) + " to be available, but nothing is")
	case !slices.Contains(served, id):
		return expected(text.Quote(id) + " to be available, but only these are: " + text.List(served))
	}
	return nil
}

// ExpectCompleted fails unless a frame of a journey has closed as completed.
func (k Kit) ExpectCompleted(id string) error {
	var statuses []string
	for _, frame := range append(slices.Clip(k.Session.Journeys().Closed()), k.Session.Journeys().Current()) {
		if frame != nil && frame.Journey.ID == id {
			statuses = append(statuses, string(frame.Status))
		}
	}
	switch wanted := "the journey " + text.Quote(id) + " to have completed, but "; {
	case statuses == nil:
		return expected(wanted + "it was never opened")
	case !slices.Contains(statuses, string(journey.Completed)):
		return expected(wanted + "its frames are: " + text.List(statuses))
	}
	return nil
}
