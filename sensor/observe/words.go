package observe

import (
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/sensor/protocol"
)

// A word here can only raise a doubt, or hasten a verdict that other evidence gives. None proves anything alone.
var (
	errorMarks   = []string{"error", "errors", "errorlist", "errornote", "danger", "invalid", "failure", "failed", "negative", "critical", "destructive", "red"}
	successMarks = []string{"success", "positive"}
	errorPhrases = []string{
		"error", "failed", "failure", "could not", "couldn t", "cannot", "can t", "unable to", "invalid", "is required", "not allowed", "denied",
		"went wrong", "try again", "incorrect", "not saved", "not valid",
	}
	searchNames   = []string{"search", "filter", "find"}
	signInNames   = []string{"login", "signin", "logon", "sso"}
	signInPhrases = []string{"log in", "sign in", "log on"}
	// An action with one of these words is expected to end at a form for signing in.
	accountPhrases = []string{"logout", "signout", "log out", "sign out", "log off", "sign up", "signup", "register", "password"}
)

// spaced gives a text's words in lower case, with a space on either side of each.
func spaced(text string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }), " ") + " "
}

func hasAny(text string, lists ...[]string) bool {
	words := spaced(text)
	return slices.ContainsFunc(slices.Concat(lists...), func(phrase string) bool { return strings.Contains(words, " "+phrase+" ") })
}

// isError does not go by the role, since a success toast often has the role alert.
func isError(m protocol.Message) bool {
	if hasErrorMark(m.Marks) {
		return true
	}
	return soundsLikeError(m.Text) && !hasAny(m.Marks, successMarks)
}

func hasErrorMark(marks string) bool {
	return hasAny(marks, errorMarks) || strings.Contains(marks, "error")
}

func soundsLikeError(text string) bool { return hasAny(text, errorPhrases) }

// endsInDenial reports whether the next word of a text is denied, as after "could not be".
func endsInDenial(text string) bool {
	words := strings.Fields(spaced(text[strings.LastIndexAny(text, `.,;:!"`)+1:]))
	for len(words) > 0 && slices.Contains([]string{"be", "been", "was", "were", "has", "yet", "successfully"}, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return len(words) > 0 && slices.Contains([]string{"not", "t", "never", "nothing"}, words[len(words)-1])
}

// fragmentPath is the route in an address's fragment, or "".
func fragmentPath(address protocol.Address) string {
	if address.Fragment == nil || len(address.Fragment.Segments) == 0 {
		return ""
	}
	_, fragment, _ := strings.Cut(address.Href, "#")
	return "#/" + strings.Join(route.Segments(fragment), "/")
}
