package live

import (
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// subject is what a check's placeholders stand for.
type subject struct {
	payload  value.Value
	instance *string
}

// fill replaces the placeholders of a template, in one pass, so that what a payload says is never read as one.
// The verdict is Unevaluable if a value is lacking, Failed if one is blank, and otherwise Held.
func (s subject) fill(template string) (filled string, verdict filter.Verdict) {
	verdict = filter.Held
	for {
		before, rest, found := strings.Cut(template, "$")
		filled += before
		if !found {
			return text.Squash(filled), verdict
		}
		v, after, isPlaceholder := s.lookUp(rest)
		words, typeable := protocol.TextOf(v)
		template = after
		switch {
		case !isPlaceholder:
			words = "$"
		case !typeable || words == value.Redacted:
			verdict = both(verdict, filter.Unevaluable)
		case text.IsBlank(words):
			verdict = filter.Failed
		}
		filled += words
	}
}

// lookUp reads the name that follows a dollar sign.
func (s subject) lookUp(rest string) (v value.Value, after string, isPlaceholder bool) {
	name, after := leadingWord(rest, "")
	switch {
	case name == "instance" && s.instance != nil:
		return value.String(*s.instance), after, true
	case name != "payload":
		if name != "instance" {
			after = rest
		}
		return value.Undefined, after, name == "instance"
	}
	if dotted, hasKey := strings.CutPrefix(after, "."); hasKey {
		if key, afterKey := leadingWord(dotted, "-"); key != "" {
			return s.payload.Get(key), afterKey, true
		}
	}
	return protocol.Content(s.payload), after, true
}

func leadingWord(s, alsoAllowed string) (word, rest string) {
	rest = strings.TrimLeft(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"+alsoAllowed)
	return s[:len(s)-len(rest)], rest
}

// both joins verdicts that must both hold. The zero Verdict is none.
func both(a, b filter.Verdict) filter.Verdict {
	if a == filter.Failed || b == filter.Failed {
		return filter.Failed
	}
	return max(a, b)
}

func holds(condition bool) filter.Verdict {
	if condition {
		return filter.Held
	}
	return filter.Failed
}
