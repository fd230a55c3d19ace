package session_test

import (
	"footfall/core/agent/summary"
	"footfall/core/graph"
	"footfall/core/session"
)

// Each of these takes [{since, most}].
var summaryCommands = map[string]command{
	"brief":  summarizes(summary.Brief),
	"truth":  summarizes(summary.Truth),
	"digest": summarizes(summary.Digest),
}

func summarizes(write func(*session.Session, []*graph.Action, summary.Window) string) command {
	return does(func(p *player, args arguments) {
		window := summary.Window{Since: givenNumber(args.at(0).Get("since")), Most: summary.DefaultMost}
		if most := args.at(0).Get("most"); most.Given() {
			window.Most = int(most.Num())
		}
		p.printLines(write(p.session, p.session.Served(), window))
	})
}
