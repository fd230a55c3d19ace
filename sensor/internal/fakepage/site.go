package fakepage

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testapp"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/live"
	"footfall/sensor/observe"
)

// Site is a session whose live page is a DOM.
type Site struct {
	*testapp.App
	*DOM
	Live     *live.Page
	Observer *observe.Observer
	// Late holds each answer back until the host is drained.
	Late bool
	// DrawingUntil is the time until which the page has tasks of its own.
	DrawingUntil float64
}

// Open starts a session of a map, with options, on a page at "/" that has the given markup.
func Open(t testing.TB, late bool, definition, options, markup string) *Site {
	t.Helper()
	return Show(testapp.Start(t, definition, options), late, markup)
}

// Show is Open for a session that has been started.
func Show(app *testapp.App, late bool, markup string) *Site {
	dom := &DOM{Href: "/", On: map[string]func(){}, Focused: "body", lastRef: 1, body: &Node{Attr: map[string]string{"id": "body"}, ref: 1, tag: "body"}}
	dom.Append("body", markup)
	s := Attach(app, late, dom)
	s.CatchUp()
	return s
}

// Attach gives a session a page that exists already, as after a load or a restart. The session has yet to read it.
func Attach(app *testapp.App, late bool, dom *DOM) *Site {
	s := &Site{App: app, DOM: dom, Late: late}
	s.deliver = func(answer func()) {
		if s.Late {
			s.Host.Defer(answer)
		} else {
			answer()
		}
	}
	var err error
	s.Live, err = live.Attach(s.Session, &s.Host, s.DOM)
	s.Must(err)
	s.Observer = observe.Attach(s.Session, &s.Host, s.Live, s)
	return s
}

// Follow implements observe.Tab. A test says when the page has changed.
func (s *Site) Follow() {}

// WhenDrained implements observe.Tab.
func (s *Site) WhenDrained(then func()) {
	if leftMs := s.DrawingUntil - s.Host.Time; leftMs > 0 {
		s.Host.After(leftMs, then)
	} else {
		s.deliver(then)
	}
}

// CatchUp has the session read the page, and lets the answer arrive.
func (s *Site) CatchUp() {
	s.Refresh()
	s.Host.Drain()
}

// BothWays runs a test with answers that come at once, and with late ones.
func BothWays(t *testing.T, test func(t *testing.T, late bool)) {
	t.Run("at once", func(t *testing.T) { test(t, false) })
	t.Run("late", func(t *testing.T) { test(t, true) })
}

// Outcome writes how a fire ended: its status, then any reason, fields and messages. It is "open" until it has.
func Outcome(fire *world.Record) string {
	if !fire.AtRest() {
		return "open"
	}
	settled := fire.Settlement()
	words := []string{string(settled.EffectStatus)}
	if settled.HeldBefore {
		words = append(words, "as before")
	}
	if failure := settled.Error; failure != nil {
		for _, part := range []value.Value{failure.Get("reason"), failure.Get("fields"), failure.Get("messages")} {
			if part.IsArray() {
				words = append(words, "["+part.Text()+"]")
			} else if part.Given() {
				words = append(words, part.Text())
			}
		}
	}
	return strings.Join(words, " ")
}
