package mapfile

import (
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
)

// ApplyDefaults gives the session of a map what its authored options leave open: approval is enforced, and shows the whole input.
func ApplyDefaults(options *session.Options, authored value.Value) {
	if options.Approval.Mode == approval.Undecided {
		options.Approval.Mode = approval.Enforced
	}
	if options.Approval.Mode == approval.Enforced && !authored.Get("requireHumanApproval").Get("wholeInput").IsFalse() {
		options.Approval.WholeInput = true
	}
}
