package surface

import (
	"errors"
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
)

// Catalog is the actions that exist in one session: the graph's, then those that mounts declare.
type Catalog struct {
	// Revision moves when a declaration comes or goes.
	Revision int

	// Made gives an action that was made on the spot, or nil. Such a one is found by its id, and is in no list.
	Made func(id string) *graph.Action

	graph *graph.Graph
	// declared stacks the declarations of each id. The last is the one served.
	declared ordered.Map[string, []*graph.Action]
	// byPage caches OnPage until a declaration comes or goes.
	byPage map[string][]*graph.Action
	// deciding caches Deciding likewise, unless it is nil.
	deciding  []*graph.Action
	structure *structure
}

// Get returns an action, or nil.
func (c *Catalog) Get(id string) *graph.Action {
	if action := c.graph.Actions.Get(id); action != nil {
		return action
	}
	if stack := c.declared.Get(id); stack != nil {
		return stack[len(stack)-1]
	}
	if c.Made != nil {
		return c.Made(id)
	}
	return nil
}

// Require is Get, with an error that lists the actions.
func (c *Catalog) Require(id string) (*graph.Action, error) {
	if action := c.Get(id); action != nil {
		return action, nil
	}
	return nil, errors.New(host.Prefix + "there is no action " + text.Quote(id) + ". The actions are: " + text.List(IDs(c.All())) + ".")
}

// All returns every action in action order.
func (c *Catalog) All() []*graph.Action {
	actions := c.graph.Actions.Values()
	for _, stack := range c.declared.All() {
		actions = append(actions, stack[len(stack)-1])
	}
	return actions
}

// OnPage returns the actions that a page offers, in action order. The caller must not change the slice.
func (c *Catalog) OnPage(page string) []*graph.Action {
	actions, cached := c.byPage[page]
	if !cached && c.graph.Pages.Has(page) {
		actions = slices.Clone(slices.DeleteFunc(c.All(), func(a *graph.Action) bool { return !a.OfferedOn(page) }))
		c.byPage[page] = actions
	}
	return actions
}

// Deciding returns the actions that declare humanDecides, in action order. The caller must not change the slice.
func (c *Catalog) Deciding() []*graph.Action {
	if c.deciding == nil {
		c.deciding = slices.Clone(slices.DeleteFunc(c.All(), func(a *graph.Action) bool { return a.HumanDecides == nil }))
	}
	return c.deciding
}

// declare reports whether the id was declared already.
func (c *Catalog) declare(action *graph.Action) (stacked bool) {
	stack := c.declared.Get(action.ID)
	action.Retain()
	c.restack(action, append(stack, action))
	return stack != nil
}

func (c *Catalog) withdraw(action *graph.Action) {
	c.restack(action, slices.DeleteFunc(c.declared.Get(action.ID), func(a *graph.Action) bool { return a == action }))
	action.Release()
}

func (c *Catalog) restack(action *graph.Action, stack []*graph.Action) {
	if len(stack) == 0 {
		c.declared.Delete(action.ID)
	} else {
		c.declared.Set(action.ID, stack)
	}
	delete(c.byPage, action.On[0])
	c.deciding = nil
	c.Revision++
	c.structure.revision++
	c.structure.set(declaredPart, action.ID, presentIf(len(stack) > 0))
}

// IDs returns the id of each action.
func IDs(actions []*graph.Action) []string {
	ids := make([]string, len(actions))
	for i, action := range actions {
		ids[i] = action.ID
	}
	return ids
}
