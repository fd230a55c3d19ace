package observe

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/sensor/protocol"
	"footfall/sensor/verdict"
)

var (
	donePhrases = []string{"successfully", "saved", "added", "created", "updated", "deleted", "removed", "changed", "sent"}
	// A bare "error" or "failed" is not among these, since it may be about something that followed the write.
	turnedDownPhrases = []string{
		"not saved", "not be saved", "not been saved", "not created", "not be created", "not added", "not be added",
		"already exists", "already used", "already in use", "already taken", "already been taken", "is required", "incorrect",
	}
	// With one of these a message may tell of only a part, or of a step on the way.
	hedges  = []string{"but", "however", "although", "though", "except", "only", "some", "other changes", "partly", "partially", "skipped"}
	notDone = []string{"not", "no", "nothing", "t", "will", "would", "can", "be", "preview", "draft", "confirm", "review", "already"}
)

// readFormsAnswer is for a use whose form came back from a write that the server accepted. A use has no check and no rejectedWhen,
// so the page's messages stand in for them. All must be marked alike, as none was before, and their words must agree.
func (f *fire) readFormsAnswer(e *verdict.Evidence) {
	if !graph.IsMade(f.watch.Action.ID) || !e.FormBack || !e.Accepted() || !slices.Contains(f.last.Scene.Forms, f.form) {
		return
	}
	messages, said := f.newMessages(f.since), ""
	errors, successes := 0, 0
	for _, m := range messages {
		said += m.Text + " "
		if isMarkedError(m) {
			errors++
		}
		if hasAny(m.Marks, successMarks) {
			successes++
		}
	}
	switch {
	case hasAny(said, hedges):
	case errors == len(messages) && successes == 0 && !f.errorStood:
		hasCount := text.HasDigit(said) // It may count the rows that failed, of more that did not.
		wroteAside := f.anyOwnWrite(func(r request) bool { return !r.load })
		e.Rejected = hasAny(said, turnedDownPhrases) && !tellsOfSomethingDone(said) && !hasCount && !wroteAside
	case successes == len(messages) && !e.ErrorShown && !f.successStood:
		e.FormBack = !hasAny(said, donePhrases) || hasAny(said, notDone) || soundsLikeError(said)
	}
}

// isMarkedError does not go by colour alone.
func isMarkedError(m protocol.Message) bool {
	return hasErrorMark(strings.ReplaceAll(spaced(m.Marks), " red ", " "))
}

// tellsOfSomethingDone looks for such words as "was saved", which "was not saved" lacks.
func tellsOfSomethingDone(said string) bool {
	words := strings.Fields(spaced(said))
	for at, word := range words {
		isDenied := slices.ContainsFunc(words[max(at-6, 0):at], func(before string) bool { return before == "not" || before == "prevented" })
		if slices.Contains(donePhrases, word) && !isDenied {
			return true
		}
	}
	return false
}

// holdsForm is also true of a page that keeps the form's entries in hidden fields, to send them again: a preview, a conflict, an "are you sure".
func holdsForm(scene *protocol.Scene, form string) bool {
	isCarried := func(name string) bool { return slices.Contains(scene.Carried, name) }
	return slices.Contains(scene.Forms, form) || slices.ContainsFunc(strings.Fields(form), isCarried)
}
