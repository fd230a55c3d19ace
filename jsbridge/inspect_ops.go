package jsbridge

import (
	"math"

	"footfall/core/session"
	"footfall/core/tools/backlog"
	"footfall/core/tools/inspect"
	"footfall/core/value"
)

// inspecting builds a view before any of it is written, since it may call app code, which may call back in.
func inspecting(view func(*session.Session) value.Encoder) operation {
	return func(sc *scope, _ arguments) (value.Encoder, error) { return value.Of(view(sc.session)), nil }
}

func inspectKey(sc *scope, args arguments) (value.Encoder, error) {
	return inspect.Key(sc.session, args.text(0)), nil
}

func inspectHistory(sc *scope, args arguments) (value.Encoder, error) {
	return inspect.History(sc.session, countOr(args.at(0), 0), countOr(args.at(1), 0)), nil
}

func inspectRecord(sc *scope, args arguments) (value.Encoder, error) {
	return inspect.Record(sc.session, args.text(0)), nil
}

// locateAction takes an action, an instance and a function. It calls that with the refs of the action's elements, at once or later.
func locateAction(sc *scope, args arguments) (value.Encoder, error) {
	then := sc.callback(args.at(2))
	answer := func(refs []int) {
		list := make([]value.Value, len(refs))
		for i, ref := range refs {
			list[i] = value.Int(ref)
		}
		then(value.Array(list...))
	}
	if action := sc.session.Surface().Actions.Get(args.text(0)); action != nil && sc.link != nil {
		sc.link.Page.Locate(action, args.at(1).GivenText(), answer)
	} else {
		answer(nil)
	}
	return nil, nil
}

// gapBacklog takes plain gap rows, and the most items to list. Given no rows it groups the session's own; otherwise it needs no session.
func gapBacklog(sc *scope, args arguments) (value.Encoder, error) {
	limit := countOr(args.at(1), math.MaxInt32)
	if !args.at(0).Given() && sc.session != nil {
		return backlog.Group(backlog.Rows(sc.session.World(), sc.session.Graph())).Top(limit), nil
	}
	gaps, err := backlog.Read(args.at(0))
	if err != nil {
		return nil, err
	}
	return backlog.Group(gaps).Top(limit), nil
}

func backlogRows(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.withDrafts(backlog.Rows(sc.session.World(), sc.session.Graph()))), nil
}

func countOr(v value.Value, otherwise int) int {
	if v.Kind() == value.KindNumber && v.Num() >= 0 {
		return int(min(v.Num(), math.MaxInt32))
	}
	return otherwise
}
