package drive

import (
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

const (
	// longestSweepMs ends the search of a list that has no end.
	longestSweepMs = 20_000
	// mostWaitsToDraw is how often a list that has been scrolled is given more time to draw its items.
	mostWaitsToDraw = 20
	// redrawMs is time enough for a list that draws with the next frame.
	redrawMs = 50
	// loadMoreMs is how long the end of a list gets to grow.
	loadMoreMs = 300
)

// scroll is no part of the gesture, so the run has not begun by it.
func (r *run) scroll(t protocol.Touch, then func()) {
	if !r.goesOn(nil) {
		return
	}
	t.Yields = !r.made
	clear(r.pinned)
	r.hand.Touch(t, func(touched protocol.Touched, err error) {
		if touched.Yielded {
			r.yield()
		} else if r.goesOn(err) {
			then()
		}
	})
}

// reveal scrolls an item into view before it is looked up for good, since a virtual list may then give its element to another item.
func (r *run) reveal(ref int, then func()) {
	r.scroll(protocol.Touch{Move: protocol.Reveal, Ref: ref}, func() { r.host.After(redrawMs, then) })
}

// sweep is one pass through a list: from where it stands to its end, and from its start back to there.
type sweep struct {
	*run
	from protocol.Scroller
	// measure reads the list's scroller, and visit says whether what is drawn ends the search.
	measure protocol.Query
	visit   func(answer func(found bool))
	done    func(found bool)
	untilMs float64
	wrapped bool
}

func (r *run) sweep(from protocol.Scroller, measure protocol.Query, visit func(func(bool)), done func(found bool)) {
	s := &sweep{run: r, from: from, measure: measure, visit: visit, done: done, untilMs: r.host.Now() + longestSweepMs}
	s.inspect(0)
}

func (s *sweep) remeasure(then func(protocol.Scroller)) {
	s.read([]protocol.Query{s.measure}, func(results []protocol.Result) { then(results[0].Scroller) })
}

func (s *sweep) inspect(waitsLeft int) {
	s.remeasure(func(at protocol.Scroller) {
		s.visit(func(found bool) {
			switch {
			case found:
				s.done(true)
			case !at.Drawn && waitsLeft > 0:
				s.host.After(retryEveryMs, func() { s.inspect(waitsLeft - 1) })
			case at.Ref == 0 || s.host.Now() > s.untilMs || s.wrapped && at.Top+at.Height >= s.from.Top:
				s.giveBack()
			case at.Top < at.Most-1:
				s.moveTo(at.Top + max(at.Height*4/5, 1))
			default:
				s.host.After(loadMoreMs, func() { s.atEnd(at) })
			}
		})
	})
}

func (s *sweep) atEnd(before protocol.Scroller) {
	s.remeasure(func(at protocol.Scroller) {
		switch {
		case at.Most > before.Most:
			s.inspect(mostWaitsToDraw)
		case s.wrapped || s.from.Top == 0:
			s.giveBack()
		default:
			s.wrapped = true
			s.moveTo(0)
		}
	})
}

func (s *sweep) moveTo(top int) {
	s.scroll(protocol.Touch{Move: protocol.Scroll, Ref: s.from.Ref, Top: top}, func() { s.inspect(mostWaitsToDraw) })
}

func (s *sweep) giveBack() {
	s.scroll(protocol.Touch{Move: protocol.Scroll, Ref: s.from.Ref, Top: s.from.Top}, func() { s.done(false) })
}

// toRow brings the fire's row into view, if it is one of a list that draws only what is scrolled to.
func (r *run) toRow(then func()) {
	node := r.scope.RowsNode()
	if node == nil || r.job.Instance == nil || !r.session.Surface().Windowed(node) {
		then()
		return
	}
	row, ref := protocol.Query{Scope: r.scope.Rows(), Limit: 1}, 0
	visit := func(answer func(bool)) {
		r.read([]protocol.Query{row}, func(results []protocol.Result) {
			for _, f := range results[0].Found {
				ref = f.Ref
			}
			answer(ref != 0)
		})
	}
	measure := protocol.Query{Scope: protocol.ScopeOf(node), Want: protocol.Scrolling}
	r.read([]protocol.Query{measure}, func(results []protocol.Result) {
		measure.Near = results[0].Scroller.Ref
		r.sweep(results[0].Scroller, measure, visit, func(found bool) {
			if found {
				r.reveal(ref, func() { r.live.Refresh(then) })
			} else {
				r.refuse(settle.ElementNotFound)
			}
		})
	})
}
