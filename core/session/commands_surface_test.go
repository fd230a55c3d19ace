package session_test

import (
	"cmp"
	"strings"

	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

var surfaceCommands = map[string]command{
	// wire HANDLERS binds the group "app", and lets the structure swap be recorded.
	"wire": quiet(func(p *player, args arguments) error {
		defer p.Drain()
		return p.bind("app", args.at(0))
	}),
	// bind GROUP HANDLERS
	"bind": quiet(func(p *player, args arguments) error { return p.bind(args.text(0), args.at(1)) }),
	// mount NAME PATH [OPTIONS]
	"mount": quiet(func(p *player, args arguments) error {
		m, err := p.session.Surface().MountAuthored(args.text(1), args.at(2))
		return p.keepMount(args.text(0), m, err)
	}),
	// mount-action NAME PATH ACTION DEFINITION
	"mount-action": quiet(func(p *player, args arguments) error {
		m, err := p.session.Surface().MountAction(args.text(1), args.text(2), args.at(3))
		return p.keepMount(args.text(0), m, err)
	}),
	// enable NAME ACTION BOOLEAN
	"enable": quiet(func(p *player, args arguments) error {
		return p.controls[args.text(0)].SetEnabled(args.text(1), args.at(2).IsTrue())
	}),
	// busy NAME ACTION [LABEL]
	"busy": quiet(func(p *player, args arguments) error {
		return p.controls[args.text(0)].SetBusy(args.text(1), args.at(2))
	}),
	// holds NAME ACTION READER
	"holds": does(func(p *player, args arguments) {
		p.releases[args.text(0)] = p.session.Surface().DeclareHolds(args.text(1), args.at(2))
	}),
	// show PATH
	"show": quiet(func(p *player, args arguments) error { return p.session.Surface().Show(args.text(0)) }),
	// visible PATH BOOLEAN
	"visible": quiet(func(p *player, args arguments) error {
		return p.session.Surface().SetVisible(args.text(0), args.at(1).IsTrue())
	}),
	// look-at PATH [PRINCIPAL]
	"look-at": quiet(func(p *player, args arguments) error {
		return p.session.Surface().ObserveFocus(args.text(0), cmp.Or(world.Principal(args.text(1)), world.Unknown))
	}),
	"focus":       reads("", func(p *player, _ arguments) value.Encoder { return value.String(p.session.Surface().Focus()) }),
	"focus-moves": reads("", func(p *player, _ arguments) value.Encoder { return value.All(p.session.Surface().FocusMoves()) }),
	// available [PREFIX] lists the served actions whose id starts so.
	"available": reads("affordanceId", func(p *player, args arguments) value.Encoder {
		var edges []value.Value
		for _, edge := range value.Of(p.session.Available()).Get("edges").Items() {
			if strings.HasPrefix(edge.Get("affordanceId").Str(), args.text(0)) {
				edges = append(edges, edge)
			}
		}
		return value.Array(edges...)
	}),
	// explain ACTION
	"explain": {func(p *player, args arguments) (value.Encoder, error) {
		return p.session.Explain(args.text(0))
	}, "offeredOnThisNode guardPassed available guardUnevaluated"},
	// how-to-reach PAGE
	"how-to-reach": {run: func(p *player, args arguments) (value.Encoder, error) {
		hops, err := p.session.HowToReach(args.text(0))
		if hops == nil {
			return value.Null, err
		}
		return value.All(hops), err
	}},
	// what-unblocks ACTION
	"what-unblocks": reads("", func(p *player, args arguments) value.Encoder { return value.All(p.session.WhatUnblocks(args.text(0))) }),
}

func (p *player) bind(name string, handlers value.Value) error {
	group, err := p.session.Surface().RegisterHandlers(name, handlers.Fields())
	p.controls[name], p.releases[name] = group, func() { p.session.Surface().UnregisterGroup(name) }
	return err
}

func (p *player) keepMount(name string, m *surface.Mount, err error) error {
	if err == nil {
		p.controls[name], p.releases[name] = m, m.Release
	}
	return err
}
