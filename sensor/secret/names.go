package secret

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
	words := wordsOf(name)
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

func namesParameter(name string) bool {
	return Named(name) || slices.Contains(parameters, strings.Join(wordsOf(name), ""))
}

// wordsOf splits at whatever is no letter, and before a capital that follows a small one.
func wordsOf(name string) []string {
	var spaced []byte
	for i := range len(name) {
		c := name[i]
		if classOf(c) < lower || i > 0 && classOf(c) == upper && classOf(name[i-1]) == lower {
			spaced = append(spaced, ' ')
		}
		if classOf(c) >= lower {
			spaced = append(spaced, toLower(c))
		}
	}
	return strings.Fields(string(spaced))
}

type class int

const (
	other class = iota
	digit
	lower
	upper
)

func classOf(c byte) class {
	switch {
	case '0' <= c && c <= '9':
		return digit
	case 'a' <= c && c <= 'z':
		return lower
	case 'A' <= c && c <= 'Z':
		return upper
	}
	return other
}

// classAt takes whatever lies outside the text for other.
func classAt(text string, at int) class {
	if at < 0 || at >= len(text) {
		return other
	}
	return classOf(text[at])
}

func toLower(c byte) byte {
	if classOf(c) == upper {
		return c + 'a' - 'A'
	}
	return c
}
