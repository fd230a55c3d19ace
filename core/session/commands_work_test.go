package session_test

import "footfall/core/value"

var workCommands = map[string]command{
	// work NAME [{label, transitionId}] is open until it is released.
	"work": does(func(p *player, args arguments) {
		row := p.session.Work().Begin(args.at(1).Get("label").Str(), args.at(1).Get("transitionId").GivenText())
		p.releases[args.text(0)] = func() { p.session.Work().End(row) }
	}),
	"open-work": reads("workId transitionId principal", func(p *player, _ arguments) value.Encoder { return value.All(p.session.Work().Open()) }),
}
