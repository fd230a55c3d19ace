package observe_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/tools/coretest/testvalue"
	"footfall/sensor/protocol"
)

// server is how a write is treated. A status of 0 is a lost connection.
type server struct {
	status int
	stores bool
	// politely answers 200 though it says no, and leaves it to the page to tell.
	politely bool
}

var servers = []server{
	{status: 200, stores: true}, {status: 201, stores: true}, {status: 422}, {status: 200, politely: true},
	{status: 500}, {status: 500, stores: true}, {status: 0}, {status: 0, stores: true},
}

// run is one save in an app of some kind. Its steps can be taken in any order, and do nothing when it is not their turn.
type run struct {
	*tab
	server
	submits, optimistic, dead bool

	write                                   int
	made, awaited, unrendered, stored, lost bool
}

func (r *run) gesture(sensed bool) {
	r.made = true
	handler := func() {
		r.awaited = true
		if r.submits {
			r.submit()
			return
		}
		r.write = r.send("POST /api/notes")
		if r.optimistic {
			r.show(row)
		}
	}
	if r.dead {
		handler = nothing
	}
	if sensed {
		r.press("save", handler)
	} else {
		r.drive("save", handler)
	}
	r.stored = r.stores && !r.dead
}

func (r *run) served() string {
	if r.stored {
		return form + row
	}
	return form
}

func (r *run) respond() {
	if !r.awaited {
		return
	}
	r.awaited = false
	switch {
	case !r.submits:
		r.answer(r.write, r.status)
		r.unrendered = true
		if r.politely { // Only the page can tell, so it has to within its turn.
			r.render()
		}
	case r.status == 0:
		r.signal(protocol.Signal{Kind: protocol.Stayed})
	case r.status < 300 && r.stored:
		r.load("/notes", r.served(), protocol.Document{Status: 200, Redirected: true})
	default:
		r.load("/notes", form+failure, protocol.Document{Status: r.status})
	}
}

const failure = `<p id="problem" class="problem" role="alert">That could not be saved</p>`

func (r *run) render() {
	if !r.unrendered {
		return
	}
	r.unrendered = false
	if r.optimistic {
		r.Remove("row")
	}
	if r.stored && r.status >= 200 && r.status < 300 {
		r.show(row)
	} else {
		r.show(failure)
	}
}

func (r *run) fade() {
	if r.Get("problem") != nil {
		r.wait(300)
		r.hide("problem")
	}
}

func (r *run) interrupt() {
	r.lost = r.lost || r.made && r.outcomeOf(r.fired) == "pending"
	r.awaited, r.unrendered = false, false
	r.reload(r.served())
}

// contradiction is the newest outcome if the server knows better, and otherwise "".
func (r *run) contradiction() string {
	if !r.made {
		return ""
	}
	outcome := r.outcomeOf(r.fired)
	if outcome == "performed" && !r.stored || strings.HasPrefix(outcome, "refused") && r.stored {
		return outcome
	}
	return ""
}

func TestNoVerdictContradictsTheServer(t *testing.T) {
	testvalue.Property(t, func(random *rapid.T) {
		flip := func(label string) bool { return rapid.Bool().Draw(random, label) }
		keys := rapid.SampledFrom([]string{"", rowCheck, rejection, rowCheck + rejection}).Draw(random, "keys")
		r := &run{tab: open(t, flip("late"), button+keys), server: rapid.SampledFrom(servers).Draw(random, "server")}
		r.submits, r.optimistic, r.dead = flip("submits"), flip("optimistic"), rapid.IntRange(0, 7).Draw(random, "dead") == 7
		pollWith := rapid.SampledFrom([]string{"GET /api/news", "POST /api/ping"}).Draw(random, "poll")
		// A page's habits are learnt anew in each document and session.
		settleIn := func() {
			for range 2 {
				r.wait(200)
				r.answer(r.send(pollWith), 200)
			}
		}
		knowsHabits := true
		steps := map[string]func(){
			"answer": r.respond, "render": r.render, "fade": r.fade,
			"blink": func() { r.wait(20) }, "wait": func() { r.wait(400) }, "linger": func() { r.wait(1500) },
			"reload":  func() { r.interrupt(); knowsHabits = false },
			"restart": func() { r.Host.Drain(); r.restart(); knowsHabits = false },
			"poll": func() {
				if knowsHabits || strings.HasPrefix(pollWith, "GET") {
					r.answer(r.send(pollWith), 200)
				}
			},
		}
		take := func(step func()) {
			step()
			r.Host.Drain()
			if outcome := r.contradiction(); outcome != "" {
				random.Fatalf("%s, though stored is %v", outcome, r.stored)
			}
		}
		settleIn()
		r.gesture(flip("sensed"))
		names := []string{"answer", "render", "blink", "wait", "poll", "linger", "fade", "reload", "restart"}
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 0, 10).Draw(random, "steps") {
			r.lost = r.lost || name == "reload" && r.unrendered
			take(steps[name])
		}
		for _, name := range []string{"answer", "render", "blink", "blink", "wait", "linger", "linger"} {
			take(steps[name])
		}

		outcome := r.outcomeOf(r.fired)
		tellsPlainly := r.status > 0 && r.status < 500 && (!r.politely || strings.Contains(keys, rejection))
		if outcome == "pending" || strings.HasPrefix(outcome, "unobservable") && tellsPlainly && !r.dead && !r.lost {
			random.Fatalf("it ends %s", outcome)
		}
	})
}
