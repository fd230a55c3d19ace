// Package trail keeps, for a developer, what the driver did for the latest fires and what agents were told of them.
// It is in memory only, and no rule reads it.
package trail

import (
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/value"
)

// The limits of what is kept.
const (
	mostTrails    = 100
	mostSteps     = 60
	mostAnswers   = 4
	LongestAnswer = 16_000
)

// Answer is the text of a tool's answer, as it was given.
type Answer struct {
	Client, Text string
	Timestamp    float64
}

// Encode writes the answer.
func (a Answer) Encode(w value.Writer) {
	w.Object()
	value.PutText(w, "client", a.Client)
	w.Key("text").String(a.Text)
	w.Key("timestamp").Number(a.Timestamp)
	w.End()
}

// Trail is what is kept of one fire or ask: the first and the latest of its steps and of its answers.
type Trail struct {
	Steps   []string
	Answers []Answer
	// These count what was left out after the first.
	StepsLeftOut, AnswersLeftOut int
}

// Book holds the trails by the id of their fire or ask. The zero Book is empty.
type Book struct{ trails ordered.Map[string, *Trail] }

// Of returns a trail, which is empty if none is kept.
func (b *Book) Of(id string) Trail {
	if t := b.trails.Get(id); t != nil {
		return *t
	}
	return Trail{}
}

// AddStep notes one thing that the driver did, in words.
func (b *Book) AddStep(id, step string) {
	t := b.open(id)
	t.Steps = append(t.Steps, step)
	if len(t.Steps) > mostSteps {
		t.Steps = slices.Delete(t.Steps, 1, 2)
		t.StepsLeftOut++
	}
}

// AddAnswer notes an answer that told of a fire or an ask.
func (b *Book) AddAnswer(id string, answer Answer) {
	t := b.open(id)
	answer.Text = text.Clip(answer.Text, LongestAnswer)
	t.Answers = append(t.Answers, answer)
	if len(t.Answers) > mostAnswers {
		t.Answers = slices.Delete(t.Answers, 1, 2)
		t.AnswersLeftOut++
	}
}

func (b *Book) open(id string) *Trail {
	if !b.trails.Has(id) {
		b.trails.Set(id, &Trail{})
	}
	if b.trails.Len() > mostTrails {
		for oldest := range b.trails.All() {
			b.trails.Delete(oldest)
			break
		}
	}
	return b.trails.Get(id)
}
