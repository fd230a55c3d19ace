package jsbridge

import (
	"math"

	"footfall/core/value"
)

// A scope is also its session's host.Host.

func (sc *scope) Now() float64 {
	if clock := sc.bridge.clock; clock != nil {
		if now := clock(); !math.IsNaN(now) {
			return now
		}
	}
	now, _ := sc.bridge.ask(askNow)
	return now.Num()
}

// Warn drops whatever the app's onWarn throws: a broken logger must not stop a session.
func (sc *scope) Warn(message string) { _, _ = sc.bridge.ask(askWarn, value.String(message)) }

func (sc *scope) Defer(task func()) {
	sc.bridge.tell(deferTask, sc.once(func(arguments) { task() }).value())
}

func (sc *scope) After(ms float64, task func()) (cancel func()) {
	c := sc.once(func(arguments) { task() })
	sc.bridge.tell(setTimer, value.Int(c.id), c.value(), value.Number(ms))
	return sc.canceller(c)
}

func (sc *scope) WatchPage(changed func()) (stop func()) {
	c := sc.export(func(*scope, arguments) (value.Encoder, error) {
		changed()
		return nil, nil
	})
	sc.bridge.tell(watchPage, value.Int(c.id), c.value())
	return sc.canceller(c)
}

func (sc *scope) canceller(c closure) func() {
	return func() {
		sc.free(c)
		sc.bridge.tell(cancelTask, value.Int(c.id))
	}
}

func (sc *scope) Await(result value.Value, then func(value.Value, error)) {
	if result.IsPrimitive() {
		sc.Defer(func() { then(result, nil) })
		return
	}
	_, _ = sc.bridge.ask(askAwait, result, sc.once(func(args arguments) {
		if args.at(0).IsTrue() {
			then(args.at(1), nil)
		} else {
			then(value.Undefined, &value.Thrown{Value: args.at(1)})
		}
	}).value())
}

// match is a schema.Matcher.
func (sc *scope) match(pattern, subject string) (bool, error) {
	found, err := sc.bridge.ask(askMatch, value.String(pattern), value.String(subject))
	return found.IsTrue(), err
}
