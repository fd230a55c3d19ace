package jsbridge

import (
	"slices"

	"footfall/core/agent/port"
	"footfall/core/input/decode"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/sensor/secret"
)

// createServer takes a port's options and a transport, and returns a server's number. Servers that answer alike share one.
func createServer(sc *scope, args arguments) (value.Encoder, error) {
	authored, transport := args.at(0), word[port.Transport](args.at(1))
	options, err := port.ReadOptions(authored, source(authored.Get("source")), transport)
	if err != nil {
		return nil, err
	}
	sc.warnAll(decode.Warnings(port.OptionsShape.Check(authored)))
	options.ParseInput = true
	server := port.NewServer(port.New(sc.session, options), sc, transport, authored.Get("settleWithinMs"))
	number := slices.IndexFunc(sc.servers, server.Same)
	if number < 0 {
		number = len(sc.servers)
		sc.servers = append(sc.servers, server)
	}
	return value.Int(number), nil
}

// server returns the one that a call's first argument names.
func (sc *scope) server(args arguments) *port.Server { return sc.servers[int(args.at(0).Num())] }

// serverTools gives each tool with its hints.
func serverTools(sc *scope, args arguments) (value.Encoder, error) {
	return value.All(sc.server(args).HintedTools()), nil
}

// caller reads a call's client from its second argument, its functions for progress and for the answer from the fifth and sixth,
// and the client's instance from the seventh.
func (sc *scope) caller(args arguments) port.Caller {
	progress, answer := args.at(4).Retain(), sc.callback(args.at(5))
	return port.Caller{
		Client:   args.at(1).Str(),
		Instance: args.at(6).Str(),
		Progress: func(unfinished *port.Result) { _, _ = sc.send(progress, unfinished) },
		Answer: func(result *port.Result) {
			progress.Release()
			answer(result)
		},
	}
}

// callTool takes a server, a client, a tool's name and arguments, and a caller's functions. It returns the call's id.
func callTool(sc *scope, args arguments) (value.Encoder, error) {
	given := args.at(3)
	if sc.link != nil && sc.link.Late() {
		given = cloneFields(given)
	}
	return value.String(sc.server(args).Call(args.at(2).Str(), given, sc.caller(args))), nil
}

// cancelTool takes a server and a call's id.
func cancelTool(sc *scope, args arguments) (value.Encoder, error) {
	sc.server(args).Cancel(args.at(1).Str())
	return nil, nil
}

// cloneFields makes arguments outlast the call in which they crossed. One that cannot be cloned is left to be refused.
func cloneFields(given value.Value) value.Value {
	fields := given.Fields()
	for i, field := range fields {
		if clone, err := field.Value.Clone(); err == nil {
			fields[i].Value = clone
		}
	}
	return value.Object(fields...)
}

// resumeTool takes a server, a client, an unfinished call, how long it has waited, and a caller's functions. It returns the call's id.
func resumeTool(sc *scope, args arguments) (value.Encoder, error) {
	return value.String(sc.server(args).Resume(args.at(2), args.at(3).Num(), sc.caller(args))), nil
}

// describeTab takes a server, a function, and the {title, url} to go by if there is no live page. It calls the function with both, masked.
func describeTab(sc *scope, args arguments) (value.Encoder, error) {
	answer := sc.callback(args.at(1))
	scrubber := secret.New(sc.session.Graph(), secret.Store{}, sc.Now)
	title, url := scrubber.Title(args.at(2).Get("title").Str()), scrubber.Address(args.at(2).Get("url").Str())
	sc.server(args).Describe(func(tab session.Tab) {
		if tab.URL != "" {
			title, url = tab.Title, tab.URL
		}
		answer(value.Object(value.F("title", value.String(title)), value.F("url", value.String(url))))
	})
	return nil, nil
}

// pageLeaving takes a server, and whether its document is about to go or is back.
func pageLeaving(sc *scope, args arguments) (value.Encoder, error) {
	if args.at(1).IsTrue() {
		sc.server(args).Leaving()
	} else {
		sc.server(args).Staying()
	}
	return nil, nil
}
