package jsbridge

import (
	"footfall/core/agent/port"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/jsbridge/wire"
	"footfall/sensor/lesson"
	"footfall/sensor/link"
	"footfall/sensor/teach"
	"footfall/sensor/watch"
)

// scope is what Go holds for one JavaScript object, such as a session or a watcher. JavaScript keeps
// the scope's retained objects on that object too, so all of it can be collected together.
type scope struct {
	bridge   *bridge
	id       int
	session  *session.Session
	ports    []*port.Port
	servers  []*port.Server
	lastFire acceptedFire
	// edges mirrors those that JavaScript remembers, by slot.
	edges []sentEdge
	// link is nil unless the session has a live page.
	link       *link.Link
	lessons    *lesson.Book
	lastLearnt *teach.Learnt
	watchers   map[int]*watch.Watcher
	// pageCheck belongs to the gesture that a watcher is recording right now.
	pageCheck settle.PageCheck
	// closures holds the Go functions that JavaScript can call, by id.
	closures map[int]operation
	lastID   int
	// depth counts the calls in progress, and unheld the handles to free when there are none.
	depth  int
	unheld []*handle
}

// operation takes the arguments of a call. A nil result is undefined.
type operation func(sc *scope, args arguments) (value.Encoder, error)

type arguments []value.Value

// at returns an argument, or undefined if there are too few.
func (a arguments) at(i int) value.Value {
	if i < len(a) {
		return a[i]
	}
	return value.Undefined
}

func (a arguments) text(i int) string { return a.at(i).Text() }

func (sc *scope) nextID() int {
	sc.lastID++
	return sc.lastID
}

// writeReleases adds the slots to free as further arguments of a reply.
func (sc *scope) writeReleases(w *wire.Writer) {
	if sc.depth > 0 || len(sc.unheld) == 0 {
		return
	}
	w.Array()
	for _, h := range sc.unheld {
		if h.holders == 0 && h.slot != 0 {
			w.Int(int(h.slot))
			h.slot = 0
		}
	}
	w.End()
	clear(sc.unheld)
	sc.unheld = sc.unheld[:0]
}

// closure is a Go function as JavaScript sees it. Once it is freed, calling it does nothing.
type closure struct {
	value.Inert
	id int
}

func (c closure) Class() value.Class  { return value.ClassFunction }
func (c closure) Retained() bool      { return true }
func (c closure) Send(w *wire.Writer) { w.Counted(wire.Closure, c.id) }
func (c closure) value() value.Value  { return value.Opaque(c) }

// export makes a closure that lasts until it is freed, or the scope is.
func (sc *scope) export(run operation) closure {
	if sc.closures == nil {
		sc.closures = map[int]operation{}
	}
	c := closure{id: sc.nextID()}
	sc.closures[c.id] = run
	return c
}

func (sc *scope) free(closures ...closure) {
	for _, c := range closures {
		delete(sc.closures, c.id)
	}
}

// once makes a closure that frees itself when it is first called.
func (sc *scope) once(run func(args arguments)) (c closure) {
	c = sc.export(func(_ *scope, args arguments) (value.Encoder, error) {
		sc.free(c)
		run(args)
		return nil, nil
	})
	return c
}

// releaser makes a function that undoes a subscription, and lets go of the listener that it held.
func (sc *scope) releaser(listener value.Value, off func()) value.Value {
	listener.Retain()
	return sc.once(func(arguments) {
		off()
		listener.Release()
	}).value()
}

func callClosure(sc *scope, args arguments) (value.Encoder, error) {
	if run := sc.closures[int(args.at(0).Num())]; run != nil {
		return run(sc, args[1:])
	}
	return nil, nil
}

// send calls a JavaScript function with a row, which is encoded straight into the message.
func (sc *scope) send(function value.Value, row value.Encoder) (value.Value, error) {
	b := sc.bridge
	b.begin(askCall)
	b.out.Value(function)
	b.out.Value(value.Undefined)
	b.out.Array()
	row.Encode(&b.out)
	b.out.End()
	return b.answer()
}

// callback keeps a JavaScript function for one call, at once or later. What that throws is its own affair.
func (sc *scope) callback(function value.Value) func(value.Encoder) {
	function.Retain()
	return func(result value.Encoder) {
		_, _ = sc.send(function, result)
		function.Release()
	}
}
