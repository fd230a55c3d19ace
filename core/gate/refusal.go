package gate

import (
	"footfall/core/filter"
	"footfall/core/surface"
	"footfall/core/value"
)

// Reason says which gate refused.
type Reason string

// The reasons, in the order of their gates.
const (
	BlockedByOverlay  Reason = "BLOCKED_BY_OVERLAY"
	NodeNotVisible    Reason = "NODE_NOT_VISIBLE"
	InstanceRequired  Reason = "INSTANCE_REQUIRED"
	InstanceUnknown   Reason = "INSTANCE_UNKNOWN"
	StillMounting     Reason = "STILL_MOUNTING"
	UnknownAffordance Reason = "UNKNOWN_AFFORDANCE"
	StaleCursor       Reason = "STALE_CURSOR"
	NotOnNode         Reason = "NOT_ON_NODE"
	GuardFailed       Reason = "GUARD_FAILED"
	PayloadInvalid    Reason = "PAYLOAD_INVALID"
	ToolDisabled      Reason = "TOOL_DISABLED"
	NotMaterialized   Reason = "NOT_MATERIALIZED"
)

// Refusal is a no, with what the caller needs to get through. Fields that do not apply to its reason are zero.
type Refusal struct {
	Reason   Reason
	ActionID string
	// Overlay is the modal in the way.
	Overlay string
	// Node is the hidden or unmounted node, or for NotOnNode the cursor.
	Node      *string
	Instances *surface.Instances
	// Verdict says whether an unknown instance is known not to exist.
	Verdict   string
	Available []string
	Version   *int
	Evidence  []filter.Evidence
	Issues    *string
	// Gesture is the action's binding: what a person would do instead.
	Gesture value.Value
}

// Encode writes the refusal.
func (r *Refusal) Encode(w value.Writer) {
	w.Object()
	w.Key("ok").Bool(false)
	w.Key("reason").String(string(r.Reason))
	value.PutText(w, "affordanceId", r.ActionID)
	value.PutText(w, "overlay", r.Overlay)
	value.PutGiven(w, "node", r.Node)
	if r.Instances != nil {
		r.Instances.PutFields(w)
	}
	value.PutText(w, "verdict", r.Verdict)
	value.PutStrings(w, "available", r.Available)
	if r.Version != nil {
		w.Key("version").Int(*r.Version)
	}
	value.PutAll(w, "evidence", r.Evidence)
	value.PutGiven(w, "issues", r.Issues)
	if r.Gesture.Given() {
		w.Key("gesture").Constant(r.Gesture)
	}
	w.End()
}
