// Package jsbridge carries calls between JavaScript and the core. It holds no rules.
//
// Each call is one message in and one message out. In between, Go may ask JavaScript questions,
// and those may call in again. Orders that need no answer ride on the next message.
package jsbridge

import (
	"errors"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/jsbridge/wire"
)

// order is something that Go has JavaScript do. orderNames lists them in the same sequence.
type order uint16

const (
	// These need no answer, and run no app code.
	holdObject order = iota
	deferTask
	setTimer
	watchPage
	cancelTask
	resolvePromise
	updateRecord
	forgetRecord

	// One of these ends a message that awaits an answer.
	askNow
	askWarn
	askAwait
	askGet
	askOwns
	askPeek
	askCall
	askClone
	askContents
	askRemember
	askText
	askMatch

	// One of these ends a reply.
	replyValue
	replyError
)

var orderNames = []string{
	"hold", "defer", "setTimer", "watchPage", "cancel", "resolve", "updateRecord", "forgetRecord",
	"now", "warn", "await", "get", "owns", "peek", "call", "clone", "contents", "remember", "text", "match",
	"return", "throw",
}

// bridge is the Go end of one WebAssembly instance.
type bridge struct {
	// exchange sends a question and returns the answer.
	exchange func(question []uint16) (answer []uint16)
	// clock, if set, reads the host's own time without a message. It gives NaN where the app has its own clock.
	clock func() float64
	in    wire.Reader
	out   wire.Writer
	// whole is how much of out is complete orders, so that a panic can drop a half-written one.
	whole   int
	scopes  map[int]*scope
	current *scope
	// amended lists the live records that JavaScript has yet to be told about, and gone the numbers of those it can let go.
	amended []*world.Record
	gone    []int
	onAmend func(*world.Record)
	// justSent is the live record that the message being written has last given in full, unless it has changed since.
	justSent *world.Record
}

func newBridge(exchange func([]uint16) []uint16) *bridge {
	b := &bridge{exchange: exchange, scopes: map[int]*scope{}}
	b.onAmend = b.noteAmended
	b.in.Lend = func(number int, class value.Class, private bool) value.Handle {
		return &handle{scope: b.current, lent: int32(number), class: class, private: private}
	}
	return b
}

// call runs one operation for a scope and returns the reply.
func (b *bridge) call(operation, scopeID int, message []uint16) []uint16 {
	outer, sc := b.current, b.scopes[scopeID]
	if sc == nil {
		sc = &scope{bridge: b, id: scopeID}
		b.scopes[scopeID] = sc
	}
	b.current = sc
	sc.depth++
	mark := b.in.Mark()
	if failure := b.attempt(sc, operation, message); failure != nil {
		b.begin(replyError)
		writeError(&b.out, failure)
	}
	sc.depth--
	sc.writeReleases(&b.out)
	b.in.Reclaim(mark)
	b.current = outer
	return b.take()
}

func (b *bridge) attempt(sc *scope, operation int, message []uint16) (failure error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			b.out.Truncate(b.whole)
			b.justSent, sc.edges = nil, nil
			failure = errors.New(host.Prefix + "internal error in " + operations[operation].name + ": " + describePanic(recovered))
		}
	}()
	args := b.in.Read(message)
	if err := refuseOversized(operations[operation].name, args); err != nil {
		return err
	}
	result, err := operations[operation].run(sc, args)
	if err != nil {
		return err
	}
	b.begin(replyValue)
	if result == nil {
		result = value.Undefined
	}
	result.Encode(&b.out)
	return nil
}

func describePanic(recovered any) string {
	switch cause := recovered.(type) {
	case error:
		return cause.Error()
	case string:
		return cause
	}
	return "panic"
}

// writeError writes the name of the class to throw and its message, or no name and the very value to throw.
func writeError(w *wire.Writer, err error) {
	class, thrown := "Error", value.FromError(err)
	if _, ok := errors.AsType[graph.ValidationError](err); ok {
		class = "GraphValidationError"
	} else if _, ok := errors.AsType[value.TypeError](err); ok {
		class = "TypeError"
	} else if _, ok := errors.AsType[*value.Thrown](err); ok {
		class = ""
	}
	w.Value(value.Array(value.String(class), thrown))
}

// begin starts an order. Before any that lets app code run, live records are brought up to date.
func (b *bridge) begin(o order) {
	if o >= askNow {
		b.sendAmended()
	}
	b.out.Word(uint16(o))
}

// finish ends an order's arguments.
func (b *bridge) finish() {
	b.out.End()
	b.whole = b.out.Len()
}

func (b *bridge) take() []uint16 {
	b.out.End()
	b.whole, b.justSent = 0, nil
	return b.out.Take()
}

// tell queues an order that needs no answer.
func (b *bridge) tell(o order, args ...value.Value) {
	b.begin(o)
	for _, arg := range args {
		b.out.Value(arg)
	}
	b.finish()
}

// answer sends the question that has been written, and returns what JavaScript said or threw.
func (b *bridge) answer() (value.Value, error) {
	defer b.in.Reclaim(b.in.Mark())
	answer := b.in.Read(b.exchange(b.take()))
	if len(answer) > 1 {
		return value.Undefined, &value.Thrown{Value: answer[1]}
	}
	return answer[0], nil
}

func (b *bridge) ask(o order, args ...value.Value) (value.Value, error) {
	b.begin(o)
	for _, arg := range args {
		b.out.Value(arg)
	}
	return b.answer()
}
