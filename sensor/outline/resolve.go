package outline

import (
	"slices"
	"strings"

	"footfall/core/session"
)

const (
	mostCandidates = 8
	longestRecord  = 300
)

func staleRef() *session.OutlineRefusal {
	return &session.OutlineRefusal{Reason: session.StaleRef, Why: "That ref's control has gone, or is now about something else. Read the page again for a new ref."}
}

func (p *Page) byRef(ref string) *Control {
	ref = strings.Trim(ref, "[] ")
	if at := slices.IndexFunc(p.Controls, func(c *Control) bool { return c.Ref == ref }); at >= 0 {
		return p.Controls[at]
	}
	return nil
}

// find never guesses: it gives the one control that a target means, or the likeliest with its refusal.
func (p *Page) find(t session.Target) (*Control, *session.OutlineRefusal) {
	if t.Ref == "" && t.Field && isRef(t.Name) {
		t.Ref = t.Name
	}
	if t.Ref != "" {
		if c := p.byRef(t.Ref); c != nil {
			return c, nil
		}
		return nil, staleRef()
	}
	name := plain(t.Name)
	named := best(p.Controls, func(c *Control) int { return nameScore(c, t, name) })
	found := named
	if in := plain(t.In); in != "" {
		found = best(named, func(c *Control) int { return p.placeScore(c, in) })
	}
	found = best(found, func(c *Control) int {
		if p.modal != nil && p.modal.holds(c.node) {
			return 2
		}
		return 1
	})
	switch {
	case len(found) == 1 || len(found) > 1 && leadToOnePlace(found):
		return found[0], nil
	case len(found) > 1:
		return nil, p.refusal(session.ControlAmbiguous, "Several controls fit. Give one's ref, or words of its row or section as in.", found)
	case named == nil:
		named = best(p.Controls, func(c *Control) int { return likeness(c, t, name) })
	}
	return nil, p.refusal(session.ControlNotFound, "No control on the page fits. Use a ref from the outline.", named)
}

// isRef tells a ref from a field's name, such as "line1".
func isRef(s string) bool {
	return len(s) >= 6 && s[1] > '9' && looksLikeRef(s+"]") && s[2] <= '9'
}

// plain leaves out case, and the marks that forms put after a label.
func plain(name string) string { return strings.TrimRight(strings.ToLower(squash(name)), " *:") }

// best keeps those with the highest score above 0.
func best(controls []*Control, score func(*Control) int) (found []*Control) {
	highest := 1
	for _, c := range controls {
		switch s := score(c); {
		case s > highest:
			highest, found = s, []*Control{c}
		case s == highest:
			found = append(found, c)
		}
	}
	return found
}

func nameScore(c *Control, t session.Target, name string) int {
	switch {
	case t.Role != "" && c.Role != t.Role && c.line.Role != t.Role, t.Role == "" && c.IsPart, t.Field && !c.HoldsValue():
		return 0
	case plain(c.Name) == name:
		return 2
	case name != "" && (plain(c.Shows) == name || plain(c.Hint) == name || t.Field && c.node.get("name") == t.Name):
		return 1
	case name != "" && c.Name == "" && c.Role == "combobox" && !c.node.is("select") && plain(c.Value) == name:
		// A drawn list with no name often shows its label as its text.
		return 1
	case c.line.Role == "row" && slices.ContainsFunc(c.line.Texts, func(cell string) bool { return plain(cell) == name }):
		return 1
	}
	return 0
}

func likeness(c *Control, t session.Target, name string) (score int) {
	if t.Field && !c.HoldsValue() || c.IsPart {
		return 0
	}
	own := plain(c.Name + " " + c.Shows + " " + c.Hint)
	for word := range strings.FieldsSeq(name) {
		if strings.Contains(own, word) {
			score += 2
		}
	}
	if c.Role == t.Role || t.Field {
		score++
	}
	return score
}

// placeScore is highest for a whole cell of the control's row, and lowest for a heading or a part far above it.
func (p *Page) placeScore(c *Control, in string) int {
	score := 1000
	for l := c.line; l != nil; l, score = l.parent, score-4 {
		var texts []string
		if l != c.line || l.Role == "row" {
			texts = l.Texts
			if l.Control != nil {
				texts = append(slices.Clip(texts), l.Control.Name, l.Role)
			}
		}
		if l == c.line && c.record != nil && (l.parent == nil || l.parent.Role != "row") {
			texts = append(slices.Clip(texts), p.recordOf(c))
		}
		if l.heading != nil {
			texts = append(slices.Clip(texts), l.heading.Texts...)
		}
		if slices.ContainsFunc(texts, func(s string) bool { return plain(s) == in }) {
			return score + 1
		}
		if hasPhrase(plain(strings.Join(texts, " ")), in) || hasPhrase(plain(strings.Join(texts, " | ")), in) {
			return score
		}
	}
	if dialog := c.node.nearest(func(n *node) bool { return isDialog(n.role) }); dialog != nil && hasPhrase(plain(p.wordsOf(dialog)), in) {
		return 1
	}
	return 0
}

func leadToOnePlace(controls []*Control) bool {
	first := controls[0].node.get(":address")
	return !slices.ContainsFunc(controls, func(c *Control) bool {
		return c.Role != "link" || c.node.get(":address") != first || len(c.node.get("href")) <= 2 || !strings.HasPrefix(first, "http") || marksOf(c.node) != nil ||
			c.node.has("onclick") || c.node.get("href")[0] == '#' && c.node.get("href")[1] != '/'
	})
}

func (p *Page) refusal(reason, why string, candidates []*Control) *session.OutlineRefusal {
	all := p.print()
	candidates = candidates[:min(len(candidates), mostCandidates)]
	lines := withContext(all, false, func(at int) bool { return slices.Contains(candidates, all[at].line.Control) })
	room := session.OutlineRoom{Most: 2000, Cost: func(line string) int { return len(line) }}
	return &session.OutlineRefusal{Reason: reason, Why: why, Candidates: partOf(lines, 0, room).Text}
}

func (p *Page) wordsOf(n *node) string { return p.masker.Words(content(n, true)) }
