package approval

import (
	"math"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/value"
)

// Mode is what a session does about approval.
type Mode uint8

// The modes. In the first two the journal only describes what happened.
const (
	// Undecided records, and warns when an agent does something high-effect without having asked.
	Undecided Mode = iota
	Recording
	// Enforced refuses an agent that cannot point at a person's yes.
	Enforced
)

// Policy is a session's terms of approval.
type Policy struct {
	Mode Mode
	// ExpiresAfterMs is how long a yes stays good, if not for ever.
	ExpiresAfterMs *float64
	// RefuseWhenWorldMoved ends a yes at the next state report.
	RefuseWhenWorldMoved bool
	// WholeInput shows and compares an input of any size.
	WholeInput bool
}

// ReadPolicy reads the option requireHumanApproval. It errs on the side of enforcing: only what clearly says no turns that off.
func ReadPolicy(authored value.Value) (p Policy, err error) {
	if authored.IsNullish() {
		return Policy{}, nil
	}
	if authored.IsFalse() {
		return Policy{Mode: Recording}, nil
	}
	p = Policy{Mode: Enforced, RefuseWhenWorldMoved: authored.Get("refuseWhenWorldMoved").IsTrue(), WholeInput: authored.Get("wholeInput").IsTrue()}
	p.ExpiresAfterMs, err = ReadDuration(authored, "expiresAfterMs")
	return p, err
}

// ReadDuration reads how long a yes lasts, or nil. Ignoring a mistyped one would make the yes last for ever.
func ReadDuration(options value.Value, key string) (*float64, error) {
	switch given := options.Get(key); {
	case given.IsNullish():
		return nil, nil
	case given.Kind() == value.KindNumber && !math.IsNaN(given.Num()):
		return new(given.Num()), nil
	default:
		return nil, value.TypeError(host.Prefix + text.Quote(key) + " must be a number of milliseconds, not " + given.Literal() + ".")
	}
}
