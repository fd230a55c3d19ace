package port

import (
	"math"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
)

// These say how long a call waits for its outcome.
const (
	inProcessWaitMs = 250
	// RemoteWaitMs is the default over the relay and WebMCP. It covers all the steps of a call.
	RemoteWaitMs = 25_000
	// A longer delay would make a timer fire at once.
	longestTimerMs = math.MaxInt32
)

// LeavingMs is how long calls are held back for the next page once a load has begun. Some loads bring none, such as a download.
const LeavingMs = 2000

const longestClientName = 80

// Server makes each tool call one asynchronous operation: it reads the page, runs the tool, waits for the outcome of
// any fire, and answers once the store has all that the answer tells of. Every transport calls through one.
type Server struct {
	*Port
	host   host.Host
	waitMs float64
	// endsWithPage is set if no call can outlast its document.
	endsWithPage bool
	// open holds the calls that have yet to be answered, by id.
	open ordered.Map[string, *call]
	// leftAt is when the page last began to leave, or nil. departure is the number that the page gave that load.
	leftAt    *float64
	departure int
	// leftBehind has the ids of the fires whose calls were answered because this document began to leave.
	leftBehind []string
}

// NewServer serves a port over a transport. settleWithinMs is the app's option of that name, or undefined.
func NewServer(p *Port, h host.Host, transport Transport, settleWithinMs value.Value) *Server {
	s := &Server{Port: p, host: h, waitMs: RemoteWaitMs, endsWithPage: transport.isWebMCP()}
	if transport == InProcess {
		s.waitMs = inProcessWaitMs
	}
	if settleWithinMs.Kind() == value.KindNumber && !math.IsNaN(settleWithinMs.Num()) {
		s.waitMs = min(max(settleWithinMs.Num(), 0), longestTimerMs)
	}
	return s
}

// Same reports whether two servers would always answer alike.
func (s *Server) Same(other *Server) bool { return s.Port.Same(other.Port) && s.waitMs == other.waitMs }

// Call runs a tool, and returns the id that Cancel takes. If the session ends before the answer, Resume on its successor finishes the call.
func (s *Server) Call(name string, args value.Value, caller Caller) (id string) {
	c := s.newCall(s.session.NewCallID(), caller)
	given := arguments{args.Retain()}
	c.stops = append(c.stops, func() { s.host.Defer(func() { args.Release() }) })
	is := func(tool string) bool { return name == s.NameOf(tool, nil) }
	routine := s.routineNamed(given.text("action"))
	isRoutine := routine != nil && is(doActionTool)
	if !s.options.Remote && !isRoutine {
		c.start(name, given)
		return c.id
	}
	c.explores = s.useTool(name) != ""
	c.showsNews = c.explores || is(doActionTool) && s.options.Remote || is(journeyTool) || is(didItWorkTool)
	byPath := s.refusePaths(given)
	switch {
	case given.oversized() != "":
		c.start(name, given)
	case byPath != nil:
		c.showsNews = false
		c.setFirst(byPath)
		c.answerOnceStored()
	case is(doActionTool) && given.hasSteps():
		c.startSteps(given)
	case isRoutine:
		c.startRoutine(routine, given)
	case is(whatsHereTool):
		c.afterOwed(func() { c.start(name, given) })
	case is(didItWorkTool):
		c.asked = s.withoutTab(given.text("transitionId"))
		fire := s.fireAskedAbout(c.asked)
		c.explores = fire != nil && graph.IsMade(fire.Cause.ActionID)
		c.start(name, given)
	default:
		c.start(name, given)
	}
	return c.id
}

// Resume finishes a call from the latest that its Progress was given. waitedMs is how much of the wait has gone.
func (s *Server) Resume(unfinished value.Value, waitedMs float64, caller Caller) (id string) {
	rest := unfinished.Get("rest")
	id = rest.Get("id").Str()
	s.Cancel(id)
	c := s.newCall(id, caller)
	c.first, c.asked, c.showsNews = rest.Get("result").Retain(), rest.Get("asked").Str(), rest.Get("showsNews").IsTrue()
	c.steps, c.lines, c.explores = rest.Get("steps"), rest.Get("lines").Items(), rest.Get("explores").IsTrue()
	c.routine, c.skipped = rest.Get("routine").Str(), int(rest.Get("skipped").Num())
	c.startClock(waitedMs)
	c.awaitOutcome()
	return id
}

func (s *Server) newCall(id string, caller Caller) *call {
	caller.Client = text.Clip(caller.Client, longestClientName)
	caller.Instance = text.Clip(caller.Instance, longestClientName)
	port := *s.Port
	port.client = caller.Client
	c := &call{Caller: caller, server: s, port: &port, id: id}
	s.open.Set(id, c)
	// WebMCP's answer is a promise, which would be heard only after the dialog had closed.
	if s.options.Remote && !s.endsWithPage {
		c.stops = append(c.stops, s.session.Events.Dialog.On(func(dialog value.Value) error {
			if c.first.Given() {
				c.dialog = dialog
				c.end(ranItsCourse)
			}
			return nil
		}))
	}
	return c
}

// Cancel answers a call as it stands, and sends no further step of it. What has been fired goes on.
func (s *Server) Cancel(id string) {
	if c := s.open.Get(id); c != nil {
		c.end(mayBeUnheard)
	}
}

// whenAnswered calls then at the next thing that is recorded of an ask.
func (s *Server) whenAnswered(askID string, then func()) (stop func()) {
	stop = s.session.Events.Confirm.On(func(row *approval.Row) error {
		if row.AskID == askID {
			stop()
			s.host.Defer(then)
		}
		return nil
	})
	return stop
}

func (s *Server) afterTurns(turns int, task func()) {
	if turns == 0 {
		task()
		return
	}
	s.host.Defer(func() { s.afterTurns(turns-1, task) })
}

// Leaving says that the document which carries the answers is about to go. This is its last chance, so every call is answered.
func (s *Server) Leaving() {
	s.leftAt = new(s.host.Now())
	for _, c := range s.open.Values() {
		if fire := c.fire(); fire != nil {
			s.leftBehind = append(s.leftBehind, fire.ID)
		}
		c.end(mayBeUnheard)
	}
}

// Staying says that the document is back.
func (s *Server) Staying() { s.leftAt, s.leftBehind = nil, nil }

// Describe gives the tab's document. While a load is under way it waits, so that the next call goes to the next page.
func (s *Server) Describe(answer func(session.Tab)) {
	s.session.DescribeTab(func(tab session.Tab) {
		if tab.Departure != 0 && tab.Departure != s.departure {
			s.departure, s.leftAt = tab.Departure, new(s.host.Now())
		}
		if s.leftAt == nil || s.host.Now()-*s.leftAt >= LeavingMs {
			answer(tab)
			return
		}
		s.host.After(LeavingMs-(s.host.Now()-*s.leftAt), func() {
			s.leftAt = nil
			answer(tab)
		})
	})
}
