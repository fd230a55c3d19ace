package jsbridge

import (
	"footfall/core/graph"
	"footfall/core/tools/lint"
	"footfall/core/tools/testkit"
	"footfall/core/value"
)

// linting takes a graph and the options.
func linting(answer func(health lint.Health, options value.Value) (value.Encoder, error)) operation {
	return func(_ *scope, args arguments) (value.Encoder, error) {
		g, err := graph.Load(args.at(0))
		if err != nil {
			return nil, err
		}
		return answer(lint.Health{Graph: g, Findings: lint.Graph(g, lint.ReadOptions(args.at(1)))}, args.at(1))
	}
}

func checkGraph(health lint.Health, _ value.Value) (value.Encoder, error) { return health, nil }

func expectNoStaleLogic(health lint.Health, options value.Value) (value.Encoder, error) {
	return nil, lint.Expect(health.Findings, word[lint.Severity](options.Get("failOn")))
}

func formatFindings(_ *scope, args arguments) (value.Encoder, error) {
	return value.String(lint.Format(lint.ReadFindings(args.at(0)))), nil
}

// askKit takes whether the session is wrapped, a question and its subject.
func askKit(sc *scope, args arguments) (value.Encoder, error) {
	kit, subject := testkit.Kit{Session: sc.session, Wrapped: args.at(0).IsTrue()}, args.at(2)
	switch args.text(1) {
	case "actionsAt":
		return stringList(kit.ActionsAt(subject.Text())), nil
	case "alwaysShown":
		return stringList(kit.AlwaysShown()), nil
	case "resolve":
		return value.String(kit.Resolve(subject.Text())), nil
	case "expectClean":
		return nil, kit.ExpectClean(subject.IsTrue())
	case "expectState":
		return nil, kit.ExpectState(subject)
	case "expectAvailable":
		return nil, kit.ExpectAvailable(subject.Text())
	case "expectCompleted":
		return nil, kit.ExpectCompleted(subject.Text())
	}
	return kit, nil
}

// conform takes the kind of the session's source, and the fixture that was given to it.
func conform(sc *scope, args arguments) (value.Encoder, error) {
	return testkit.Conform(sc.session, args.text(0), args.at(1)), nil
}
