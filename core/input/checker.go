package input

import (
	"footfall/core/host"
	"footfall/core/value"
)

// Checker is how one session checks payloads. The zero Checker uses the built-in shape check.
type Checker struct {
	// SkipShape leaves JSON Schema inputs unchecked.
	SkipShape bool
	Warn      *host.Warner
}

// ReadChecker reads the option checkPayloadShape. compile is the host's compiler of full JSON Schema, or undefined.
func ReadChecker(option, _ value.Value) (Checker, error) {
	return Checker{SkipShape: option.IsFalse()}, nil
}

// Admit is called for each action as a session comes to know it, and may refuse its contract.
func (k *Checker) Admit(string, *Contract) error { return nil }

// Check returns what is wrong with an action's payload.
func (k *Checker) Check(_ string, c *Contract, payload value.Value) (issues string, ok bool) {
	return c.Check(payload, !k.SkipShape)
}
