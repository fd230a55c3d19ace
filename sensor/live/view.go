package live

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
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
	p.look(0, action, on, instance, payload, whole, answer)
}

// LookAt is Look around the very element that a job is about to use.
func (p *Page) LookAt(control int, job *session.Job, answer func(approval.PageView)) {
	p.look(control, job.Action, job.Page, job.Instance, job.Payload, true, answer)
}

func (p *Page) look(control int, action *graph.Action, on string, instance *string, payload value.Value, whole bool, answer func(approval.PageView)) {
	var b batch
	action = filledIn(action, graph.Subject{Payload: payload, Instance: instance})
	secrets, describe := askSecrets(&b, action, instance, payload), func(protocol.Snapshot, *approval.PageView) {}
	drafts := askDrafts(&b, action, instance, payload)
	if whole {
		describe = askView(&b, control, action, action.NodeOn(on), instance, payload)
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
			view.Unseen += value.Print(s.Masked())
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
	if control.Locator != nil && (control.Actuation == "" || control.SetsValue()) && protocol.Content(payload).Given() {
		set = append(set, graph.FormField{Locator: control.Locator})
	}
	return set, unset
}

// askView reads what a yes is bound to: the address, what the action's page, containers and row show, its form, and the words around that.
func askView(b *batch, ref int, action *graph.Action, node *graph.Node, instance *string, payload value.Value) func(protocol.Snapshot, *approval.PageView) {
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
	set, unset := typedInto(&action.Control, payload)
	form := askForm(b, ref, action, instance, set, unset)
	return func(s protocol.Snapshot, view *approval.PageView) {
		control, words := form(s)
		var shows []value.Field
		for i, node := range slices.Backward(nodes) {
			read := readings[i](s, nil)
			shows = append(shows, value.F(node.Path, read))
			for _, f := range read.Fields() {
				words.Shows = append(words.Shows, approval.Entry{Label: wording.Spoken(f.Key), Value: f.Value, Blank: textsOf(f.Value) == nil})
			}
		}
		words.Fields = fieldEntries(action, control.Form, set, payload)
		for i, entry := range fieldEntries(action, control.Unmasked().Form, set, payload) {
			words.Fields[i].Differs = entry.Differs
		}
		seen, unseen := formValues(control)
		view.Shown = value.Object(value.F("address", value.String(s.Address.Href)), value.F("shows", value.Object(shows...)), value.F("form", seen))
		view.Words, view.Seen, view.Unseen = &words, value.Whole.Print(view.Shown), value.Whole.Print(unseen)
		view.Blind = !view.Seen.Judgeable() || !view.Unseen.Judgeable() || !words.Print().Judgeable()
		view.Unseen += words.Print()
	}
}

// askForm reads the form and the words around an action's control, which is the element ref unless that is 0.
// Until the control is showing, the words are those around its opener.
func askForm(b *batch, ref int, action *graph.Action, instance *string, set []graph.FormField, unset []*graph.Locator) func(protocol.Snapshot) (protocol.Found, approval.Words) {
	own := func(protocol.Snapshot) protocol.Result { return protocol.Result{} }
	opener := own
	q := protocol.Query{Find: action.Control.Locator, Want: protocol.Form | protocol.Identity, Unset: unset}
	for _, field := range set {
		q.Set = append(q.Set, field.Locator)
	}
	if ref != 0 {
		q.Find, q.Ref = nil, ref
	}
	if action.Control.Locator != nil {
		own = askOwn(b, action, instance, q)
	}
	if action.Control.Opener != nil && ref == 0 {
		opener = askOwn(b, action, instance, protocol.Query{Find: action.Control.Opener.Locator, Want: protocol.Form})
	}
	return func(s protocol.Snapshot) (protocol.Found, approval.Words) {
		control := likeliest(own(s))
		if action.Control.Opener != nil && ref == 0 && isBareMenuItem(control) {
			control = protocol.Found{Region: &protocol.Region{}}
		}
		// A control that shows on hovering has its region showing already.
		if control.Rendered || control.Region != nil && control.Region.Lines != nil && action.Control.Opener == nil {
			return control, regionWords(control.Region)
		}
		words := regionWords(likeliest(opener(s)).Region)
		words.Control, words.Unopened = nameIn(action.Control.Locator), true
		words.Gone = control.Region == nil || control.Region.Detached
		return control, words
	}
}

// isBareMenuItem reports whether a control says nothing of what it acts on. Its menu may well be another row's, fading out.
func isBareMenuItem(control protocol.Found) bool {
	return control.Element.Role() == "menuitem" && len(control.Form) == 0 && regionWords(control.Region).Sums == nil
}

// likeliest prefers a control in a dialog, which covers its namesakes on the page.
func likeliest(r protocol.Result) protocol.Found {
	for _, f := range slices.Backward(r.Found) {
		if f.Rendered && f.Region != nil && f.Region.Dialog {
			return f
		}
	}
	if f := foremost(r); f != nil {
		return *f
	}
	return protocol.Found{}
}

// formValues lists the fields that the input does not set. Those that are only near the control are no part of onPage.
func formValues(control protocol.Found) (seen, unseen value.Value) {
	var lists [2][]value.Value
	for _, field := range control.Form {
		list := &lists[0]
		if field.Hidden || field.Secret || field.Nearby {
			list = &lists[1]
		}
		if field.Set == 0 {
			*list = append(*list, value.Object(value.F("name", value.String(field.Name)), value.F("value", field.Value)))
		}
	}
	return value.Array(lists[0]...), value.Array(lists[1]...)
}
