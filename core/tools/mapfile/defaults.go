package mapfile

import (
	"slices"

	"footfall/core/input/decode"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
)

// ApplyDefaults gives the session of a map what its authored options leave open: approval is enforced, and shows the whole input.
// The map's policies and the limits of its inputs hold, and its closures keep actions from agents.
func ApplyDefaults(options *session.Options, authored value.Value, closures Closures) {
	options.FromMap, options.Approval.Perishable = true, true
	options.EnforcePrincipals = !authored.Get("enforcePrincipalPolicy").IsFalse()
	options.MapFault = inForce(closures, options).about
	options.StrictOnce = true
	if options.Approval.Mode == approval.Undecided {
		options.Approval.Mode = approval.Enforced
	}
	if options.Approval.Mode == approval.Enforced && !authored.Get("requireHumanApproval").Get("wholeInput").IsFalse() {
		options.Approval.WholeInput = true
	}
}

// inForce takes the faults of options from those that the session was given, which may have replaced the map's.
func inForce(closures Closures, options *session.Options) Closures {
	closures = slices.DeleteFunc(slices.Clone(closures), func(c Closure) bool {
		return c.Owner.Kind == "option" || c.Uncheckable && options.Payloads.Compile != nil
	})
	for _, fault := range options.Faults {
		if closes(fault) {
			fault.Path = "session." + fault.Path
			closures = append(closures, optionClosure(fault))
		}
	}
	return closures
}

// OptionWarnings words the faults in the options of a map's session, with what follows from each.
func OptionWarnings(faults []decode.Fault) []string {
	warnings := decode.Warnings(faults)
	for i, fault := range faults {
		if closes(fault) {
			warnings[i] = optionClosure(fault).Message
		}
	}
	return warnings
}
