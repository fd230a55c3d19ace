package jsbridge

import (
	"math"
	"slices"

	"footfall/core/agent/port"
	"footfall/core/agent/summary"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// createPort returns a port's number. Ports that answer alike share one, so making them again and again costs nothing.
func createPort(sc *scope, args arguments) (value.Encoder, error) {
	options, err := port.ReadOptions(args.at(0), source(args.at(0).Get("source")), port.InProcess)
	if err != nil {
		return nil, err
	}
	sc.warnAll(decode.Warnings(port.OptionsShape.Check(args.at(0))))
	p := port.New(sc.session, options)
	number := slices.IndexFunc(sc.ports, p.Same)
	if number < 0 {
		number, sc.ports = len(sc.ports), append(sc.ports, p)
	}
	return value.Int(number), nil
}

// port returns the one that a call's first argument names.
func (sc *scope) port(args arguments) *port.Port { return sc.ports[int(args.at(0).Num())] }

func portTools(sc *scope, args arguments) (value.Encoder, error) {
	return value.All(sc.port(args).Tools()), nil
}

func portCall(sc *scope, args arguments) (value.Encoder, error) {
	p, about := sc.port(args), args.at(2).Get("transitionId").Str()
	return p.Noted(p.Call(args.at(1).Str(), args.at(2)), about), nil
}

func settledAnswer(sc *scope, args arguments) (value.Encoder, error) {
	answer, err := sc.port(args).SettledAnswer(args.text(1))
	if answer == nil {
		return nil, err
	}
	return answer, nil
}

func relayTools(*scope, arguments) (value.Encoder, error) { return value.All(port.RelayTools()), nil }

func toMCPTools(sc *scope, args arguments) (value.Encoder, error) {
	tools, err := port.ActionTools(sc.session, args.at(0).Get("lossySchemas").Truthy())
	return value.All(tools), err
}

func edgesToMCPTools(_ *scope, args arguments) (value.Encoder, error) {
	if !args.at(1).IsArray() {
		return nil, value.TypeError(host.Prefix + "edgesToMCPTools needs an array such as session.available().edges, not " + args.at(1).TypeName() + ".")
	}
	var actions []*graph.Action
	for _, edge := range args.at(1).Entries().Items() {
		contract, _ := input.Recognize(edge.Get("schema"))
		actions = append(actions, &graph.Action{
			ID: edge.Get("affordanceId").Text(), Description: edge.Get("description").Text(), HighEffect: edge.Get("highEffect").Truthy(), Input: contract,
		})
	}
	tools, err := port.DescribeActions(args.text(0), actions, args.at(2).Get("lossySchemas").Truthy())
	return value.All(tools), err
}

func leaveJourneyTool(_ *scope, args arguments) (value.Encoder, error) {
	return port.LeaveTool(args.text(0), args.text(1)), nil
}

func readWindow(options value.Value, capKey string) summary.Window {
	isNumber := func(v value.Value) bool { return v.Kind() == value.KindNumber && !math.IsNaN(v.Num()) }
	window := summary.Window{Most: summary.DefaultMost}
	if since := options.Get("sinceVersion"); isNumber(since) {
		window.Since = new(since.Num())
	}
	if most := options.Get(capKey); isNumber(most) {
		window.Most = int(min(max(most.Num(), 0), math.MaxInt32))
	}
	return window
}

func contextBrief(sc *scope, args arguments) (value.Encoder, error) {
	text := summary.Brief(sc.session, sc.session.Served(), readWindow(args.at(0), "maxTransitions"))
	return sc.summarized(text, value.F("frame", value.Of(sc.session.Journeys().Current()))), nil
}

func groundTruth(sc *scope, args arguments) (value.Encoder, error) {
	var served []*graph.Action
	if len(sc.session.Surface().Actions.Deciding()) > 0 { // Listing mints offers, so it is not done for nothing.
		served = sc.session.Served()
	}
	return sc.summarized(summary.Truth(sc.session, served, readWindow(args.at(0), "maxAttempts"))), nil
}

func (sc *scope) summarized(text string, more ...value.Field) value.Value {
	at := sc.session.World().Position
	position := []value.Field{value.F("node", value.String(at.Node)), value.F("version", value.Int(at.Version))}
	return value.Object(append(slices.Concat(position, more), value.F("text", value.String(text)))...)
}

func portToolName(sc *scope, args arguments) (value.Encoder, error) {
	return value.String(sc.ports[int(args.at(0).Num())].NameOf(args.text(1), args.at(2).GivenText())), nil
}
