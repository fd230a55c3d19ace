package jsbridge

import (
	"footfall/core/value"
	"footfall/sensor/link"
	"footfall/sensor/live"
	"footfall/sensor/secret"
	"footfall/sensor/watch"
)

// channel is a link.Channel behind one JavaScript function.
type channel struct {
	scope *scope
	send  value.Value
	late  bool
}

func (c channel) Late() bool { return c.late }

func (c channel) Send(command value.Encoder) error {
	_, err := c.scope.send(c.send, command)
	return err
}

// openLink takes the function that sends a command, whether answers come late, random numbers, and what the last
// "remember" command of the tab held. It returns the function that closes the link.
func openLink(sc *scope, args arguments) (value.Encoder, error) {
	send := args.at(0).Retain()
	sc.link = link.New(sc.session, sc, channel{sc, send, args.at(1).IsTrue()}, secret.Store{Random: args.at(2), Saved: args.at(3)})
	if err := sc.link.Attach(); err != nil {
		sc.link = nil
		send.Release()
		return nil, err
	}
	return sc.once(func(arguments) {
		sc.link.Detach()
		sc.link = nil
		send.Release()
	}).value(), nil
}

// livePage is nil unless a link is open.
func (sc *scope) livePage() *live.Page {
	if sc.link == nil {
		return nil
	}
	return sc.link.Page
}

func pageEvent(sc *scope, args arguments) (value.Encoder, error) {
	if sc.link != nil {
		sc.link.Receive(args.at(0))
	}
	return nil, nil
}

// beginPage takes a function, and calls it with the message of any fault once the page has been read.
func beginPage(sc *scope, args arguments) (value.Encoder, error) {
	done := sc.callback(args.at(0))
	sc.link.Begin(func(err error) {
		if err != nil {
			done(value.String(err.Error()))
		} else {
			done(value.Undefined)
		}
	})
	return nil, nil
}

// drivePage takes a member's number and the driver's options. It returns the function that stops the driver.
func drivePage(sc *scope, args arguments) (value.Encoder, error) {
	withinMs, err := watch.ReadWithinMs(args.at(1))
	if err != nil {
		return nil, err
	}
	leave, err := sc.link.Drive(int(args.at(0).Num()), live.Options{WithinMs: withinMs})
	if err != nil {
		return nil, err
	}
	return sc.once(func(arguments) { leave() }).value(), nil
}
