package teach

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
)

const (
	longestName = 60
	// shortestPersonal is the length from which a record's text is looked for inside other text.
	shortestPersonal = 3
	// wholePage is the level at which a locator has to be alone unless it is for a row.
	wholePage = -1
)

// These rank what a locator can rest on. The vague ones are used only inside something that is sure.
var (
	forTests = []string{"data-testid", "data-test", "data-cy"}
	sure     = slices.Concat(forTests, []string{"query", "label", "name", "id", "class"})
	vague    = []string{"type", "role", "look", "tag"}
	anyKind  = slices.Concat(sure, vague)
)

// personal has the texts of the record that was shown and of what was entered, which no locator may rest on.
type personal []string

func (p personal) isIn(s string) bool {
	return isMasked(s) || slices.ContainsFunc(p, func(own string) bool {
		return own != "" && (own == s || len(own) >= shortestPersonal && strings.Contains(s, own) || slices.Contains(wordsOf(s), own))
	})
}

// strip puts a mark that is no word in the place of each of the texts, the longest first.
func (p personal) strip(s string) string {
	for _, own := range slices.SortedFunc(slices.Values(p), func(a, b string) int { return len(b) - len(a) }) {
		if len(own) >= shortestPersonal {
			s = strings.ReplaceAll(s, own, " | ")
		}
	}
	return s
}

// kind is what a handle counts as in the ranking, or "" if it will not last.
func (p personal) kind(h handle) string {
	switch {
	case h.by == "label" && (text.HasDigit(h.word) || text.Len(h.word) > longestName || strings.Contains(h.word, "$") || p.isIn(h.word)):
		return ""
	case h.by == "label" || h.by == "tag" || h.by == "type" || h.by == "role" || h.by == "column":
		return h.by
	case isGenerated(h.word) || h.by == "class" && namesState(h.word):
		return ""
	case h.by == "class" && namesLook(h.word):
		return "look"
	case h.by == "query" && (!namesKind(strings.SplitN(h.word, "=", 2)[0]) || text.HasDigit(h.word)):
		return ""
	case h.by == "class" && slices.Contains(p, h.word) || h.by != "class" && h.by != "query" && p.isIn(h.word):
		return ""
	}
	return h.by
}

// best returns the first handle of the first kind that has one which fits.
func (p personal) best(handles []handle, kinds []string, fits func(handle) bool) (handle, bool) {
	for _, kind := range kinds {
		if i := slices.IndexFunc(handles, func(h handle) bool { return p.kind(h) == kind && fits(h) }); i >= 0 {
			return handles[i], true
		}
	}
	return handle{}, false
}

func always(handle) bool   { return true }
func isOnly(h handle) bool { return h.count == 1 }

func (h handle) isAloneAt(level int) bool {
	return h.alone < 0 || level != wholePage && h.alone >= level
}

func bySelector(css string) value.Value { return value.Sparse(value.TextField("selector", css)) }

// lasting leaves out a name that a tooltip lent, or that is the choice which a list shows.
func (e *element) lasting() []handle {
	showsChoice := e.role == "combobox" && !e.takesText && e.text != "" && (strings.Contains(e.name, e.text) || strings.Contains(e.text, e.name))
	return keep(e.handles, func(h handle) bool { return h.by != "label" || !e.hoverName && !showsChoice })
}

func (e *element) by(h handle, within string) value.Value {
	switch {
	case h.by != "label":
		return bySelector(strings.TrimSpace(within + " " + h.css))
	case within != "":
		return value.Sparse(value.TextField("role", e.role), value.TextField("name", h.word), value.F("within", bySelector(within)))
	}
	return value.Sparse(value.TextField("role", e.role), value.TextField("name", h.word))
}

