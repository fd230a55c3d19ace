package link_test

import (
	"errors"
	"slices"
	"testing"

	"footfall/core/tools/coretest/testapp"
	"footfall/core/value"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/link"
	"footfall/sensor/live"
	"footfall/sensor/secret"
	"footfall/sensor/watch"
)

const definition = `{pages: {
	home: {actions: {
		save: {does: Save, binding: {kind: element, locator: {role: button, name: Save}, actuation: click}},
		leave: {does: Leave, goTo: away}}},
	away: {actions: {
		send: {does: Send, binding: {kind: element, locator: {role: button, name: Send}, actuation: click},
			verifyPage: {target: {selector: '#sent'}, changed: true}}}}}}`

// rig is a session and the far end of its channel, where an empty page answers every question.
type rig struct {
	*testapp.App
	watch.Page
	link     *link.Link
	late     bool
	broken   error
	commands []value.Value
	failures int
	t        *testing.T
}

func open(t *testing.T, late bool) *rig {
	t.Helper()
	r := &rig{App: testapp.Start(t, definition, `{}`), late: late, t: t}
	r.link = link.New(r.Session, &r.Host, r, secret.Store{})
	r.Must(r.link.Attach())
	return r
}

func (r *rig) Late() bool { return r.late }

func (r *rig) Send(encoded value.Encoder) error {
	if r.broken != nil {
		return r.broken
	}
	command := value.Of(encoded)
	r.commands = append(r.commands, command)
	if !command.Get("id").Given() {
		return nil
	}
	answer := func() {
		r.emit(`{type: answer, id: ` + command.Get("id").Literal() + `, answer: {title: Shop, results: []}}`)
	}
	if r.late {
		r.Host.Defer(answer)
	} else {
		answer()
	}
	return nil
}

func (r *rig) Report(report watch.Report) {
	if report.Kind == watch.SensorError {
		r.failures++
	}
}

func (r *rig) AfterHandlers(task func()) { r.Host.Defer(task) }

func (r *rig) emit(event string) { r.link.Receive(r.Parse(event)) }

// watch starts a watcher as member 1.
func (r *rig) watch() (leave func()) {
	own := watch.NewOwn(r.Session, r.link.Page)
	watcher, leave := r.link.Watch(1, own, r, watch.Options{Own: own}, live.Options{})
	watcher.Refresh()
	r.Host.Drain()
	return leave
}

// sent returns the commands of one kind since the last call.
func (r *rig) sent(kind string) []value.Value {
	r.Host.Drain()
	commands := r.commands
	r.commands = nil
	return slices.DeleteFunc(commands, func(c value.Value) bool { return !c.Get("type").Is(kind) })
}

func (r *rig) wantFires(when string, want int) {
	r.t.Helper()
	r.Host.Drain()
	if got := len(r.World().FiresSince(0)); got != want {
		r.t.Fatalf("%s: %d fires, want %d", when, got, want)
	}
}

// click is a person's click on Save. more adds fields to the gesture.
func click(more string) string {
	return `gesture: {type: click, trusted: true, live: true, path: [{tag: button, text: Save, name: Save, ref: 1}], ` + more + `}`
}

func TestThePageIsReadBeforeItsEarlyGesturesAreAskedFor(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := open(t, late)
		r.watch()
		begun := false
		r.link.Begin(func(err error) {
			r.Must(err)
			begun = true
		})
		if begun == late {
			t.Errorf("begun at once: %v", begun)
		}
		if got := len(r.sent("begin")); got != 1 || !begun {
			t.Errorf("%d begin commands, begun: %v", got, begun)
		}
	})
}

func TestEventsForAMemberThatLeftAreIgnored(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := open(t, late)
		leave := r.watch()
		_, err := r.link.Drive(2, live.Options{})
		r.Must(err)
		r.emit(`{type: gesture, member: 1, ` + click(`turn: 1`) + `}`)
		r.emit(`{type: fail, member: 1, thrown: Oops}`)
		r.wantFires("while it is a member", 1)
		leave()
		for _, member := range []string{"1", "2", "3"} {
			r.emit(`{type: gesture, member: ` + member + `, ` + click(`turn: 2`) + `}`)
			r.emit(`{type: fail, member: ` + member + `, thrown: Oops}`)
		}
		r.emit(`{type: answer, id: 999, answer: {}}`)
		r.wantFires("after it left", 1)
		if r.failures != 1 {
			t.Errorf("%d failures, want the first alone", r.failures)
		}
	})
}

func TestASessionHasOneDriverAtATime(t *testing.T) {
	r := open(t, false)
	leave, err := r.link.Drive(1, live.Options{})
	r.Must(err)
	if _, err := r.link.Drive(2, live.Options{}); err == nil {
		t.Error("a second driver was let in")
	}
	leave()
	_, err = r.link.Drive(3, live.Options{})
	r.Must(err)
}

func TestOnlyALatePageIsGivenStandingQueriesAndAgainOnEachPage(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := open(t, late)
		r.watch()
		onHome := r.sent("standing")
		r.Push(`{n: 1}`)
		if again := r.sent("standing"); len(again) > 0 {
			t.Errorf("sent %d more times on the same page", len(again))
		}
		r.Mount("home", `{handlers: {leave: Returns()}}`)
		r.Act("user", "home.leave")
		onAway := r.sent("standing")
		if !late {
			if len(onHome)+len(onAway) > 0 {
				t.Error("a direct page was given standing queries")
			}
			return
		}
		if len(onHome) != 1 || len(onAway) != 1 {
			t.Fatalf("sent %d times on home and %d on away, want once each", len(onHome), len(onAway))
		}
		if home, away := onHome[0].Get("queries"), onAway[0].Get("queries"); len(away.Items()) <= len(home.Items()) {
			t.Errorf("nothing was added for the check on away: %s", away.Literal())
		}
	})
}

func TestAHeldGestureCountsOnceWhetherOrNotTheSessionRestarted(t *testing.T) {
	held := click(`turn: 1, held: true`)
	for _, restarted := range []bool{false, true} {
		r := open(t, true)
		r.watch()
		r.emit(`{type: gesture, member: 1, ` + held + `}`)
		r.wantFires("while held", 0)
		if restarted {
			r = open(t, true)
			r.watch()
		}
		r.emit(`{type: land, member: 1, held: [{` + held + `}]}`)
		r.wantFires("once landed", 1)
	}
}

func TestAWatcherIsToldThatItsPageCannotBeReached(t *testing.T) {
	r := open(t, true)
	r.broken = errors.New("closed")
	r.watch()
	if r.failures == 0 {
		t.Error("no failure was reported")
	}
}
