// Package secrecy says which names and which parts of an address are those of secrets.
package secrecy

import (
	"slices"
	"strings"
)

// The words that decide whether a name is a secret's. The page applies them too, by way of protocol.Rules.
var (
	// Words count only whole. One of two words also counts written as one.
	Words = []string{
		"pass", "pw", "pwd", "pin", "otp", "totp", "key", "cvc", "cvv", "csc", "ssn", "passphrase", "passcode", "api key", "access key", "private key",
		"card number", "card no", "cc number", "cc num", "credit card", "security code", "verification code", "recovery code", "backup code",
		"auth code", "authentication code", "access code", "one time code", "social security", "seed phrase", "recovery phrase",
	}
	// Endings count at the end of any word, as in "newpassword".
	Endings = []string{"password", "passwd", "token", "secret"}
	// HarmlessBefore and HarmlessAfter take the secrecy from the word beside them, as in "sort key" and "token name".
	HarmlessBefore = []string{"sort", "search", "project", "issue", "public", "boarding", "day", "map"}
	HarmlessAfter  = []string{"name", "hint", "id", "type", "label", "description", "expiry", "holder", "word", "words", "result", "results", "points"}
)

// parameters are secret only in an address, and only as a parameter's whole name.
var parameters = []string{"code", "sig", "signature", "auth", "authorization", "jwt", "session", "sessionid", "jsessionid", "phpsessid", "sid", "nonce"}

// Named reports whether a label, name or id is that of a secret.
func Named(name string) bool {
	words := WordsOf(name)
	for from := range words {
		for to := from + 1; to <= min(from+3, len(words)); to++ {
			harmless := from > 0 && slices.Contains(HarmlessBefore, words[from-1]) || to < len(words) && slices.Contains(HarmlessAfter, words[to])
			if !harmless && isSecretPhrase(words[from:to]) {
				return true
			}
		}
	}
	return false
}

func isSecretPhrase(words []string) bool {
	joined := strings.Join(words, "")
	return slices.ContainsFunc(Words, func(phrase string) bool { return strings.ReplaceAll(phrase, " ", "") == joined }) ||
		len(words) == 1 && slices.ContainsFunc(Endings, func(ending string) bool { return strings.HasSuffix(joined, ending) })
}

// NamesParameter reports whether the value under this name in an address is secret.
func NamesParameter(name string) bool {
	return Named(name) || slices.Contains(parameters, strings.Join(WordsOf(name), ""))
}

// WordsOf splits at whatever is no letter, and before a capital that follows a small one.
func WordsOf(name string) []string {
	var spaced []byte
	for i := range len(name) {
		c := name[i]
		if ClassOf(c) < Lower || i > 0 && ClassOf(c) == Upper && ClassOf(name[i-1]) == Lower {
			spaced = append(spaced, ' ')
		}
		if ClassOf(c) >= Lower {
			spaced = append(spaced, ToLower(c))
		}
	}
	return strings.Fields(string(spaced))
}

// Class is a kind of character.
type Class int

// The classes.
const (
	Other Class = iota
	Digit
	Lower
	Upper
)

// ClassOf knows only ASCII.
func ClassOf(c byte) Class {
	switch {
	case '0' <= c && c <= '9':
		return Digit
	case 'a' <= c && c <= 'z':
		return Lower
	case 'A' <= c && c <= 'Z':
		return Upper
	}
	return Other
}

// ClassAt takes whatever lies outside the text for other.
func ClassAt(text string, at int) Class {
	if at < 0 || at >= len(text) {
		return Other
	}
	return ClassOf(text[at])
}

// ToLower knows only ASCII.
func ToLower(c byte) byte {
	if ClassOf(c) == Upper {
		return c + 'a' - 'A'
	}
	return c
}
