package watch

import (
	"maps"

	"footfall/core/value"
)

// ReportKind says what a report is about.
type ReportKind string

// The kinds of report. Only Reported goes with a fire.
const (
	Reported           ReportKind = "reported"
	OffGraph           ReportKind = "off-graph"
	Ambiguous          ReportKind = "ambiguous"
	SyntheticEvent     ReportKind = "synthetic-event"
	Unwatched          ReportKind = "unwatched"
	ValueNotDeclared   ReportKind = "value-not-declared"
	CadenceUnavailable ReportKind = "cadence-unavailable"
	Watching           ReportKind = "watching"
	SensorError        ReportKind = "sensor-error"
)

var reportKinds = []ReportKind{
	Reported, OffGraph, Ambiguous, SyntheticEvent, Unwatched, ValueNotDeclared, CadenceUnavailable, Watching, SensorError,
}

// Report tells the app what the sensor saw, or cannot see. Fields that do not apply to its kind are zero.
type Report struct {
	Kind ReportKind
	Target
	// Result is what the fire returned, or what was thrown.
	Result                value.Value
	Role, Name, Actuation string
	Candidates            []string
	Reason, Blocked       string
}

// Encode writes the report.
func (r Report) Encode(w value.Writer) {
	w.Object()
	w.Key("kind").String(string(r.Kind))
	value.PutText(w, "edge", r.Edge)
	value.PutGiven(w, "instance", r.Instance)
	switch r.Kind {
	case Reported:
		w.Key("result").Value(r.Result)
	case SensorError:
		w.Key("error").Value(r.Result)
	case OffGraph:
		w.Key("role").String(r.Role)
		w.Key("name").String(r.Name)
	default:
	}
	value.PutText(w, "actuation", r.Actuation)
	value.PutStrings(w, "candidates", r.Candidates)
	value.PutText(w, "reason", r.Reason)
	value.PutText(w, "blocked", r.Blocked)
	w.End()
}

// Counts says how many reports there have been of each kind.
type Counts map[ReportKind]int

// Reports returns a copy of the counts so far.
func (w *Watcher) Reports() Counts { return maps.Clone(w.counts) }

// Encode writes every kind, even those that have not come up.
func (c Counts) Encode(w value.Writer) {
	w.Object()
	for _, kind := range reportKinds {
		w.Key(string(kind)).Int(c[kind])
	}
	w.End()
}
