package secret

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/secrecy"
	"footfall/core/base/siphash"
	"footfall/core/value"
)

const (
	// Shortest is the length below which a value cannot be told from ordinary text.
	Shortest = 3
	// Distinct is the length from which a value is taken out wherever it stands as a word, and unmistakable that from which it is even within one.
	Distinct     = 6
	unmistakable = 8
	// A text this long may have been cut by the page, in the middle of a secret.
	mayBeCut = 100
)

type span struct{ from, to int }

// folded is a text without the differences that formatting and URL encoding make. from and to say where each byte came from.
type folded struct {
	text     string
	from, to []int
}

func isSeparator(c byte) bool { return c <= ' ' || c == '-' || c == '+' }

func fold(text string) (f folded) {
	kept := make([]byte, 0, len(text))
	for at := 0; at < len(text); {
		c, next := text[at], at+1
		for c == '%' && next+2 <= len(text) {
			code, err := strconv.ParseUint(text[next:next+2], 16, 8)
			if err != nil {
				break
			}
			c, next = byte(code), next+2
		}
		if !isSeparator(c) {
			kept, f.from, f.to = append(kept, secrecy.ToLower(c)), append(f.from, at), append(f.to, next)
		}
		at = next
	}
	f.text = string(kept)
	return f
}

// startsWord takes a byte that was set apart by a separator for the start of one.
func (f folded) startsWord(at int) bool {
	return at == 0 || at == len(f.text) || f.to[at-1] != f.from[at] || secrecy.ClassOf(f.text[at-1]) == secrecy.Other || secrecy.ClassOf(f.text[at]) == secrecy.Other
}

func (f folded) span(at, length int) span { return span{f.from[at], f.to[at+length-1]} }

// Text returns a page's text without the secrets in it: known values, card numbers, and the secret parts of addresses.
func (s *Scrubber) Text(text string) string {
	if strings.Contains(text, "://") || strings.Contains(text, "=") {
		words := strings.Split(text, " ")
		for i, word := range words {
			if strings.Contains(word, "://") || strings.ContainsAny(word, "?#") && strings.Contains(word, "=") {
				words[i] = s.maskAddress(word)
			}
		}
		text = strings.Join(words, " ")
	}
	return s.maskValues(text)
}

// Words is Text for what is no part of an event.
func (s *Scrubber) Words(text string) string {
	masked := s.Text(text)
	s.removed, s.named = "", nil
	return masked
}

func (s *Scrubber) maskValues(text string) string {
	found := cardsIn(text)
	if len(s.held)+len(s.earlier) > 0 {
		f := fold(text)
		for _, secret := range s.held {
			found = append(found, echoes(text, f, secret)...)
		}
		found = append(found, s.earlierEchoes(f)...)
	}
	if found == nil {
		return text
	}
	slices.SortFunc(found, func(a, b span) int { return a.from - b.from })
	masked, done := "", 0
	for _, at := range found {
		if at.from >= done {
			masked += text[done:at.from] + value.Redacted
		}
		s.removed += text[at.from:at.to] + "\x00"
		done = max(done, at.to)
	}
	return masked + text[done:]
}

// echoes finds a folded secret in a text.
func echoes(text string, f folded, secret string) (found []span) {
	for at := 0; at < len(f.text); at++ {
		rest := f.text[at:]
		switch {
		case rest[0] != secret[0]:
		case strings.HasPrefix(rest, secret):
			if isEcho(text, f, at, secret) {
				found = append(found, f.span(at, len(secret)))
			}
		case len(text) >= mayBeCut && len(rest) >= Distinct && strings.HasPrefix(secret, rest):
			found = append(found, f.span(at, len(rest)))
		}
	}
	return found
}

// isEcho tells a secret from text that happens to match it. A short number counts only in quotes, or soon after a word for a secret.
func isEcho(text string, f folded, at int, secret string) bool {
	isNumber := strings.Trim(secret, "0123456789") == ""
	switch where := f.span(at, len(secret)); {
	case len(secret) >= unmistakable:
		return true
	case !f.startsWord(at) || !f.startsWord(at+len(secret)):
		return false
	case len(secret) >= Distinct || !isNumber:
		return true
	default:
		before := text[max(0, where.from-24):where.from]
		isQuoted := slices.ContainsFunc([]string{`"`, "'", "“", "‘", "«"}, func(quote string) bool { return strings.HasSuffix(before, quote) })
		isNamed := secrecy.Named(before) || slices.Contains(secrecy.WordsOf(before), "code")
		isSum := strings.HasSuffix(before, "$") || secrecy.ClassAt(text, where.to+1) == secrecy.Digit && text[where.to] != ' '
		return isQuoted || !isSum && (isNamed || secrecy.Named(text[where.to:min(len(text), where.to+24)]))
	}
}

// earlierEchoes finds the secrets of earlier documents, of which only lengths and digests are left.
func (s *Scrubber) earlierEchoes(f folded) (found []span) {
	for _, secret := range s.earlier {
		for at := 0; at+secret.length <= len(f.text); at++ {
			if f.startsWord(at) && f.startsWord(at+secret.length) && uint32(siphash.Sum(s.key, f.text[at:at+secret.length])) == secret.digest {
				found = append(found, f.span(at, secret.length))
			}
		}
	}
	return found
}
