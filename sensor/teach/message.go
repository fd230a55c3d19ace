package teach

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

const mostErrorSelectors = 4

func classSaying(message element, words ...string) string {
	for _, h := range message.handles {
		if h.by == "class" && !isGenerated(h.word) && mentionsAny(h.word, words...) {
			return h.css
		}
	}
	return ""
}

func errorSelector(message element) string {
	return classSaying(message, "error", "errors", "fail", "failed", "failure", "danger", "invalid", "negative")
}

func successSelector(message element) string { return classSaying(message, "success", "positive") }

// newMessages lists those that came up after the gesture, even if they went again.
func (g *gesture) newMessages() (messages []element) {
	for _, v := range g.after {
		for _, m := range v.messages {
			stood := slices.ContainsFunc(g.before.messages, func(old element) bool { return old.text == m.text })
			isMarked := errorSelector(m) != "" || successSelector(m) != ""
			if !stood || isMarked && v.document != g.before.document {
				messages = append(messages, m)
			}
		}
	}
	return messages
}

func (g *gesture) newErrors() []element {
	return keep(g.newMessages(), func(m element) bool { return errorSelector(m) != "" })
}

// failed reports whether the example shows the app turning the gesture down, so that it teaches nothing of success.
func (g *gesture) failed() bool {
	wasRefused := slices.ContainsFunc(g.writes(), func(r *request) bool { return r.status >= 400 })
	wasPraised := slices.ContainsFunc(g.newMessages(), func(m element) bool { return successSelector(m) != "" })
	return wasRefused || g.refusalPage() != "" || g.newErrors() != nil && !wasPraised && (g.last().page == g.before.page || g.writes() != nil && g.last().hasControl(g.control.name))
}

// refusalPage gives the selector of the page that a write led to, if its class says that it is a refusal.
func (g *gesture) refusalPage() string {
	to := g.last().page
	if g.writes() == nil || to == g.before.page || !mentionsAny(to.label, "conflict", "denied", "forbidden", "error") {
		return ""
	}
	return to.element.Get("selector").Str()
}

// errorsOf gives the selector of a site's errors: those that were seen, and the counterpart of its messages of success.
// What also came up beside a success is left out, since it would refuse that.
func errorsOf(gestures []*gesture) string {
	var selectors, harmless []string
	for _, g := range gestures {
		selectors = include(selectors, g.refusalPage())
		for _, m := range g.newMessages() {
			switch {
			case g.failed():
				selectors = include(selectors, errorSelector(m))
			case errorSelector(m) != "" && g.writes() != nil:
				harmless = include(harmless, errorSelector(m))
			case strings.Contains(successSelector(m), "alert-success"):
				selectors = include(selectors, strings.Replace(successSelector(m), "success", "danger", 1))
			case strings.Contains(successSelector(m), "success"):
				selectors = include(selectors, strings.Replace(successSelector(m), "success", "error", 1))
			}
		}
	}
	selectors = keep(selectors, func(css string) bool { return !slices.Contains(harmless, css) })
	return strings.Join(selectors[:min(len(selectors), mostErrorSelectors)], ", ")
}

// wordsOfSuccess gives the part of a message that says what was done, whatever it was done to. It is "" if there is none.
func wordsOfSuccess(message string, p personal) string {
	if mentionsAny(message, "not", "no", "t", "cannot", "failed", "denied", "required", "refused", "rejected", "expired") {
		return ""
	}
	words := strings.Fields(strings.TrimRight(p.strip(message), ".! "))
	isDone := func(w string) bool {
		return !p.isIn(w) && !text.HasDigit(w) && (strings.HasSuffix(w, "ed") || mentionsAny(w, "sent", "done", "success", "successful", "successfully"))
	}
	i := slices.IndexFunc(words, isDone)
	switch {
	case i < 0 || strings.Contains(message, "$"):
		return ""
	case len(words) == 2 && i == 1 && !text.HasDigit(message) && !p.isIn(message) && !mentionsAny(message, "deleted", "removed"):
		// What is deleted may be counted, so that its noun changes.
		return words[0] + " " + words[1]
	}
	return words[i]
}
