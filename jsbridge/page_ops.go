package jsbridge

import (
	"errors"

	"footfall/core/host"
	"footfall/core/value"
	"footfall/sensor/drive"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// dom is a page behind one JavaScript function. That takes {id, read}, {id, touch} or {id, claim}, and calls answerPage, at once or later.
type dom struct {
	scope *scope
	send  value.Value
}

func (d dom) ask(kind string, command value.Encoder, answer func(value.Value, error)) {
	sc, id := d.scope, d.scope.nextID()
	if sc.answers == nil {
		sc.answers = map[int]func(value.Value, error){}
	}
	sc.answers[id] = answer
	if _, err := sc.send(d.send, value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("id").Int(id)
		command.Encode(w.Key(kind))
		w.End()
	})); err != nil {
		sc.answer(id, value.Undefined, err)
	}
}

func (sc *scope) answer(id int, data value.Value, err error) {
	if answer := sc.answers[id]; answer != nil {
		delete(sc.answers, id)
		answer(data, err)
	}
}

func (d dom) Read(queries []protocol.Query, answer func(protocol.Snapshot, error)) {
	d.ask("read", value.All(queries), func(v value.Value, err error) { answer(protocol.ReadSnapshot(v, len(queries)), err) })
}

func (d dom) Touch(touch protocol.Touch, answer func(protocol.Touched, error)) {
	d.ask("touch", touch, func(v value.Value, err error) { answer(protocol.ReadTouched(v), err) })
}

func (d dom) Claim(claim drive.Claim, answer func(untouched bool)) {
	d.ask("claim", value.String(string(claim)), func(v value.Value, _ error) { answer(v.IsTrue()) })
}

// answerPage takes a command's id and its answer. With none, the page could not be reached.
func answerPage(sc *scope, args arguments) (value.Encoder, error) {
	err := args.at(1).Readable()
	if !args.at(1).Given() {
		err = errors.New("the page gave no answer")
	}
	sc.answer(int(args.at(0).Num()), args.at(1), err)
	return nil, nil
}

// attachPage returns the function that detaches it.
func attachPage(sc *scope, args arguments) (value.Encoder, error) {
	send := args.at(0).Retain()
	p, err := live.Attach(sc.session, sc, dom{sc, send})
	if err != nil {
		send.Release()
		return nil, err
	}
	sc.page = p
	return sc.once(func(arguments) {
		p.Detach()
		sc.page = nil
		send.Release()
	}).value(), nil
}

// configurePage returns whether the page's changes are worth hearing of.
func configurePage(sc *scope, args arguments) (value.Encoder, error) {
	withinMs, err := watch.ReadWithinMs(args.at(0))
	if err != nil {
		return nil, err
	}
	sc.page.Configure(live.Options{Routes: args.at(0).Get("routes").IsTrue(), WithinMs: withinMs})
	return value.Bool(sc.page.Follows()), nil
}

func refreshPage(sc *scope, _ arguments) (value.Encoder, error) {
	sc.session.Refresh()
	return nil, nil
}

// drivePage returns the function that stops the driver.
func drivePage(sc *scope, args arguments) (value.Encoder, error) {
	if sc.driving {
		return nil, errors.New(host.Prefix + "this session has a driver already. Stop that one first.")
	}
	send := args.at(0).Retain()
	d := drive.Start(sc.session, sc, sc.page, dom{sc, send})
	sc.driving = true
	return sc.once(func(arguments) {
		d.Stop()
		sc.driving = false
		send.Release()
	}).value(), nil
}

func personIsBack(sc *scope, _ arguments) (value.Encoder, error) {
	sc.session.PersonIsBack()
	return nil, nil
}
