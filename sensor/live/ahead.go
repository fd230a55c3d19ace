package live

import (
	"strings"

	"footfall/core/graph"
	"footfall/core/session"
	"footfall/sensor/protocol"
)

// ReadAhead implements session.Page. It refreshes the session, fetches what a call will need from the page, and runs step with that at hand.
// If the page cannot be read, step runs all the same, and is as blind as it would have been.
func (p *Page) ReadAhead(intent session.Intent, step func()) {
	if p.options.AnswersAtOnce {
		p.Refresh(step)
		return
	}
	p.Refresh(func() {
		queries := p.dom.Rehearse(func() { p.rehearse(intent) })
		if queries == nil {
			step()
			return
		}
		p.dom.Read(queries, func(s protocol.Snapshot, err error) {
			if err != nil {
				step()
			} else {
				p.dom.With(protocol.AnswersTo(queries, s), step)
			}
		})
	})
}

func (p *Page) rehearse(intent session.Intent) {
	p.Text(intent.WholeText)
	surface := p.session.Surface()
	actions := surface.Actions.OnPage(p.session.World().Node)
	if intent.Made != nil {
		actions = []*graph.Action{intent.Made}
	}
	for _, action := range actions {
		if action == intent.Made || action.ID == intent.Action || strings.HasSuffix(action.ID, "."+intent.Action) {
			instance := intent.Instance
			if instance == nil {
				instance = surface.RecordOf(action)
			}
			p.View(action, instance, intent.Payload, true)
		}
	}
	if intent.Audit {
		p.Probe()
		_ = p.CheckSelectors() // Only its queries are wanted.
	}
}

// Standing returns what to read at each gesture on the current page, before the app's handlers.
// It covers actions that are not served too, since that very reading may show that they are.
func (p *Page) Standing() []protocol.Query {
	return p.dom.Rehearse(func() {
		p.BeforeGesture(false)
		for _, action := range p.session.Surface().Actions.OnPage(p.session.World().Node) {
			if p.session.Follows(action) {
				p.NewMarkedCheck(action, new(protocol.GestureRow))
			}
			if action.Control.Capture {
				p.Capture(action, new(protocol.GestureRow), &protocol.Element{Ref: protocol.EachRef}, nil, nil)
			}
		}
	})
}

// With runs a step with the answers to the standing queries at hand.
func (p *Page) With(answers *protocol.Answers, step func()) { p.dom.With(answers, step) }

// Describe implements session.Page.
func (p *Page) Describe(answer func(session.Tab)) {
	p.dom.Read(nil, func(s protocol.Snapshot, _ error) {
		answer(session.Tab{Title: s.Title, URL: s.Address.Origin + s.Address.Href, Departure: s.Departure})
	})
}
