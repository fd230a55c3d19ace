package session

import (
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/state/capture"
	"footfall/core/state/settle"
	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// Wrapper is a handler that the app also calls directly, and whose every use is to be recorded.
type Wrapper struct {
	// ID is the same for each registration of one handler.
	ID int
	*capture.Options
	// Own is given the function through which this registration takes direct calls. It returns how to withdraw that.
	Own func(direct func(call DirectCall)) (disown func())
}

// DirectCall is the app's own call of a wrapped handler.
type DirectCall struct {
	// Run is a function that runs the handler. It is called exactly once, at once.
	Run     value.Value
	Payload value.Value
	// Turn numbers the gesture that the app is handling on a real page, or is 0.
	Turn int
}

// origin says that a record-only fire comes from a direct call or a click at an anchor.
type origin struct {
	basis world.Basis
	turn  int
}

// Captures returns the sense declarations and trails.
func (s *Session) Captures() *capture.Book {
	if s.captures == nil {
		s.wrappers = map[*surface.Binding]*Wrapper{}
		s.captures = capture.New(capture.Env{World: s.world, Host: s.host, Warn: &s.warn, Announce: s.announce, Clicked: s.anchorClicked})
	}
	return s.captures
}

// bound is told of each handler once it is registered.
func (s *Session) bound(b *surface.Binding, actionID string, instance *string) {
	if s.options.Unwrap == nil {
		return
	}
	w := s.options.Unwrap(b.Handler)
	if w == nil {
		return
	}
	abandon := s.Captures().Adopt(actionID, w.Options)
	disown := w.Own(func(call DirectCall) { s.callDirectly(w, actionID, instance, call) })
	s.wrappers[b] = w
	b.WhenRemoved(func() {
		delete(s.wrappers, b)
		disown()
		abandon()
	})
}

// captureOptions returns what governs a fire: its handler's options, or else the sense declaration, or nil.
func (s *Session) captureOptions(action *graph.Action, instance *string) *capture.Options {
	if w := s.wrappers[s.surface.Binding(action, instance)]; w != nil {
		return w.Options
	}
	return s.captures.Sensed(action.ID)
}

// fireContext is what is to be captured of a fire. It is zero if nothing is.
type fireContext struct {
	options *capture.Options
	input   value.Value
}

// contextOf runs the app's redact function, so it comes before the gates.
func (s *Session) contextOf(a *gate.Attempt) (context fireContext) {
	if action := s.surface.Actions.Get(a.ActionID); action != nil {
		context.options = s.captureOptions(action, a.Instance)
		if context.options != nil {
			context.input, _ = s.payloadMask.Apply(a.View.Secrets.Hide(context.options.Input(a.Payload)))
		}
	}
	return context
}

func (s *Session) callDirectly(w *Wrapper, actionID string, instance *string, call DirectCall) {
	if running := s.fires.Running(); running != nil {
		if own := s.wrappers[s.surface.Binding(running.Action, running.Record.Instance)]; running.Action.ID == actionID || own != nil && own.ID == w.ID {
			_, _ = call.Run.Call() // The wrapper passes on what it throws.
			return
		}
	}
	s.makeWay(true)
	r, seen := s.RowOfTurn(call.Turn, actionID, instance)
	seen = seen && (r == nil || r.Attribution.Basis != world.DirectCall)
	if !seen {
		request := gate.Request{Source: w.Principal, RecordOnly: true, Instance: instance, Payload: call.Payload}
		if s.drove {
			request.Source = world.Unknown
		}
		r = s.Fire(actionID, FireOptions{Request: request, origin: origin{world.DirectCall, call.Turn}}).Transition
	}
	if r == nil {
		_, _ = call.Run.Call()
	} else {
		s.runDirectly(r, w, call.Run, !seen)
	}
}

// runDirectly follows a call as it would a handler. If the row is not the call's own, only a failure has anything to add.
func (s *Session) runDirectly(r *world.Record, w *Wrapper, run value.Value, ownRow bool) {
	f := s.fires.OpenFire(r)
	fail := func(how string, reason value.Value) {
		s.captures.Fail(r, w.Options, reason)
		s.failed(r, how, reason)
	}
	var result value.Value
	var err error
	s.fires.Within(f, func() { result, err = run.Call() })
	conclude := func(result value.Value, err error) {
		if err != nil {
			fail(threw, value.FromError(err))
		} else if reason, failed := settle.Failure(result); failed {
			fail(returnedFailure, reason)
		} else if ownRow && f != nil {
			s.handled(f)
		}
	}
	if err == nil && result.Get("then").IsFunction() {
		s.host.Await(result, conclude)
	} else {
		conclude(result, err)
	}
}

// followDirectCall prepares what schedule would for a handler.
func (s *Session) followDirectCall(f *settle.Fire, payload value.Value) {
	if f.Action.Judged() {
		s.prepareContract(f, payload)
		s.fires.ReadBaseline(f)
	}
}

func (s *Session) anchorClicked(actionID string, turn int) {
	if _, seen := s.RowOfTurn(turn, actionID, nil); seen {
		return
	}
	options := FireOptions{Request: gate.Request{Source: world.User, RecordOnly: true}, origin: origin{world.SensedClick, turn}}
	if turn != 0 {
		s.makeWay(true)
		s.Refresh()
		options.Sensed = &Sensing{WithinMs: new(s.withinMs()), Turn: turn}
	}
	s.Fire(actionID, options)
}
