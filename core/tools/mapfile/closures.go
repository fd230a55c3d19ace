package mapfile

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/input/schema"
	"footfall/core/value"
)

// Closure is a fault that keeps actions from agents, since what the author meant may have been a safeguard.
type Closure struct {
	// Owner is an action, a node with all below it, or else an option or the whole map, with every action.
	Owner decode.Owner
	// Message says what is wrong, and where.
	Message string
	// Uncheckable marks a schema that the core cannot check, though the full validator may.
	Uncheckable bool
}

// Closures is a map's, in order.
type Closures []Closure

// Review returns the map's closures, and its warnings with each closure of the definition among them.
func (m *Map) Review(match schema.Matcher) (closures Closures, warnings []string) {
	warnings = slices.Clone(m.Warnings)
	for i, fault := range m.Faults {
		switch {
		case !closes(fault):
		case i < len(m.Warnings):
			closures = append(closures, closure(fault.Owner, warnings[i]))
			warnings[i] = closures[len(closures)-1].Message
		default:
			closures = append(closures, optionClosure(fault))
		}
	}
	for _, action := range m.Graph.Actions.All() {
		for _, found := range m.reviewAction(action, match) {
			closures, warnings = append(closures, found), append(warnings, found.Message)
		}
	}
	return closures, warnings
}

// closes is false for a key that resembles nothing in a map, and for a journey or a routine, which guards no action.
func closes(fault decode.Fault) bool {
	key := fault.Path[strings.LastIndexByte(fault.Path, '.')+1:]
	return fault.Owner.Kind != "journey" && fault.Owner.Kind != "routine" && (fault.Kind != decode.UnknownKey || fault.Near != "" || Shape.KnowsAnywhere(key))
}

func closure(owner decode.Owner, fault string) Closure {
	kept := "any action"
	switch owner.Kind {
	case "action":
		kept = "this action"
	case "node":
		kept = "any action in " + text.Quote(owner.ID)
	}
	return Closure{Owner: owner, Message: fault + " Until this is fixed, agents cannot use " + kept + "."}
}

func optionClosure(fault decode.Fault) Closure {
	return closure(fault.Owner, "the option "+fault.Sentence())
}

func (m *Map) reviewAction(action *graph.Action, match schema.Matcher) (closures Closures) {
	add := func(path, problem string, uncheckable bool) {
		sentence := decode.Fault{Path: path, Problem: problem}.Sentence()
		found := closure(decode.Owner{Kind: "action", ID: action.ID}, "in action "+text.Quote(action.ID)+", "+sentence+" The field is "+action.Field+path+".")
		found.Uncheckable = uncheckable
		closures = append(closures, found)
	}
	for _, fault := range action.ImpossibleChecks() {
		add(fault.Path, fault.Problem, false)
	}
	if action.Input.Form != input.JSONSchema {
		return closures
	}
	for _, key := range action.Input.Schema.Entries().Keys() {
		if graph.IsActionKey(key) {
			add("input."+key, "is an unknown key here (there is one a level further out)", false)
		}
	}
	switch limits, fault := action.Input.Limits(match); {
	case fault == nil:
		for _, slip := range limits.Slips {
			add("input."+slip.Path, slip.Problem, false)
		}
	case !m.Session.Get("checkPayloadShape").Is("strict"):
		add("input."+fault.Path, fault.Problem, true)
	}
	return closures
}

// about returns why an action is kept from agents, or "".
func (closures Closures) about(action *graph.Action) string {
	for _, fault := range action.Faults {
		if closes(fault) {
			return closure(fault.Owner, fault.Sentence()).Message
		}
	}
	for _, c := range closures {
		if c.covers(action) {
			return c.Message
		}
	}
	return ""
}

func (c Closure) covers(action *graph.Action) bool {
	switch c.Owner.Kind {
	case "action":
		return action.ID == c.Owner.ID
	case "node":
		return slices.ContainsFunc(action.Nodes, func(n *graph.Node) bool { return strings.HasPrefix(n.Path+".", c.Owner.ID+".") })
	}
	return true
}

// Encode writes the closure, for ReadClosures. A compiled graph has lost the keys at fault, so these go beside it.
func (c Closure) Encode(w value.Writer) {
	w.Object()
	value.PutText(w, "kind", c.Owner.Kind)
	value.PutText(w, "id", c.Owner.ID)
	w.Key("message").String(c.Message)
	value.PutFlag(w, "uncheckable", c.Uncheckable)
	w.End()
}

// ReadClosures reads a list of encoded closures.
func ReadClosures(list value.Value) (closures Closures) {
	for _, c := range list.Entries().Items() {
		owner := decode.Owner{Kind: c.Get("kind").Str(), ID: c.Get("id").Str()}
		closures = append(closures, Closure{owner, c.Get("message").Str(), c.Get("uncheckable").IsTrue()})
	}
	return closures
}
