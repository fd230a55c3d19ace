package lint

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
)

func (s Severity) rank() int { return slices.Index(severities, s) }

// ReadFindings is the inverse of Encode, as far as Format needs.
func ReadFindings(authored value.Value) (findings []Finding) {
	for _, v := range authored.Entries().Items() {
		findings = append(findings, Finding{
			Code: v.Get("code").Str(), Severity: Severity(v.Get("severity").Str()), Message: v.Get("message").Str(), Remedy: v.Get("remedy").Str(),
			Action: v.Get("affordance").Str(), Journey: v.Get("journey").Str(), Page: v.Get("page").Str(),
		})
	}
	return findings
}

// Format writes findings for a person, the worst first.
func Format(findings []Finding) string {
	var blocks []string
	for _, severity := range severities {
		for _, f := range findings {
			heading := "[" + strings.ToUpper(string(f.Severity)) + "] " + f.Code
			if where := cmp.Or(f.Action, f.Journey, f.Page); where != "" {
				heading += " (" + where + ")"
			}
			if f.Severity == severity {
				blocks = append(blocks, heading+"\n"+f.Message+"\n"+f.Remedy)
			}
		}
	}
	return strings.Join(blocks, "\n\n")
}

func only(findings []Finding, keep func(Finding) bool) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !keep(f) })
}

// Expect returns an error that lists the findings of at least a severity, if there are any. The default is Error.
func Expect(findings []Finding, failOn Severity) error {
	failOn = cmp.Or(failOn, Error)
	if failOn.rank() < 0 {
		return value.TypeError(host.Prefix + `"failOn" must be "error", "warning" or "info", not ` + text.Quote(string(failOn)) + ".")
	}
	if failing := only(findings, func(f Finding) bool { return f.Severity.rank() <= failOn.rank() }); len(failing) > 0 {
		return errors.New(host.Prefix + "the graph has " + text.Count(len(failing), "finding") + " of stale logic:\n\n" + Format(failing))
	}
	return nil
}

// Health is a graph's findings, sorted out.
type Health struct {
	Graph    *graph.Graph
	Findings []Finding
}

func (h Health) count(severity Severity) int {
	return len(only(h.Findings, func(f Finding) bool { return f.Severity == severity }))
}

func (h Health) of(drift string) []Finding {
	return only(h.Findings, func(f Finding) bool { return f.drift == drift })
}

// Summary says how the graph stands, with all but the findings that only inform.
func (h Health) Summary() string {
	name, errorCount, warningCount := "The graph "+text.Quote(h.Graph.ID), h.count(Error), h.count(Warning)
	if errorCount+warningCount == 0 {
		return name + " is healthy, with " + text.Count(len(h.of("note")), "note") + "."
	}
	summary := name + " has " + text.Count(errorCount, "error") + " and " + text.Count(warningCount, "warning") + "."
	for _, drift := range []string{"control", "page", "flow"} {
		if listed := only(h.of(drift), func(f Finding) bool { return f.Severity != Info }); len(listed) > 0 {
			summary += "\n\nDrift of " + drift + ":\n" + Format(listed)
		}
	}
	return summary
}

// Encode writes the report.
func (h Health) Encode(w value.Writer) {
	w.Object()
	w.Key("ok").Bool(h.count(Error) == 0)
	w.Key("errors").Int(h.count(Error))
	w.Key("warnings").Int(h.count(Warning))
	value.WriteAll(w.Key("findings"), h.Findings)
	w.Key("byType").Object()
	for _, drift := range []string{"control", "flow", "page", "note"} {
		value.WriteAll(w.Key(drift), h.of(drift))
	}
	w.End()
	w.Key("journeys").Array()
	for _, id := range h.Graph.Journeys.Keys() {
		h.encodeJourney(w, id)
	}
	w.End()
	w.Key("unreachablePages").Array()
	for _, f := range only(h.Findings, func(f Finding) bool { return f.Code == "unreachable-page" }) {
		w.String(f.Page)
	}
	w.End()
	w.Key("summary").String(h.Summary())
	w.End()
}

func (h Health) encodeJourney(w value.Writer, id string) {
	faults, seen := only(h.Findings, func(f Finding) bool { return f.Journey == id && f.Severity == Error }), keySet{}
	var keys []string
	for _, f := range faults {
		keys = append(keys, seen.lacking(f.Keys)...)
		seen.add(f.Keys)
	}
	w.Object()
	w.Key("id").String(id)
	w.Key("feasible").Bool(len(faults) == 0)
	value.WriteStrings(w.Key("blockedOn"), keys)
	w.End()
}
