package live

import (
	"footfall/core/graph"
	"footfall/sensor/protocol"
)

// Locate finds the refs of an action's control as it is drawn now, or failing that of its opener.
// Without an instance, it finds the control in each row.
func (p *Page) Locate(action *graph.Action, instance *string, answer func(refs []int)) {
	var b batch
	action = filledIn(action, graph.Subject{Instance: instance})
	var lookups []func(protocol.Snapshot) protocol.Result
	if control := action.Control; control.Locator != nil && action.OfferedOn(p.session.World().Node) {
		lookups = append(lookups, askOwn(&b, action, instance, protocol.Query{Find: control.Locator}))
		if control.Opener != nil {
			lookups = append(lookups, askOwn(&b, action, instance, protocol.Query{Find: control.Opener.Locator}))
		}
	}
	p.dom.Read(b.queries, func(s protocol.Snapshot, err error) {
		var refs []int
		for _, lookup := range lookups {
			if err != nil || refs != nil {
				break
			}
			for _, found := range lookup(s).Found {
				if found.Rendered {
					refs = append(refs, found.Ref)
				}
			}
		}
		answer(refs)
	})
}
