package jsbridge

import (
	"footfall/core/tools/sources"
	"footfall/core/value"
)

func frozen(made value.Value, err error) (value.Encoder, error) {
	return value.EncoderFunc(func(w value.Writer) { w.Constant(made) }), err
}

func fromRoutes(_ *scope, args arguments) (value.Encoder, error) {
	return frozen(sources.FromRoutes(args.at(0), args.at(1).Get("crossLinks")))
}

func fromReactRouter(_ *scope, args arguments) (value.Encoder, error) {
	return frozen(sources.FromReactRouter(args.at(0), args.at(1).Get("nameOf"), args.at(1).Get("crossLinks")))
}

func fromJourneys(_ *scope, args arguments) (value.Encoder, error) {
	return frozen(sources.FromJourneys(args.at(0)))
}

// attachLiveStore takes a store, a port and where to warn, in a scope of their own. It returns the function that detaches.
func attachLiveStore(sc *scope, args arguments) (value.Encoder, error) {
	live := sources.NewLive(args.at(0), args.at(1), args.at(2))
	changed := sc.export(func(*scope, arguments) (value.Encoder, error) {
		live.Changed()
		return nil, nil
	})
	if err := live.Attach(changed.value()); err != nil {
		return nil, err
	}
	return sc.export(func(*scope, arguments) (value.Encoder, error) { return nil, live.Detach() }).value(), nil
}
