package live

import (
	"footfall/core/graph"
	"footfall/sensor/protocol"
)

// Transcribe reads all that the page renders, and which of its elements the map's actions use.
func (p *Page) Transcribe(answer func(protocol.Transcribed, error)) {
	var b batch
	var actions []*graph.Action
	for _, action := range p.session.Surface().Actions.OnPage(p.session.World().Node) {
		// A locator with a placeholder is about no element until a fire fills it in.
		if l := action.Control.Locator; l != nil && l.Placeholders() == nil {
			actions = append(actions, action)
			b.ask(protocol.Query{Find: l, Scope: protocol.ScopeFor(action, nil), Limit: protocol.Every})
		}
	}
	whole := b.ask(protocol.Query{Want: protocol.Transcript})
	p.dom.Page.Read(b.queries, func(s protocol.Snapshot, err error) {
		if err != nil {
			answer(protocol.Transcribed{}, err)
			return
		}
		declared := map[int]protocol.Declared{}
		for i, action := range actions {
			for _, found := range s.Results[i].Found {
				if declared[found.Ref].ActionID == "" {
					declared[found.Ref] = protocol.Declared{ActionID: action.ID, Instance: found.Row}
				}
			}
		}
		answer(protocol.Transcribed{
			Text: s.Results[whole].Transcript, Document: s.Document.ID, Origin: s.Address.Origin, Href: s.Address.Unmasked(), Declared: declared,
		}, nil)
	})
}
