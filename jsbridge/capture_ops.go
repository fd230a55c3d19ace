package jsbridge

import (
	"footfall/core/session"
	"footfall/core/state/capture"
	"footfall/core/value"
)

// readCapture takes {options, anchor}. anchor is a function that gives the anchor's own functions, if there is to be one.
func (sc *scope) readCapture(declaration value.Value) *capture.Options {
	options := capture.ReadOptions(declaration.Get("options"))
	if resolve := declaration.Get("anchor"); resolve.IsFunction() {
		options.Anchor = func() capture.Anchor {
			if functions, err := resolve.Call(); err == nil && functions.Given() {
				return &anchor{sc, functions, int(functions.Get("id").Num())}
			}
			return nil
		}
	}
	return options
}

// unwrapper takes a function that gives, for a contextful handler, its declaration with an id and the function own.
func (sc *scope) unwrapper(recognise value.Value) func(value.Value) *session.Wrapper {
	if !recognise.Retain().IsFunction() {
		return nil
	}
	return func(handler value.Value) *session.Wrapper {
		wrapped, _ := recognise.Call(handler)
		if !wrapped.Given() {
			return nil
		}
		own := func(direct func(session.DirectCall)) (disown func()) {
			c := sc.export(func(_ *scope, args arguments) (value.Encoder, error) {
				direct(session.DirectCall{Run: args.at(0), Payload: args.at(1), Turn: int(args.at(2).Num())})
				return nil, nil
			})
			withdraw, _ := wrapped.Get("own").Call(c.value())
			withdraw.Retain()
			return func() {
				sc.free(c)
				_, _ = withdraw.Call()
				withdraw.Release()
			}
		}
		return &session.Wrapper{ID: int(wrapped.Get("id").Num()), Options: sc.readCapture(wrapped), Own: own}
	}
}

func sense(sc *scope, args arguments) (value.Encoder, error) {
	return sc.releaser(value.Undefined, sc.session.Captures().Sense(args.text(0), sc.readCapture(args.at(1)))), nil
}

func sensedTrail(sc *scope, args arguments) (value.Encoder, error) {
	return sc.session.Captures().Trail(args.text(0))
}

func sensedTrailsDropped(sc *scope, _ arguments) (value.Encoder, error) {
	return value.Int(sc.session.Captures().TrailsDropped()), nil
}

// anchor is an element behind the functions listen, flush, afterGesture and stop. None of them throws for a real one.
type anchor struct {
	scope     *scope
	functions value.Value
	id        int
}

func (a *anchor) call(name string, args ...value.Value) value.Value {
	result, _ := a.functions.Get(name).Call(args...)
	return result
}

func (a *anchor) ID() int { return a.id }

func (a *anchor) Flush() { a.call("flush") }

func (a *anchor) AfterGesture(task func()) {
	a.call("afterGesture", a.scope.once(func(arguments) { task() }).value())
}

// Listen gives JavaScript two functions. Each takes a type or kind, a role and a tag, and then what is its own.
func (a *anchor) Listen(event func(capture.Event), change func(capture.Change)) (stop func(), observable bool) {
	target := func(args arguments) capture.Target {
		return capture.Target{Role: args.at(1).Str(), Tag: args.at(2).Str()}
	}
	heard := a.scope.export(func(_ *scope, args arguments) (value.Encoder, error) {
		event(capture.Event{Type: args.text(0), Target: target(args), Trusted: args.at(3).IsTrue(), Turn: int(args.at(4).Num())})
		return nil, nil
	})
	seen := a.scope.export(func(_ *scope, args arguments) (value.Encoder, error) {
		change(capture.Change{Kind: args.text(0), Target: target(args), Attribute: args.at(3).Str()})
		return nil, nil
	})
	a.functions.Retain()
	return func() {
		a.scope.free(heard, seen)
		a.call("stop")
		a.functions.Release()
	}, a.call("listen", heard.value(), seen.value()).IsTrue()
}
