package drive

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// survey is what the page says of a use's controls, and of the declared actions that they could belong to.
type survey struct {
	guard *guard
	// own is nil if there is no control, or it cannot be seen.
	own    *protocol.Found
	to     *protocol.Found
	fields []*protocol.Found
	// inside has the controls of each gated action that are within the use's own, and links where each one's controls lead.
	inside, links []protocol.Result
}

// checkMap keeps a use from being a way round the map. It is planned as a declared action if it is just that.
func (p *planning) checkMap() {
	if p.Gesture == scrollGesture {
		p.answer(p.made(), nil)
		return
	}
	p.survey(func(s *survey) {
		if plan := p.asDeclared(s); plan != nil {
			p.answer(plan, nil)
		} else if action := p.setsOff(s); action != nil {
			p.answer(nil, &session.UseRefusal{Reason: settle.ElementGuarded, Action: action.ID,
				Why: "This belongs to an action of the map, which has its own conditions. Use that action with do_action, on its page."})
		} else {
			p.answer(p.made(), nil)
		}
	})
}

func (p *planning) survey(then func(*survey)) {
	s := &survey{guard: newUseGuard(p.session, p.to != nil)}
	for _, action := range p.onThisPage() {
		s.guard.plan.AddControl(&action.Control, protocol.ScopeFor(action, nil))
	}
	describe := func(c *session.Resolved) protocol.Query {
		if c == nil {
			return protocol.Query{}
		}
		return protocol.Query{Ref: c.Element, Want: protocol.Usability | protocol.Identity | protocol.Text, Limit: 1, Plan: &s.guard.plan}
	}
	queries := []protocol.Query{describe(p.own), describe(p.to)}
	for _, field := range p.fields {
		queries = append(queries, describe(field.Resolved))
	}
	for _, action := range s.guard.gated {
		var inside, links protocol.Query
		l, _ := action.Control.Locator.For(graph.Subject{})
		if l != nil && p.own != nil {
			inside = protocol.Query{Find: l, Under: p.own.Element, Want: protocol.Text, Limit: mostWeighed}
		}
		if l != nil && p.address != nil {
			links = protocol.Query{Find: l, Scope: protocol.ScopeFor(action, nil), Links: true}
		}
		queries = append(queries, inside, links)
	}
	p.hand.Read(queries, func(snapshot protocol.Snapshot, err error) {
		if err != nil {
			p.unreadable()
			return
		}
		for i, result := range snapshot.Results {
			var seen *protocol.Found
			if len(result.Found) == 1 && isVisible(result.Found[0]) {
				seen = &result.Found[0]
			}
			switch rest := i - 2 - len(p.fields); {
			case i == 0:
				s.own = seen
			case i == 1:
				s.to = seen
			case rest < 0:
				s.fields = append(s.fields, seen)
			case rest%2 == 0:
				s.inside = append(s.inside, result)
			default:
				s.links = append(s.links, result)
			}
		}
		then(s)
	})
}

func (p *planning) onThisPage() []*graph.Action {
	return p.session.Surface().Actions.OnPage(p.session.World().Node)
}

// asDeclared gives the fire of the declared action that the use amounts to, or nil.
// Of several on one control, a gated one that can be done comes first, and one that will be refused last.
func (p *planning) asDeclared(s *survey) *session.UsePlan {
	var ungated, held *session.UsePlan
	for _, action := range p.onThisPage() {
		plan := p.as(action, s)
		if plan == nil {
			continue
		}
		switch refusal, _ := p.session.Foresee(action); {
		case p.session.Gated(action) && refusal == nil:
			return plan
		case p.session.Gated(action):
			held = plan
		case refusal == nil && p.session.TakesInput(action, plan.Instance, plan.Payload):
			ungated = cmp.Or(ungated, plan)
		}
	}
	return cmp.Or(ungated, held)
}

// as puts the use in an action's terms, or gives nil if it is anything else or more.
func (p *planning) as(action *graph.Action, s *survey) *session.UsePlan {
	c := &action.Control
	if c.Kind == "url" && p.address != nil && p.fields == nil && p.sentForm() == nil && p.URL != graph.Back && (p.own == nil || p.Gesture == "click") {
		if href, isOwn := ownHref(action, p.here.Origin); isOwn && strings.TrimRight(href, "/") == strings.TrimRight(p.address.Unmasked(), "/") {
			return &session.UsePlan{Action: action}
		}
	}
	if s.own == nil || c.Locator == nil || c.Locator.Placeholders() != nil || !p.isGestureOf(c) {
		return nil
	}
	instance, isOwn := isControl(s.own, c.Locator, action)
	if !isOwn {
		return nil
	}
	var entries []value.Field
	for i, field := range p.fields {
		at := slices.IndexFunc(c.Fields, func(f graph.FormField) bool {
			row, isField := isControl(s.fields[i], f.Locator, action)
			return isField && (row == nil || *row == *instance) && field.Role != "radio" // The action's field is the whole group.
		})
		if at < 0 {
			return nil
		}
		entries = append(entries, value.F(c.Fields[at].Key, field.value))
	}
	schema, _ := action.Input.JSONSchema()
	return &session.UsePlan{Action: action, Instance: instance, Payload: payloadOf(entries, p.Input, schema.Get("type").Is("object"))}
}

func (p *planning) isGestureOf(c *graph.Control) bool {
	declared := c.Actuation
	switch {
	case c.SubmitKey:
		declared = "press"
	case declared == "" && takesText(p.own):
		declared = "type"
	case declared == "":
		declared = "click"
	}
	return declared == p.Gesture && p.to == nil && (p.key == "" || p.key == "Enter") && (p.Dialog == "" || p.Dialog == c.Dialog)
}

// isControl reports whether an element is the very one that a locator of an action finds, and in which row.
func isControl(f *protocol.Found, l *graph.Locator, action *graph.Action) (row *string, is bool) {
	if f == nil || len(f.Use.Paths) == 0 || len(f.Use.Paths[0]) == 0 {
		return nil, false
	}
	ancestry := f.Use.Paths[0].Ancestry()
	row, inside := ancestry.Inside(protocol.ScopeFor(action, nil))
	return row, inside && ancestry.Fits(l)
}

// setsOff gives a gated action that the use could set off or take part in, or nil.
func (p *planning) setsOff(s *survey) *graph.Action {
	for i, action := range s.guard.gated {
		reaches := func(f *protocol.Found, submits bool) bool { return f != nil && s.guard.reaches(action, f.Use, submits) }
		// What holds a control and nothing else may well have its handler.
		wraps := s.own != nil && slices.ContainsFunc(s.inside[i].Found, func(f protocol.Found) bool { return f.Ref != s.own.Ref && f.Text == s.own.Text })
		byKey := p.Gesture == "press" && isChordOf(action, keysOf(p.key))
		byTab := p.own != nil && p.own.Role == "tab" && action.Control.Tab != "" && namesTab(p.session.Graph(), action.Control.Tab, p.own.Name)
		byControl := !p.changesNothing() || action.Control.Actuation == "hover"
		if byControl && (reaches(s.own, p.submits()) || wraps || byTab) || byKey || reaches(s.to, false) || p.leadsTo(action, s.links[i].Addresses) ||
			slices.ContainsFunc(s.fields, func(f *protocol.Found) bool { return reaches(f, false) }) {
			return action
		}
	}
	return nil
}
