package live

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// askOwn looks one of an action's elements up in its scope, or failing that in a popup that its opener may have opened.
func askOwn(b *batch, action *graph.Action, instance *string, q protocol.Query) func(protocol.Snapshot) protocol.Result {
	q.Scope, q.Want, q.Limit = protocol.ScopeFor(action, instance), q.Want|protocol.Rendered, mostCandidates
	inScope := b.ask(q)
	inPopup := inScope
	if action.Control.Opener != nil && q.Scope != nil {
		q.Scope, q.OutsideRowsOf = nil, q.Scope.RowsNode()
		inPopup = b.ask(q)
	}
	return func(s protocol.Snapshot) protocol.Result {
		if !anyRendered(s.Results[inScope]) && anyRendered(s.Results[inPopup]) {
			return s.Results[inPopup]
		}
		return s.Results[inScope]
	}
}

const mostCandidates = 50

// View implements session.Page. A page that does not answer at once is taken to be all secrets, and not to be approved.
func (p *Page) View(action *graph.Action, instance *string, payload value.Value, whole bool) approval.PageView {
	view := &approval.PageView{Secrets: value.Secrets{Whole: true}, Blind: true}
	p.Look(action, p.session.World().Node, instance, payload, whole, func(seen approval.PageView) { view = &seen })
	return *view
}

// Look is View for a caller that can wait. on is the page of the fire, from which its own claim may have moved the cursor.
func (p *Page) Look(action *graph.Action, on string, instance *string, payload value.Value, whole bool, answer func(approval.PageView)) {
	var b batch
	secrets, describe := askSecrets(&b, action, instance, payload), func(protocol.Snapshot, *approval.PageView) {}
	drafts := askDrafts(&b, action, instance, payload)
	if whole {
		describe = askView(&b, action, action.NodeOn(on), instance, payload)
	} else if b.queries == nil {
		answer(approval.PageView{Secrets: secrets(protocol.Snapshot{})})
		return
	}
	p.dom.Read(b.queries, func(s protocol.Snapshot, err error) {
		view := approval.PageView{Secrets: value.Secrets{Whole: true}, Blind: err != nil}
		if err == nil {
			view.Secrets = secrets(s)
			drafts(s, &view)
			describe(s, &view)
		}
		answer(view)
	})
}

// typedInto lists the fields that a payload sets. The action's own control has no key.
func typedInto(control *graph.Control, payload value.Value) (set []graph.FormField, unset []*graph.Locator) {
	for _, field := range control.Fields {
		if payload.Get(field.Key).Given() {
			set = append(set, field)
		} else {
			unset = append(unset, field.Locator)
		}
	}
	if control.Locator != nil && slices.Contains([]string{"", "type", "select", "check"}, control.Actuation) && protocol.Content(payload).Given() {
		set = append(set, graph.FormField{Locator: control.Locator})
	}
	return set, unset
}

// askView reads what a yes is bound to: the address, what the action's page, containers and row show, and its form's other values.
func askView(b *batch, action *graph.Action, node *graph.Node, instance *string, payload value.Value) func(protocol.Snapshot, *approval.PageView) {
	var nodes []*graph.Node
	var readings []func(protocol.Snapshot, *string) value.Value
	for ; node != nil; node = node.Parent {
		if scope := protocol.ScopeOf(node); node.Shows != nil {
			if instance != nil {
				scope = scope.WithKeys([]string{*instance})
			}
			nodes, readings = append(nodes, node), append(readings, askReadings(b, node.Shows, scope))
		}
	}
	form := func(protocol.Snapshot) protocol.Result { return protocol.Result{} }
	if action.Control.Locator != nil {
		q := protocol.Query{Find: action.Control.Locator, Want: protocol.Form}
		var set []graph.FormField
		set, q.Unset = typedInto(&action.Control, payload)
		for _, field := range set {
			q.Set = append(q.Set, field.Locator)
		}
		form = askOwn(b, action, instance, q)
	}
	return func(s protocol.Snapshot, view *approval.PageView) {
		var shows []value.Field
		for i, node := range slices.Backward(nodes) {
			shows = append(shows, value.F(node.Path, readings[i](s, nil)))
		}
		seen, unseen := formValues(foremost(form(s)))
		view.Shown = value.Object(value.F("address", value.String(s.Address.Href)), value.F("shows", value.Object(shows...)), value.F("form", seen))
		view.Seen, view.Unseen = value.Whole.Print(view.Shown), value.Whole.Print(unseen)
		view.Blind = !view.Seen.Judgeable() || !view.Unseen.Judgeable()
	}
}

func formValues(control *protocol.Found) (seen, unseen value.Value) {
	var lists [2][]value.Value
	if control != nil {
		for _, field := range control.Form {
			list := &lists[0]
			if field.Hidden || field.Secret {
				list = &lists[1]
			}
			*list = append(*list, value.Object(value.F("name", value.String(field.Name)), value.F("value", field.Value)))
		}
	}
	return value.Array(lists[0]...), value.Array(lists[1]...)
}
