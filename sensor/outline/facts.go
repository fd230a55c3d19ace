package outline

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/policy/explore"
	"footfall/core/session"
)

func (p *Page) recordOf(c *Control) string {
	for l := c.line; l != nil; l = l.parent {
		if l.Role == "row" && len(l.Texts) > 0 {
			return strings.Join(l.Texts, " | ")
		}
	}
	if c.record == nil {
		return ""
	}
	return p.wordsOf(c.record)
}

// within gives the name of the nearest part or heading that a control stands under.
func within(c *Control) string {
	for l := c.line; l != nil; l = l.parent {
		switch {
		case l != c.line && l.Control != nil && l.Control.IsPart && l.Control.Name != "":
			return l.Control.Name
		case l.heading != nil:
			return l.heading.Texts[0]
		}
	}
	return ""
}

func marksOf(n *node) (marks []string) {
	for _, name := range explore.WriteMarks {
		if n.has(name) {
			marks = append(marks, name)
		}
	}
	return marks
}

func (p *Page) resolved(c *Control) session.Resolved {
	n := c.node
	facts := explore.Control{
		Ref: c.Ref, Role: c.Role, Name: c.Name, Tag: c.Tag, Type: c.Type, Record: clip(p.recordOf(c), longestRecord), Page: p.source.Origin + p.source.Href,
		Href: n.get("href"), Address: n.get(":address"), SameOrigin: p.isOwn(n.get(":address")), Marks: marksOf(n),
		Popup: n.get("aria-haspopup"), Expands: n.has("aria-expanded"), Submits: n.has(":submits"), Secret: n.has(":secret"),
	}
	facts.Within = within(c)
	facts.HasTwin = slices.ContainsFunc(p.Controls, func(other *Control) bool {
		return other != c && other.Role == c.Role && other.Name == c.Name && other.Hint == c.Hint && within(other) == facts.Within &&
			clip(p.recordOf(other), longestRecord) == facts.Record
	})
	if facts.Name == "" {
		facts.Name = c.Hint
	}
	if at := n.number(":form"); 0 < at && at <= len(p.forms) {
		method, address, _ := strings.Cut(p.forms[at-1], " ")
		facts.Form = &explore.Form{Address: address, Method: strings.ToLower(method), SameOrigin: p.isOwn(address)}
	}
	form := n.nearest(func(at *node) bool { return at.is("form") })
	if form != nil {
		facts.Marks = append(facts.Marks, marksOf(form)...)
	}
	facts.InSearch = n.nearest(func(at *node) bool { return at.role == "search" }) != nil || form != nil && onlySearches(form)
	hasNamesake := slices.ContainsFunc(p.Controls, func(other *Control) bool {
		return other != c && other.Role == c.Role && other.Name == c.Name && other.Hint == c.Hint
	})
	return session.Resolved{Control: facts, Element: c.Element, Editable: n.has(":editable"), HasNamesake: hasNamesake, Sender: p.senderOf(c, form)}
}

// senderOf gives nil unless the control is a field of a form.
func (p *Page) senderOf(field *Control, form *node) *explore.Control {
	if !field.HoldsValue() || !field.node.has(":form") {
		return nil
	}
	sender := best(p.Controls, func(c *Control) int {
		switch isOfForm := c.node.get(":form") == field.node.get(":form") || form != nil && form.holds(c.node); {
		case isOfForm && c.node.has(":submits"):
			return 2
		case isOfForm && c.HoldsValue():
			return 1
		}
		return 0
	})[0]
	return &explore.Control{Ref: sender.Ref, Role: sender.Role, Name: cmp.Or(sender.Name, sender.Hint), Record: clip(p.recordOf(sender), longestRecord)}
}

func onlySearches(form *node) bool {
	var fields []string
	form.each(func(n *node) bool {
		if n.role == "textbox" || n.role == "searchbox" || n.role == "spinbutton" {
			fields = append(fields, n.role)
		}
		return true
	})
	return len(fields) == 1 && fields[0] == "searchbox"
}
