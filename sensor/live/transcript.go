package live

import (
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/sensor/protocol"
)

// Transcribe reads all that the page renders, and which of its elements the map's actions use. It tells the session where the gated ones lead.
func (p *Page) Transcribe(answer func(protocol.Transcribed, error)) {
	var b batch
	var actions []*graph.Action
	for _, action := range p.session.Surface().Actions.OnPage(p.session.World().Node) {
		// A locator with a placeholder is about no element until a fire fills it in.
		if l := action.Control.Locator; l != nil && l.Placeholders() == nil {
			actions = append(actions, action)
			b.ask(protocol.Query{Find: l, Scope: protocol.ScopeFor(action, nil), Limit: protocol.Every})
			var links protocol.Query
			if p.session.Gated(action) {
				links = protocol.Query{Find: l, Scope: protocol.ScopeFor(action, nil), Links: true}
			}
			b.ask(links)
		}
	}
	whole := b.ask(protocol.Query{Want: protocol.Transcript})
	p.dom.Page.Read(b.queries, func(s protocol.Snapshot, err error) {
		if err != nil {
			answer(protocol.Transcribed{}, err)
			return
		}
		declared := map[int]protocol.Declared{}
		var gated []session.GatedLink
		for i, action := range actions {
			controls, links := s.Results[2*i], s.Results[2*i+1]
			for _, address := range links.Addresses {
				gated = append(gated, session.GatedLink{ActionID: action.ID, Address: address.Href})
			}
			for _, found := range controls.Found {
				if declared[found.Ref].ActionID == "" {
					declared[found.Ref] = protocol.Declared{ActionID: action.ID, Instance: found.Row}
				}
			}
		}
		p.session.NoteGatedLinks(gated)
		answer(protocol.Transcribed{
			Text: s.Results[whole].Transcript, Document: s.Document.ID, Origin: s.Address.Origin, Href: s.Address.Unmasked(), Declared: declared,
		}, nil)
	})
}
