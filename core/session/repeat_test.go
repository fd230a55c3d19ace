package session_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"

	"footfall/core/agent/port"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/policy/once"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
	"footfall/core/world"
)

const (
	sharedFixture = "testdata/shared1/origin.json"
	tillGraph     = `{pages: {p: {actions: {
		order: {does: Order, concurrency: {mode: once, scope: payload}},
		book: {does: Book, verify: {a: {eq: 1}}, concurrency: {mode: once}},
		help: {does: Help}}}}}`
)

// site is what the tabs of an origin share, with the server's count of what was done.
type site struct {
	t          *testing.T
	items      map[string]string
	broken     error
	silent     bool
	tabs, done int
}

func newSite(t *testing.T) *site { return &site{t: t, items: map[string]string{}} }

func (s *site) Read() (map[string]string, error) { return maps.Clone(s.items), nil }
func (s *site) Erase()                           { clear(s.items) }

func (s *site) Write(name, text string) error {
	switch {
	case s.broken != nil:
	case text == "":
		delete(s.items, name)
	default:
		s.items[name] = text
	}
	return s.broken
}

func (s *site) Exclusively(decide func(), done func(error)) {
	if !s.silent {
		decide()
		done(nil)
	}
}

type till struct {
	*session.Session
	t     *testing.T
	host  *host.Manual
	store *testvalue.Store
	port  *port.Port
}

func (s *site) open(definition, authored string, store *testvalue.Store, now float64) *till {
	s.tabs++
	options, _, err := session.ReadOptions(testvalue.Parse(authored), value.Undefined)
	options = orPanic(options, err)
	mapfile.ApplyDefaults(&options, testvalue.Parse(authored), nil)
	options.Storage = session.Storage{Store: store, Key: "k", Shared: s, Seed: strconv.Itoa(s.tabs)}
	g, _, err := graph.Compile(value.String("app"), testvalue.Parse(definition))
	tab := &till{t: s.t, host: &host.Manual{Time: now}, store: store}
	tab.Session = orPanic(session.New(orPanic(g, err), tab.host, options))
	var handlers []value.Field
	for _, id := range g.Actions.Keys() {
		handlers = append(handlers, value.F(id, value.Func(func(value.Value) (value.Value, error) {
			s.done++
			return value.Undefined, nil
		})))
	}
	orPanic(tab.Surface().RegisterHandlers("app", handlers))
	tab.port = port.New(tab.Session, orPanic(port.ReadOptions(value.Object(), world.Agent, "")))
	tab.host.Drain()
	return tab
}

func (s *site) tab() *till { return s.open(tillGraph, `{state: {a: 0}}`, &testvalue.Store{}, 5000) }

func (s *site) wantDone(want int) {
	s.t.Helper()
	if s.done != want {
		s.t.Fatalf("it was done %d times, want %d", s.done, want)
	}
}

// do wants an agent's call to be refused for a reason, or with "" accepted.
func (tab *till) do(args, reason string) value.Value {
	tab.t.Helper()
	answer := value.Of(tab.port.Call("app.do_action", testvalue.Parse(args)))
	tab.host.Advance(1)
	if answer.Get("reason").Str() != reason || answer.Get("ok").IsTrue() != (reason == "") {
		tab.t.Fatalf("%s gave %s, want %q", args, value.Of(answer.Get("reason")).Literal(), reason)
	}
	return answer
}

// asked wants a call to be put to the person as a repeat, and returns the ask's id.
func (tab *till) asked(args, repeat string) string {
	tab.t.Helper()
	answer := tab.do(args, "APPROVAL_REQUIRED")
	if got := answer.Get("receipts").Get("repeat"); !value.Equal(got, testvalue.Parse(repeat)) {
		tab.t.Fatalf("the repeat is %v, want %s", got.Fields(), repeat)
	}
	return answer.Get("askId").Str()
}

func (tab *till) byHand(actionID, payload string) {
	tab.Fire(actionID, session.FireOptions{Request: gate.Request{Source: world.User, RecordOnly: true, Payload: testvalue.Parse(payload)}})
	tab.host.Advance(1)
}

const (
	mug          = `{action: order, input: {item: mug}}`
	lamp         = `{action: order, input: {item: lamp}}`
	doneHere     = `{at: 5000, by: agent, effectStatus: performed}`
	doneInOthers = `{at: 5000, by: agent, effectStatus: performed, otherTab: true}`
)

