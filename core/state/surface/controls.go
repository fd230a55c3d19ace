package surface

import (
	"errors"
	"slices"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/value"
)

// HandlerGroup is a set of handlers bound by full id, with no mount.
type HandlerGroup struct {
	Name string
	IDs  []string

	// surface is nil once the group is unregistered.
	surface      *Surface
	unregistered func()
}

// WhenUnregistered calls f when the group's name is unregistered, or at once if it has been.
func (g *HandlerGroup) WhenUnregistered(f func()) {
	g.unregistered = f
	if g.surface == nil {
		f()
	}
}

// RegisterHandlers binds handlers by full action id. If any id is unknown, it binds none.
func (s *Surface) RegisterHandlers(group string, handlers []value.Field) (*HandlerGroup, error) {
	var unknown []string
	for _, handler := range handlers {
		if s.Actions.Get(handler.Key) == nil {
			unknown = append(unknown, handler.Key)
		}
	}
	if unknown != nil {
		return nil, errors.New(host.Prefix + "cannot bind " + text.List(unknown) + " for the group " + text.Quote(group) +
			": no such action. The actions are: " + text.List(IDs(s.Actions.All())) + ".")
	}
	g := &HandlerGroup{Name: group, surface: s}
	for _, handler := range handlers {
		if err := needFunction("handler", handler.Key, handler.Value); err != nil {
			return nil, err
		}
		g.IDs = append(g.IDs, handler.Key)
	}
	var plan mountPlan
	for _, handler := range handlers {
		b := &Binding{Key: handler.Key, Group: group, Handler: handler.Value, Enabled: true}
		plan.bindings = append(plan.bindings, b)
		plan.warn(s.Bindings.Register(b))
	}
	s.groups[group] = append(s.groups[group], g)
	s.env.Touched()
	for _, warning := range plan.warnings {
		s.env.Warn.Warn(warning)
	}
	for _, b := range plan.bindings {
		s.env.Bound(b, b.Key, nil)
	}
	return g, nil
}

// UnregisterGroup removes a group's bindings and readers, and returns the keys of the bindings.
func (s *Surface) UnregisterGroup(group string) []string {
	for _, g := range s.groups[group] {
		g.surface = nil
		if g.unregistered != nil {
			g.unregistered()
		}
	}
	delete(s.groups, group)
	s.readers.removeGroup(group)
	keys := s.Bindings.UnregisterGroup(group)
	s.env.Touched()
	return keys
}

// SetEnabled switches one of the group's bindings.
func (g *HandlerGroup) SetEnabled(id string, enabled bool) error {
	return g.control("setEnabled", id, func() { g.surface.setEnabled(id, nil, enabled) })
}

// SetBusy labels one of the group's bindings. Undefined clears the label.
func (g *HandlerGroup) SetBusy(id string, label value.Value) error {
	return g.control("setBusy", id, func() { g.surface.setBusy(id, label) })
}

func (g *HandlerGroup) control(operation, id string, change func()) error {
	if g.surface == nil {
		return nil
	}
	if !slices.Contains(g.IDs, id) {
		return errors.New(host.Prefix + "the group " + text.Quote(g.Name) + " cannot " + operation + " " + text.Quote(id) +
			", which it did not bind. It bound: " + text.List(g.IDs) + ".")
	}
	change()
	return nil
}

func (s *Surface) setEnabled(actionID string, card *string, enabled bool) {
	if !s.Bindings.SetEnabled(Key(actionID, card), enabled) {
		return
	}
	s.env.Touched()
	if action := s.Actions.Get(actionID); !enabled && action != nil && action.EnabledWhen == nil && !action.BlockedBecause.Given() {
		s.env.Warn.Once("unexplained off", actionID, text.Quote(actionID)+" was switched off, and an agent cannot be told why. "+
			`Give the action "enabledWhen" or "blockedBecause".`)
	}
}

func (s *Surface) setBusy(key string, given value.Value) {
	if label, ok := busyLabel(given); !ok {
		if warning := s.badLabelWarning(key); warning != "" {
			s.env.Warn.Warn(warning)
		}
	} else if s.Bindings.SetBusy(key, label) {
		s.env.Touched()
	}
}

func busyLabel(given value.Value) (label *string, ok bool) {
	if !given.IsString() || text.IsBlank(given.Str()) {
		return nil, !given.Given()
	}
	return new(text.Clip(given.Str(), value.MaxText)), true
}

// badLabelWarning is empty after the first time for a key.
func (s *Surface) badLabelWarning(key string) string {
	if !s.env.Warn.First("bad label", key) {
		return ""
	}
	return "the busy label of " + text.Quote(key) + ` was ignored. It must be text, such as "Saving…", or undefined to clear it.`
}
