package session

import (
	"footfall/core/state/trail"
	"footfall/core/value"
)

// Trail returns what is kept of the steps and the answers of a fire or an ask.
func (s *Session) Trail(id string) trail.Trail { return s.trails.Of(id) }

// NoteAnswer keeps the text of an answer with each fire or ask that it told of.
func (s *Session) NoteAnswer(ids []string, client, text string) {
	for _, id := range ids {
		s.trails.AddAnswer(id, trail.Answer{Client: client, Text: text, Timestamp: s.host.Now()})
	}
	s.Events.Answered.emit(value.Undefined)
}

// NoteStep keeps one thing that the driver has done for the fire, in words.
func (j *Job) NoteStep(step string) { j.session.trails.AddStep(j.fire.Record.ID, step) }

// HidesInput reports whether history leaves out any of the fire's payload.
func (j *Job) HidesInput() bool { return !value.Equal(j.Payload, j.fire.Record.Payload) }