func TestAGestureLeadsToACardAndOneYesAllowsOneRepeat(t *testing.T) {
	s := newSite(t)
	tab := s.tab()
	tab.do(mug, "")
	tab.do(mug, "DUPLICATE_EXECUTION")
	tab.byHand("p.help", "undefined")
	tab.Approvals().Grant("p.order", nil, nil, byAnn)
	tab.Approvals().Approve(tab.asked(mug, doneHere), byAnn)
	s.wantDone(1)
	tab.do(mug, "")
	tab.do(mug, "DUPLICATE_EXECUTION")
	tab.byHand("p.help", "undefined")
	tab.do(mug, "APPROVAL_REQUIRED")
	tab.do(lamp, "")
	s.wantDone(3)
}

func TestAFailedCheckLeadsToACardAfterALoadToo(t *testing.T) {
	s := newSite(t)
	tab := s.tab()
	tab.do(`{action: book}`, "")
	tab.host.Advance(10_000)
	tab.Close()
	s.open(tillGraph, `{}`, tab.store, 20_000).asked(`{action: book}`, `{at: 5000, by: agent, effectStatus: refused, errorReason: VERIFY_FAILED}`)
}

func TestWithoutApprovalARepeatIsRefused(t *testing.T) {
	s := newSite(t)
	for i, reason := range []string{"", "DUPLICATE_EXECUTION"} {
		tab := s.open(tillGraph, `{requireHumanApproval: false}`, &testvalue.Store{}, float64(5000+i))
		tab.do(mug, reason)
		tab.byHand("p.help", "undefined")
		tab.do(mug, "DUPLICATE_EXECUTION")
	}
	s.wantDone(1)
}

func TestAYesIsForTheDoingThatItsCardNamed(t *testing.T) {
	s := newSite(t)
	s.tab().do(mug, "")
	second, third := s.tab(), s.tab()
	second.Approvals().Approve(second.asked(mug, doneInOthers), byAnn)
	third.byHand("p.help", "undefined")
	third.byHand("p.order", `{item: mug}`)
	second.asked(mug, `{at: 5001, by: user, effectStatus: unobservable, otherTab: true}`)
	s.wantDone(1)
}

func TestTwoTabsThatPassTheGatesTogetherActOnce(t *testing.T) {
	s := newSite(t)
	tabs := []*till{s.tab(), s.tab()}
	var fired []*world.Record
	for _, tab := range tabs {
		fired = append(fired, tab.Fire("p.order", session.FireOptions{Request: gate.Request{Payload: testvalue.Parse(`{item: mug}`)}}).Transition)
	}
	for _, tab := range tabs {
		tab.host.Drain()
	}
	s.wantDone(1)
	if reason := fired[1].Latest().Reason(); reason != "DUPLICATE_EXECUTION" {
		t.Errorf("the second fire rests with %q", reason)
	}
	tabs[1].asked(mug, doneInOthers)
}

func TestCorrectionsReachOtherTabs(t *testing.T) {
	s := newSite(t)
	tab := s.tab()
	r := tab.World().Record(tab.do(mug, "").Get("transitionId").Str())
	rest := func(status world.EffectStatus, reason string) *world.Rest {
		return &world.Rest{EffectStatus: status, Seen: value.Object(), Error: new(value.Object(value.F("reason", value.String(reason))))}
	}
	tab.Correct(r, rest(world.Unobservable, "SERVER_ERROR"))
	s.tab().asked(mug, `{at: 5000, by: agent, effectStatus: unobservable, errorReason: SERVER_ERROR, otherTab: true}`)
	tab.Correct(r, rest(world.Refused, "SERVER_REJECTED"))
	withdrawn := maps.Clone(s.items)
	s.tab().do(mug, "")
	s.items = withdrawn
	tab.Correct(r, &world.Rest{EffectStatus: world.Performed, Seen: value.Object()})
	s.tab().asked(mug, doneInOthers)
}

func TestARepeatThatDidNotHappenLeavesTheFirstReceipt(t *testing.T) {
	s := newSite(t)
	tab := s.tab()
	tab.do(mug, "")
	tab.byHand("p.help", "undefined")
	tab.Approvals().Approve(tab.asked(mug, doneHere), byAnn)
	r := tab.World().Record(tab.do(mug, "").Get("transitionId").Str())
	tab.Correct(r, &world.Rest{EffectStatus: world.Refused, Seen: value.Object()})
	tab.asked(mug, doneHere)
}

func TestSharedReceiptsExpireAndAreErased(t *testing.T) {
	s := newSite(t)
	first := s.tab()
	first.do(mug, "")
	s.open(tillGraph, `{}`, &testvalue.Store{}, 4999+once.SharedForMs).asked(mug, doneInOthers)
	s.open(tillGraph, `{}`, first.store, 5000+once.SharedForMs).do(mug, "DUPLICATE_EXECUTION")
	if len(s.items) > 0 {
		t.Errorf("after a day there is still %v", s.items)
	}
	s.tab().do(mug, "")
	s.tab().Forget()
	s.tab().do(mug, "")
}

