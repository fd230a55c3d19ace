package session_test

import (
	"footfall/core/graph"
	"footfall/core/policy/journey"
	"footfall/core/value"
)

const frameFacts = "journeyId status firedSteps inferredSteps"

var journeyCommands = map[string]command{
	"journeys": reads("id preconditionPassed preconditionUnevaluable entryAvailable", func(p *player, _ arguments) value.Encoder {
		return value.All(p.session.Journeys().List())
	}),
	// begin JOURNEY [{source, expectedVersion}]
	"begin": reads("frame.status", func(p *player, args arguments) value.Encoder {
		options := fireOptions(args.at(1))
		return p.session.CommitJourney(args.text(0), options.Source, options.ExpectedVersion)
	}),
	// leave [STATUS]
	"leave": reads(frameFacts, func(p *player, args arguments) value.Encoder {
		return p.session.LeaveJourney(journey.Status(args.text(0)))
	}),
	"frame":  reads(frameFacts, func(p *player, _ arguments) value.Encoder { return p.session.Journeys().Current() }),
	"frames": reads(frameFacts, func(p *player, _ arguments) value.Encoder { return value.All(p.session.Journeys().Closed()) }),
	// plan JOURNEY lists the steps.
	"plan": readsJourney("affordanceId status", func(b *journey.Book, j *graph.Journey) value.Encoder { return value.Of(b.Plan(j)).Get("steps") }),
	// standing JOURNEY
	"standing":  readsJourney("standing evidence", func(b *journey.Book, j *graph.Journey) value.Encoder { return b.Standing(j) }),
	"decisions": reads("", func(p *player, _ arguments) value.Encoder { return value.All(p.session.Journeys().Decisions()) }),
}

// readsJourney makes a command about the journey that its first argument names.
func readsJourney(facts string, read func(*journey.Book, *graph.Journey) value.Encoder) command {
	return command{func(p *player, args arguments) (value.Encoder, error) {
		j, err := p.session.Journeys().Require(args.text(0))
		if err != nil {
			return nil, err
		}
		return read(p.session.Journeys(), j), nil
	}, facts}
}
