package watch

import (
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Declaration is the app's word that an element is the control of an action.
type Declaration struct {
	Target
	Element protocol.Element
	// Control is whatever the adapter needs to find the declaration's functions again.
	Control              value.Value
	HasValue, HasCommits bool
	// Cadence replaces the watcher's, if given.
	Cadence *Cadence
}

type control struct {
	Declaration
	moment       Moment
	releaseHolds func()
}

// Attach declares a control, replacing the element's earlier declaration. It returns the id by which
// gestures and Detach refer to it, or 0 if nothing was declared.
func (w *Watcher) Attach(d Declaration) int {
	if d.Cadence == nil {
		d.Cadence = &w.options.Cadence
	}
	if w.stopped {
		return 0
	}
	if w.cannotKeep(*d.Cadence) {
		if !w.refusedCadence[d.Edge] {
			w.refusedCadence[d.Edge] = true
			w.report(noTimers.report(d.Edge))
		}
		return 0
	}
	replaced := w.controls[d.Element.Declaration]
	w.remove(d.Element.Declaration)
	c := &control{Declaration: d, moment: Click, releaseHolds: func() {}}
	if d.Element.HoldsValue() {
		c.moment = d.Cadence.moment()
	}
	d.Control.Retain()
	w.lastControl++
	id := w.lastControl
	w.controls[id] = c
	if w.declared[d.Edge] == nil {
		w.declared[d.Edge] = &ordered.Map[*control, struct{}]{}
	}
	w.declared[d.Edge].Set(c, struct{}{})
	w.declaredAt[c.moment]++
	// One served row stands for every card, so no card's value may be shown on it.
	if d.HasValue && d.Instance == nil {
		c.releaseHolds = w.session.ServeHolds(d.Edge, d.Control)
	}
	if replaced != nil {
		w.redeclared(replaced, false)
	}
	w.redeclared(c, true)
	return id
}

// redeclared is Refresh for one control that has come or gone, at a cost that does not grow with the rest.
func (w *Watcher) redeclared(c *control, added bool) {
	w.Refresh()
	edge, siblings := w.byID[c.Edge], w.declared[c.Edge]
	if w.stopped {
		return
	}
	if !added && w.declaredAt[c.moment] == 0 || added && !slices.Contains(w.listening, c.moment) || siblings == nil || siblings.Len() == 1 {
		w.listen()
	}
	if edge != nil {
		w.advise([]*Edge{edge})
	}
}

// earliest returns an edge's first declaration, or nil.
func (w *Watcher) earliest(edge string) *control {
	if siblings := w.declared[edge]; siblings != nil {
		for c := range siblings.All() {
			return c
		}
	}
	return nil
}

// Detach withdraws a declaration, unless it is gone already.
func (w *Watcher) Detach(id int) {
	if c := w.controls[id]; c != nil {
		w.remove(id)
		w.redeclared(c, false)
	}
}

func (w *Watcher) remove(id int) {
	c := w.controls[id]
	if c == nil {
		return
	}
	delete(w.controls, id)
	w.declared[c.Edge].Delete(c)
	if w.declared[c.Edge].Len() == 0 {
		delete(w.declared, c.Edge)
	}
	w.declaredAt[c.moment]--
	c.releaseHolds()
	c.Control.Release()
}
