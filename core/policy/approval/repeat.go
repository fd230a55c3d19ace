package approval

import (
	"footfall/core/policy/once"
	"footfall/core/value"
)

// Repeating makes a question one about doing again what was done before, unless prior is nil.
// A yes to it is for repeating that very doing, and no standing approval answers it.
func (q Question) Repeating(prior *once.Done) Question {
	if prior != nil {
		q.Repeat = prior
		q.View.Unseen += value.Print("repeats " + prior.Name)
	}
	return q
}
