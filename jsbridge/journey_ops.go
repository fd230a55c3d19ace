package jsbridge

import (
	"footfall/core/host"
	"footfall/core/policy/journey"
	"footfall/core/value"
)

func availableJourneys(sc *scope, _ arguments) (value.Encoder, error) {
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("version").Int(sc.session.World().Version)
		w.Key("node").String(sc.session.World().Node)
		value.WriteAll(w.Key("journeys"), sc.session.Journeys().List())
		w.End()
	}), nil
}

func commitJourney(sc *scope, args arguments) (value.Encoder, error) {
	get := args.at(1).Get
	return sc.session.CommitJourney(args.text(0), source(get("source")), expectedVersion(get("expectedVersion"))), nil
}

func leaveJourney(sc *scope, args arguments) (value.Encoder, error) {
	reason := args.at(0).Get("reason")
	status := word[journey.Status](reason)
	if status != "" && status != journey.Completed && status != journey.Cancelled {
		return nil, value.TypeError(host.Prefix + `the reason for leaving a journey must be "completed" or "cancelled", not ` + reason.Literal() + ".")
	}
	return sc.session.LeaveJourney(status), nil
}

func journeyFrame(sc *scope, _ arguments) (value.Encoder, error) {
	return sc.session.Journeys().Current(), nil
}

func frames(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Journeys().Closed()), nil
}

func journeyPlan(sc *scope, args arguments) (value.Encoder, error) {
	j, err := sc.session.Journeys().Require(args.text(0))
	if err != nil {
		return nil, err
	}
	return sc.session.Journeys().Plan(j), nil
}

func tryJourneyPlan(sc *scope, args arguments) (value.Encoder, error) {
	j, refusal := sc.session.Journeys().Find(args.text(0))
	if refusal != nil {
		return refusal, nil
	}
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("ok").Bool(true)
		sc.session.Journeys().Plan(j).Encode(w.Key("plan"))
		w.End()
	}), nil
}

func journeyStanding(sc *scope, args arguments) (value.Encoder, error) {
	j, err := sc.session.Journeys().Require(args.text(0))
	if err != nil {
		return nil, err
	}
	return sc.session.Journeys().Standing(j), nil
}

func decisions(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Journeys().Decisions()), nil
}
