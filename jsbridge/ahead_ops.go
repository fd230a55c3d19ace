package jsbridge

import (
	"footfall/core/value"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
)

// readAhead takes {action, instance, input, audit} and a function, which it calls once the page's answers are at hand.
// That may be after readAhead has returned, so the function has to catch what it throws.
func readAhead(sc *scope, args arguments) (value.Encoder, error) {
	get, step := args.at(0).Get, args.at(1).Retain()
	call := live.Call{Action: get("action").Str(), Payload: get("input").Retain(), Audit: get("audit").IsTrue()}
	if get("instance").IsString() {
		call.Instance = get("instance").GivenText()
	}
	sc.page.ReadAhead(call, func() {
		_, _ = step.Call()
		step.Release()
		call.Payload.Release()
	})
	return nil, nil
}

func standingQueries(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.page.Standing()), nil
}

// withAnswers takes queries, the page's answer to them, and a function to call with that at hand.
func withAnswers(sc *scope, args arguments) (_ value.Encoder, err error) {
	sc.page.With(protocol.ReadAnswers(args.at(0), args.at(1)), func() { _, err = args.at(2).Call() })
	return nil, err
}

func checkSelectors(sc *scope, _ arguments) (value.Encoder, error) {
	return nil, sc.page.CheckSelectors()
}
