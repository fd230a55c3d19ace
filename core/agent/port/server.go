package port

import (
	"cmp"
	"math"

	"footfall/core/base/ordered"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// These say how long a call waits for its fire.
const (
	inProcessWaitMs = 250
	remoteWaitMs    = 3000
	// LongestRelayWaitMs is the most that the relay allows for.
	LongestRelayWaitMs = 5000
	// A longer delay would make a timer fire at once.
	longestTimerMs = math.MaxInt32
)

const (
	// LeavingMs is how long calls are held back for the next page once a load has begun. Some loads bring none, such as a download.
	LeavingMs = 2000
	// A handler that reports state and then returns has settled first. What it returned is on record within this many deferred tasks.
	turnsToReturn = 6
)

// Server makes each tool call one asynchronous operation: it reads the page, runs the tool, waits for the outcome of
// any fire, and answers once the store has all that the answer tells of. Every transport calls through one.
type Server struct {
	*Port
	host   host.Host
	waitMs float64
	// waiting holds, for each call that waits, the function that answers it now.
	waiting ordered.Map[*func(), struct{}]
	// leftAt is when the page last began to leave, or nil. departure is the number that the page gave that load.
	leftAt    *float64
	departure int
}

// NewServer serves a port over a transport. settleWithinMs is the app's option of that name, or undefined.
func NewServer(p *Port, h host.Host, transport Transport, settleWithinMs value.Value) *Server {
	s := &Server{Port: p, host: h, waitMs: remoteWaitMs}
	if transport == InProcess {
		s.waitMs = inProcessWaitMs
	}
	if settleWithinMs.Kind() == value.KindNumber && !math.IsNaN(settleWithinMs.Num()) {
		s.waitMs = min(max(settleWithinMs.Num(), 0), longestTimerMs)
	}
	if transport == Relay {
		s.waitMs = min(s.waitMs, LongestRelayWaitMs)
	}
	return s
}

// Same reports whether two servers would always answer alike.
func (s *Server) Same(other *Server) bool { return s.Port.Same(other.Port) && s.waitMs == other.waitMs }

// Call runs a tool. ran is given its first result as soon as it has run, and answer the final one.
// If the session ends in between, Resume on its successor finishes the call.
func (s *Server) Call(name string, args value.Value, ran, answer func(*Result)) {
	given := arguments{args.Retain()}
	intent := session.Intent{Action: cmp.Or(given.text("action"), given.text("step")), Instance: given.given("instance"), Payload: args.Get("input")}
	if given.oversized() != "" {
		intent = session.Intent{}
	}
	s.session.ReadAhead(intent, func() {
		var result *Result
		s.session.Steadily(func() { result = s.Port.Call(name, args) })
		first := value.Of(result).Retain()
		args.Release()
		ran(result)
		s.Resume(first, 0, answer)
		first.Release()
	})
}

// Resume finishes a call from its first result. waitedMs is how much of the wait has gone.
func (s *Server) Resume(first value.Value, waitedMs float64, answer func(*Result)) {
	first.Retain()
	var stopClock, answerNow func()
	answerNow = func() {
		if !s.waiting.Delete(&answerNow) {
			return
		}
		if stopClock != nil {
			stopClock()
		}
		result := cmp.Or(s.Fold(first), resultOf(first))
		s.leadWithCorrections(result, first.Get("transitionId").Str())
		answer(result)
		first.Release()
	}
	s.waiting.Set(&answerNow, struct{}{})
	answerOnceStored := func() { s.session.WhenStored(answerNow) }

	fire, err := s.session.Fired(first.Get("transitionId").Str())
	if err != nil {
		answerOnceStored()
		return
	}
	stopClock = s.host.After(max(s.waitMs-waitedMs, 0), answerOnceStored)
	s.session.WhenSettled(fire, func(*world.Settlement) { s.afterTurns(turnsToReturn, answerOnceStored) })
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
	for _, answerNow := range s.waiting.Keys() {
		(*answerNow)()
	}
}

// Staying says that the document is back.
func (s *Server) Staying() { s.leftAt = nil }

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
