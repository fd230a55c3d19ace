package session_test

import (
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

const fireFacts = "transition.id settlement effectStatus executed"

var fireCommands = map[string]command{
	// fire ACTION [OPTIONS]
	"fire": reads(fireFacts, func(p *player, args arguments) value.Encoder { return p.fire(args, fireOptions(args.at(1))) }),
	// gesture ACTION [{afterwards}] is a person's use of a live page, as the sensor records it.
	"gesture": reads(fireFacts, func(p *player, args arguments) value.Encoder {
		options := fireOptions(args.at(1))
		options.Source, options.RecordOnly = world.User, true
		options.Sensed = &session.Sensing{WithinMs: new(1000.0), Afterwards: args.at(1).Get("afterwards").IsTrue()}
		return p.fire(args, options)
	}),
	// witness ACTION [{instance, payload}] is a person's gesture that leaves no record.
	"witness": does(func(p *player, args arguments) {
		p.session.WitnessGesture(args.text(0), args.at(1).Get("instance").GivenText(), args.at(1).Get("payload"))
	}),
	// observe ID REPORT
	"observe": reads("settled transition.outcome transition.attribution.basis", func(p *player, args arguments) value.Encoder {
		return p.session.ObserveEffect(args.text(0), args.at(1))
	}),
	// update DELTA [OPTIONS]
	"update": reads("transition.id attributed transition.attribution.basis", func(p *player, args arguments) value.Encoder {
		result := p.session.UpdateState(args.at(0), session.UpdateOptions{
			TransitionID: args.at(1).Get("transitionId").GivenText(), Stimulus: stimulus(args.at(1)),
		})
		if result.Refusal != nil {
			return result.Refusal
		}
		return value.Object(
			value.F("transition", value.Of(result.Transition)),
			value.F("attributed", value.Bool(result.Attributed)), value.F("version", value.Int(result.Version)))
	}),
	// sync NODE [OPTIONS]
	"sync": reads("transition.id node offGraph", func(p *player, args arguments) value.Encoder {
		result := p.session.Sync(args.text(0), stimulus(args.at(1)))
		return value.EncoderFunc(func(w value.Writer) {
			w.Object()
			if result.Transition != nil {
				result.Transition.Encode(w.Key("transition"))
			}
			w.Key("node").String(result.Node)
			w.Key("version").Int(result.Version)
			value.PutFlag(w, "offGraph", result.OffGraph)
			w.End()
		})
	}),
	// reject ID [OUTCOME]
	"reject": {func(p *player, args arguments) (value.Encoder, error) {
		return p.session.Reject(args.text(0), world.Outcome(args.text(1)))
	}, "outcome"},
	// settlement ID
	"settlement": {func(p *player, args arguments) (value.Encoder, error) {
		r, err := p.session.Fired(args.text(0))
		if err != nil || !r.AtRest() {
			return value.String("open"), err
		}
		return r.Settlement(), nil
	}, "effectStatus outcome verifyHeld heldBefore produced error"},
	// when-settled ID prints the status as the fire comes to rest.
	"when-settled": quiet(func(p *player, args arguments) error {
		r, err := p.session.Fired(args.text(0))
		if err == nil {
			p.session.WhenSettled(r, func(s *world.Settlement) { p.print(r.ID + " rests as " + string(s.EffectStatus)) })
		}
		return err
	}),
	"pending":  reads("id", func(p *player, _ arguments) value.Encoder { return value.All(p.session.Pending()) }),
	"awaiting": reads("", func(p *player, _ arguments) value.Encoder { return value.Strings(p.session.AwaitingSettlement()) }),
}

func fireOptions(given value.Value) (options session.FireOptions) {
	options.Source, options.Payload = world.Principal(given.Get("source").Str()), given.Get("payload")
	options.Instance, options.RecordOnly = given.Get("instance").GivenText(), given.Get("invoke").IsFalse()
	options.AskID, options.OfferID = given.Get("askId").GivenText(), given.Get("offerId").GivenText()
	options.AcknowledgementID, options.ExpectedVersion = given.Get("acknowledgementId").GivenText(), givenNumber(given.Get("expectedVersion"))
	return options
}

func givenNumber(v value.Value) *float64 {
	if !v.Given() {
		return nil
	}
	return new(v.Num())
}

func (p *player) fire(args arguments, options session.FireOptions) value.Encoder {
	result := p.session.Fire(args.text(0), options)
	if result.Refusal != nil {
		return result.Refusal
	}
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		result.Transition.Encode(w.Key("transition"))
		w.Key("version").Int(result.Version)
		w.Key("settlement").String(result.Settlement())
		w.Key("effectStatus").String(string(result.EffectStatus()))
		result.PutNotes(w)
		w.End()
	})
}

func stimulus(given value.Value) session.Stimulus {
	return session.Stimulus{Kind: world.Stimulus(given.Get("stimulus").Str()), Principal: world.Principal(given.Get("principal").Str())}
}
