package approval

import (
	"math"

	"footfall/core/input/decode"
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
	// Perishable ends a yes when an agent changes something else, and after ten minutes unless ExpiresAfterMs is given.
	Perishable bool
	// WholeInput shows and compares an input of any size.
	WholeInput bool
}

// Ignoring a mistyped duration would make a yes last for ever, so it is refused.
func durationKey(name string) decode.Key {
	return decode.Row(name, decode.Number(math.Inf(-1), math.Inf(1), "a number of milliseconds"), decode.Nullable)
}

// PolicyShape describes the option requireHumanApproval.
var PolicyShape = decode.Either(decode.Bool, decode.Object(decode.WarnOfOthers,
	durationKey("expiresAfterMs"),
	decode.Safeguard("refuseWhenWorldMoved"),
	decode.Safeguard("wholeInput"),
))

// ReadPolicy reads an option that was checked against PolicyShape. Only what clearly says no turns enforcement off.
func ReadPolicy(authored value.Value) Policy {
	if authored.IsNullish() {
		return Policy{}
	}
	if authored.IsFalse() {
		return Policy{Mode: Recording}
	}
	return Policy{
		Mode: Enforced, ExpiresAfterMs: decode.GivenNumber(authored.Get("expiresAfterMs")),
		RefuseWhenWorldMoved: decode.SwitchedOn(authored.Get("refuseWhenWorldMoved")), WholeInput: decode.SwitchedOn(authored.Get("wholeInput")),
	}
}

// ReadDuration reads how long a yes lasts, or nil.
func ReadDuration(options value.Value, key string) (*float64, error) {
	if _, err := decode.Object(decode.IgnoreOthers, durationKey(key)).Options(options); err != nil {
		return nil, err
	}
	return decode.GivenNumber(options.Get(key)), nil
}
