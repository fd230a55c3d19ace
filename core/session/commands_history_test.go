package session_test

import (
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

var historyCommands = map[string]command{
	"position": reads("node version stateVersion structureVersion", func(p *player, _ arguments) value.Encoder { return &p.session.World().Position }),
	"state":    reads("", func(p *player, _ arguments) value.Encoder { return p.session.World().State.Value() }),
	"records":  reads("id outcome", func(p *player, _ arguments) value.Encoder { return value.All(p.session.World().Records()) }),
	// record ID
	"record":  reads("outcome", func(p *player, args arguments) value.Encoder { return p.session.World().Record(args.text(0)) }),
	"commits": reads("runtimeStageId overwrite", func(p *player, _ arguments) value.Encoder { return value.All(p.session.World().Commits()) }),
	// changed-since VERSION [VIEWER]
	"changed-since": reads("", func(p *player, args arguments) value.Encoder {
		return value.Strings(p.session.World().KeysChangedSince(int(args.at(0).Num()), world.Principal(args.text(1))))
	}),
	// why KEY
	"why":  does(func(p *player, args arguments) { p.printLines(p.session.World().Why(args.text(0))) }),
	"gaps": reads("kind affordanceId rejectionReason principal", func(p *player, _ arguments) value.Encoder { return value.All(p.session.World().Gaps()) }),
	// report-gap REPORT
	"report-gap": reads("request reason note principal actionsMayBeStale", func(p *player, args arguments) value.Encoder {
		get := args.at(0).Get
		return p.session.ReportGap(session.GapReport{
			Request: get("request").Str(), Reason: get("reason").Str(), Note: get("note").GivenText(),
			Principal: world.Principal(get("principal").Str()), ActionsMayBeStale: get("actionsMayBeStale").IsTrue(),
		})
	}),
	// trace EVENT [PATH …] prints facts of each such event, until released under the event's name.
	"trace": does(func(p *player, args arguments) {
		p.releases[args.text(0)] = p.session.Events.On(args.text(0), func(event value.Encoder) error {
			p.print(args.text(0) + ": " + facts(value.Of(event), value.Array(args[1:]...).Texts()))
			return nil
		})
	}),
	// on NAME EVENT LISTENER. The listener gets no argument, and the event "page" is a change of page.
	"on": does(func(p *player, args arguments) {
		listener := func() error {
			_, err := args.at(2).Call()
			return err
		}
		if event := args.text(1); event == "page" {
			p.releases[args.text(0)] = p.session.WhenPageChanges(listener)
		} else {
			p.releases[args.text(0)] = p.session.Events.On(event, func(value.Encoder) error { return listener() })
		}
	}),
	// release NAME undoes whatever was given that name.
	"release": does(func(p *player, args arguments) { p.releases[args.text(0)]() }),
}
