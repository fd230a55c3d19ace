package gate

import (
	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/core/world"
)

// addressFilled gives the router its address. Like wired, it binds only agents.
func addressFilled(b *Books, a *Attempt) *Refusal {
	if a.RecordOnly || !b.Surface.ByRouter(a.Action, a.Instance) {
		return nil
	}
	href, unusable := a.Action.Address(a.Payload)
	switch {
	case unusable == nil:
		a.Handler = b.Surface.Navigator(href)
	case a.Source != world.Agent:
		a.Handler = value.Undefined
	default:
		issues := "The address of " + text.Quote(a.Action.GoTo) + " needs " + text.List(unusable) + ` from the input, as a number or as text other than "", "." and "..".`
		return &Refusal{Reason: PayloadUnusable, Fields: unusable, Issues: &issues}
	}
	return nil
}
