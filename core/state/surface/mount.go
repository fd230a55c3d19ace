package surface

import (
	"errors"
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
)

// MountOptions says what a component brings when it appears.
type MountOptions struct {
	// Handlers binds functions to existing actions, by short name or full id.
	Handlers []value.Field
	// Actions declares new actions on the node, each as authored and with an optional handler.
	Actions []value.Field
	// Holds gives readers of what each control holds now.
	Holds []value.Field
	// Instance makes the mount one card of a repeating node.
	Instance *string
	Visible  *bool
	// Enabled and Busy are objects that give handlers their first switch and label.
	Enabled, Busy value.Value
}

// Mount is one component's presence on screen, until it is released.
type Mount struct {
	ID       string
	Node     *graph.Node
	Instance *string
	// Declared lists the actions that the mount brought.
	Declared []*graph.Action

	surface *Surface
	// card is Instance as it is served and fired.
	card *string
	// close is nil once the mount is released.
	close func()
}

// mountPlan is a mount that has passed every check and has had no effect yet.
type mountPlan struct {
	declared        []*graph.Action
	handlers, holds []resolved
	bindings        []*Binding
	warnings        []string
}

type resolved struct {
	name, actionID string
	function       value.Value
}

// Mount opens a mount on a node. If it fails, it leaves nothing behind.
func (s *Surface) Mount(path string, options MountOptions) (*Mount, error) {
	node, err := s.node(path)
	if err != nil {
		return nil, err
	}
	if options.Instance != nil && !node.Repeats {
		return nil, errors.New(host.Prefix + "cannot mount an instance of " + text.Quote(path) + `: it has no "repeats: true".`)
	}
	s.env.Touching()
	plan, err := s.plan(node, options)
	if err != nil {
		return nil, err
	}
	m := s.open(node, options, plan)
	s.env.Touched()
	for _, warning := range plan.warnings {
		s.env.Warn.Warn(warning)
	}
	for i, b := range plan.bindings {
		s.env.Bound(b, plan.handlers[i].actionID, m.card)
	}
	for _, action := range m.Declared {
		s.env.Declared(action)
	}
	return m, nil
}

// MountAuthored is Mount with the options as JavaScript gives them.
func (s *Surface) MountAuthored(path string, authored value.Value) (*Mount, error) {
	if authored.IsNullish() {
		return s.Mount(path, MountOptions{})
	}
	if _, err := s.node(path); err != nil {
		return nil, err
	}
	if err := graph.CheckMount(path, authored); err != nil {
		return nil, err
	}
	options := MountOptions{
		Handlers: authored.Get("handlers").Fields(), Actions: authored.Get("actions").Fields(),
		Holds: authored.Get("holds").Fields(), Instance: authored.Get("instance").GivenText(),
		Enabled: authored.Get("enabled"), Busy: authored.Get("busy"),
	}
	if visible := authored.Get("visible"); visible.Given() {
		options.Visible = new(visible.Truthy())
	}
	return s.Mount(path, options)
}

// MountAction mounts a node with one action: the handler of definition if the name is known, or else all of it.
func (s *Surface) MountAction(path, name string, definition value.Value) (*Mount, error) {
	node, err := s.node(path)
	if err != nil {
		return nil, err
	}
	if _, err := s.resolve(node, name, nil); err == nil {
		return s.Mount(path, MountOptions{Handlers: []value.Field{value.F(name, definition.Get("handler"))}})
	}
	return s.Mount(path, MountOptions{Actions: []value.Field{value.F(name, definition)}})
}

func (s *Surface) plan(node *graph.Node, options MountOptions) (*mountPlan, error) {
	plan := &mountPlan{}
	var handlers []value.Field
	for _, field := range options.Actions {
		if id := node.Path + "." + field.Key; s.env.Graph.Actions.Has(id) && graph.IsName(field.Key) {
			plan.warnings = append(plan.warnings, text.Quote(id)+" is declared in the graph, so a mount's declaration of it is "+
				`ignored and only its handler is used. Pass that under "handlers".`)
		} else {
			action, warnings, err := s.env.Graph.CompileMounted(node, field.Key, field.Value)
			if err == nil {
				err = s.env.Admit(action)
			}
			if err != nil {
				return nil, err
			}
			plan.declared, plan.warnings = append(plan.declared, action), append(plan.warnings, warnings...)
		}
		handlers = append(handlers, value.F(field.Key, field.Value.Get("handler")))
	}
	var err error
	plan.handlers, err = s.resolveAll(node, "handler", append(handlers, options.Handlers...), plan)
	if err != nil {
		return nil, err
	}
	plan.holds, err = s.resolveAll(node, "holds reader", options.Holds, plan)
	return plan, err
}

