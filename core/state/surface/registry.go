package surface

import (
	"slices"
	"strconv"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/value"
)

// Binding is a handler with its switch and its busy label.
type Binding struct {
	// Key is an action id, or for one card of a repeating container Key(id, instance).
	Key, Group string
	// CardOf is the action id, if the binding is one card's.
	CardOf       string
	Handler      value.Value
	Enabled      bool
	Busy         *string
	RegisteredAt float64

	order       int
	removed     bool
	whenRemoved func()
}

// WhenRemoved calls f when the binding is unregistered or replaced, or at once if it has been.
func (b *Binding) WhenRemoved(f func()) {
	b.whenRemoved = f
	if b.removed {
		f()
	}
}

// Key returns where a binding is filed. No action id contains a bracket, so keys cannot collide.
func Key(actionID string, instance *string) string {
	if instance == nil {
		return actionID
	}
	return actionID + "[" + *instance + "]"
}

// Registry files one binding under each key. The zero Registry is empty.
type Registry struct {
	bindings  ordered.Map[string, *Binding]
	groups    map[string]map[*Binding]struct{}
	cards     map[string]int
	filed     int
	structure *structure
}

// Register files a binding. If that replaces another, which is then gone for good, it returns a warning.
func (r *Registry) Register(b *Binding) (warning string) {
	if r.groups == nil {
		r.groups, r.cards = map[string]map[*Binding]struct{}{}, map[string]int{}
	}
	b.Handler.Retain()
	r.filed++
	b.order = r.filed
	if old := r.bindings.Get(b.Key); old != nil {
		b.order = old.order
		r.forget(old)
		warning = text.Quote(b.Key) + " was bound by " + text.Quote(old.Group) + " and is now bound by " +
			text.Quote(b.Group) + ". Only the newer handler runs. Release the older group first."
	}
	r.bindings.Set(b.Key, b)
	if r.groups[b.Group] == nil {
		r.groups[b.Group] = map[*Binding]struct{}{}
	}
	r.groups[b.Group][b] = struct{}{}
	r.cards[b.CardOf]++
	r.track(b)
	return warning
}

// UnregisterGroup removes the bindings that a group still owns, and returns their keys.
func (r *Registry) UnregisterGroup(group string) []string {
	var owned []*Binding
	for b := range r.groups[group] {
		owned = append(owned, b)
	}
	slices.SortFunc(owned, func(a, b *Binding) int { return a.order - b.order })
	keys := make([]string, len(owned))
	for i, b := range owned {
		keys[i] = b.Key
		r.forget(b)
		r.bindings.Delete(b.Key)
		r.structure.set(bindingPart, b.Key, "")
	}
	return keys
}

func (r *Registry) forget(b *Binding) {
	delete(r.groups[b.Group], b)
	if len(r.groups[b.Group]) == 0 {
		delete(r.groups, b.Group)
	}
	r.cards[b.CardOf]--
	b.Handler.Release()
	b.removed = true
	if b.whenRemoved != nil {
		b.whenRemoved()
	}
}

// Get returns the binding under a key, or nil.
func (r *Registry) Get(key string) *Binding { return r.bindings.Get(key) }

// All returns the bindings in the order that their keys were first bound.
func (r *Registry) All() []*Binding { return r.bindings.Values() }

// Any reports whether anything is bound.
func (r *Registry) Any() bool { return r.bindings.Len() > 0 }

// SetEnabled switches a binding, and reports whether that changed anything.
func (r *Registry) SetEnabled(key string, enabled bool) bool {
	b := r.Get(key)
	if b == nil || b.Enabled == enabled {
		return false
	}
	b.Enabled = enabled
	r.track(b)
	return true
}

// SetBusy sets or clears a binding's label, and reports whether that changed anything.
func (r *Registry) SetBusy(key string, label *string) bool {
	b := r.Get(key)
	if b == nil || b.Busy == label || b.Busy != nil && label != nil && *b.Busy == *label {
		return false
	}
	b.Busy = label
	r.track(b)
	return true
}

// track leaves ordinary cards out of the structure, so that scrolling a list makes no plan stale.
func (r *Registry) track(b *Binding) {
	setting := strconv.FormatBool(b.Enabled)
	if b.Busy != nil {
		setting += " " + *b.Busy
	} else if b.CardOf != "" && b.Enabled {
		setting = ""
	}
	r.structure.set(bindingPart, b.Key, setting)
}

// Encode writes the binding.
func (b *Binding) Encode(w value.Writer) {
	w.Object()
	w.Key("affordanceId").String(b.Key)
	w.Key("group").String(b.Group)
	w.Key("handler").Value(b.Handler)
	w.Key("registeredAt").Number(b.RegisteredAt)
	w.Key("enabled").Bool(b.Enabled)
	value.PutGiven(w, "busy", b.Busy)
	w.End()
}
