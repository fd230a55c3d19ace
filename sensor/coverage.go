package sensor

import (
	"maps"
	"slices"

	"footfall/core/value"
)

// Obstacle is why an edge cannot be watched.
type Obstacle struct {
	// Blocked is "door", "payload" or "gesture", and Reason says how to fix it.
	Blocked, Reason string
	advisory        ReportKind
}

var (
	recordedByApp = &Obstacle{"door", "The app records this action itself. Remove it from reportedElsewhere to have it watched.", Unwatched}
	noGetter      = &Obstacle{"payload", "This action takes input, and its declared control has no value function. Add one.", ValueNotDeclared}
	noBinding     = &Obstacle{"gesture", "This action has no binding. Give it an element binding, or declare its control with watch.attach.", Unwatched}
	noActuation   = &Obstacle{"gesture", `This binding does not say how its element is used. Give it an actuation: "click", "press", "type" or "select".`, Unwatched}
	noTimers      = &Obstacle{"gesture", "Debouncing needs timers, and there are none. Pass the timers option, or use another cadence.", CadenceUnavailable}
	noValue       = &Obstacle{"payload", "This action takes input, and the sensor never reads a field. Declare its control with watch.attach and a value function.", Unwatched}

	unseenGestures = map[string]*Obstacle{
		"keychord":     {"gesture", "A key chord belongs to no element. Record it from the app's own key handler, with fire and invoke: false.", Unwatched},
		"programmatic": {"gesture", "A programmatic binding has no gesture to see. Record it where it happens, with fire and invoke: false.", Unwatched},
		"tab":          {"gesture", "A tab binding names no element. Declare its control with watch.attach.", Unwatched},
		"url":          {"gesture", "A url binding names no element. Let the router call sync, or declare the link with watch.attach.", Unwatched},
	}
	unseenActuations = map[string]*Obstacle{
		"hover": {"gesture", "Hovering has no moment at which it is meant. Record it with fire and invoke: false.", Unwatched},
		"drag":  {"gesture", "A drag is not one event on one element. Record the drop with fire and invoke: false.", Unwatched},
	}
)

// obstacle returns why an edge cannot be watched, or nil.
func (w *Watcher) obstacle(edge *Edge) *Obstacle {
	declared := w.declared[edge.ID]
	switch {
	case slices.Contains(w.options.ReportedElsewhere, edge.ID):
		return recordedByApp
	case len(declared) > 0 && edge.TakesValue && !declared[0].HasValue:
		return noGetter
	case len(declared) > 0:
		return nil
	case unseenGestures[edge.Gesture] != nil:
		return unseenGestures[edge.Gesture]
	case edge.Gesture != "element":
		return noBinding
	case unseenActuations[edge.Actuation] != nil:
		return unseenActuations[edge.Actuation]
	case w.momentOf(edge) == "":
		return noActuation
	case w.momentOf(edge) == Input && w.cannotKeep(w.options.Cadence):
		return noTimers
	case edge.TakesValue:
		return noValue
	}
	return nil
}

func (w *Watcher) cannotKeep(c Cadence) bool { return c.DebounceMs != nil && w.options.NoTimers }

// momentOf returns when an edge's element binding counts, or "".
func (w *Watcher) momentOf(edge *Edge) Moment {
	switch edge.Actuation {
	case "click":
		return Click
	case "press":
		return KeyDown
	case "type", "select":
		return w.options.Cadence.moment()
	}
	return ""
}

// locatable reports whether an edge is matched by its locator: it is watched or witnessed, and no control is declared for it.
func (w *Watcher) locatable(edge *Edge) bool {
	return len(w.declared[edge.ID]) == 0 && (w.obstacle(edge) == nil || w.witnessed(edge))
}

// witnessed reports whether a gesture that cannot be recorded for want of a value still has to be noticed.
// Otherwise an agent could do again what a person has done, and may be done only once.
func (w *Watcher) witnessed(edge *Edge) bool {
	obstacle := w.obstacle(edge)
	return (obstacle == noValue || obstacle == noGetter) && w.session.RunsOnce(edge.ID)
}

// advise reports each edge whose obstacle differs from the last one reported for it.
func (w *Watcher) advise(edges []Edge) {
	for i := range edges {
		id, obstacle := edges[i].ID, w.obstacle(&edges[i])
		if w.stopped || obstacle == w.advised[id] {
			continue
		}
		if w.advised[id] = obstacle; obstacle == nil {
			w.report(Report{Kind: Watching, Target: Target{Edge: id}})
		} else {
			w.report(obstacle.report(id))
		}
	}
}

func (o *Obstacle) report(edge string) Report {
	report := Report{Kind: o.advisory, Target: Target{Edge: edge}, Reason: o.Reason}
	if o.advisory == Unwatched {
		report.Blocked = o.Blocked
	}
	return report
}

// Coverage says what a watcher can see, and what it has reported.
type Coverage struct {
	Edges    []EdgeCoverage
	Reports  map[ReportKind]int
	Declared int
}

// EdgeCoverage says whether one served action is watched. That does not promise that its element exists.
type EdgeCoverage struct {
	Edge string
	// Obstacle is nil if it is.
	Obstacle *Obstacle
}

// Coverage looks at the edges served now. It still answers after Stop.
func (w *Watcher) Coverage() (Coverage, error) {
	edges, err := w.session.Edges()
	coverage := Coverage{Reports: maps.Clone(w.counts), Declared: len(w.controls)}
	for i := range edges {
		coverage.Edges = append(coverage.Edges, EdgeCoverage{edges[i].ID, w.obstacle(&edges[i])})
	}
	return coverage, err
}

// Encode writes the coverage.
func (c Coverage) Encode(w value.Writer) {
	w.Object()
	w.Key("edges").Array()
	for _, edge := range c.Edges {
		w.Constant(value.Of(edge))
	}
	w.End()
	w.Key("reports").Object()
	for _, kind := range reportKinds {
		w.Key(string(kind)).Int(c.Reports[kind])
	}
	w.End()
	w.Key("declared").Int(c.Declared)
	w.End()
}

// Encode writes the entry.
func (c EdgeCoverage) Encode(w value.Writer) {
	w.Object()
	w.Key("edge").String(c.Edge)
	if c.Obstacle == nil {
		w.Key("status").String("watching")
	} else {
		w.Key("status").String("unwatched")
		w.Key("reason").String(c.Obstacle.Reason)
		w.Key("blocked").String(c.Obstacle.Blocked)
	}
	w.End()
}
