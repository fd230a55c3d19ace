package session_test

import (
	"cmp"
	"maps"
	"strings"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// command is one word of the transcripts. Its result is a row, a list of rows, or nil.
type command struct {
	run func(p *player, args arguments) (value.Encoder, error)
	// facts are the paths printed when a step picks none. With none here either, all fields are.
	facts string
}

// commands is filled at start-up because a command can play others. A new subject adds its own table.
var commands = map[string]command{}

func init() {
	for _, table := range []map[string]command{hostCommands, fireCommands, historyCommands, surfaceCommands} {
		maps.Copy(commands, table)
	}
}

// quiet makes a command that has no result.
func quiet(run func(p *player, args arguments) error) command {
	return command{run: func(p *player, args arguments) (value.Encoder, error) { return nil, run(p, args) }}
}

// does makes a command that has no result and cannot fail.
func does(run func(p *player, args arguments)) command {
	return quiet(func(p *player, args arguments) error {
		run(p, args)
		return nil
	})
}

// reads makes a command that cannot fail.
func reads(facts string, read func(p *player, args arguments) value.Encoder) command {
	return command{func(p *player, args arguments) (value.Encoder, error) { return read(p, args), nil }, facts}
}

// Commands that let time pass run all that is deferred, too. No other command does.
var hostCommands = map[string]command{
	// graph DEFINITION is what later sessions walk.
	"graph": quiet(func(p *player, args arguments) (err error) {
		p.graph, _, err = graph.Compile(value.String("app"), args.at(0))
		return err
	}),
	// flatten drops the graph's tree.
	"flatten": quiet(func(p *player, _ arguments) (err error) {
		p.graph, err = graph.Load(value.Object(value.F("spec", value.Of(p.graph).Get("spec"))))
		return err
	}),
	// session [OPTIONS] starts a scenario.
	"session": quiet(startSession),
	"drain":   does(func(p *player, _ arguments) { p.Drain() }),
	// advance MS
	"advance": does(func(p *player, args arguments) { p.Advance(args.at(0).Num()) }),
	// resolve PROMISE [RESULT]
	"resolve": does(func(p *player, args arguments) {
		p.promises[args.text(0)].Finish(args.at(1), nil)
		p.Drain()
	}),
	// fail PROMISE ERROR
	"fail": does(func(p *player, args arguments) {
		p.promises[args.text(0)].Finish(value.Undefined, &value.Thrown{Value: args.at(1)})
		p.Drain()
	}),
	// page NAME VALUE [unannounced] changes what Shows(NAME) returns.
	"page": does(func(p *player, args arguments) {
		if p.page[args.text(0)] = args.at(1); !args.at(2).Is("unannounced") {
			p.ChangePage()
		}
	}),
	"idle": reads("", func(p *player, _ arguments) value.Encoder { return value.Bool(p.Idle()) }),
}

func startSession(p *player, args arguments) error {
	options, warnings, err := session.ReadOptions(args.at(0), args.at(1))
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		p.Warn(warning)
	}
	p.scene = scene{
		promises: map[string]*host.Promise{}, controls: map[string]controls{},
		releases: map[string]func(){}, page: map[string]value.Value{},
	}
	p.session, err = session.New(p.graph, p, options)
	return err
}

const fireFacts = "transition.id settlement effectStatus executed"

var fireCommands = map[string]command{
	// fire ACTION [OPTIONS]
	"fire": reads(fireFacts, func(p *player, args arguments) value.Encoder { return p.fire(args, fireOptions(args.at(1))) }),
	// gesture ACTION [{afterwards}] is a person's use of a live page, as the sensor records it.
	"gesture": reads(fireFacts, func(p *player, args arguments) value.Encoder {
		options := fireOptions(args.at(1))
		options.Source, options.RecordOnly = world.User, true
		options.Sensed = &session.Sensing{WithinMs: new(1000.0), Afterwards: args.at(1).Get("afterwards").IsTrue()}
		return p.fire(args, options)
	}),
	// update DELTA [OPTIONS]
	"update": reads("transition.id attributed transition.attribution.basis", func(p *player, args arguments) value.Encoder {
		result := p.session.UpdateState(args.at(0), session.UpdateOptions{
			TransitionID: args.at(1).Get("transitionId").GivenText(), Stimulus: stimulus(args.at(1)),
		})
		if result.Refusal != nil {
			return result.Refusal
		}
		return value.Object(
			value.F("transition", value.Of(result.Transition)),
			value.F("attributed", value.Bool(result.Attributed)), value.F("version", value.Int(result.Version)))
	}),
	// sync NODE [OPTIONS]
	"sync": reads("transition.id node offGraph", func(p *player, args arguments) value.Encoder {
		result := p.session.Sync(args.text(0), stimulus(args.at(1)))
		return value.EncoderFunc(func(w value.Writer) {
			w.Object()
			if result.Transition != nil {
				result.Transition.Encode(w.Key("transition"))
			}
			w.Key("node").String(result.Node)
			w.Key("version").Int(result.Version)
			value.PutFlag(w, "offGraph", result.OffGraph)
			w.End()
		})
	}),
	// reject ID [OUTCOME]
	"reject": {func(p *player, args arguments) (value.Encoder, error) {
		return p.session.Reject(args.text(0), world.Outcome(args.text(1)))
	}, "outcome"},
	// settlement ID
	"settlement": {func(p *player, args arguments) (value.Encoder, error) {
		r, err := p.session.Fired(args.text(0))
		if err != nil || !r.AtRest() {
			return value.String("open"), err
		}
		return r.Settlement(), nil
	}, "effectStatus outcome verifyHeld heldBefore produced error"},
	// when-settled ID prints the status as the fire comes to rest.
	"when-settled": quiet(func(p *player, args arguments) error {
		r, err := p.session.Fired(args.text(0))
		if err == nil {
			p.session.WhenSettled(r, func(s *world.Settlement) { p.print(r.ID + " rests as " + string(s.EffectStatus)) })
		}
		return err
	}),
	"pending":  reads("id", func(p *player, _ arguments) value.Encoder { return value.All(p.session.Pending()) }),
	"awaiting": reads("", func(p *player, _ arguments) value.Encoder { return value.Strings(p.session.AwaitingSettlement()) }),
}

func fireOptions(given value.Value) (options session.FireOptions) {
	options.Source, options.Payload = world.Principal(given.Get("source").Str()), given.Get("payload")
	options.Instance, options.RecordOnly = given.Get("instance").GivenText(), given.Get("invoke").IsFalse()
	if expected := given.Get("expectedVersion"); expected.Given() {
		options.ExpectedVersion = new(expected.Num())
	}
	return options
}

func (p *player) fire(args arguments, options session.FireOptions) value.Encoder {
	result := p.session.Fire(args.text(0), options)
	if result.Refusal != nil {
		return result.Refusal
	}
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		result.Transition.Encode(w.Key("transition"))
		w.Key("version").Int(result.Version)
		w.Key("settlement").String(result.Settlement())
		w.Key("effectStatus").String(string(result.EffectStatus()))
		result.PutNotes(w)
		w.End()
	})
}

func stimulus(given value.Value) session.Stimulus {
	return session.Stimulus{Kind: world.Stimulus(given.Get("stimulus").Str()), Principal: world.Principal(given.Get("principal").Str())}
}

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
