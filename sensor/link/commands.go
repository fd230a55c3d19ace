package link

import (
	"errors"

	"footfall/core/value"
	"footfall/sensor/drive"
	"footfall/sensor/protocol"
)

// part is one field of a command.
type part struct {
	key  string
	data value.Encoder
}

func (l *Link) send(kind string, parts ...part) error {
	if l.detached {
		return errors.New("the page is no longer linked")
	}
	return l.channel.Send(value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("type").String(kind)
		for _, p := range parts {
			p.data.Encode(w.Key(p.key))
		}
		w.End()
	}))
}

// tell sends a command that has no answer. A page that cannot be reached has no use for it.
func (l *Link) tell(kind string, parts ...part) { _ = l.send(kind, parts...) }

// OrderLessons tells the page which gestures to report as lessons.
func (l *Link) OrderLessons(orders value.Value) { l.tell("teach", part{"orders", orders}) }

// ask sends a command, and calls answer at most once.
func (l *Link) ask(kind string, answer func(value.Value, error), parts ...part) {
	l.lastCommand++
	id := l.lastCommand
	l.answers[id] = answer
	if err := l.send(kind, append(parts, part{"id", value.Int(id)})...); err != nil {
		l.answer(id, value.Undefined, err)
	}
}

func (l *Link) answered(event value.Value) {
	data := event.Get("answer")
	err := data.Readable()
	if !data.Given() {
		err = errors.New("the page gave no answer")
	}
	l.answer(event.IntAt("id"), data, err)
}

func (l *Link) answer(id int, data value.Value, err error) {
	if answer := l.answers[id]; answer != nil {
		delete(l.answers, id)
		answer(data, err)
	}
}

// remote is the page as one member sees it. Member 0 sees what all of them do.
type remote struct {
	link   *Link
	member int
}

func (r remote) ask(kind string, what part, answer func(value.Value, error)) {
	r.link.ask(kind, answer, part{"member", value.Int(r.member)}, what)
}

func (r remote) Read(queries []protocol.Query, answer func(protocol.Snapshot, error)) {
	r.ask("read", part{"queries", r.link.scrubber.Queries(value.All(queries))}, func(v value.Value, err error) {
		s := protocol.ReadSnapshot(v, len(queries))
		if r.member != 0 { // The driver compares what it finds with its input, and tells none of it.
			for _, result := range s.Results {
				for i, found := range result.Found {
					result.Found[i] = found.Unmasked()
				}
			}
		}
		answer(s, err)
	})
}

func (r remote) Touch(touch protocol.Touch, answer func(protocol.Touched, error)) {
	if r.link.Lessons != nil {
		r.link.Lessons.Driving(r.link.driver.Use())
	}
	r.ask("touch", part{"touch", touch}, func(v value.Value, err error) { answer(protocol.ReadTouched(v), err) })
}

func (r remote) Person(answer func(protocol.Person)) {
	r.link.ask("person", func(v value.Value, _ error) { answer(protocol.ReadPerson(v)) }, part{"member", value.Int(r.member)})
}

func (r remote) Claim(claim drive.Claim, answer func(untouched bool)) {
	r.ask("claim", part{"claim", value.String(string(claim))}, func(v value.Value, _ error) { answer(v.IsTrue()) })
}

// Follow implements observe.Tab.
func (r remote) Follow() { r.link.tell("follow") }

// WhenDrained implements observe.Tab.
func (r remote) WhenDrained(then func()) {
	r.link.ask("drained", func(value.Value, error) { then() }, part{"member", value.Int(r.member)})
}
