// Package live keeps a session in step with a real page: its address, containers, rows and readings.
// It also answers what only the page can: checks, secrets, and what a person sees.
package live

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Options says how a page is followed.
type Options struct {
	// Routes resolves the address to a page of the graph.
	Routes bool
	// WithinMs is how long the page gets to show an effect, unless the action says. Nil means the default.
	WithinMs *float64
	// AnswersAtOnce says that the page is no message away, so nothing need be read ahead.
	AnswersAtOnce bool
}

// Page is one session's live page.
type Page struct {
	session *session.Session
	host    host.Host
	dom     *protocol.Ahead
	options Options
	// nodes lists those of each page that are tied to the DOM, the page itself included.
	nodes  map[string][]*graph.Node
	places []place
	// editions numbers the keys that the session has of each long list. The page leaves them out while they stand.
	editions map[*graph.Node]int
	// resolved is where the address last led.
	resolved *position
	// applying keeps a listener from setting off a refresh in the middle of one.
	applying, detached bool
}

// Attach makes dom the session's live page. It fails if a selector of the graph does not parse.
func Attach(s *session.Session, h host.Host, dom protocol.Reader) (*Page, error) {
	p := &Page{session: s, host: h, dom: &protocol.Ahead{Page: dom}, nodes: map[string][]*graph.Node{}, places: placesOf(s.Graph())}
	p.editions = map[*graph.Node]int{}
	for _, node := range s.Graph().Nodes.All() {
		if len(node.Locators()) > 0 {
			p.nodes[node.Page] = append(p.nodes[node.Page], node)
		}
	}
	if err := p.CheckSelectors(); err != nil {
		return nil, err
	}
	s.SetPage(p)
	return p, nil
}

// Detach leaves the session as it last saw the page.
func (p *Page) Detach() {
	p.detached = true
	p.session.SetPage(nil)
}

// Configure replaces the options.
func (p *Page) Configure(options Options) {
	p.options = options
	if !options.Routes {
		p.resolved = nil
	}
}

// WithinMs implements session.Page.
func (p *Page) WithinMs() float64 {
	if p.options.WithinMs != nil {
		return *p.options.WithinMs
	}
	return settle.DefaultWithinMs
}

// Follows reports whether anything in the session depends on the page, so that its changes are worth hearing of.
func (p *Page) Follows() bool {
	return len(p.nodes) > 0 || p.session.Graph().PageState != nil || p.followsRoutes() || p.session.Explore() != explore.Off
}

// extent is how much of the page a refresh reads.
type extent struct{ rows, values bool }

// Refresh implements session.Page.
func (p *Page) Refresh(done func()) { p.refresh(extent{rows: true, values: true}, true, done) }

// BeforeGesture refreshes what a gesture is judged on. That leaves out the rows, since it brings its own.
// An edit has already changed its field, and values are then left until the edit has its row.
func (p *Page) BeforeGesture(isEdit bool) { p.refresh(extent{values: !isEdit}, true, func() {}) }

func (p *Page) refresh(read extent, mayMove bool, done func()) {
	if p.applying || p.detached || !p.Follows() {
		done()
		return
	}
	at := p.session.World().Node
	var b batch
	resolve, follow, state := p.askPlace(&b), p.askContainers(&b, at, read.rows), p.askState(&b, read.values)
	p.dom.Read(b.queries, func(snapshot protocol.Snapshot, err error) {
		if err == nil && !p.applying && !p.detached {
			p.apply(func() {
				p.session.NoteAddress(snapshot.Address.Href)
				to := resolve(snapshot)
				if to == nil || to.page == at {
					follow(snapshot)
				}
				// A report goes in before the move, which could settle its fire without it.
				p.session.ReportReadings(state(snapshot))
				p.moveTo(to)
			})
			p.session.QueueLapse() // Rows come and go with no record.
		}
		if mayMove && p.session.World().Node != at {
			p.refresh(read, false, done)
		} else {
			done()
		}
	})
}

func (p *Page) apply(changes func()) {
	p.applying = true
	defer func() { p.applying = false }()
	changes()
}

// batch gathers queries that are to be answered together.
type batch struct{ queries []protocol.Query }

// ask returns where the result will be.
func (b *batch) ask(q protocol.Query) int {
	b.queries = append(b.queries, q)
	return len(b.queries) - 1
}

func (p *Page) askContainers(b *batch, at string, withRows bool) func(protocol.Snapshot) {
	var steps []func(protocol.Snapshot)
	surface := p.session.Surface()
	for _, node := range p.nodes[at] {
		if node.Element != nil && node.Kind != graph.KindPage {
			element := b.ask(protocol.Query{Find: node.Element, Want: protocol.Rendered, Limit: protocol.Every})
			steps = append(steps, func(s protocol.Snapshot) {
				rendered := anyRendered(s.Results[element])
				if visible, signalled := surface.Presence.Signal(node.Path); !signalled || visible != rendered {
					_ = surface.SetVisible(node.Path, rendered) // It fails only for an unknown path.
				}
			})
		}
		if node.Rows != nil && withRows {
			rows := b.ask(protocol.Query{Scope: protocol.ScopeOf(node), Want: protocol.Scrolling, Since: p.editions[node], Limit: protocol.Every})
			steps = append(steps, func(s protocol.Snapshot) {
				if edition := s.Results[rows].Mark; edition == 0 || s.Results[rows].Found != nil {
					p.editions[node] = edition
					surface.SetRows(node, rowKeys(s.Results[rows]))
				}
				surface.SetWindowed(node, s.Results[rows].Scroller.Windowed)
			})
		}
	}
	return func(s protocol.Snapshot) {
		for _, step := range steps {
			step(s)
		}
	}
}

func isRendered(f protocol.Found) bool { return f.Rendered }

func anyRendered(r protocol.Result) bool { return slices.ContainsFunc(r.Found, isRendered) }

func rowKeys(r protocol.Result) (keys []string) {
	for _, found := range r.Found {
		if found.Row != nil {
			keys = append(keys, *found.Row)
		}
	}
	return keys
}

// askState gives the keys that the page reads differently from the session.
func (p *Page) askState(b *batch, withValues bool) func(protocol.Snapshot) value.Value {
	readings := slices.DeleteFunc(slices.Clone(p.session.Graph().PageState), func(r graph.Reading) bool { return r.Kind == "value" && !withValues })
	read := askReadings(b, readings, nil)
	return func(s protocol.Snapshot) value.Value {
		return bounded(read(s, nil)).Select(func(key string, v value.Value) bool { return !value.Equal(p.session.World().State.Get(key), v) })
	}
}
