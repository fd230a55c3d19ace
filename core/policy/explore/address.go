package explore

import (
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/secrecy"
	"footfall/core/base/text"
)

// The words that tell of a change. One may be written as up to three, as in "log-out".
var (
	// destructive count inside a longer word too, as in "deleteuser".
	destructive = []string{"delete", "remove", "destroy", "logout", "signout", "unsubscribe"}
	// verbs count anywhere in an address.
	verbs = []string{
		"del", "rm", "erase", "purge", "wipe", "expunge", "discard", "logoff", "signoff", "cancel", "approve", "reject", "revoke", "disable", "enable",
		"deactivate", "activate", "unpublish", "unfollow", "unblock", "uninstall", "toggle", "upvote", "downvote", "impersonate", "terminate", "suspend",
		"disconnect", "addtocart", "cartadd", "markread", "markasread", "markallread", "optout",
	}
	// commands are also nouns, or parts of titles. They count only where an address says what to do.
	commands = []string{
		"accept", "archive", "ban", "block", "buy", "clear", "close", "complete", "confirm", "decline", "deny", "dismiss", "drop", "duplicate", "empty", "execute",
		"flush", "follow", "hide", "install", "join", "kill", "leave", "like", "lock", "mark", "merge", "move", "pay", "publish", "refund", "reopen", "resend", "reset",
		"restart", "restore", "revert", "run", "save", "send", "star", "stop", "subscribe", "transfer", "trash", "unlock", "update", "vote",
	}
	// nameVerbs count only in a control's name. In an address they mostly lead to a form.
	nameVerbs = []string{"add", "create", "submit", "post", "checkout", "purchase", "invite", "upload"}
	// commandKeys are the parameters that say what to do.
	commandKeys = []string{"action", "act", "do", "op", "operation", "cmd", "command", "task", "mode", "method", "a"}
)

// maskedPart starts what stands in for a token in an address that was masked.
const maskedPart = "[REDACTED"

func isWebAddress(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "/")
}

func withoutOrigin(address string) string {
	if scheme, rest, isWhole := strings.Cut(address, "://"); isWhole && !strings.ContainsAny(scheme, "/?#") {
		return rest[strings.IndexAny(rest+"/", "/?#"):]
	}
	return address
}

// partsOf gives the segments of an address's path and of a route in its fragment, and every other part, such as a pair of its query.
func partsOf(address string) (segments, pairs []string) {
	for i, part := range strings.Split(withoutOrigin(address), "#") {
		path, query, _ := strings.Cut(part, "?")
		if i > 0 && !strings.HasPrefix(strings.TrimPrefix(path, "!"), "/") {
			path, query = "", path+"&"+query
		}
		for _, segment := range route.Segments(path) {
			name, more, _ := strings.Cut(segment, ";")
			segments, query = append(segments, name), query+"&"+more
		}
		pairs = append(pairs, strings.FieldsFunc(query, func(r rune) bool { return r == '&' || r == ';' })...)
	}
	return segments, pairs
}

// token is a secret part of an address, with the name or the slash in front of it.
type token struct{ before, text string }

// tokensIn goes by what would be masked. In a path that is known, a random segment is an id.
func tokensIn(address string, known bool) (tokens []token) {
	isRandom := func(part string) bool {
		return secrecy.LooksRandom(part) || strings.Contains(decoded(part), maskedPart)
	}
	segments, pairs := partsOf(address)
	for _, segment := range segments {
		if !known && isRandom(segment) {
			tokens = append(tokens, token{"/", segment})
		}
	}
	for _, pair := range pairs {
		at := strings.Index(strings.TrimRight(pair, "="), "=") + 1
		name, given := pair[:at], pair[at:]
		if given != "" && secrecy.NamesParameter(decoded(name)) || isRandom(given) || secrecy.HoldsSecretPair(given) {
			tokens = append(tokens, token{name, given})
		}
	}
	return tokens
}

func hasToken(address string, known bool) bool { return tokensIn(address, known) != nil }

func hasVerb(address string) bool {
	segments, pairs := partsOf(address)
	return slices.ContainsFunc(slices.Concat(segments, pairs), func(part string) bool { return holdsVerb(decoded(part)) }) ||
		endsInCommand(segments) || slices.ContainsFunc(pairs, givesCommand)
}

// endsInCommand is true of "/orders/7/close" and of "/orders/close/7", but not of "/archive".
func endsInCommand(segments []string) bool {
	for i, segment := range slices.Backward(segments) {
		name, _, isScript := strings.Cut(decoded(segment), ".")
		words := secrecy.WordsOf(name)
		if len(words) > 0 && !text.HasDigit(name) {
			isPlace := len(segments) == 1 && i == 0 && !isScript && (words[0] == "archive" || words[0] == "trash")
			return len(words) <= 2 && slices.Contains(commands, words[0]) && !isPlace
		}
	}
	return false
}

func givesCommand(pair string) bool {
	name, given, _ := strings.Cut(decoded(pair), "=")
	key := strings.Join(secrecy.WordsOf(name), "")
	if key == "method" && slices.Contains([]string{"post", "put", "patch"}, strings.ToLower(given)) {
		return true
	}
	return slices.Contains(commands, key) || slices.Contains(commandKeys, key) && holdsAny(given, commands)
}

func namesChange(name string) bool {
	return holdsVerb(name) || holdsAny(name, commands) || holdsAny(name, nameVerbs)
}

func holdsVerb(part string) bool {
	return holdsAny(part, destructive) || holdsAny(part, verbs) || slices.ContainsFunc(secrecy.WordsOf(part), func(word string) bool {
		return slices.ContainsFunc(destructive, func(verb string) bool {
			// "deleted" and "removes" describe.
			return strings.HasSuffix(word, verb) || strings.HasPrefix(word, verb) && len(word) > len(verb)+1 && word != verb+"ed"
		})
	})
}

func holdsAny(part string, list []string) bool {
	words := secrecy.WordsOf(part)
	for from := range words {
		for to := from + 1; to <= min(from+3, len(words)); to++ {
			if slices.Contains(list, strings.Join(words[from:to], "")) {
				return true
			}
		}
	}
	return false
}

// decoded also undoes what was escaped twice.
func decoded(part string) string { return route.Unescape(route.Unescape(part)) }
