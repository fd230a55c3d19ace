package watch

import (
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/policy/explore"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Watcher follows one root for one session.
type Watcher struct {
	transfers
	session Session
	page    Page
	options Options
	stopped bool
	// leaveSession ends what the watcher has asked of its own session.
	leaveSession func()

	// served is the edges as last seen, and advisedOn those that Refresh has last dealt with.
	served, advisedOn []*Edge
	byID              map[string]*Edge
	index             *index
	// citing is set once the session has demanded an offer for any edge.
	citing bool
	// planned is the revision of the session's actions that the adapter has been prepared for.
	planned int

	// controls holds the declarations by id, and declared by edge, earliest first.
	controls    map[int]*control
	declared    map[string]*ordered.Map[*control, struct{}]
	lastControl int
	// declaredAt counts them by moment.
	declaredAt map[Moment]int

	listening []Moment
	advised   map[string]*Obstacle
	// refusedCadence notes the edges for which Attach has said that it cannot debounce.
	refusedCadence map[string]bool
	counts         map[ReportKind]int

	// steps holds the work that waits its turn, so that rows keep their order when the page answers late.
	steps   []func(done func())
	working bool
	// recorded holds the targets that already have a row for the gesture numbered turn.
	recorded map[string]bool
	turn     int
	waiting  ordered.Map[string, *waiting]
	held     *matchedGesture
	// opened gives, for each action that the latest opener may reveal, the row which that was in.
	opened map[string]*string
}

// New returns a watcher. It starts to listen at its first Refresh.
func New(session Session, page Page, options Options) *Watcher {
	w := &Watcher{
		session: session, page: page, options: options, planned: -1, leaveSession: func() {},
		controls: map[int]*control{}, declared: map[string]*ordered.Map[*control, struct{}]{}, declaredAt: map[Moment]int{},
		advised: map[string]*Obstacle{}, refusedCadence: map[string]bool{}, counts: map[ReportKind]int{}, recorded: map[string]bool{},
	}
	if options.Own != nil {
		w.leaveSession = options.Own.session.BeforeChanges(w.flushWaiting)
	}
	return w
}

// Refresh brings the listeners and advisories up to date with what the session serves.
func (w *Watcher) Refresh() {
	if w.stopped {
		return
	}
	if err := w.lookAtEdges(); err != nil {
		w.Fail(value.FromError(err))
		return
	}
	w.prepare()
	if w.advisedOn == nil || !slices.Equal(w.served, w.advisedOn) {
		w.advisedOn = w.served
		w.listen()
		w.advise(w.served)
	}
}

func (w *Watcher) lookAtEdges() error {
	edges, err := w.session.Edges()
	if err != nil || w.byID != nil && slices.Equal(edges, w.served) {
		return err
	}
	w.served, w.byID, w.index = edges, make(map[string]*Edge, len(edges)), nil
	for _, edge := range edges {
		w.byID[edge.ID], w.citing = edge, w.citing || edge.OfferID != nil
	}
	return nil
}

// prepare provides for every page, since a gesture can come before the session has heard of a move.
func (w *Watcher) prepare() {
	edges := w.served
	if own := w.options.Own; own != nil {
		actions := &own.session.Surface().Actions
		if actions.Revision == w.planned {
			return
		}
		if own.live != nil && w.planned >= 0 {
			w.failIf(own.live.CheckSelectors())
		}
		edges, w.planned = own.edgesOf(actions.All()), actions.Revision
	}
	plan := &protocol.Plan{}
	for _, edge := range edges {
		plan.AddControl(&edge.Control, edge.Scope)
	}
	w.page.Prepare(plan)
}

func (w *Watcher) listen() {
	var moments []Moment
	add := func(moment Moment, needed bool) {
		if needed && !w.stopped && !slices.Contains(moments, moment) {
			moments = append(moments, moment)
		}
	}
	for _, edge := range w.served {
		if w.locatable(edge) {
			add(w.momentOf(edge), true)
			add(Leave, edge.SubmitOnBlur)
			add(Digests, edge.Capture && (edge.Actuation == "upload" || edge.Fields != nil))
			add(Prelude, edge.Opener != nil)
			add(Hover, edge.Opener != nil && edge.Opener.Actuation == "hover")
		}
	}
	add(Click, w.options.Own != nil && w.options.Own.session.Explore() != explore.Off)
	for moment, count := range w.declaredAt {
		add(moment, count > 0)
	}
	slices.Sort(moments)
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
	w.failIf(w.session.Sync(pathname))
}

// Stop ends all watching, and discards typing that was waiting. Later calls do nothing.
func (w *Watcher) Stop() {
	if w.stopped {
		return
	}
	w.hold(nil)
	w.flushWaiting(false)
	w.stopped = true
	w.leaveSession()
	w.listen()
	for _, entry := range w.waiting.All() {
		w.discard(entry)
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

// enqueue runs a step once those before it have called done, and keeps its control until it has too.
func (w *Watcher) enqueue(control value.Value, step func(done func())) {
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
	w.working = len(w.steps) > 0
	if w.working {
		step := w.steps[0]
		w.steps = w.steps[1:]
		step(w.nextStep)
	}
}
