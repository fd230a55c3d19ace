package teach

import (
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
)

// check is what would prove an action. It was false before the gesture.
type check struct {
	declared value.Value
	words    string
	// rank is its place in checks. reads is the key of the field that it needs, or "".
	rank  int
	reads string
}

// checks has the signs of a result, from the one that says most. Each gives the zero check if the example lacks it.
var checks = []func(*example) check{
	(*example).message, (*example).entryInAddress, (*example).entryInPage, (*example).arrival,
	(*example).rowLeft, (*example).buttonReplaced, (*example).popup,
}

func (e *example) check() check {
	for rank, find := range checks {
		if c := find(e); c.declared.Given() {
			c.rank = rank
			return c
		}
	}
	return check{rank: len(checks)}
}

func target(css string, more ...value.Field) value.Value {
	return value.Sparse(append([]value.Field{value.F("target", bySelector(css))}, more...)...)
}

func (e *example) message() check {
	if e.writes() == nil && !e.submits || e.newErrors() != nil {
		return check{}
	}
	messages := e.newMessages()
	for _, m := range messages {
		if css := successSelector(m); css != "" {
			return check{declared: target(css), words: "A message of success appears"}
		}
	}
	for _, m := range slices.Backward(messages) {
		isApt := func(h handle) bool {
			return mentionsAny(h.word, "alert", "status", "toast", "flash", "snackbar", "notification", "notice", "message")
		}
		h, found := e.personal.best(m.handles, []string{"class", "role"}, isApt)
		if words := wordsOfSuccess(m.text, e.recordTexts()); found && words != "" {
			return check{declared: target(h.css, value.TextField("text", words)), words: "A message says " + text.Quote(words)}
		}
	}
	return check{}
}

// recordTexts adds what else a message may call the record by: the headings of its page, and what its form held already.
func (e *example) recordTexts() personal {
	texts := slices.Clone(e.personal)
	if e.before.page.parameter() != "" {
		texts = append(texts, e.before.headings...)
	}
	for _, f := range e.fields {
		if f.takesText {
			texts = include(texts, f.value)
		}
	}
	return texts
}

// entries lists the fields that were given a text which could be recognised.
func (e *example) entries() []field {
	return keep(e.inputs, func(f field) bool {
		return f.edited && !f.secret && !f.toggles && len(f.value) > 1 && !isMasked(f.value)
	})
}

func (e *example) entryInAddress() check {
	from, to := e.before.address, e.last().address
	for _, f := range e.entries() {
		c := check{reads: f.key, words: "The address has what was entered as " + text.Quote(f.label)}
		if i := slices.IndexFunc(to.query, func(q pair) bool { return q.value == f.value && !slices.Contains(from.query, q) }); i >= 0 && to.start == "/" {
			c.declared = mapedit.With(value.Undefined, []string{"query", to.query[i].key}, value.String(f.placeholder()))
			return c
		}
	}
	return check{}
}

// entryInPage needs a write, since a page may show an entry that it has sent nowhere. On another page only a heading will do:
// a list may put the next record out of sight.
func (e *example) entryInPage() check {
	if e.writes() == nil && e.requests != nil || e.writes() == nil && e.kind == "edit" {
		return check{}
	}
	for _, f := range e.entries() {
		for _, echo := range e.last().echoes {
			css := e.kinOf(echo)
			stood := slices.ContainsFunc(e.before.echoes, func(old element) bool { return old.sought == f.value && e.kinOf(old) == css })
			isMessage := slices.ContainsFunc(e.last().messages, func(m element) bool { return strings.Contains(m.text, echo.text) })
			isInSight := e.last().page == e.before.page || echo.inHeading && f.tag == "input"
			if echo.sought == f.value && css != "" && !stood && !isMessage && isInSight && echo.role != "option" {
				return check{declared: target(css, value.TextField("text", f.placeholder())), reads: f.key, words: "The page shows what was entered as " + text.Quote(f.label)}
			}
		}
	}
	return check{}
}

// kinOf gives a selector for the places where such entries show.
func (e *example) kinOf(echo element) string {
	const near = 3
	for _, handles := range append([][]handle{echo.handles}, echo.holders[:min(near, len(echo.holders))]...) {
		if h, found := e.personal.best(handles, slices.Concat(forTests, []string{"class", "id"}), always); found {
			return h.css
		}
		if h, found := e.personal.best(handles, []string{"tag"}, func(h handle) bool { return mentionsAny(h.word, "h1", "h2", "h3", "li", "td") }); found {
			return h.css
		}
	}
	return ""
}

func (e *example) arrival() check {
	from, to := e.before.page, e.last().page
	if from == to {
		return check{}
	}
	wanted := to.route
	path, _, _ := strings.Cut(to.route, "?")
	if path == to.route && route.Parse(path).Fits(e.before.address.segments) {
		wanted = ""
	}
	if wanted == "" && !to.element.Given() {
		return check{}
	}
	return check{declared: value.Sparse(value.TextField("route", wanted), value.F("target", to.element)), words: "The page becomes " + strings.TrimSpace(to.key())}
}

func (e *example) rowLeft() check {
	if e.list == nil || !e.last().rowGone || e.last().page != e.before.page {
		return check{}
	}
	return check{declared: target(e.list.selector, value.TextField("count", "fewer")), words: "The list has fewer rows"}
}

// buttonReplaced finds the "Reopen issue" that has taken the place of "Close issue".
func (e *example) buttonReplaced() check {
	own := e.control.name
	if e.writes() == nil || e.list != nil || e.last().hasControl(own) || e.last().page != e.before.page {
		return check{}
	}
	successors := keep(e.last().controls, func(c element) bool {
		isAkin := mentionsAny(c.name, wordsOf(own)...) || strings.HasSuffix(strings.ToLower(c.name), strings.ToLower(own))
		return c.role == e.control.role && isAkin && !e.before.hasControl(c.name) && e.personal.kind(handle{by: "label", word: c.name}) != ""
	})
	if len(successors) != 1 {
		return check{}
	}
	c := successors[0]
	return check{declared: value.Sparse(value.F("target", value.Sparse(value.TextField("role", c.role), value.TextField("name", c.name)))), words: text.Quote(c.name) + " appears"}
}

func (g *gesture) opensPopup() bool {
	return len(g.last().popups) > len(g.before.popups) && g.writes() == nil && g.last().document == g.before.document
}

func (e *example) popup() check {
	if !e.opensPopup() {
		return check{}
	}
	for _, popup := range e.last().popups {
		isNew := func(h handle) bool {
			return h.word != "div" && !slices.ContainsFunc(e.before.popups, func(old element) bool { return slices.Contains(old.handles, h) })
		}
		if h, found := e.personal.best(popup.handles, []string{"id", "role", "class", "tag"}, isNew); found {
			return check{declared: target(h.css, value.TextField("is", "visible")), words: "A dialog or menu opens"}
		}
	}
	return check{}
}
