package sensor

import (
	"slices"

	"footfall/core/ordered"
	"footfall/core/value"
)

// Watcher follows one root for one session.
type Watcher struct {
	session Session
	page    Page
	options Options
	stopped bool
	// citing is set once the session has demanded an offer for any edge.
	citing bool

	// controls holds the declarations by id, and declared by edge, earliest first.
	controls    map[int]*control
	declared    map[string][]*control
	lastControl int

	listening []Moment
	advised   map[string]*Obstacle
	// refusedCadence notes the edges for which Attach has said that it cannot debounce.
	refusedCadence map[string]bool
	counts         map[ReportKind]int

	// steps holds the work that waits its turn, so that rows keep their order when the page answers late.
	steps   []func(done func())
	working bool
	// recorded holds the targets that already have a row for the gesture numbered turn.
	recorded  map[string]bool
	turn      int
	debounced ordered.Map[string, func()]
}

// New returns a watcher. It starts to listen at its first Refresh.
func New(session Session, page Page, options Options) *Watcher {
	return &Watcher{
		session: session, page: page, options: options,
		controls: map[int]*control{}, declared: map[string][]*control{}, advised: map[string]*Obstacle{},
		refusedCadence: map[string]bool{}, counts: map[ReportKind]int{}, recorded: map[string]bool{},
	}
}

// Refresh brings the listeners and advisories up to date with what the session serves.
func (w *Watcher) Refresh() {
	if w.stopped {
		return
	}
	edges, err := w.edges()
	if err != nil {
		w.Fail(value.FromError(err))
		return
	}
	var moments []Moment
	for i := range edges {
		if w.locatable(&edges[i]) {
			moments = append(moments, w.momentOf(&edges[i]))
		}
	}
	for _, c := range w.controls {
		moments = append(moments, c.moment)
	}
	slices.Sort(moments)
	if !w.stopped {
		w.listen(slices.Compact(moments))
		w.advise(edges)
	}
}

func (w *Watcher) edges() ([]Edge, error) {
	edges, err := w.session.Edges()
	w.citing = w.citing || slices.ContainsFunc(edges, func(e Edge) bool { return e.OfferID != "" })
	return edges, err
}

func (w *Watcher) listen(moments []Moment) {
	if !slices.Equal(moments, w.listening) {
		w.listening = moments
		w.page.Listen(moments)
	}
}

// Navigated takes the path of the address after the person has gone back or forward.
func (w *Watcher) Navigated(pathname string) {
	if w.stopped || pathname == w.options.Pathname {
		return
	}
	w.options.Pathname = pathname
	if err := w.session.Sync(pathname); err != nil {
		w.Fail(value.FromError(err))
	}
}

// Stop ends all watching, and discards rows that were waiting. Later calls do nothing.
func (w *Watcher) Stop() {
	w.stopped = true
	w.listen(nil)
	for key, discard := range w.debounced.All() {
		w.debounced.Delete(key)
		discard()
	}
	for id := range w.controls {
		w.remove(id)
	}
}

// Fail reports something that was thrown while watching.
func (w *Watcher) Fail(thrown value.Value) { w.report(Report{Kind: SensorError, Result: thrown}) }

func (w *Watcher) report(report Report) {
	w.counts[report.Kind]++
	w.page.Report(report)
}

// inTurn runs a step once those before it have called done, and keeps its control until it has too.
func (w *Watcher) inTurn(control value.Value, step func(done func())) {
	control.Retain()
	w.steps = append(w.steps, func(done func()) {
		step(func() {
			control.Release()
			done()
		})
	})
	if !w.working {
		w.nextStep()
	}
}

func (w *Watcher) nextStep() {
	if w.working = len(w.steps) > 0; w.working {
		step := w.steps[0]
		w.steps = w.steps[1:]
		step(w.nextStep)
	}
}
