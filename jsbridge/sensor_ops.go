package jsbridge

import (
	"footfall/core/value"
	"footfall/core/value/decode"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// watch starts a watcher on the adapter that it is given, and returns its number and the functions that drive it.
// It runs in its session's scope, or for a stand-in in one of its own.
func startWatcher(sc *scope, args arguments) (value.Encoder, error) {
	options, err := watch.ReadOptions(args.at(1))
	if err != nil {
		return nil, err
	}
	sc.warnAll(decode.Warnings(watch.OptionsShape.Check(args.at(1))))
	options.NoTimers, options.Pathname = !args.at(0).Get("after").Given(), args.at(1).Get("pathname").Str()
	if sc.session != nil && args.at(1).Get("real").IsTrue() {
		options.Own = watch.NewOwn(sc.session, sc.page)
	} else if sc.session != nil {
		options.Own = watch.NewOwn(sc.session, nil)
	}
	a := &adapter{scope: sc, functions: args.at(0).Retain(), own: options.Own}
	w, number := watch.New(a, a, options), sc.nextID()
	if a.watcher = w; sc.watchers == nil {
		sc.watchers = map[int]*watch.Watcher{}
	}
	sc.watchers[number] = w

	var unsubscribe []func()
	if sc.session != nil && args.at(1).Get("real").IsTrue() {
		for _, event := range []string{"structure", "transition", "state"} {
			unsubscribe = append(unsubscribe, sc.session.Events.On(event, func(value.Encoder) error {
				w.Refresh()
				return nil
			}))
		}
	}

	var exported []closure
	export := func(run operation) value.Value {
		exported = append(exported, sc.export(run))
		return exported[len(exported)-1].value()
	}
	command := func(run func(arg value.Value)) value.Value {
		return export(func(_ *scope, args arguments) (value.Encoder, error) {
			run(args.at(0))
			return nil, nil
		})
	}
	return value.Object(
		value.F("number", value.Int(number)),
		value.F("refresh", command(func(value.Value) { w.Refresh() })),
		value.F("detach", command(func(id value.Value) { w.Detach(int(id.Num())) })),
		value.F("navigated", command(func(pathname value.Value) { w.Navigated(pathname.Text()) })),
		value.F("setUnobserved", command(func(is value.Value) { a.unobserved = is.IsTrue() })),
		value.F("land", command(func(value.Value) { w.Land() })),
		value.F("fail", command(w.Fail)),
		value.F("stop", command(func(value.Value) { w.Stop() })),
		value.F("coverage", export(func(_ *scope, args arguments) (value.Encoder, error) { return w.Coverage(args.at(0).IsTrue()) })),
		value.F("reports", export(func(*scope, arguments) (value.Encoder, error) { return w.Reports(), nil })),
		value.F("free", command(func(value.Value) {
			for _, off := range unsubscribe {
				off()
			}
			sc.free(exported...)
			delete(sc.watchers, number)
			a.functions.Release()
		})),
	), nil
}

func attach(sc *scope, args arguments) (value.Encoder, error) {
	w, control := sc.watchers[int(args.at(0).Num())], args.at(1)
	cadence, err := watch.ReadCadence(control.Get("cadence"))
	if err != nil || w == nil {
		return value.Int(0), err
	}
	return value.Int(w.Attach(watch.Declaration{
		Target:  watch.Target{Edge: control.Get("edge").Text(), Instance: control.Get("instance").GivenText()},
		Element: protocol.ReadElement(args.at(2)), Control: control.Original(), Cadence: cadence,
		HasValue: control.Get("value").IsFunction(), HasCommits: control.Get("commits").IsFunction(),
	})), nil
}

func gesture(sc *scope, args arguments) (value.Encoder, error) {
	if w := sc.watchers[int(args.at(0).Num())]; w != nil {
		w.Gesture(watch.ReadGesture(args.at(1)))
	}
	return nil, nil
}
