package session

import (
	"strings"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/value"
	"footfall/core/world"
)

// mostMade bounds the table of actions that were made on the spot. An ask about one that has been dropped lapses.
const mostMade = 64

// UseRequest is what an agent wants done beyond the map: a visit if it has a URL, and otherwise a use of controls.
type UseRequest struct {
	// Target is zero for fields alone, and for a scroll of the page.
	Target Target
	// Gesture is "" for the control's natural one.
	Gesture string
	Input   value.Value
	// Fields are keyed by ref or by name.
	Fields []value.Field
	// FieldTargets says more of some of those keys.
	FieldTargets   map[string]Target
	To, At, Dialog string
	URL            string
}

// UsePlan is the fire that serves a request: that of a declared action, or of one made on the spot.
type UsePlan struct {
	Action   *graph.Action
	Instance *string
	Payload  value.Value

	// The rest are for an action made on the spot. Binds is what a yes covers beside the payload and the page.
	Use   explore.Use
	Binds string
	// Draft is the declaration that would have served.
	Draft value.Value
}

// UseRefusal says why a request has no plan. Nothing has been touched.
type UseRefusal struct {
	// Why is a sentence of our own, which quotes nothing of the page.
	Reason, Why string
	// Field is the key of the field at fault, and Action the declared action to use instead. Candidates has lines of the outline.
	Field, Action, Candidates string
}

// The reasons of a UseRefusal, beside those of an OutlineRefusal.
const (
	UseInvalid     = "USE_INVALID"
	AddressRefused = "ADDRESS_REFUSED"
)

// Planner is a driver that can also use what the map lacks.
type Planner interface {
	// Plan reads the page, and touches nothing.
	Plan(request UseRequest, answer func(*UsePlan, *UseRefusal))
}

// Planner is nil unless the session has such a driver, and an outline.
func (s *Session) Planner() Planner {
	planner, _ := s.driver.(Planner)
	if s.outliner == nil {
		return nil
	}
	return planner
}

// Adopt lets a plan's action be asked about and fired by its id. It is never listed.
func (s *Session) Adopt(plan *UsePlan) {
	if !graph.IsMade(plan.Action.ID) {
		return
	}
	s.made.Delete(plan.Action.ID)
	s.made.Set(plan.Action.ID, &UsePlan{Action: plan.Action, Use: plan.Use, Binds: plan.Binds})
	if s.made.Len() > mostMade {
		s.made.Delete(s.made.Keys()[0])
	}
}

// Made returns the latest plan of an action that was made on the spot, or nil.
func (s *Session) Made(id string) *UsePlan { return s.made.Get(id) }

// MadeFor returns the id under which a ref was last used, or "". It outlasts a change in the words around the control.
func (s *Session) MadeFor(ref, stem string) string {
	for id, plan := range s.made.All() {
		own := plan.Action.Control.Locator
		if own != nil && own.Ref == ref && strings.HasPrefix(id, stem) {
			return id
		}
	}
	return ""
}

func (s *Session) madeAction(id string) *graph.Action {
	if plan := s.made.Get(id); plan != nil {
		return plan.Action
	}
	return nil
}

// storedAction gives the action of a fire that was read from storage, or nil. One that was made on the spot has no check,
// so its id is all that the next document needs of it.
func (s *Session) storedAction(id string) *graph.Action {
	if graph.IsMade(id) {
		return &graph.Action{ID: id}
	}
	return s.graph.Actions.Get(id)
}

// RecordUse writes the backlog's row for a fire of an action that was made on the spot.
func (s *Session) RecordUse(plan *UsePlan, source world.Principal) {
	s.recordGap(&world.Gap{
		Kind: world.Explored, ActionID: plan.Action.ID, Does: plan.Draft.Get("does").Str(), Principal: source, Draft: plan.Draft,
	})
}

// Gated reports whether the map holds an action back in any way, so that its control must not be used by other means.
func (s *Session) Gated(action *graph.Action) bool {
	binding := s.surface.Binding(action, nil)
	isOff := binding != nil && !binding.Enabled || !action.Guard.Passes(&s.world.State) || !action.EnabledWhen.Passes(&s.world.State)
	isRestricted := action.Principals.RequiresHumanApproval || action.Principals.MayInvoke != nil || action.HumanDecides != nil
	isPaced := action.Concurrency.Mode == graph.Once || action.Concurrency.Mode == graph.SingleFlight
	return action.HighEffect || isOff || isRestricted || isPaced || s.offers.MustCite(action) || s.gates.FaultOf(action) != ""
}

func (s *Session) bindsOf(action *graph.Action) value.Print {
	if plan := s.made.Get(action.ID); plan != nil {
		return value.Print(plan.Binds)
	}
	return ""
}

// TakesInput reports whether an outside agent's payload would get through an action's gates.
func (s *Session) TakesInput(action *graph.Action, instance *string, payload value.Value) bool {
	return s.gates.CertainRefusal(action, gate.Request{Source: world.Agent, Instance: instance, Payload: payload, Outside: true}) == nil
}
