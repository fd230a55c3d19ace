package jsbridge

import (
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/tools/telemetry"
	"footfall/core/value"
	"footfall/core/world"
)

func transitions(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.World().Records()), nil
}

func commitLog(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.World().Commits()), nil
}

// readsByStep returns the entries of a map.
func readsByStep(sc *scope, _ arguments) (value.Encoder, error) {
	var entries []value.Value
	for _, commit := range sc.session.World().Commits() {
		if len(commit.Reads) > 0 {
			entries = append(entries, value.Array(value.String(commit.RecordID), value.Strings(commit.Reads)))
		}
	}
	return value.Array(entries...), nil
}

func why(sc *scope, args arguments) (value.Encoder, error) {
	return value.String(sc.session.World().Why(args.text(0))), nil
}

func keysChangedSince(sc *scope, args arguments) (value.Encoder, error) {
	return stringList(sc.session.World().KeysChangedSince(world.FirstVersionFrom(args.at(0).Num()), word[world.Principal](args.at(1).Get("for")))), nil
}

func beginWork(sc *scope, args arguments) (value.Encoder, error) {
	label := ""
	if args.at(0).IsString() {
		label = args.text(0)
	}
	book := sc.session.Work()
	row := book.Begin(label, args.at(1).Get("transitionId").GivenText())
	return value.Object(value.F("workId", value.String(row.ID)), value.F("done", sc.releaser(value.Undefined, func() { book.End(row) }))), nil
}

func openWork(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Work().Open()), nil
}

func gaps(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.withDrafts(sc.session.World().Gaps())), nil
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

// exportLogs takes a function, which it calls with each log record.
func exportLogs(sc *scope, args arguments) (value.Encoder, error) {
	emit := args.at(0)
	return sc.releaser(emit, telemetry.Export(sc.session, func(record value.Value) error {
		_, err := emit.Call(record)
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
