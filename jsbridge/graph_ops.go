package jsbridge

import (
	"footfall/core/base/route"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
	"footfall/jsbridge/wire"
)

// compile returns the frozen public form of a graph. Go keeps nothing: each session loads that form again.
func compile(sc *scope, args arguments) (value.Encoder, error) {
	g, warnings, err := graph.Compile(args.at(0), args.at(1))
	if err != nil {
		return nil, err
	}
	sc.warnAll(warnings)
	return sc.compiled(g), nil
}

func (sc *scope) compiled(g *graph.Graph) value.Encoder {
	return value.EncoderFunc(func(w value.Writer) {
		w.Array()
		sc.bridge.out.Word(wire.Frozen)
		g.Encode(w)
		value.WriteStrings(w, g.RequiredStateKeys())
		w.End()
	})
}

// readMap takes a map's text or object, and its name for messages.
func readMap(sc *scope, args arguments) (value.Encoder, error) {
	m, err := mapfile.Read(args.at(0), args.text(1))
	if err != nil {
		return nil, err
	}
	closures, warnings := m.Review(sc.match)
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		sc.compiled(m.Graph).Encode(w.Key("compiled"))
		w.Key("session").Value(m.Session)
		w.Key("authored").Value(m.Authored)
		value.WriteStrings(w.Key("warnings"), warnings)
		value.WriteAll(w.Key("closures"), closures)
		w.End()
	}), nil
}

func (sc *scope) warnAll(warnings []string) {
	for _, warning := range warnings {
		sc.Warn(host.Prefix + warning)
	}
}

func matchRoute(_ *scope, args arguments) (value.Encoder, error) {
	if !args.at(1).IsString() {
		return nil, value.TypeError(host.Prefix + "matchRoute needs a path such as location.pathname, not " + args.at(1).TypeName() + ".")
	}
	var routes route.Table
	for _, page := range args.at(0).Fields() {
		if pattern := page.Value.Get("route"); pattern.IsString() {
			routed := graph.Page{Route: new(pattern.Str()), Branches: graph.BranchesOf(page.Value)}
			routes.Add(page.Key, routed.Pattern())
		}
	}
	if page, found := routes.Match(args.text(1)); found {
		return value.String(page), nil
	}
	return nil, nil
}
