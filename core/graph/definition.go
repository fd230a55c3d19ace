package graph

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/host"
	"footfall/core/value"
)

// Definition is an app's pages and actions, for Go programs. Its fields mean what the keys of the
// same names mean in a JavaScript or JSON definition, and a zero field is a key left out.
type Definition struct {
	Does     string
	Pages    []NodeDef
	Actions  []ActionDef
	Journeys []JourneyDef
}

// NodeDef defines a page, or an area, tab or modal inside one.
type NodeDef struct {
	Name, Does, Route   string
	When                filter.Filter
	Areas, Tabs, Modals []NodeDef
	// NonBlocking stops a modal from masking its page.
	NonBlocking bool
	Repeats     bool
	Instances   func(state value.Value) []string
	Actions     []ActionDef
}

// ActionDef defines an action.
type ActionDef struct {
	Name, Does string
	// On lists the pages of a root action.
	On                []string
	When, EnabledWhen filter.Filter
	GoTo              string
	Writes, Reads     []string
	// Input is value.String("none") or a JSON Schema.
	Input value.Value
	// Verify and VerifyFunc are the two forms of a contract. Give at most one.
	Verify         filter.Filter
	VerifyFunc     func(state value.Value) bool
	VerifyWithinMs *float64
	BlockedBecause *Block
	Binding        value.Value
	Confirm        bool
	Role           string
	Policies
}

// JourneyDef defines a journey.
type JourneyDef struct {
	Name, Does string
	Steps      []string
	When       filter.Filter
}

// Build is Compile for a typed definition, which has no unknown keys to warn about.
func Build(id string, definition Definition) (*Graph, error) {
	authored := value.Of(definition)
	if err := checkDistinct(authored); err != nil {
		return nil, err
	}
	g, _, err := Compile(value.String(id), authored)
	return g, err
}

// checkDistinct refuses what a slice allows and an authored object cannot have: one name twice.
func checkDistinct(authored value.Value) (err error) {
	authored.Walk(func(item value.Value) bool {
		names := slices.Sorted(slices.Values(item.Keys()))
		for i := 1; i < len(names); i++ {
			if names[i] == names[i-1] {
				err = ValidationError(host.Prefix + "the name " + text.Quote(names[i]) + " is given twice in one list. Rename one of them.")
			}
		}
		return err == nil
	})
	return err
}

// Encode writes the definition as it would be authored.
func (d Definition) Encode(w value.Writer) {
	w.Object()
	value.PutText(w, "does", d.Does)
	putDefinitions(w, "pages", d.Pages)
	putDefinitions(w, "actions", d.Actions)
	putDefinitions(w, "journeys", d.Journeys)
	w.End()
}

// Encode writes the node as it would be authored.
func (d NodeDef) Encode(w value.Writer) {
	w.Object()
	value.PutText(w, "does", d.Does)
	value.PutText(w, "route", d.Route)
	d.When.Encode(w.Key("when"))
	putDefinitions(w, "areas", d.Areas)
	putDefinitions(w, "tabs", d.Tabs)
	putDefinitions(w, "modals", d.Modals)
	w.Key("blocks").Bool(!d.NonBlocking)
	value.PutFlag(w, "repeats", d.Repeats)
	if d.Instances != nil {
		w.Key("instances").Value(value.Func(func(state value.Value) (value.Value, error) {
			return value.Strings(d.Instances(state)), nil
		}))
	}
	putDefinitions(w, "actions", d.Actions)
	w.End()
}

// Encode writes the action as it would be authored.
func (d ActionDef) Encode(w value.Writer) {
	w.Object()
	value.PutText(w, "does", d.Does)
	value.PutStrings(w, "on", d.On)
	d.When.Encode(w.Key("when"))
	d.EnabledWhen.Encode(w.Key("enabledWhen"))
	value.PutText(w, "goTo", d.GoTo)
	value.PutStrings(w, "writes", d.Writes)
	value.PutStrings(w, "reads", d.Reads)
	value.PutValue(w, "input", d.Input)
	if d.VerifyFunc == nil {
		d.Verify.Encode(w.Key("verify"))
	} else {
		w.Key("verify").Value(value.Func(func(state value.Value) (value.Value, error) {
			return value.Bool(d.VerifyFunc(state)), nil
		}))
	}
	if d.VerifyWithinMs != nil {
		w.Key("verifyWithinMs").Number(*d.VerifyWithinMs)
	}
	if d.BlockedBecause != nil {
		d.BlockedBecause.Encode(w.Key("blockedBecause"))
	}
	value.PutValue(w, "binding", d.Binding)
	value.PutFlag(w, "confirm", d.Confirm)
	value.PutText(w, "role", d.Role)
	d.putPolicies(w)
	w.End()
}

func (p Policies) putPolicies(w value.Writer) {
	if p.HumanDecides != nil {
		w.Key("humanDecides").Object()
		value.PutText(w, "about", p.HumanDecides.About)
		p.HumanDecides.DoneWhen.Encode(w.Key("doneWhen"))
		w.End()
	}
	if p.Principals.MayInvoke != nil || p.Principals.DecisionOwner != "" || p.Principals.RequiresHumanApproval {
		w.Key("principalPolicy").Object()
		value.PutStrings(w, "mayInvoke", p.Principals.MayInvoke)
		value.PutText(w, "decisionOwner", p.Principals.DecisionOwner)
		value.PutFlag(w, "requiresHumanApproval", p.Principals.RequiresHumanApproval)
		w.End()
	}
	value.PutText(w, "observability", p.Observability)
	if p.Freshness != (Freshness{}) {
		w.Key("freshness").Object()
		for at, axis := range FreshnessAxes {
			value.PutText(w, axis, p.Freshness[at])
		}
		w.End()
	}
	if p.Concurrency != (Concurrency{}) {
		w.Key("concurrency").Object()
		value.PutText(w, "mode", p.Concurrency.Mode)
		value.PutText(w, "scope", p.Concurrency.Scope)
		value.PutText(w, "formerly", p.Concurrency.Formerly)
		w.End()
	}
}

// Encode writes the journey as it would be authored.
func (d JourneyDef) Encode(w value.Writer) {
	w.Object()
	value.PutText(w, "does", d.Does)
	value.PutStrings(w, "steps", d.Steps)
	d.When.Encode(w.Key("when"))
	w.End()
}

type definition interface {
	value.Encoder
	name() string
}

func (d NodeDef) name() string    { return d.Name }
func (d ActionDef) name() string  { return d.Name }
func (d JourneyDef) name() string { return d.Name }

func putDefinitions[D definition](w value.Writer, key string, definitions []D) {
	w.Key(key).Object()
	for _, d := range definitions {
		d.Encode(w.Key(d.name()))
	}
	w.End()
}
