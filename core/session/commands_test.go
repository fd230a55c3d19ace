package session_test

import (
	"maps"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/value"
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
	for _, table := range []map[string]command{
		hostCommands, fireCommands, historyCommands, surfaceCommands,
		approvalCommands, offerCommands, journeyCommands, workCommands, summaryCommands,
	} {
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
		p.page[args.text(0)] = args.at(1)
		if !args.at(2).Is("unannounced") {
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
