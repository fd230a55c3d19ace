package watch

import (
	"slices"

	"footfall/core/graph"
	"footfall/sensor/protocol"
)

// match is what a gesture fits. It is silent if all is zero.
type match struct {
	candidates []Target
	// unrecordable lists the actions that it fits but that are only witnessed.
	unrecordable []Target
	// edge and used are those of the last candidate, and control its declaration, if it has one.
	edge    *Edge
	used    *protocol.Element
	control *control
	// stray is the innermost control that it touched, if no served action names any that it touched.
	stray *protocol.Ancestor
}

// match tries a gesture at its own moment, and failing that at the one it stands for.
func (w *Watcher) match(g *Gesture, ancestry protocol.Ancestry) match {
	m := w.matchAt(g, g.Moment, ancestry)
	if other := g.standsFor(); other != "" && m.candidates == nil && m.unrecordable == nil {
		m = w.matchAt(g, other, ancestry)
	}
	return m
}

// matchAt climbs from a gesture's target. The nearest element that answers wins.
func (w *Watcher) matchAt(g *Gesture, moment Moment, ancestry protocol.Ancestry) (m match) {
	named := false
	for ; len(ancestry) > 0 && ancestry[0].Depth < protocol.MostClimbed; ancestry = ancestry[1:] {
		if c := w.controls[ancestry[0].Declaration]; c != nil {
			w.matchDeclared(&m, g, moment, c)
			m.used, m.stray = ancestry[0].Element, nil
			return m
		}
		if m.stray == nil && ancestry[0].Role != "" {
			m.stray = &ancestry[0]
		}
		if ancestry[0].CouldFit() {
			named = w.matchLocated(&m, g, moment, ancestry) || named
		}
		if m.candidates != nil {
			break
		}
	}
	if named || g.Picked != nil || !slices.Contains(w.listening, moment) || slices.Contains([]Moment{Leave, DoubleClick, RightClick, Upload, Drag}, moment) {
		m.stray = nil
	}
	return m
}

// matchLocated tries each edge on the ancestry's first element, and reports whether any of them names it.
func (w *Watcher) matchLocated(m *match, g *Gesture, moment Moment, ancestry protocol.Ancestry) (named bool) {
	element := ancestry[0].Element
	var opened match
	allHaveOpeners := true
	for _, edge := range mostExact(w.indexed().near(&ancestry[0]), ancestry) {
		if !ancestry.Fits(edge.Locator) {
			named = named || edge.Opener != nil && ancestry.Fits(edge.Opener.Locator) ||
				slices.ContainsFunc(edge.Fields, func(f graph.FormField) bool { return ancestry.Fits(f.Locator) })
			continue
		}
		targets, inPlace := w.targets(edge, ancestry)
		if edge.Locator.Placeholders() != nil && targets != nil {
			targets = slices.DeleteFunc(targets, func(t Target) bool {
				filled, _ := edge.Locator.For(graph.Subject{Instance: t.Instance})
				return !ancestry.Fits(filled)
			})
			inPlace = inPlace && len(targets) > 0
		}
		named = named || inPlace
		if !inPlace || !w.locatable(edge) || !w.isUse(g, moment, edge, element) {
			continue
		}
		if w.witnessed(edge) {
			m.unrecordable = append(m.unrecordable, targets...)
			continue
		}
		m.candidates, m.edge, m.used = append(m.candidates, targets...), edge, element
		allHaveOpeners = allHaveOpeners && edge.Opener != nil
		if _, wasOpened := w.opened[edge.ID]; wasOpened {
			opened.candidates, opened.edge = append(opened.candidates, targets...), edge
		}
	}
	// Menus can have items of the same name. The opener that was used tells them apart.
	if len(opened.candidates) == 1 && allHaveOpeners {
		m.candidates, m.edge = opened.candidates, opened.edge
	}
	return named
}

// mostExact leaves out the edges that would take an element's words for a payload, if another has those very words.
func mostExact(edges []*Edge, ancestry protocol.Ancestry) []*Edge {
	takesAny := func(edge *Edge) bool {
		return slices.ContainsFunc(edge.Locator.Placeholders(), func(p graph.Placeholder) bool { return !p.Instance })
	}
	isExact := func(edge *Edge) bool {
		_, inside := ancestry.Inside(edge.Scope)
		return inside && !takesAny(edge) && ancestry.Fits(edge.Locator) && (edge.Locator.Names != nil || edge.Locator.Text != nil)
	}
	if slices.ContainsFunc(edges, takesAny) && slices.ContainsFunc(edges, isExact) {
		return slices.DeleteFunc(edges, takesAny)
	}
	return edges
}

// targets returns the card that an element is in or was opened from, or else every card, since nothing tells them apart.
// inPlace is unset if the element is outside the edge's container.
func (w *Watcher) targets(edge *Edge, ancestry protocol.Ancestry) (targets []Target, inPlace bool) {
	row, inPlace := ancestry.Inside(edge.Scope)
	if rows := edge.Scope.RowsNode(); !inPlace && edge.Opener != nil && (rows == nil || !ancestry.InAnyRow(rows)) {
		row, inPlace = w.opened[edge.ID]
		if w.opened == nil {
			inPlace = true
		}
	}
	if row != nil || edge.Instances == nil {
		return []Target{{edge.ID, row}}, inPlace
	}
	for _, key := range edge.Instances() {
		targets = append(targets, Target{edge.ID, &key})
	}
	return targets, inPlace
}

// noteOpeners remembers which actions the latest opener may reveal, and in which row it was. Whoever used it, that is where the popup is from.
func (w *Watcher) noteOpeners(g *Gesture, ancestry protocol.Ancestry) {
	var opened map[string]*string
	for _, edge := range w.indexed().withOpener {
		if g.Moment == Hover && edge.Opener.Actuation != "hover" {
			continue
		}
		if from := ancestry.Find(edge.Opener.Locator); from != nil {
			if row, inside := from.Inside(edge.Scope); inside {
				if opened == nil {
					opened = map[string]*string{}
				}
				opened[edge.ID] = row
			}
		}
	}
	if opened != nil {
		w.opened = opened
	}
}

// matchDeclared fits even an action that is not served, so that the session can say why it refuses.
func (w *Watcher) matchDeclared(m *match, g *Gesture, moment Moment, c *control) {
	edge := w.byID[c.Edge]
	if edge == nil {
		edge = &Edge{ID: c.Edge}
	}
	switch {
	case c.moment != moment && g.Picked == nil:
	case w.witnessed(edge):
		m.unrecordable, m.control = append(m.unrecordable, c.Target), c
	case w.obstacle(edge) == nil:
		m.candidates, m.control, m.edge = []Target{c.Target}, c, edge
	}
}
