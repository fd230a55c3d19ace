package watch

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// mostUndigested bounds the uploads that wait for their digests.
const mostUndigested = 8

// transfers is what a watcher keeps between the two halves of a drag or an upload.
type transfers struct {
	// grabbed has the page as it was at the latest press, for each target that could be dragged from there.
	grabbed    map[string]settle.PageCheck
	undigested []upload
}

// upload is a recorded one, by the turn of its gesture.
type upload struct {
	turn int
	id   string
}

func (w *Watcher) grab(s *matchedGesture) {
	w.grabbed = map[string]settle.PageCheck{}
	for _, target := range s.candidates {
		row := Row{Target: target}
		row.WithinMs = w.options.withinMs(&s.Gesture)
		w.options.Own.observe(&row, &s.Gesture, nil, false)
		w.grabbed[target.String()] = row.PageCheck
	}
}

// destination returns the element at a drag's end that a binding's "to" finds, or nil.
func (g *Gesture) destination(control *graph.Control) *protocol.Element {
	path := g.Onto
	switch control.At {
	case "before":
		path = g.Next
	case "after":
		path = g.Previous
	}
	if found := path.Ancestry().Find(control.To); found != nil {
		return found[0].Element
	}
	return nil
}

func (w *Watcher) noteUpload(s *matchedGesture, result value.Value) {
	if s.Moment == Upload && s.edge.Capture {
		w.undigested = w.undigested[max(0, len(w.undigested)+1-mostUndigested):]
		w.undigested = append(w.undigested, upload{s.Turn, result.Get("transition").Get("id").Str()})
	}
}

// addDigests completes the rows of an upload, which went in before its files had been read.
func (w *Watcher) addDigests(g *Gesture) {
	w.undigested = slices.DeleteFunc(w.undigested, func(u upload) bool {
		if u.turn == g.Turn && !w.stopped {
			w.options.Own.session.AddDigests(u.id, g.Files.Items())
		}
		return u.turn == g.Turn
	})
}