func TestASharedStoreThatFailsStopsTheFire(t *testing.T) {
	for name, spoil := range map[string]func(*site){
		"unwritable": func(s *site) { s.broken = errors.New("full") },
		"silent":     func(s *site) { s.silent = true },
	} {
		s := newSite(t)
		spoil(s)
		tab := s.tab()
		r := tab.World().Record(tab.do(mug, "").Get("transitionId").Str())
		tab.host.Advance(10_000)
		if s.wantDone(0); r.Latest().Reason() != "RECEIPT_UNAVAILABLE" {
			t.Errorf("%s: the fire rests with %q", name, r.Latest().Reason())
		}
	}
	s := newSite(t)
	s.items["5000.a"] = "2 of a newer format"
	s.tab().do(mug, "RECEIPT_UNAVAILABLE")
}

func TestSharedReceiptsAreBounded(t *testing.T) {
	s := newSite(t)
	for i := range once.MostShared {
		s.items["1."+strconv.Itoa(i)] = "1 a b agent performed "
	}
	tab := s.tab()
	tab.do(mug, "RECEIPT_UNAVAILABLE")
	tab.byHand("p.order", `{item: mug}`)
	tab.byHand("p.order", `{item: lamp}`)
	if len(s.items) != once.MostShared+1 {
		t.Errorf("%d receipts are shared", len(s.items))
	}
	s.open(tillGraph, `{}`, &testvalue.Store{}, 1+once.SharedForMs).do(mug, "APPROVAL_REQUIRED")
}

func TestReceiptsOfTheFirstFormatHoldAndAreShared(t *testing.T) {
	s := newSite(t)
	pay := `{action: pay, input: {n: 1}, confirm: true}`
	s.open(loadedGraph, `{}`, &testvalue.Store{Items: storedItems()}, 5000).do(pay, "DUPLICATE_EXECUTION")
	answer := s.open(loadedGraph, `{}`, &testvalue.Store{}, 5000).do(pay, "APPROVAL_REQUIRED")
	if !answer.Get("receipts").Get("repeat").Get("otherTab").IsTrue() {
		t.Error("the other tab is not told of the receipt")
	}
}

func TestTheFirstSharedFormatStillOpens(t *testing.T) {
	s := newSite(t)
	tab := s.tab()
	tab.do(mug, "")
	tab.byHand("p.help", "undefined")
	if stored := string(orPanic(json.Marshal(s.items))); strings.Contains(stored, "mug") || strings.Contains(stored, "order") {
		t.Errorf("the input or the action is shared: %s", stored)
	}
	fixture := map[string]map[string]string{"shared": s.items, "tab": tab.store.Items}
	if *writeFixtures {
		orPanic(0, os.WriteFile(sharedFixture, append(orPanic(json.MarshalIndent(fixture, "", "  ")), '\n'), 0o600))
	}
	clear(fixture)
	orPanic(0, json.Unmarshal(orPanic(os.ReadFile(sharedFixture)), &fixture))
	s.items = fixture["shared"]
	s.open(tillGraph, `{}`, &testvalue.Store{Items: fixture["tab"]}, 6000).asked(mug, doneHere)
	other := s.tab()
	other.asked(mug, doneInOthers)
	other.do(lamp, "")
}

func TestAClosedSessionFindsNoDeadEndWhenItsHandlersGo(t *testing.T) {
	for _, closes := range []bool{false, true} {
		tab := newSite(t).open(`{pages: {p: {actions: {a: {does: A}}}, q: {actions: {b: {does: B}}}}}`, `{}`, &testvalue.Store{}, 5000)
		orPanic(tab.Surface().RegisterHandlers("other", []value.Field{value.F("q.b", value.Func(nil))}))
		if closes {
			tab.Close()
		}
		tab.Surface().UnregisterGroup("app")
		tab.host.Drain()
		if warned := strings.Contains(strings.Join(tab.host.Warnings, " "), "dead end"); warned == closes {
			t.Errorf("closed %v: warnings %v", closes, tab.host.Warnings)
		}
	}
}

func TestARenamedActionKeepsItsReceipts(t *testing.T) {
	const renamed = `{pages: {p: {actions: {buy: {does: Buy, concurrency: {mode: once, scope: payload, formerly: p.order}}}}}}`
	const again = `{action: buy, input: {item: mug}}`
	s := newSite(t)
	first := s.tab()
	first.do(mug, "")
	first.Close()
	s.open(renamed, `{}`, &testvalue.Store{}, 6000).asked(again, doneInOthers)
	same := s.open(renamed, `{}`, first.store, 6000)
	same.do(again, "DUPLICATE_EXECUTION")
	same.do(`{action: buy, input: {item: lamp}}`, "")
	s.wantDone(2)
}
