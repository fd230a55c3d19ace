package jsbridge

import (
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

func transitions(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.World().Records()), nil
}

func commitLog(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.World().Commits()), nil
}

func gaps(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.World().Gaps()), nil
}

func reportGap(sc *scope, args arguments) (value.Encoder, error) {
	get := args.at(0).Get
	request := get("request")
	if !request.IsString() {
		return nil, value.TypeError(host.Prefix + `reportGap needs a "request" that says in words what was wanted, not ` + request.TypeName() + ".")
	}
	return sc.session.ReportGap(session.GapReport{
		Request: request.Str(), Reason: word[string](get("reason")), Note: get("note").GivenText(),
		Principal: word[world.Principal](get("principal")), ActionsMayBeStale: get("actionsMayBeStale").IsTrue(),
	}), nil
}

func on(sc *scope, args arguments) (value.Encoder, error) {
	listener := args.at(1)
	return sc.releaser(listener, sc.session.Events.On(args.text(0), func(payload value.Encoder) error {
		_, err := sc.send(listener, payload)
		return err
	})), nil
}

func whenPageChanges(sc *scope, args arguments) (value.Encoder, error) {
	listener := args.at(0)
	return sc.releaser(listener, sc.session.WhenPageChanges(func() error {
		_, err := listener.Call()
		return err
	})), nil
}

func warn(sc *scope, args arguments) (value.Encoder, error) {
	_, _ = sc.bridge.ask(askWarn, args.at(0))
	return nil, nil
}
