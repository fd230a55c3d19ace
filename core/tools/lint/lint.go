// Package lint finds what in a graph has drifted from the app, or never made sense, without running anything.
package lint

import (
	"cmp"
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
)

// Severity says how sure a finding is to be a fault.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// severities lists them from the worst.
var severities = []Severity{Error, Warning, Info}

// Finding is one thing to look at. The fields that do not apply to its code are zero.
type Finding struct {
	Code                  string
	Severity              Severity
	Message, Remedy       string
	Action, Journey, Page string
	Keys                  []string
	// drift is "control", "flow", "page" or "note".
	drift string
}

// Options says what is known of the app beyond its graph.
type Options struct {
	// Initial lists the keys of the first state. If it is not nil, or there are External keys, nothing else sets any.
	Initial, External []string
	// StartPage is the first page if empty.
	StartPage string
}

// ReadOptions reads the options as JavaScript gives them.
func ReadOptions(authored value.Value) Options {
	options := Options{External: authored.Get("externalKeys").Texts(), StartPage: authored.Get("startPage").Str()}
	if state := authored.Get("initialState"); state.IsArray() {
		options.Initial = state.Texts()
	} else if !state.IsNullish() {
		options.Initial = append([]string{}, state.Entries().Keys()...)
	}
	return options
}

type keySet map[string]bool

func (s keySet) add(keys []string) {
	for _, key := range keys {
		s[key] = true
	}
}

// lacking returns those of keys that are not in the set, or nil.
func (s keySet) lacking(keys []string) (lacking []string) {
	for _, key := range keys {
		if !s[key] {
			lacking = append(lacking, key)
		}
	}
	return lacking
}

type linter struct {
	graph *graph.Graph
	start string
	// seeded keys have a value before any action, and producible ones can get one somehow.
	seeded, producible keySet
	// unsourced is the severity of a key that nothing is known to set.
	unsourced Severity
	drift     string
	findings  []Finding
}

// checks run in the order of their findings.
var checks = []struct {
	drift string
	run   func(*linter)
}{
	{"control", (*linter).danglingKeys},
	{"control", (*linter).unsatisfiableGuards},
	{"flow", (*linter).journeys},
	{"page", (*linter).pages},
	{"note", (*linter).unconsumedWrites},
	{"note", (*linter).waypoints},
	{"control", (*linter).ambiguousBindings},
	{"note", (*linter).barrenTabs},
}

// Graph returns all that there is to find. It is never nil.
func Graph(g *graph.Graph, options Options) []Finding {
	l := &linter{graph: g, seeded: keySet{}, producible: keySet{}, unsourced: Warning, findings: []Finding{}}
	if g.Pages.Len() > 0 {
		l.start = cmp.Or(options.StartPage, g.Pages.Keys()[0])
	}
	if options.Initial != nil || len(options.External) > 0 {
		l.unsourced = Error
	}
	seeded := slices.Concat(options.Initial, options.External)
	for _, reading := range g.PageState {
		seeded = append(seeded, reading.Name)
	}
	l.seeded.add(seeded)
	l.producible.add(seeded)
	for _, action := range g.Actions.All() {
		l.producible.add(action.Writes)
	}
	for _, check := range checks {
		l.drift = check.drift
		check.run(l)
	}
	return l.findings
}

func (l *linter) report(f Finding) {
	f.drift = l.drift
	l.findings = append(l.findings, f)
}

// Encode writes the finding.
func (f Finding) Encode(w value.Writer) {
	w.Object()
	w.Key("code").String(f.Code)
	w.Key("severity").String(string(f.Severity))
	value.PutText(w, "journey", f.Journey)
	value.PutText(w, "affordance", f.Action)
	value.PutText(w, "page", f.Page)
	value.PutStrings(w, "keys", f.Keys)
	w.Key("message").String(f.Message)
	w.Key("remedy").String(f.Remedy)
	w.End()
}
