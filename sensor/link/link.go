// Package link ties a session to one page through a channel: commands go out, and events come back.
//
// The channel is a function call for the script tag and a message port for the extension. Everything above it is the same.
package link

import (
	"errors"

	"footfall/core/base/ordered"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/sensor/drive"
	"footfall/sensor/lesson"
	"footfall/sensor/live"
	"footfall/sensor/observe"
	"footfall/sensor/outline"
	"footfall/sensor/protocol"
	"footfall/sensor/secret"
	"footfall/sensor/watch"
)

// Channel carries commands to a page.
type Channel interface {
	// Send fails if the page could not be given the command. Its answer, if it has one, comes to Link.Receive.
	Send(command value.Encoder) error
	// Late reports whether the page is a message away, so that no answer comes before Send returns.
	Late() bool
}

// Link is a session's one live page, which its watchers and its driver share.
type Link struct {
	Page *live.Page
	// Lessons is nil unless the host keeps any.
	Lessons *lesson.Book

	observer *observe.Observer
	session  *session.Session
	host     host.Host
	channel  Channel
	scrubber *secret.Scrubber
	driver   *drive.Driver
	// members holds the watchers and the driver, by the numbers under which the page knows them.
	members           ordered.Map[int, *member]
	driving, detached bool
	// answers holds who waits for each command.
	answers     map[int]func(value.Value, error)
	lastCommand int
}

type member struct {
	options live.Options
	// listener is nil for the driver.
	listener *listener
}

// New returns a link that can receive events. Attach makes it the session's live page.
func New(s *session.Session, h host.Host, channel Channel, secrets secret.Store) *Link {
	l := &Link{session: s, host: h, channel: channel, answers: map[int]func(value.Value, error){}}
	secrets.Save = func(memory value.Value) { l.tell("remember", part{"memory", memory}) }
	l.scrubber = secret.New(s.Graph(), secrets, h.Now)
	return l
}

// Attach fails if the page says at once that a selector does not parse.
func (l *Link) Attach() (err error) {
	l.Page, err = live.Attach(l.session, l.host, remote{link: l})
	if err == nil {
		l.observer = observe.Attach(l.session, l.host, l.Page, remote{link: l})
		l.session.SetOutliner(outline.NewReader(l.Page, l.scrubber, l.host.Now))
	}
	return err
}

// Detach leaves the session as it last saw the page. Its members must have left.
func (l *Link) Detach() {
	l.observer.Detach()
	l.detached = true
	l.session.SetOutliner(nil)
	l.Page.Detach()
}

// Late reports whether the page is a message away.
func (l *Link) Late() bool { return l.channel.Late() }

// Begin reads the page for the first time, and then has it pass on the gestures that it has been keeping.
// done is given an error if a selector does not parse.
func (l *Link) Begin(done func(error)) {
	l.Page.ReadAhead(session.Intent{Audit: true}, func() {
		err := l.Page.CheckSelectors()
		if err == nil {
			l.tell("begin")
		}
		done(err)
	})
}

// Watch starts a watcher that hears the page as a member. app is the part of its adapter that is the app's own.
func (l *Link) Watch(number int, s watch.Session, app watch.Page, options watch.Options, follow live.Options) (w *watch.Watcher, leave func()) {
	ln := &listener{Page: app, link: l, member: number}
	ln.watcher = watch.New(s, ln, options)
	stopFollowing := ln.followSession()
	leavePage := l.join(number, &member{options: follow, listener: ln})
	return ln.watcher, func() {
		stopFollowing()
		leavePage()
	}
}

// Drive starts the session's driver as a member.
func (l *Link) Drive(number int, follow live.Options) (leave func(), err error) {
	if l.driving {
		return nil, errors.New(host.Prefix + "this session has a driver already. Stop that one first.")
	}
	l.driving = true
	leavePage := l.join(number, &member{options: follow})
	driver := drive.Start(l.session, l.host, l.Page, remote{link: l, member: number})
	l.driver = driver
	return func() {
		driver.Stop()
		l.driving = false
		leavePage()
	}, nil
}

func (l *Link) join(number int, m *member) (leave func()) {
	l.members.Set(number, m)
	l.configure()
	return func() {
		l.members.Delete(number)
		l.configure()
	}
}

// configure follows routes if any member does, and takes the wait of the latest that gives one.
func (l *Link) configure() {
	options := live.Options{AnswersAtOnce: !l.channel.Late()}
	for _, m := range l.members.All() {
		options.Routes = options.Routes || m.options.Routes
		if m.options.WithinMs != nil {
			options.WithinMs = m.options.WithinMs
		}
	}
	l.Page.Configure(options)
	// Whoever shows a late page's session cannot look for itself whether the page has changed.
	if l.Page.Follows() || l.channel.Late() {
		l.tell("follow")
	}
}

// Receive takes an event from the page. One that it does not know, or that is for a member which has left, is ignored.
// It is the only way in, so nothing beyond it sees a secret unless it asks for what is Unmasked, or for a Transcript.
func (l *Link) Receive(event value.Value) {
	event = l.scrubber.Event(event)
	switch kind := event.Get("type").Str(); kind {
	case "answer":
		l.answered(event)
	case "changed":
		l.session.Refresh()
		l.observer.LookAgain()
	case "signal":
		l.observer.Hear(protocol.ReadSignal(event.Get("signal")))
		if l.Lessons != nil {
			l.Lessons.Hear(event.Get("signal"))
		}
	case "lesson":
		if l.Lessons != nil {
			l.Lessons.Add(event.Get("lesson"))
		}
	case "personIsBack":
		l.session.PersonIsBack()
	default:
		if m := l.members.Get(event.IntAt("member")); m != nil && m.listener != nil {
			m.listener.receive(kind, event)
		}
	}
}
