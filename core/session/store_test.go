package session_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

// storedSession has a store that acknowledges late, and the actions p.a and p.b, both wired to one handler.
type storedSession struct {
	*session.Session
	host    host.Manual
	store   testvalue.Store
	handler testvalue.Counted
}

func newStoredSession(t *testing.T) *storedSession {
	t.Helper()
	g, _, err := graph.Compile(value.String("app"), testvalue.Parse(`{pages: {p: {actions: {a: {does: A}, b: {does: B}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	s := &storedSession{store: testvalue.Store{Late: true}}
	options := session.Options{Storage: session.Storage{Store: &s.store, Key: "k"}, RedactedKeys: []string{"pin"}, RedactedPayload: []string{"card"}}
	s.Session, err = session.New(g, &s.host, options)
	if err != nil {
		t.Fatal(err)
	}
	handler := value.Opaque(&s.handler)
	if _, err := s.Surface().RegisterHandlers("app", []value.Field{value.F("p.a", handler), value.F("p.b", handler)}); err != nil {
		t.Fatal(err)
	}
	s.saveAll()
	return s
}

// saveAll acknowledges until nothing more is saved, and returns the keys that were.
func (s *storedSession) saveAll() (written []string) {
	for s.host.Drain(); len(s.store.Flushes) > 0; s.host.Drain() {
		s.store.AcknowledgeAll()
		s.store.Flushes = s.store.Flushes[1:]
	}
	written, s.store.Written = s.store.Written, nil
	return written
}

func (s *storedSession) fire(action string) *world.Record {
	return s.Fire(action, session.FireOptions{}).Transition
}

func TestAHandlerStartsOnceAndOnlyAfterItsFireIsStored(t *testing.T) {
	s := newStoredSession(t)
	first := s.fire("p.a")
	s.host.Drain()
	second := s.fire("p.b")
	s.host.Advance(60_000)
	if s.handler.Calls != 0 || first.AtRest() {
		t.Fatalf("%d handlers started with nothing acknowledged", s.handler.Calls)
	}
	testvalue.WantMention(t, "the store", s.store.Text(), "k#0.transitions.0", "k#0.open.0", first.ID)

	s.store.Flushes[0](nil)
	s.host.Drain()
	if s.handler.Calls != 1 || !first.AtRest() || second.AtRest() {
		t.Fatalf("after one acknowledgement: %d calls, awaiting %v", s.handler.Calls, s.AwaitingSettlement())
	}

	for range 2 {
		s.store.AcknowledgeAll()
		s.host.Drain()
	}
	if s.handler.Calls != 2 || !second.AtRest() {
		t.Errorf("after repeated acknowledgements: %d calls, awaiting %v", s.handler.Calls, s.AwaitingSettlement())
	}
	s.Surface().UnregisterGroup("app")
	if s.handler.Holders != 0 {
		t.Errorf("the handler is left with %d holders", s.handler.Holders)
	}
}

func TestAFireRejectedWhileItIsBeingStoredNeverStarts(t *testing.T) {
	s := newStoredSession(t)
	r := s.fire("p.a")
	s.host.Drain()
	if _, err := s.Reject(r.ID, ""); err != nil {
		t.Fatal(err)
	}
	s.Surface().UnregisterGroup("app")
	s.saveAll()
	if s.handler.Calls != 0 || s.handler.Holders != 0 {
		t.Errorf("%d calls and %d holders, want none", s.handler.Calls, s.handler.Holders)
	}
}

func TestAFireSavesOnlyItsOwnPagesHoweverLongTheHistory(t *testing.T) {
	s := newStoredSession(t)
	for range 49 {
		s.fire("p.a")
	}
	s.saveAll()
	s.fire("p.a")
	rows := s.saveAll()
	slices.Sort(rows)
	want := []string{"k", "k#0.commits.3", "k#0.focusHistory.3", "k#0.open.3", "k#0.transitions.3"}
	if diff := cmp.Diff(want, slices.Compact(rows)); diff != "" {
		t.Error(diff)
	}
}

func TestHiddenValuesNeverReachTheStore(t *testing.T) {
	s := newStoredSession(t)
	var options session.FireOptions
	options.Payload = testvalue.Parse(`{card: secret, note: shownPayload}`)
	s.Fire("p.a", options)
	s.UpdateState(testvalue.Parse(`{pin: secret, name: shownState}`), session.UpdateOptions{})
	s.saveAll()
	saved := s.store.Text()
	testvalue.WantMention(t, "saved rows", saved, "shownPayload", "shownState")
	if strings.Contains(saved, "secret") {
		t.Errorf("a hidden value was saved:\n%s", saved)
	}
}

func TestAHandlerWaitsUntilWhatHeldBeforeItIsStoredAndLaterOnesWaitBehindIt(t *testing.T) {
	store := &testvalue.Store{Late: true}
	definition := `{pages: {p: {actions: {a: {does: A, verify: {paid: {eq: true}}, verifyWithinMs: 100}, b: {does: B}}}}}`
	app := testapp.StartStored(t, definition, `{state: {paid: true}}`, session.Storage{Store: store, Key: "k"})
	var started []string
	handler := func(id string) value.Field {
		return value.F(id, value.Func(func(value.Value) (value.Value, error) {
			started = append(started, id)
			return value.Undefined, nil
		}))
	}
	_, err := app.Surface().RegisterHandlers("app", []value.Field{handler("p.a"), handler("p.b")})
	app.Must(err)
	app.Host.Drain()
	store.AcknowledgeAll()
	fire := app.Fire("p.a", session.FireOptions{}).Transition
	app.Fire("p.b", session.FireOptions{})
	app.Host.Drain()
	store.AcknowledgeAll()
	if len(started) > 0 {
		t.Fatalf("%v started before the first one's baseline was acknowledged", started)
	}

	// A page that loads now cannot tell whether the handler ran, and the contract held without it.
	next := testapp.StartStored(t, definition, `{}`, session.Storage{Store: &testvalue.Store{Items: maps.Clone(store.Items)}, Key: "k"})
	next.Host.Advance(5000)
	if got := next.World().Record(fire.ID).Settlement().EffectStatus; got != world.Unobservable {
		t.Errorf("the next page says %s of a handler that never ran", got)
	}

	store.AcknowledgeAll()
	if !slices.Equal(started, []string{"p.a", "p.b"}) {
		t.Errorf("started %v", started)
	}
}
