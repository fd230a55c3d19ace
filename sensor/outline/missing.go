package outline

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/value"
)

const (
	mostLikely    = 3
	longestLikely = 60
	// leastLikeness takes more than the role alone, or one word in common.
	leastLikeness = 3.5
)

// Likeliest implements session.Outliner.
func (r *Reader) Likeliest(missing session.Missing, answer func([]session.Candidate)) {
	r.Page(func(p *Page, refusal *session.OutlineRefusal) {
		if refusal != nil {
			answer(nil)
			return
		}
		answer(p.likeliest(missing))
	})
}

func (p *Page) likeliest(m session.Missing) (candidates []session.Candidate) {
	var forms []*node
	for _, c := range p.Controls {
		if form := formOf(c); form != nil && slices.Contains(m.Beside, c.Element) {
			forms = append(forms, form)
		}
	}
	// sender is what Enter would press in the form of the action's fields.
	var sender *Control
	for _, c := range p.Controls {
		if sender == nil && m.Submits && c.node.has(":submits") && slices.Contains(forms, formOf(c)) && p.couldBe(c, m) {
			sender = c
		}
	}
	scores := map[*Control]float64{}
	var likely []*Control
	for _, c := range p.Controls {
		if p.couldBe(c, m) {
			scores[c] = resemblance(c, m, c == sender) + closeness(c, forms, sender)
		}
		if scores[c] >= leastLikeness {
			likely = append(likely, c)
		}
	}
	slices.SortStableFunc(likely, func(a, b *Control) int { return cmp.Compare(scores[b], scores[a]) })
	for _, c := range likely[:min(len(likely), mostLikely)] {
		words := c.Role + " " + value.String(clip(cmp.Or(c.Name, c.Hint), longestLikely)).Literal()
		candidates = append(candidates, session.Candidate{Ref: c.Ref, Element: c.Element, Words: words, Locators: p.locatorsFor(c, m)})
	}
	return candidates
}

func formOf(c *Control) *node {
	return c.node.nearest(func(n *node) bool { return n.is("form") || isDialog(n.role) })
}

// couldBe leaves out what is of another kind, in another place, or in use by the map already.
func (p *Page) couldBe(c *Control, m session.Missing) bool {
	isInPlace := func(n *node) bool {
		return slices.Contains(m.Inside, n.element()) || m.InPopup && (isDialog(n.role) || n.role == "menu")
	}
	return !c.IsPart && c.HoldsValue() == m.HoldsValue && c.ActionID == "" && !slices.Contains(m.Beside, c.Element) &&
		(p.modal == nil || p.modal.holds(c.node)) && (m.Inside == nil || c.node.nearest(isInPlace) != nil)
}

func resemblance(c *Control, m session.Missing, isSender bool) float64 {
	was := wordsIn(wordingOf(m.Locator))
	name, purpose, selector := wordsIn(c.Name+" "+c.Shows+" "+c.Hint), wordsIn(m.Purpose), wordsIn(m.Locator.Selector)
	marks := wordsIn(c.Tag + " " + c.Type + " " + c.node.get("name") + " " + c.node.get("data-testid") + " " + c.node.get("class"))
	known := slices.Concat(was, purpose, selector)
	if (c.record == nil || m.Inside == nil) && !m.HoldsValue && deletesMore(wordsIn(c.Name), known) {
		return -leastLikeness
	}
	score := 5*share(was, name) + 2*share(name, purpose) + share(was, marks) + 4*share(selector, slices.Concat(name, marks)) - strayWords(name, known, isSender)
	switch m.Locator.Role {
	case c.Role:
		score += 2
	case "":
		score += 1.5
	}
	return score
}

// closeness weighs where a control stands to the action's fields. If their form has a sender, what cannot send it is unlikely.
func closeness(c *Control, forms []*node, sender *Control) float64 {
	isInForm := slices.Contains(forms, formOf(c))
	switch {
	case sender == nil && isInForm:
		return 2
	case sender == nil:
		return 0
	case c == sender:
		return 4.25
	case !isInForm:
		return -2
	case c.node.has(":submits"):
		return 3
	}
	return 1
}

// locatorsFor gives those that may find a control, the sturdiest first. None has a secret, or words of the control's record.
func (p *Page) locatorsFor(c *Control, m session.Missing) (locators []value.Value) {
	isPlain := func(words string) bool {
		return words != "" && text.Len(words) <= longestLikely && p.masker.Words(words) == words && graph.ParseTemplate(words).Placeholders == nil &&
			(m.Instance == "" || !strings.Contains(words, m.Instance)) && !hasNewNumber(words, m.Locator)
	}
	if isPlain(c.trueName) && !p.namesRecord(c) {
		name := value.F("name", value.String(c.trueName))
		locators = append(locators, value.Object(value.F("role", value.String(c.Role)), name), value.Object(name))
	}
	for _, attribute := range []string{"data-testid", "name"} {
		if words := c.node.get(attribute); isPlain(words) && !strings.ContainsAny(words, "\"\\\n") {
			locators = append(locators, value.Object(value.F("selector", value.String(c.Tag+"["+attribute+`="`+words+`"]`))))
		}
	}
	return locators
}

// hasNewNumber reports whether some words have a number that the old locator lacked, which may be a record's id or a count.
func hasNewNumber(words string, old *graph.Locator) bool {
	known := text.DigitRuns(wordingOf(old) + " " + old.Selector)
	return slices.ContainsFunc(text.DigitRuns(words), func(number string) bool { return !slices.Contains(known, number) })
}

// wordingOf joins the names and the text that a locator asks for.
func wordingOf(l *graph.Locator) (wording string) {
	for _, pattern := range append(slices.Clip(l.Names), l.Text) {
		wording += " " + strings.Join(pattern, " ")
	}
	return wording
}

// namesRecord reports whether a control in a row may have a name that no other row would give it.
func (p *Page) namesRecord(c *Control) bool {
	if c.record == nil || slices.ContainsFunc(p.Controls, func(other *Control) bool { return other.record != c.record && other.Name == c.Name }) {
		return false
	}
	others := wordsIn(strings.Replace(p.wordsOf(c.record), c.Name, "", 1))
	return c.Role == "link" || slices.ContainsFunc(wordsIn(c.Name), func(word string) bool { return slices.Contains(others, word) })
}
