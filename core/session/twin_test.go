package session_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

func TestAResumedSessionAnswersAsOneThatNeverLeft(t *testing.T) {
	compareWithTwin(t, func() (session.Storage, func(*loadedApp) (session.Storage, string)) {
		return session.Storage{}, func(a *loadedApp) (session.Storage, string) {
			snapshot := a.Snapshot()
			return session.Storage{Resume: &snapshot}, snapshot
		}
	})
}

func TestASessionReloadedFromItsStoreAnswersAsOneThatNeverLeft(t *testing.T) {
	compareWithTwin(t, func() (session.Storage, func(*loadedApp) (session.Storage, string)) {
		store := &testvalue.Store{}
		storage := session.Storage{Store: store, Key: "k"}
		return storage, func(*loadedApp) (session.Storage, string) { return storage, store.Text() }
	})
}

// compareWithTwin makes the same calls on two apps, of which only one goes through page loads.
// keep gives that one's first storage, and a function for its next, with the text that is in it.
func compareWithTwin(t *testing.T, keep func() (session.Storage, func(*loadedApp) (session.Storage, string))) {
	t.Helper()
	var withOpenFires, withDroppedRows int
	testvalue.Property(t, func(t *rapid.T) {
		w := &walk{t: t}
		rows := oneOf(w, "rows", 0, 2, 5, 20)
		loaded, twin := newLoadedApp(rows), newLoadedApp(rows)
		both := func(move func(*loadedApp)) {
			move(loaded)
			move(twin)
			if got, want := loaded.takeAnswers(), twin.takeAnswers(); !slices.Equal(got, want) {
				t.Fatalf("the answers differ (-twin +loaded):\n%s", cmp.Diff(want, got))
			}
		}
		first, next := keep()
		w.must(loaded.open(first))
		w.must(twin.open(session.Storage{}))
		for range 4 {
			both((*loadedApp).register)
			for range oneOf(w, "calls", 20, 8, 1, 30) {
				both(drawMove(w))
			}
			both((*loadedApp).leave)
			storage, text := next(loaded)
			if strings.Contains(text, secret) {
				t.Fatalf("a hidden value is stored:\n%s", text)
			}
			w.must(loaded.open(storage))
			both((*loadedApp).readAll)
			withOpenFires += len(loaded.Awaiting())
			if loaded.World().AnyDropped() {
				withDroppedRows++
			}
		}
	})
	if withOpenFires == 0 || withDroppedRows == 0 {
		t.Errorf("%d open fires were carried, and %d loads followed a drop", withOpenFires, withDroppedRows)
	}
}

func drawMove(w *walk) func(*loadedApp) {
	r := request{
		actionID: oneOf(w, "action", "p.save", "p.wipe", "p.pay", "p.book", "p.mail", "p.go", "q.back", "p.unknown"),
		payload:  w.literal("payload", `{n: 1} {n: 2} undefined [Date(1), Map(1, Set(2n)), NaN]`),
		instance: w.literal("instance", `undefined undefined x`).GivenText(),
	}
	if r.actionID == "p.save" {
		r.payload = testvalue.Parse(`{card: SECRET1, n: 1}`)
	}
	source, age := oneOf(w, "source", world.Agent, world.Agent, world.System, world.User), oneOf(w, "age", 1, 2, 5)
	someFire := func(a *loadedApp) string {
		if open := a.AwaitingSettlement(); len(open) > 0 && age < 5 {
			return open[max(len(open)-age, 0)]
		} else if fires := a.World().FiresSince(0); len(fires) > 0 {
			return fires[max(len(fires)-age, 0)].ID
		}
		return "none"
	}
	switch oneOf(w, "move", "fire", "fire", "yes", "report", "wait", "fire", "no", "ask", "grant", "sync", "reject", "observe", "journey", "gaps", "stale", "read") {
	case "fire":
		ending := w.literal("ending", `undefined [{token: SECRET8}] null {ok: false, reason: busy}`)
		return func(a *loadedApp) { a.ending = ending; a.fire(r, source, nil) }
	case "yes":
		r = gated(w, r)
		return func(a *loadedApp) {
			id := a.ask(r)
			a.hear(a.Approvals().Approve(id, byAnn))
			a.fire(r, world.Agent, &id)
		}
	case "no":
		r = gated(w, r)
		return func(a *loadedApp) { a.hear(a.Approvals().Decline(a.ask(r), byAnn)) }
	case "ask":
		r = gated(w, r)
		return func(a *loadedApp) { a.hear(value.String(a.ask(r))) }
	case "grant":
		return func(a *loadedApp) { a.hear(a.Approvals().Grant("p.wipe", nil, nil, byAnn)) }
	case "report":
		delta := w.literal("delta", `{a: 1} {a: 0, pin: SECRET3} {list: [1]} {list: [1, {b: 2}]} {a: 2} {pin: locked} {more: Set(1)}`)
		options := session.UpdateOptions{Stimulus: session.Stimulus{Principal: oneOf(w, "reporter", "", "", world.User)}}
		return func(a *loadedApp) { a.hear(a.UpdateState(delta, options).Transition) }
	case "sync":
		page := oneOf(w, "page", "p", "p", "q", "elsewhere")
		return func(a *loadedApp) { a.Sync(page, session.Stimulus{}) }
	case "reject":
		return func(a *loadedApp) {
			_, err := a.Reject(someFire(a), "")
			a.hear(value.Bool(err == nil))
		}
	case "observe":
		return func(a *loadedApp) {
			a.hear(a.ObserveEffect(someFire(a), testvalue.Parse(`{source: bank, status: performed}`)))
		}
	case "journey":
		return func(a *loadedApp) {
			if a.LeaveJourney("") == nil {
				a.hear(a.CommitJourney("buy", source, nil))
			}
		}
	case "gaps":
		return func(a *loadedApp) { a.hear(value.All(a.DrainGaps())) }
	case "stale":
		return func(a *loadedApp) { a.Offers().Carry("p.save", []string{"a"}) }
	case "read":
		return (*loadedApp).readAll
	}
	ms := oneOf(w, "ms", 0.0, 6)
	return func(a *loadedApp) { a.host.Advance(ms) }
}

func gated(w *walk, r request) request {
	if r.actionID == "p.save" {
		r.payload = value.Undefined
	}
	r.actionID = oneOf(w, "gated action", "p.wipe", "p.pay")
	return r
}
