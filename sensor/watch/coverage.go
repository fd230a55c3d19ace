package watch

import (
	"cmp"
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/live"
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
	noActuation   = &Obstacle{"gesture", `This binding does not say how its element is used. Give it an actuation: "click", "dblclick", "check", "press", "type" or "select".`, Unwatched}
	noTimers      = &Obstacle{"gesture", "Debouncing needs timers, and there are none. Pass the timers option, or use another cadence.", CadenceUnavailable}
	noValue       = &Obstacle{"payload", "This action takes input, and the sensor reads no field unasked. Add capture: true to its binding, or declare its control with watch.attach and a value function.", Unwatched}

	unseenGestures = map[string]*Obstacle{
		"keychord":     {"gesture", "A key chord belongs to no element. Record it from the app's own key handler, with fire and invoke: false.", Unwatched},
		"programmatic": {"gesture", "A programmatic binding has no gesture to see. Record it where it happens, with fire and invoke: false.", Unwatched},
		"tab":          {"gesture", "A tab binding names no element. Declare its control with watch.attach.", Unwatched},
		"url":          {"gesture", "A url binding names no element. Let the router call sync, or declare the link with watch.attach.", Unwatched},
	}
	unseenActuations = map[string]*Obstacle{
		"hover": {"gesture", "Hovering has no moment at which it is meant. Record it with fire and invoke: false.", Unwatched},
		"drag":  {"gesture", "A drag is followed only on a real page, for a session of this library. Record the drop with fire and invoke: false.", Unwatched},
	}
)

// obstacle returns why an edge cannot be watched, or nil.
func (w *Watcher) obstacle(edge *Edge) *Obstacle {
	declared := w.earliest(edge.ID)
	lacksValue := edge.TakesValue && (!edge.Capture || w.options.Own == nil || w.options.Own.live == nil)
	switch {
	case slices.Contains(w.options.ReportedElsewhere, edge.ID):
		return recordedByApp
	case declared != nil && lacksValue && !declared.HasValue:
		return noGetter
	case declared != nil:
		return nil
	case edge.Kind != "element" || edge.Locator == nil:
		return cmp.Or(unseenGestures[edge.Kind], noBinding)
	case w.momentOf(edge) == "":
		return cmp.Or(unseenActuations[edge.Actuation], noActuation)
	case w.momentOf(edge) == Input && w.cannotKeep(w.options.Cadence):
		return noTimers
	case lacksValue:
		return noValue
	}
	return nil
}

func (w *Watcher) cannotKeep(c Cadence) bool { return c.DebounceMs != nil && w.options.NoTimers }

// locatable reports whether an edge is matched by its locator: it is watched or witnessed, and no control is declared for it.
func (w *Watcher) locatable(edge *Edge) bool {
	return w.declared[edge.ID] == nil && (w.obstacle(edge) == nil || w.witnessed(edge))
}

// witnessed reports whether a gesture that cannot be recorded for want of a value still has to be noticed.
// Otherwise an agent could do again what a person has done, and may be done only once.
func (w *Watcher) witnessed(edge *Edge) bool {
	obstacle := w.obstacle(edge)
	return (obstacle == noValue || obstacle == noGetter) && w.session.RunsOnce(edge.ID)
}

// advise reports each edge whose obstacle differs from the last one reported for it.
func (w *Watcher) advise(edges []*Edge) {
	for _, edge := range edges {
		id, obstacle := edge.ID, w.obstacle(edge)
		if w.stopped || obstacle == w.advised[id] {
			continue
		}
		w.advised[id] = obstacle
		if obstacle == nil {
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
	Reports  Counts
	Declared int
	// Probed is nil unless it was asked for, on a real page.
	Probed []live.Probed
}

// EdgeCoverage says whether one served action is watched. That does not promise that its element exists.
type EdgeCoverage struct {
	Edge string
	// Obstacle is nil if it is.
	Obstacle *Obstacle
	// Matches counts the elements that its locator finds, if it was probed.
	Matches *int
}

// Coverage looks at the edges served now. probe also looks each locator up. It still answers after Stop.
func (w *Watcher) Coverage(probe bool) (Coverage, error) {
	var coverage Coverage
	matches := map[*graph.Locator]*int{}
	if own := w.options.Own; own != nil && own.live != nil {
		own.session.Refresh()
		if probe {
			coverage.Probed = own.live.Probe()
		}
	}
	for _, probed := range coverage.Probed {
		matches[probed.Locator] = &probed.Matches
	}
	edges, err := w.session.Edges()
	coverage.Reports, coverage.Declared = w.Reports(), len(w.controls)
	for _, edge := range edges {
		coverage.Edges = append(coverage.Edges, EdgeCoverage{edge.ID, w.obstacle(edge), matches[edge.Locator]})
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
	c.Reports.Encode(w.Key("reports"))
	w.Key("declared").Int(c.Declared)
	value.PutAll(w, "locators", c.Probed)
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
	if c.Matches != nil {
		w.Key("matches").Int(*c.Matches)
	}
	w.End()
}
