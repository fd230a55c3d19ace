package watch_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// fake is the page and the session of one watcher. It logs each row and report.
type fake struct {
	*watch.Watcher
	t *testing.T
	// late holds the page's answers back until the clock is drained.
	late  bool
	clock host.Manual
	edges []watch.Edge
	// broken is what every session method fails with.
	broken error

	log       []string
	rows      []watch.Row
	reports   []watch.Report
	listening []watch.Moment
	plan      *protocol.Plan
	// handled holds what waits for the app's handlers, which are done at the next want.
	handled []func()
	served  int
	turn    int
}

// control is the app's side of a declaration.
type control struct {
	value.Inert
	payload        value.Value
	declines       bool
	broken         error
	reads, holders int
}

func (c *control) Retain()  { c.holders++ }
func (c *control) Release() { c.holders-- }

var errBoom = errors.New("boom")

// onBothAdapters runs a test on a page that answers at once, and on one that answers late.
func onBothAdapters(t *testing.T, test func(f *fake)) {
	t.Run("at once", func(t *testing.T) { test(&fake{t: t}) })
	t.Run("late", func(t *testing.T) { test(&fake{t: t, late: true}) })
}

// watch starts a watcher, and returns f with nothing logged but its first advisories.
func (f *fake) watch(options watch.Options, edges ...watch.Edge) *fake {
	*f = fake{t: f.t, late: f.late, edges: edges}
	f.Watcher = watch.New(f, f, options)
	f.Refresh()
	return f
}

// declare attaches an element for a target, with a value function if c has a payload, and notes its id on it.
func (f *fake) declare(target string, element *protocol.Element, c *control, cadence *watch.Cadence) {
	d := watch.Declaration{Element: *element, Control: value.Opaque(c), HasValue: c.payload.Given(), HasCommits: true, Cadence: cadence}
	edge, instance, isCard := strings.Cut(strings.TrimSuffix(target, "]"), "[")
	d.Edge = edge
	if isCard {
		d.Instance = &instance
	}
	element.Declaration = f.Attach(d)
}

// use is a person's gesture, in a turn of its own.
func (f *fake) use(moment watch.Moment, path ...protocol.Element) {
	f.turn++
	f.Gesture(watch.Gesture{Moment: moment, Key: "Enter", ByPerson: true, Turn: f.turn, Path: path})
}

// want lets the page answer, and checks what has been logged since the last time.
func (f *fake) want(what string, lines ...string) {
	f.t.Helper()
	for f.clock.Drain(); len(f.handled) > 0; f.clock.Drain() {
		f.handlersFinish()
	}
	if diff := cmp.Diff(lines, f.log); diff != "" {
		f.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
	f.log = nil
}

func (f *fake) handlersFinish() {
	tasks := f.handled
	f.handled = nil
	for _, task := range tasks {
		task()
	}
}

func (f *fake) answer(source value.Value, answer func(c *control)) {
	c := source.Handle().(*control)
	task := func() {
		if c.holders <= 0 {
			f.t.Error("a control was let go while the page was being asked about it")
		}
		answer(c)
	}
	if f.late {
		f.clock.Defer(task)
	} else {
		task()
	}
}

func (f *fake) Commits(source value.Value, answer func(bool, error)) {
	f.answer(source, func(c *control) { answer(!c.declines, nil) })
}

// Read takes the payload as it is when asked, however late it answers.
func (f *fake) Read(source value.Value, answer func(value.Value, error)) {
	payload := source.Handle().(*control).payload
	f.answer(source, func(c *control) {
		c.reads++
		answer(payload, c.broken)
	})
}

func (f *fake) Listen(moments []watch.Moment)        { f.listening = moments }
func (f *fake) After(ms float64, task func()) func() { return f.clock.After(ms, task) }
func (f *fake) AfterHandlers(task func())            { f.handled = append(f.handled, task) }
func (f *fake) Prepare(plan *protocol.Plan)          { f.plan = plan }
func (f *fake) Nudge()                               {}

// Edges gives new ones each time, as a stand-in session does.
func (f *fake) Edges() (edges []*watch.Edge, err error) {
	for _, edge := range f.edges {
		edges = append(edges, &edge)
	}
	return edges, f.broken
}

// Report logs all but a reason, whose wording is free, and the report that goes with each row.
func (f *fake) Report(report watch.Report) {
	f.reports = append(f.reports, report)
	if report.Kind == watch.Reported {
		return
	}
	var words []string
	for _, field := range value.Of(report).Fields() {
		if field.Key != "reason" {
			words = append(words, field.Value.Text())
		}
	}
	f.log = append(f.log, strings.Join(words, " "))
}

func (f *fake) Record(row watch.Row) (value.Value, error) {
	if f.broken != nil {
		return value.Undefined, f.broken
	}
	line := "row " + row.String()
	if row.Payload.Given() {
		line += " " + row.Payload.Literal()
	}
	f.rows, f.log = append(f.rows, row), append(f.log, line)
	return value.String(fmt.Sprint("result ", len(f.rows))), nil
}

// RunsOnce holds for each edge whose id starts with "order".
func (f *fake) RunsOnce(edge string) bool { return strings.HasPrefix(edge, "order") }

func (f *fake) Witness(target watch.Target) { f.log = append(f.log, "witness "+target.String()) }

func (f *fake) Sync(path string) error {
	f.log = append(f.log, "sync "+path)
	return f.broken
}

func (f *fake) ServeHolds(string, value.Value) func() {
	f.served++
	return func() { f.served-- }
}

func bound(id, role, name, actuation string) watch.Edge {
	return watch.Edge{ID: id, Control: graph.Control{Kind: "element", Locator: &graph.Locator{Role: role, Names: graph.Named(name)}, Actuation: actuation}}
}

func button(name string) protocol.Element { return protocol.Element{Tag: "BUTTON", Text: name} }
func field(name string) protocol.Element  { return protocol.Element{Tag: "INPUT", AriaLabel: name} }

var (
	save      = bound("save", "button", "Save", "click")
	search    = bound("search", "textbox", "Search", "type")
	span      = protocol.Element{Tag: "SPAN", Text: "Save"}
	debounced = watch.Cadence{DebounceMs: new(100.0)}
)
