package session

import (
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/state/settle"
	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// Page is a live page that the session is kept in step with.
type Page interface {
	// Refresh reads the page and tells the session what has changed. It may call done late.
	Refresh(done func())
	// NewCheck prepares the page's part of a fire's contract.
	NewCheck(action *graph.Action, instance *string) settle.PageCheck
	// View looks at what a driven fire would touch. Without whole it finds only the secrets.
	View(action *graph.Action, instance *string, payload value.Value, whole bool) approval.PageView
	// Text returns what an agent may read there, by node path, or undefined.
	// Unless it is whole, long texts are cut, and a list gives only its first rows.
	Text(whole bool) value.Value
	// ReadAhead runs step once the session is up to date, and all that an intent needs of the page is at hand.
	ReadAhead(intent Intent, step func())
	// Describe asks the page itself, so one that is frozen gives no answer.
	Describe(answer func(Tab))
	// Locates reports whether the address is followed, and tells when the session is on a page. With "" it reports the first alone.
	Locates(page string) bool
	// WithinMs is how long the page gets to show an effect, unless the action says.
	WithinMs() float64
}

// SetPage gives the session a live page, or with nil takes it away.
func (s *Session) SetPage(page Page) { s.page = page }

func (s *Session) withinMs() float64 {
	if s.page == nil {
		return settle.DefaultWithinMs
	}
	return s.page.WithinMs()
}

// PageText returns what an agent may read on the live page, or undefined.
func (s *Session) PageText() value.Value {
	if s.page == nil {
		return value.Undefined
	}
	return s.page.Text(false)
}

// WholePageText is PageText with every row, and nothing cut.
func (s *Session) WholePageText() value.Value {
	if s.page == nil {
		return value.Undefined
	}
	return s.page.Text(true)
}

// Refresh brings the session up to date with its live page, if it has one that answers at once.
func (s *Session) Refresh() {
	if s.page != nil && s.steady == 0 {
		s.page.Refresh(func() {})
	}
}

// Steadily runs several steps on one view of the page: none of them refreshes it.
func (s *Session) Steadily(steps func()) {
	s.steady++
	defer func() { s.steady-- }()
	steps()
}

// Drives reports whether an invoking fire of an action would go to the driver.
func (s *Session) Drives(action *graph.Action, instance *string) bool {
	return s.driver != nil && surface.IsDriver(s.surface.Handler(action, instance))
}

// beforeGates puts in what has happened so far, so that a fire is judged on the page as it is.
func (s *Session) beforeGates(a *gate.Attempt, sensed *Sensing) {
	if sensed != nil {
		return // The sensor has seen to both, as of the moment before the app's handlers.
	}
	s.makeWay(true)
	if a.RecordOnly {
		a.Source = s.credited(a.Source)
	}
	s.Refresh()
	action := s.surface.Actions.Get(a.ActionID)
	if action != nil && !a.RecordOnly {
		a.View = s.pinQuestion(action, a.Instance, a.Payload, s.approvals.Binds(a.Source) && s.mayNeedYes(action)).View
		if a.View.Drafts != nil && !a.View.Shown.Given() && s.approvals.Binds(a.Source) {
			a.View = s.pinQuestion(action, a.Instance, a.Payload, true).View
		}
	}
}

// completeQuestion adds what the page knows to a question for a person.
func (s *Session) completeQuestion(q approval.Question) approval.Question {
	action := s.surface.Actions.Get(q.ActionID)
	if s.page == nil || action == nil {
		return q
	}
	s.Refresh()
	return s.pinQuestion(action, q.Instance, q.Input, true)
}

func (s *Session) pinQuestion(action *graph.Action, instance *string, payload value.Value, whole bool) approval.Question {
	if instance == nil {
		instance = s.surface.RecordOf(action)
	}
	q := approval.Question{ActionID: action.ID, Input: payload, Instance: instance}
	if s.page != nil && s.Drives(action, instance) {
		q.View = s.page.View(action, instance, payload, whole)
		q.View.Unseen += s.bindsOf(action)
	}
	return q
}

// ReportReadings takes the state keys that the page now reads differently. Those that one open gesture
// declares as writes are reported for it, and the rest as a push. Neither closes a fire for being the oldest.
func (s *Session) ReportReadings(changed value.Value) {
	if len(changed.Keys()) == 0 {
		return
	}
	s.makeWay(false)
	var owners []*settle.Fire
	owned := map[string]*settle.Fire{}
	for _, key := range changed.Keys() {
		if f := s.fires.SoleWriter(key); f != nil {
			owned[key], owners = f, append(owners, f)
		}
	}
	for _, f := range owners {
		// While the gesture is still under way its keys are left for a later reading.
		if s.fires.IsPending(f.Record) && !f.InGesture() {
			s.UpdateState(changed.Select(func(key string, _ value.Value) bool { return owned[key] == f }), UpdateOptions{TransitionID: &f.Record.ID})
		}
	}
	if rest := changed.Select(func(key string, _ value.Value) bool { return owned[key] == nil }); len(rest.Keys()) > 0 {
		s.UpdateState(rest, UpdateOptions{Stimulus: Stimulus{Kind: world.Push}})
	}
}

// Reachable returns the actions that Available would list. It asks no reader, mints no offer and does not refresh.
func (s *Session) Reachable() (reachable []*graph.Action) {
	var at *graph.Node
	onScreen := true
	for _, action := range s.surface.Actions.OnPage(s.world.Node) {
		if node := action.NodeOn(s.world.Node); node != at {
			at, onScreen = node, node == nil || s.surface.Judge(node).Reachable()
		}
		if onScreen && action.Guard.Passes(&s.world.State) {
			reachable = append(reachable, action)
		}
	}
	return reachable
}
