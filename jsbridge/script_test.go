package jsbridge

import (
	"errors"
	"slices"
	"testing"

	"footfall/core/base/ordered"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/jsbridge/internal/fakejs"
	"footfall/jsbridge/wire"
)

// script plays JavaScript for one scope. It fails the test if Go refers to an object that it no longer has.
type script struct {
	host.Manual
	t      *testing.T
	bridge *bridge
	scope  int
	in     fakejs.Decoder
	out    fakejs.Encoder

	held     map[int]value.Value
	cancels  map[int]func()
	promises map[int]*host.Promise
	// live holds the fields of each live record, by its number.
	live map[int]*ordered.Map[string, value.Value]
}

// thrownError is an error of one of the bridge's classes.
type thrownError struct{ class, message string }

func (e thrownError) Error() string { return e.class + ": " + e.message }

func newScript(t *testing.T) *script {
	s := &script{
		t: t, scope: 1, held: map[int]value.Value{}, cancels: map[int]func(){},
		promises: map[int]*host.Promise{}, live: map[int]*ordered.Map[string, value.Value]{},
	}
	s.bridge, s.in.Refer = newBridge(s.answer), s.refer
	return s
}

// newSession starts a session on the page "p", which has these actions.
func newSession(t *testing.T, options value.Value, actions ...graph.ActionDef) *script {
	t.Helper()
	s := newScript(t)
	definition := graph.Definition{Pages: []graph.NodeDef{{Name: "p", Actions: actions}, {Name: "q"}}}
	s.must("createSession", s.must("compile", "app", value.Of(definition)).Items()[0], options)
	return s
}

// convert makes a value of a Go string, number, boolean or function.
func convert(given any) value.Value {
	switch v := given.(type) {
	case string:
		return value.String(v)
	case int:
		return value.Int(v)
	case bool:
		return value.Bool(v)
	case func(value.Value):
		return value.Func(func(arg value.Value) (value.Value, error) {
			v(arg)
			return value.Undefined, nil
		})
	}
	return given.(value.Value)
}

// object takes keys and values in turn.
func object(entries ...any) value.Value {
	var fields []value.Field
	for entry := range slices.Chunk(entries, 2) {
		fields = append(fields, value.F(entry[0].(string), convert(entry[1])))
	}
	return value.Object(fields...)
}

func (s *script) must(name string, args ...any) value.Value {
	s.t.Helper()
	result, err := s.call(name, args...)
	if err != nil {
		s.t.Fatalf("%s: %v", name, err)
	}
	return result
}

func (s *script) call(name string, args ...any) (value.Value, error) {
	index := 0
	for operations[index].name != name {
		index++
	}
	var values []value.Value
	for _, arg := range args {
		values = append(values, convert(arg))
	}
	outerLoans := len(s.out.Lent)
	defer func() { clear(s.out.Lent[outerLoans:]) }()

	last, reply := s.obey(s.bridge.call(index, s.scope, s.out.Message(operations[index].modes, values...)))
	for _, slot := range arguments(reply).at(1).Items() {
		s.refer(wire.Held, int(slot.Num()), value.Undefined)
		delete(s.held, int(slot.Num()))
	}
	if last == replyValue {
		return reply[0], nil
	}
	class, thrown := reply[0].Items()[0].Str(), reply[0].Items()[1]
	if class == "" {
		return value.Undefined, &value.Thrown{Value: thrown}
	}
	return value.Undefined, thrownError{class, thrown.Str()}
}

// obey carries out a message's orders, and returns its last one: a question or a reply.
func (s *script) obey(message []uint16) (order, []value.Value) {
	s.in.Words = slices.Clone(message)
	for {
		o, args := order(s.in.Word()), s.in.Values()
		id := int(arguments(args).at(0).Num())
		switch o {
		case holdObject:
			s.held[id] = args[1]
		case deferTask:
			s.Defer(s.task(args[0]))
		case setTimer:
			s.cancels[id] = s.After(args[2].Num(), s.task(args[1]))
		case watchPage:
			s.cancels[id] = s.WatchPage(s.task(args[1]))
		case cancelTask:
			s.cancels[id]()
		case resolvePromise:
			s.promise(id).Finish(args[1], nil)
		case updateRecord, forgetRecord: // Reading it has updated it, and a script never lets go.
		default:
			if len(s.in.Words) > 0 {
				s.t.Fatalf("%d words follow the order %q", len(s.in.Words), orderNames[o])
			}
			return o, args
		}
	}
}