func (s *Surface) resolveAll(node *graph.Node, role string, functions []value.Field, plan *mountPlan) (all []resolved, err error) {
	for _, field := range functions {
		id, err := s.resolve(node, field.Key, plan.declared)
		if err != nil {
			return nil, err
		}
		if field.Value.IsNullish() {
			continue
		}
		if err := needFunction(role, id, field.Value); err != nil {
			return nil, err
		}
		all = append(all, resolved{field.Key, id, field.Value})
	}
	return all, nil
}

func needFunction(role, actionID string, v value.Value) error {
	if v.IsFunction() {
		return nil
	}
	return value.TypeError(host.Prefix + "the " + role + " of " + text.Quote(actionID) + " must be a function, not " + v.TypeName() + ".")
}

// resolve finds the action that a mount means by a name. about lists the actions it is about to declare.
func (s *Surface) resolve(node *graph.Node, name string, about []*graph.Action) (id string, err error) {
	for _, id := range [...]string{node.Path + "." + name, name} {
		if s.Actions.Get(id) != nil || slices.ContainsFunc(about, func(a *graph.Action) bool { return a.ID == id }) {
			return id, nil
		}
	}
	nearby := slices.DeleteFunc(append(s.Actions.All(), about...), func(a *graph.Action) bool {
		own := a.NodeOn(node.Page)
		return !own.Within(node) && !a.IsRoot()
	})
	return "", errors.New(host.Prefix + "there is no action " + text.Quote(name) + " on " + text.Quote(node.Path) +
		`. Declare it under "actions", or use one of: ` + text.List(IDs(nearby)) + ".")
}

// open carries a plan out. It runs no app code midway, and adds its warnings to the plan's.
func (s *Surface) open(node *graph.Node, options MountOptions, plan *mountPlan) *Mount {
	m := &Mount{Node: node, Instance: options.Instance, Declared: plan.declared, surface: s}
	if m.Instance != nil {
		m.card = new(cleanKey(*m.Instance))
	}
	plan.bindings = make([]*Binding, len(plan.handlers))
	for i, handler := range plan.handlers {
		plan.bindings[i] = s.firstBinding(m, handler, options, plan)
	}
	s.startDormancy(node)

	s.mounted++
	m.ID = ledger.ID("mount:"+node.Path, s.mounted)
	for _, action := range plan.declared {
		if s.Actions.declare(action) {
			plan.warn(text.Quote(action.ID) + " is declared by more than one mount. The newest declaration is served.")
		}
	}
	for _, b := range plan.bindings {
		b.Group = m.ID
		plan.warn(s.Bindings.Register(b))
	}
	for _, reader := range plan.holds {
		plan.warn(s.readers.file(m.ID, reader.actionID, reader.function))
	}
	m.close = s.Presence.Open(node.Path, m.card)
	if options.Visible != nil {
		s.Presence.signal(node.Path, signal{visible: *options.Visible, byCard: m.card != nil})
	}
	return m
}

func (s *Surface) firstBinding(m *Mount, handler resolved, options MountOptions, plan *mountPlan) *Binding {
	setting := func(table value.Value) value.Value {
		if table.Owns(handler.name) {
			return table.Get(handler.name)
		}
		return table.Entries().Get(handler.actionID)
	}
	b := &Binding{Key: Key(handler.actionID, m.card), Handler: handler.function}
	if m.card != nil {
		b.CardOf = handler.actionID
	}
	enabled := setting(options.Enabled)
	b.Enabled = enabled.IsNullish() || enabled.Truthy()
	var ok bool
	b.Busy, ok = busyLabel(setting(options.Busy))
	if !ok {
		plan.warn(s.badLabelWarning(b.Key))
	}
	return b
}

func (p *mountPlan) warn(warning string) {
	if warning != "" {
		p.warnings = append(p.warnings, warning)
	}
}

// SetEnabled switches the binding of an action on this mount's card, if it has one.
func (m *Mount) SetEnabled(name string, enabled bool) error {
	return m.control(name, func(id string) { m.surface.setEnabled(id, m.card, enabled) })
}

// SetBusy labels that binding. Undefined clears the label.
func (m *Mount) SetBusy(name string, label value.Value) error {
	return m.control(name, func(id string) { m.surface.setBusy(Key(id, m.card), label) })
}

func (m *Mount) control(name string, change func(actionID string)) error {
	if m.close == nil {
		return nil
	}
	id, err := m.surface.resolve(m.Node, name, nil)
	if err == nil {
		change(id)
	}
	return err
}

// Release closes the mount and removes what it still owns. Later calls do nothing.
func (m *Mount) Release() {
	m.surface.env.Touching()
	if m.close == nil {
		return
	}
	m.close()
	m.close = nil
	for _, action := range m.Declared {
		m.surface.Actions.withdraw(action)
	}
	m.surface.UnregisterGroup(m.ID)
}
