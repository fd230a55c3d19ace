package live

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Probed is one locator of the map, and how many elements it matches.
type Probed struct {
	// Owner is its action or node, or "" for the map's root.
	Owner   string
	Locator *graph.Locator
	Matches int

	scope protocol.Scope
}

// locators lists those of some actions and nodes, and of the root, each with the scope that it is looked up in.
func (p *Page) locators(actions []*graph.Action, nodes []*graph.Node) (all []Probed) {
	for _, action := range actions {
		for _, l := range action.Locators() {
			entry := Probed{Owner: action.ID, Locator: l, scope: protocol.ScopeFor(action, nil)}
			if at := slices.IndexFunc(action.Verify.Page, func(c graph.Check) bool { return c.Target == l }); at >= 0 && action.Verify.Page[at].InRow {
				entry.scope = entry.scope.Rows()
			} else if at >= 0 || l == action.RejectedWhen {
				entry.scope = nil
			}
			all = append(all, entry)
		}
	}
	for _, node := range nodes {
		for _, l := range node.Locators() {
			entry := Probed{Owner: node.Path, Locator: l}
			if l != node.Element {
				entry.scope = protocol.ScopeOf(node)
			}
			all = append(all, entry)
		}
	}
	for _, l := range p.session.Graph().PageState.Locators() {
		all = append(all, Probed{Locator: l})
	}
	return all
}

// Probe counts what each locator of the current page matches now. It is nil if the page does not answer at once.
func (p *Page) Probe() []Probed {
	at := p.session.World().Node
	all := p.locators(p.session.Surface().Actions.OnPage(at), p.nodes[at])
	var b batch
	for _, entry := range all {
		b.ask(protocol.Query{Find: entry.Locator, Scope: entry.scope})
	}
	snapshot, answered := protocol.ReadNow(p.dom, b.queries)
	if !answered {
		return nil
	}
	for i := range all {
		all[i].Matches = snapshot.Results[i].Count
	}
	return append([]Probed{}, all...)
}

// CheckSelectors returns an error that names the first selector which does not parse.
func (p *Page) CheckSelectors() error {
	var b batch
	var names []string
	ask := func(owner, field, selector string) {
		if selector != "" {
			b.ask(protocol.Query{Find: &graph.Locator{Selector: selector}, Want: protocol.Syntax})
			names = append(names, owner+" is faulty: "+text.Quote(field)+" is "+text.Quote(selector))
		}
	}
	nodes := p.session.Graph().Nodes.Values()
	for _, entry := range p.locators(p.session.Surface().Actions.All(), nodes) {
		for l := entry.Locator; l != nil; l = l.Within {
			ask(p.describe(entry.Owner), l.Field+".selector", l.Selector)
		}
	}
	for _, node := range nodes {
		if node.Rows != nil {
			ask(p.describe(node.Path), "rows.key", node.Rows.KeySelector)
		}
	}
	if b.queries == nil {
		return nil
	}
	snapshot, _ := protocol.ReadNow(p.dom, b.queries)
	if at := slices.IndexFunc(snapshot.Results, func(r protocol.Result) bool { return r.Faulty }); at >= 0 {
		return graph.ValidationError(host.Prefix + names[at] + ", which is not a CSS selector that this browser can read. Correct it.")
	}
	return nil
}

func (p *Page) describe(owner string) string {
	if node := p.session.Graph().Nodes.Get(owner); node != nil {
		return string(node.Kind) + " " + text.Quote(owner)
	} else if owner == "" {
		return "the map"
	}
	return "action " + text.Quote(owner)
}

// Encode writes the entry.
func (p Probed) Encode(w value.Writer) {
	w.Object()
	value.PutText(w, "owner", p.Owner)
	w.Key("field").String(p.Locator.Field)
	w.Key("matches").Int(p.Matches)
	w.End()
}