// locate finds an element alone in the page, or in the holder at a level. It is undefined if nothing lasting does.
func (p personal) locate(e *element, level int) value.Value {
	// Each row's control has an id of its own.
	handles := keep(e.lasting(), func(h handle) bool { return level == wholePage || h.by != "id" })
	isAlone := func(h handle) bool { return h.isAloneAt(level) }
	kinds := sure
	if level != wholePage {
		kinds = anyKind
	}
	if h, found := p.best(handles, kinds, isAlone); found {
		return e.by(h, "")
	}
	if counted := e.withoutCount(p, level); counted.Given() {
		return counted
	}
	for _, kind := range anyKind {
		for _, h := range keep(handles, func(h handle) bool { return p.kind(h) == kind }) {
			if within, _ := p.holder(e, h.alone); within != "" && level == wholePage {
				return e.by(h, within)
			}
		}
	}
	if h, found := p.best(handles, vague, isAlone); found {
		return e.by(h, "")
	}
	return value.Undefined
}

// withoutCount finds "Cart (2)" whatever the number.
func (e *element) withoutCount(p personal, level int) value.Value {
	for _, h := range e.lasting() {
		stem := strings.TrimRight(h.word, "0123456789() ")
		if h.by == "label" && h.isAloneAt(level) && isWorded(stem) && !strings.Contains(stem, "*") && p.kind(handle{by: "label", word: stem}) != "" {
			return value.Sparse(value.TextField("role", e.role), value.TextField("nameMatches", stem+"*"))
		}
	}
	return value.Undefined
}

// apartFromNamesakes makes "Issues*" ask for the count, on a page that also has a plain "Issues".
func (g *gesture) apartFromNamesakes(locator value.Value) value.Value {
	own := g.control.name
	stem, isCounted := strings.CutSuffix(locator.Get("nameMatches").Str(), "*")
	isRival := func(c element) bool {
		return c.role == g.control.role && c.name != own && strings.HasPrefix(c.name, stem)
	}
	if !isCounted || !text.HasDigit(own) || !slices.ContainsFunc(g.before.controls, isRival) {
		return locator
	}
	return mapedit.With(locator, []string{"nameMatches"}, value.String(own[:strings.IndexFunc(own, isDigit)]+"*"))
}

// holder gives the nearest ancestor that can be found alone, up to a level, and its own level. It is "" if there is none.
func (p personal) holder(e *element, upTo int) (css string, level int) {
	for i, handles := range e.holders {
		if upTo != wholePage && i >= upTo {
			break
		}
		if h, found := p.best(handles, sure, isOnly); found {
			return h.css, i + 1
		}
		isLandmark := func(h handle) bool { return isOnly(h) && mentionsAny(h.word, "tbody", "main", "form", "dialog", "nav") }
		if h, found := p.best(handles, []string{"role", "tag"}, isLandmark); found {
			return h.css, i + 1
		}
	}
	return "", 0
}

// title is what to call an element: its name, or else the best word that it has.
func (p personal) title(e *element) string {
	name := cmp.Or(e.name, e.text)
	if e.hoverName {
		name = cmp.Or(e.text, e.name)
	}
	name = withoutShortcut(strings.TrimRight(name, "*: "))
	if stem := strings.TrimRight(name, "0123456789() "); text.HasDigit(name[len(stem):]) {
		name = stem
	}
	if isWorded(name) && !isGenerated(wordsOf(name)[0]) && !p.isIn(cmp.Or(e.name, e.text)) && text.Len(name) <= longestName && (e.role != "combobox" || e.takesText || e.text == "" || !strings.Contains(name, e.text)) {
		return name
	}
	if h, found := p.best(e.handles, slices.Concat(forTests, []string{"name", "id", "class"}), always); found {
		return h.word
	}
	return cmp.Or(e.role, e.tag)
}

// withoutShortcut drops the "[e]" of "Edit [e]".
func withoutShortcut(name string) string {
	if i := strings.LastIndex(name, " ["); i > 0 && strings.HasSuffix(name, "]") {
		return name[:i]
	}
	return name
}