func (s *script) task(function value.Value, args ...value.Value) func() {
	return func() {
		if _, err := function.Call(args...); err != nil {
			s.t.Errorf("a task threw %v", err)
		}
	}
}

func (s *script) answer(question []uint16) []uint16 {
	o, args := s.obey(question)
	result, err := s.consider(o, args)
	switch {
	case err != nil:
		return s.out.Message("r", value.Undefined, value.FromError(err))
	case o == askClone:
		return s.out.Message("c", result)
	case o == askRemember:
		return s.out.Message("r", result)
	}
	return s.out.Message("v", result)
}

func (s *script) consider(question order, args arguments) (value.Value, error) {
	switch subject := args.at(0); question {
	case askNow:
		return value.Number(s.Time), nil
	case askWarn:
		s.Warn(subject.Str())
		return value.Undefined, errors.New("this logger always throws")
	case askAwait:
		s.Await(subject, func(result value.Value, err error) {
			if err != nil {
				result = value.FromError(err)
			}
			s.task(args[1], value.Bool(err == nil), result)()
		})
		return value.Undefined, nil
	case askGet:
		return subject.Lookup(args.text(1))
	case askOwns:
		return value.Bool(subject.Owns(args.text(1))), nil
	case askPeek:
		entries, total, err := subject.Peek(int(args[1].Num()))
		return value.Array(entries, value.Int(total)), err
	case askCall:
		return subject.CallOn(args[1], args[2].Items()...)
	case askClone:
		return subject.Clone()
	case askRemember:
		return args[1], nil
	case askText:
		return value.String(subject.Text()), nil
	}
	s.t.Fatalf("unexpected question %q", orderNames[question])
	return value.Undefined, nil
}

func (s *script) refer(tag wire.Tag, number int, fields value.Value) (v value.Value) {
	switch tag {
	case wire.Lent:
		v = s.out.Lent[number]
	case wire.Held:
		v = s.held[number]
	case wire.Closure:
		v = value.Opaque(&exported{script: s, id: number})
	case wire.Promise:
		v = value.Opaque(s.promise(number))
	case wire.Live:
		if s.live[number] == nil {
			s.live[number] = &ordered.Map[string, value.Value]{}
		}
		for _, field := range fields.Fields() {
			s.live[number].Set(field.Key, field.Value)
		}
		v = value.ObjectOf(s.live[number].Keys(), s.live[number].Values())
	}
	if !v.Given() {
		s.t.Errorf("Go refers to %s %d, which is gone", wire.TagNames[tag], number)
	}
	return v
}

func (s *script) promise(id int) *host.Promise {
	if s.promises[id] == nil {
		s.promises[id] = &host.Promise{}
	}
	return s.promises[id]
}

// result lets deferred work run, and returns what a promise has been resolved with, or undefined.
func (s *script) result(promise value.Value) (result value.Value) {
	s.Await(promise, func(v value.Value, _ error) { result = v })
	s.Drain()
	return result
}

// exported is a Go closure.
type exported struct {
	value.Inert
	script *script
	id     int
}

func (*exported) Class() value.Class { return value.ClassFunction }

func (e *exported) Call(_ value.Value, args ...value.Value) (value.Value, error) {
	all := []any{e.id}
	for _, arg := range args {
		all = append(all, arg)
	}
	return e.script.call("callClosure", all...)
}

// want checks the fields of a row, given as keys and values in turn.
func (s *script) want(what string, row value.Value, entries ...any) {
	s.t.Helper()
	for _, field := range object(entries...).Fields() {
		if got := row.Get(field.Key); got.Literal() != field.Value.Literal() {
			s.t.Errorf("%s: %s is %s, want %s", what, field.Key, got.Literal(), field.Value.Literal())
		}
	}
}

// wantHeld checks how many objects JavaScript keeps for Go, and how many closures Go keeps for JavaScript.
func (s *script) wantHeld(when string, objects, closures int) {
	s.t.Helper()
	if got := int(s.must("countHeld").Get("closures").Num()); got != closures || len(s.held) != objects {
		s.t.Errorf("%s: %d objects and %d closures are held, want %d and %d", when, len(s.held), got, objects, closures)
	}
}
