package sensor

import (
	"slices"

	"footfall/core/value"
)

// Declaration is the app's word that an element is the control of an action.
type Declaration struct {
	Target
	Element Element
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
	w.remove(d.Element.Declaration)
	c := &control{Declaration: d, moment: Click, releaseHolds: func() {}}
	if d.Element.holdsValue() {
		c.moment = d.Cadence.moment()
	}
	d.Control.Retain()
	w.lastControl++
	id := w.lastControl
	w.controls[id], w.declared[d.Edge] = c, append(w.declared[d.Edge], c)
	// One served row stands for every card, so no card's value may be shown on it.
	if d.HasValue && d.Instance == nil {
		c.releaseHolds = w.session.ServeHolds(d.Edge, d.Control)
	}
	w.Refresh()
	return id
}

// Detach withdraws a declaration, unless it is gone already.
func (w *Watcher) Detach(id int) {
	if w.remove(id) {
		w.Refresh()
	}
}

func (w *Watcher) remove(id int) bool {
	c := w.controls[id]
	if c == nil {
		return false
	}
	delete(w.controls, id)
	w.declared[c.Edge] = slices.DeleteFunc(w.declared[c.Edge], func(other *control) bool { return other == c })
	c.releaseHolds()
	c.Control.Release()
	return true
}
