// Package observe follows driven and sensed fires from their last gesture until they are at rest, and for a while after.
// It gathers the evidence, and the package verdict judges it.
package observe

import (
	"slices"

	"footfall/core/host"
	"footfall/core/session"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
)

const (
	// A gesture can get its row after its first signals, so this many are kept.
	mostRecent = 200
	// Much of a page changes with no mutation to observe: a field's value, the address, a shadow root.
	lookEveryMs = 50
)

// Tab is what an observer asks of a page, beside reading it.
type Tab interface {
	// Follow has the page say when it changes.
	Follow()
	// WhenDrained calls then once the page has run the tasks that it has queued, which may be never.
	WhenDrained(then func())
}

// Observer is the session.Observer of one live page.
type Observer struct {
	session *session.Session
	host    host.Host
	page    *live.Page
	tab     Tab
	traffic traffic
	recent  []*heard
	// fires holds those that are open or can still be corrected, oldest first.
	fires                  []*fire
	stopWatching, stopPoll func()
}

// heard is a signal, with what the page's habits said of it when it came.
type heard struct {
	protocol.Signal
	habit
}

// Attach makes an observer the session's.
func Attach(s *session.Session, h host.Host, page *live.Page, tab Tab) *Observer {
	o := &Observer{session: s, host: h, page: page, tab: tab, traffic: newTraffic(s.Graph().IgnoreRequests)}
	s.SetObserver(o)
	return o
}

// Detach gives each open fire the verdict that is possible without the page.
func (o *Observer) Detach() {
	o.session.SetObserver(nil)
	for _, f := range slices.Clone(o.fires) {
		f.abandon()
	}
}

// Observe implements session.Observer.
func (o *Observer) Observe(w *session.Watch) session.Observation {
	f := &fire{observer: o, watch: w}
	o.fires = append(o.fires, f)
	switch {
	case w.Check == nil:
		f.resume()
	case !w.Driven:
		f.check = w.Check.(*live.PageCheck)
		f.begin()
	default:
		f.check = w.Check.(*live.PageCheck)
	}
	return f
}

// Hear takes a signal from the page.
func (o *Observer) Hear(signal protocol.Signal) {
	h := &heard{Signal: signal, habit: o.traffic.classify(signal)}
	if h.ignored {
		return
	}
	if len(o.recent) == mostRecent {
		o.recent = slices.Delete(o.recent, 0, mostRecent/2)
	}
	o.recent = append(o.recent, h)
	explained := false
	for _, f := range slices.Clone(o.fires) {
		if f.listening {
			explained = f.hear(h) || explained
		}
	}
	o.traffic.learn(signal, explained, o.anyOpen())
	if signal.Kind == protocol.DialogOpened && !signal.Unshown {
		o.session.NoteDialog(signal.Dialog, clip(signal.Text))
	}
}

// LookAgain implements session.Observer.
func (o *Observer) LookAgain() {
	for _, f := range slices.Clone(o.fires) {
		f.look()
	}
}

func (o *Observer) anyOpen() bool {
	return slices.ContainsFunc(o.fires, func(f *fire) bool { return f.made && !f.settled() })
}

// keepWatch looks at the page often while a fire is open. After that it is enough to hear of changes.
func (o *Observer) keepWatch() {
	switch open := o.anyOpen(); {
	case open && o.stopWatching == nil:
		o.tab.Follow()
		o.stopWatching = o.host.WatchPage(o.LookAgain)
		o.poll()
	case !open && o.stopWatching != nil:
		o.stopWatching()
		o.stopPoll()
		o.stopWatching = nil
	}
}

func (o *Observer) poll() {
	o.stopPoll = o.host.After(lookEveryMs, func() {
		o.poll()
		o.LookAgain()
	})
}
