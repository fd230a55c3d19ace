package graph

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/value"
)

// Subject is what placeholders stand for: a fire's payload and instance.
type Subject struct {
	Payload  value.Value
	Instance *string
}

// Placeholder is $instance, or else $payload with a Key that may be "".
type Placeholder struct {
	Instance bool
	Key      string
}

// Template is a text taken apart at its placeholders. There is a piece before each, and one after the last.
type Template struct {
	Pieces       []string
	Placeholders []Placeholder
}

// ParseTemplate leaves any other dollar sign as it is.
func ParseTemplate(written string) Template {
	t := Template{Pieces: []string{""}}
	for i, part := range strings.Split(written, "$") {
		name, after := leadingWord(part, strings.TrimSuffix(keyCharacters, "-"))
		if i == 0 || name != "instance" && name != "payload" {
			t.Pieces[len(t.Pieces)-1] += "$"[:min(i, 1)] + part
			continue
		}
		p := Placeholder{Instance: name == "instance"}
		if dotted, hasKey := strings.CutPrefix(after, "."); hasKey && !p.Instance {
			if key, rest := leadingWord(dotted, keyCharacters); key != "" {
				p.Key, after = key, rest
			}
		}
		t.Placeholders, t.Pieces = append(t.Placeholders, p), append(t.Pieces, after)
	}
	return t
}

func leadingWord(s, characters string) (word, rest string) {
	rest = strings.TrimLeft(s, characters)
	return s[:len(s)-len(rest)], rest
}

// Words returns what a placeholder stands for. The verdict is Unevaluable if that is lacking, Failed if it is blank, and otherwise Held.
func (s Subject) Words(p Placeholder) (string, filter.Verdict) {
	v := s.Payload
	switch {
	case p.Instance && s.Instance == nil:
		v = value.Undefined
	case p.Instance:
		v = value.String(*s.Instance)
	case p.Key != "":
		v = v.Get(p.Key)
	case v.IsObject():
		v = v.Get("value")
	}
	switch {
	case v.IsNullish() || !v.IsPrimitive() || v.Text() == value.Redacted:
		return "", filter.Unevaluable
	case text.IsBlank(v.Text()):
		return "", filter.Failed
	}
	return v.Text(), filter.Held
}

// Fill replaces the placeholders, so that what a payload says is never read as one. The verdict is the worst of theirs.
func (t Template) Fill(s Subject) (string, filter.Verdict) {
	pieces, verdict := t.fill(s)
	return text.Squash(strings.Join(pieces, "")), verdict
}

// fill leaves a wildcard for each placeholder that has no words.
func (t Template) fill(s Subject) (NamePattern, filter.Verdict) {
	pattern, worst := NamePattern{t.Pieces[0]}, filter.Held
	for i, p := range t.Placeholders {
		words, verdict := s.Words(p)
		if verdict == filter.Held {
			pattern[len(pattern)-1] += text.Squash(words) + t.Pieces[i+1]
			continue
		}
		pattern = append(pattern, t.Pieces[i+1])
		if worst != filter.Failed {
			worst = verdict
		}
	}
	return pattern, worst
}

// Read returns the words that stand for each placeholder in a text which fits the template.
func (t Template) Read(filled string) (words []string) {
	if len(t.Placeholders) == 0 || !NamePattern(t.Pieces).Fits(filled) {
		return nil
	}
	rest := filled[len(t.Pieces[0]) : len(filled)-len(t.Pieces[len(t.Pieces)-1])]
	for _, piece := range t.Pieces[1 : len(t.Pieces)-1] {
		before, after, _ := strings.Cut(rest, piece)
		words, rest = append(words, before), after
	}
	return append(words, rest)
}

// Placeholders lists those of the locator and of all that it is within.
func (l *Locator) Placeholders() (all []Placeholder) {
	for ; l != nil; l = l.Within {
		all = slices.Concat(all, l.NameTemplate.Placeholders, l.TextTemplate.Placeholders)
	}
	return all
}

// For returns the locator with its placeholders filled in. Unless the verdict is Held, some still stand for any text.
func (l *Locator) For(s Subject) (*Locator, filter.Verdict) {
	if l.Placeholders() == nil {
		return l, filter.Held
	}
	filled := *l
	var verdicts [3]filter.Verdict
	filled.Within, verdicts[0] = l.Within.For(s)
	if l.NameTemplate.Placeholders != nil {
		filled.Names = slices.Clone(l.Names)
		filled.Names[0], verdicts[1] = l.NameTemplate.fill(s)
	}
	if l.TextTemplate.Placeholders != nil {
		filled.Text, verdicts[2] = l.TextTemplate.fill(s)
	}
	for _, verdict := range []filter.Verdict{filter.Failed, filter.Unevaluable} {
		if slices.Contains(verdicts[:], verdict) {
			return &filled, verdict
		}
	}
	return &filled, filter.Held
}

// refusePlaceholders is for a locator that belongs to no action, and so to no fire.
func (f fields) refusePlaceholders(key string, l *Locator) *Locator {
	if l.Placeholders() != nil {
		f.fault(key, `has $payload or $instance, which only an action's locator can fill in. Use "nameMatches" with a * in its place`)
	}
	return l
}
