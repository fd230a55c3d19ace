package live

import (
	"cmp"

	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// askDrafts finds the person's unsent text in the fields that a payload sets.
func askDrafts(b *batch, action *graph.Action, instance *string, payload value.Value) func(protocol.Snapshot, *approval.PageView) {
	set, _ := typedInto(&action.Control, payload)
	results := make([]func(protocol.Snapshot) protocol.Result, len(set))
	for i, field := range set {
		results[i] = askOwn(b, action, instance, protocol.Query{Find: field.Locator, Want: protocol.Unsent})
	}
	return func(s protocol.Snapshot, view *approval.PageView) {
		var replaces []value.Value
		for i, field := range set {
			given := protocol.Content(payload)
			if field.Key != "" {
				given = payload.Get(field.Key)
			}
			words, _ := protocol.TextOf(given)
			for _, f := range results[i](s).Found {
				if f.Draft.LostTo(words) {
					view.Drafts = append(view.Drafts, f.Draft.Edit)
					text := value.String(cmp.Or(f.Draft.Text, value.Redacted))
					replaces = append(replaces, value.Object(value.F("label", value.String(f.Draft.Label)), value.F("text", text)))
				}
			}
		}
		if replaces != nil {
			view.Replaces = value.Array(replaces...)
		}
	}
}
