package jsbridge

import (
	"footfall/core/input/decode"
	"footfall/core/value"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// startWatcher takes an adapter and the watcher's settings, and returns the watcher's number and the functions that drive it.
// It runs in its session's scope, or for a stand-in in one of its own. With a "member" it hears the session's live page.
func startWatcher(sc *scope, args arguments) (value.Encoder, error) {
	settings := args.at(1)
	options, err := watch.ReadOptions(settings)
	if err != nil {
		return nil, err
	}
	sc.warnAll(decode.Warnings(watch.OptionsShape.Check(settings)))
	options.NoTimers, options.Pathname = !args.at(0).Get("after").Given(), settings.Get("pathname").Str()
	if sc.session != nil && settings.Get("real").IsTrue() {
		options.Own = watch.NewOwn(sc.session, sc.livePage())
	} else if sc.session != nil {
		options.Own = watch.NewOwn(sc.session, nil)
	}
	a := &adapter{scope: sc, functions: args.at(0).Retain(), own: options.Own}
	leave := func() {}
	if member := settings.Get("member"); member.Given() {
		follow := live.Options{Routes: settings.Get("watchLocation").Is("routes"), WithinMs: options.VerifyWithinMs}
		a.watcher, leave = sc.link.Watch(int(member.Num()), a, a, options, follow)
	} else {
		a.watcher = watch.New(a, a, options)
	}
	w, number := a.watcher, sc.nextID()
	if sc.watchers == nil {
		sc.watchers = map[int]*watch.Watcher{}
	}
	sc.watchers[number] = w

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
		value.F("land", command(func(value.Value) { w.Land() })),
		value.F("fail", command(w.Fail)),
		value.F("stop", command(func(value.Value) { w.Stop() })),
		value.F("coverage", export(func(_ *scope, args arguments) (value.Encoder, error) { return w.Coverage(args.at(0).IsTrue()) })),
		value.F("reports", export(func(*scope, arguments) (value.Encoder, error) { return w.Reports(), nil })),
		value.F("free", command(func(value.Value) {
			leave()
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
