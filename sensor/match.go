package sensor

import (
	"slices"

	"footfall/core/text"
)

// MostClimbed is how many elements a gesture is traced through, from its target up.
const MostClimbed = 64

// match is what a gesture fits. It is silent if all is zero.
type match struct {
	candidates []Target
	// unrecordable lists the actions that it fits but that are only witnessed.
	unrecordable []Target
	// control is the declaration that it landed on, and takesNothing whether that one's action refuses a payload.
	control      *control
	takesNothing bool
	// stray is the innermost control that it touched, if no served action names any that it touched.
	stray *Element
}

// isPress reports whether a key activates a control.
func isPress(key string) bool { return key == "Enter" || key == " " || key == "Spacebar" }

// match climbs from a gesture's target. The nearest element that answers wins.
func (w *Watcher) match(g *Gesture, edges []Edge) match {
	var stray *Element
	var unrecordable []Target
	named := false
	for i := range min(len(g.Path), MostClimbed) {
		element := &g.Path[i]
		if c := w.controls[element.Declaration]; c != nil {
			m := w.matchDeclared(g, c, edges)
			m.unrecordable = append(m.unrecordable, unrecordable...)
			return m
		}
		role := element.Role()
		if role == "" {
			continue
		}
		if stray == nil {
			stray = element
		}
		var candidates []Target
		name := element.Name()
		for j := range edges {
			edge := &edges[j]
			if edge.Gesture != "element" || edge.Role != role || text.Squash(edge.Name) != name {
				continue
			}
			if named = true; !w.locatable(edge) || w.momentOf(edge) != g.Moment {
				continue
			}
			if w.witnessed(edge) {
				unrecordable = append(unrecordable, edge.targets()...)
			} else {
				candidates = append(candidates, edge.targets()...)
			}
		}
		if candidates != nil {
			return match{candidates: candidates, unrecordable: unrecordable}
		}
	}
	if named {
		return match{unrecordable: unrecordable}
	}
	return match{stray: stray}
}

// matchDeclared fits even an action that is not served, so that the session can say why it refuses.
func (w *Watcher) matchDeclared(g *Gesture, c *control, edges []Edge) match {
	edge := &Edge{ID: c.Edge}
	if at := slices.IndexFunc(edges, func(e Edge) bool { return e.ID == c.Edge }); at >= 0 {
		edge = &edges[at]
	}
	if c.moment == g.Moment && w.witnessed(edge) {
		return match{unrecordable: []Target{c.Target}, control: c}
	}
	if c.moment != g.Moment || w.obstacle(edge) != nil {
		return match{}
	}
	return match{candidates: []Target{c.Target}, control: c, takesNothing: edge.TakesNothing}
}

// targets returns one candidate for each card, since a role and a name cannot tell them apart.
func (e *Edge) targets() []Target {
	if e.Instances == nil {
		return []Target{{Edge: e.ID}}
	}
	var targets []Target
	for i := range e.Instances {
		targets = append(targets, Target{e.ID, &e.Instances[i]})
	}
	return targets
}

// actuation names what the person did.
func (g *Gesture) actuation() string {
	switch {
	case g.Moment == Click:
		return "click"
	case g.Moment == KeyDown:
		return "press"
	case len(g.Path) > 0 && g.Path[0].is("select"):
		return "select"
	}
	return "type"
}
