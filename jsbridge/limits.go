package jsbridge

import (
	"errors"
	"slices"

	"footfall/core/host"
	"footfall/core/value"
)

// refusingItself lists the operations that answer oversized data in their own way, or only pass it on.
var refusingItself = []string{
	"callClosure", "compile", "readMap", "createSession", "portCall", "callTool", "resumeTool", "pageEvent", "gesture", "warn",
	"observeEffect",
}

// refuseOversized stops a call that was given more than can cross, or a name that is too long, before anything is recorded.
// What could not cross stands in place of a whole argument or of one of its fields.
func refuseOversized(operation string, args arguments) error {
	for i, arg := range args {
		why := ""
		switch {
		case i == 0 && (operation == "updateState" || operation == "fire" && !arg.IsString()):
		case arg.Kind() == value.KindUnreadable || i == 0 && arg.IsString():
			why = value.Oversized(arg)
		default:
			why = oversizedField(operation, arg)
		}
		if why != "" && !slices.Contains(refusingItself, operation) {
			return errors.New(host.Prefix + operation + " was refused, since what it was given cannot be read: " + why + ".")
		}
	}
	return nil
}

func oversizedField(operation string, arg value.Value) string {
	for i, item := range arg.Items() {
		if item.Kind() != value.KindUnreadable && len(item.Str()) <= value.LongestName {
			continue
		}
		key := ""
		if arg.Kind() == value.KindObject {
			key = arg.Keys()[i]
		}
		refusedAsData := operation == "fire" && key == "payload" || key == "by" && operation != "declineConfirm"
		if key == "instance" || item.Kind() == value.KindUnreadable && !refusedAsData {
			return value.Oversized(item)
		}
	}
	return ""
}
