package live

import (
	"strings"

	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Call is what a caller is about to do, as far as that decides what is read.
type Call struct {
	// Action is an id, the last parts of one, or "".
	Action   string
	Instance *string
	Payload  value.Value
	// Audit provides for Probe and CheckSelectors too.
	Audit bool
}

// ReadAhead refreshes the session, fetches what a call will need from the page, and runs step with that at hand.
// If the page cannot be read, step runs all the same, and is as blind as it would have been.
func (p *Page) ReadAhead(call Call, step func()) {
	p.Refresh(func() {
		queries := p.dom.Rehearse(func() { p.rehearse(call) })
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

func (p *Page) rehearse(call Call) {
	p.Text()
	surface := p.session.Surface()
	for _, action := range surface.Actions.OnPage(p.session.World().Node) {
		if action.ID == call.Action || strings.HasSuffix(action.ID, "."+call.Action) {
			instance := call.Instance
			if instance == nil {
				instance = surface.RecordOf(action)
			}
			p.View(action, instance, call.Payload, true)
		}
	}
	if call.Audit {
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
			if action.Verify.Page != nil || action.RejectedWhen != nil {
				p.Glance(action, new(protocol.GestureRow))
			}
			if action.Control.Capture {
				p.Capture(action, new(protocol.GestureRow), &protocol.Element{Ref: protocol.EachRef}, nil)
			}
		}
	})
}

// With runs a step with the answers to the standing queries at hand.
func (p *Page) With(answers *protocol.Answers, step func()) { p.dom.With(answers, step) }
