package world

import "footfall/core/value"

// Principal is who acted.
type Principal string

// The principals.
const (
	User    Principal = "user"
	Agent   Principal = "agent"
	System  Principal = "system"
	Unknown Principal = "unknown"
)

// Valid reports whether p is one of the four principals.
func (p Principal) Valid() bool { return p == User || p == Agent || p == System || p == Unknown }

// ActorKind returns what a policy calls the principal. Unknown has no kind, so it is on no list.
func (p Principal) ActorKind() string {
	switch p {
	case User:
		return "human"
	case Unknown:
		return ""
	default:
		return string(p)
	}
}

// Stimulus is the kind of something that happened without a fire.
type Stimulus string

// The stimuli.
const (
	Navigation      Stimulus = "navigation"
	Timeout         Stimulus = "timeout"
	Push            Stimulus = "push"
	StructureSwap   Stimulus = "structure-swap"
	Corrected       Stimulus = "correction"
	UnknownStimulus Stimulus = "unknown"
)

// Cause is what a record is about: an action that was fired, or else a stimulus.
type Cause struct {
	ActionID string
	// Does is the action's description at the time, so it outlives an unmount.
	Does      string
	Stimulus  Stimulus
	Principal Principal
	// Inferred marks a fire that nobody announced.
	Inferred bool
}

// Fired reports whether the cause is an action.
func (c Cause) Fired() bool { return c.ActionID != "" }

// Basis is the ground for believing that a record's principal did what it says.
type Basis string

// The bases.
const (
	CallerAsserted   Basis = "caller-asserted"
	NamedByReport    Basis = "named-by-report"
	HandlerWindow    Basis = "handler-window"
	ExternalReport   Basis = "external-report"
	DeclaredStimulus Basis = "declared-stimulus"
	QueueOrder       Basis = "queue-order"
	SignatureMatch   Basis = "signature-match"
	DirectCall       Basis = "direct-call"
	SensedClick      Basis = "sensed-click"
	NoBasis          Basis = "unknown"
)

var certainties = [...]string{"unknown", "inferred", "observed"}

func (b Basis) strength() int {
	switch b {
	case NoBasis:
		return 0
	case QueueOrder, SignatureMatch, SensedClick:
		return 1
	default:
		return 2
	}
}

// Attribution says who a record is credited to, and why.
type Attribution struct {
	Principal Principal
	Basis     Basis
}

// Certainty is "observed", "inferred" or "unknown".
func (a Attribution) Certainty() string { return certainties[a.Basis.strength()] }

// Restate takes a new basis, unless that would claim more certainty than before.
func (a *Attribution) Restate(basis Basis) {
	if basis.strength() <= a.Basis.strength() {
		a.Basis = basis
	}
}

// Encode writes the cause.
func (c *Cause) Encode(w value.Writer) {
	if c.Fired() {
		w.Row("kind affordanceId principal does")
		w.String("fired")
		w.String(c.ActionID)
		w.String(string(c.Principal))
		w.String(c.Does)
		value.PutFlag(w, "inferred", c.Inferred)
	} else {
		w.Row("kind stimulus principal")
		w.String("stimulus")
		w.String(string(c.Stimulus))
		w.String(string(c.Principal))
	}
	w.End()
}

// Encode writes the attribution.
func (a Attribution) Encode(w value.Writer) {
	w.Row("principal basis certainty")
	w.String(string(a.Principal))
	w.String(string(a.Basis))
	w.String(a.Certainty())
	w.End()
}
