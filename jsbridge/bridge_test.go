package jsbridge

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
)

var (
	ping    = graph.ActionDef{Name: "ping", Does: "Ping"}
	save    = graph.ActionDef{Name: "save", Does: "Save", Writes: []string{"n"}, Verify: filter.Where("n", filter.Gt, value.Int(0))}
	nothing = convert(func(value.Value) {})
)

// mount binds one handler on the page, and returns the function that releases it.
func (s *script) mount(name string, handler any) (unregister func()) {
	s.t.Helper()
	handle := s.must("registerActions", "p", object("handlers", object(name, handler)))
	s.Drain()
	return s.task(handle.Get("unregister"))
}

func TestAFireCrossesAndItsPromiseIsResolvedByAReport(t *testing.T) {
	s := newSession(t, object("state", object("n", 0)), save)
	s.Time = 7
	fired := s.must("fire", "p.save", object("source", "user", "expectedVersion", 0, "instance", "a"))
	s.want("result", fired, "ok", true, "version", 1, "settlement", "awaiting-state", "effectStatus", "pending")
	s.want("record", fired.Get("transition"), "id", "p.save#0", "outcome", "pending", "timestamp", 7, "instance", "a")
	if early, known := s.result(fired.Get("whenSettled")), s.must("settlementIfKnown", "p.save#0"); early.Given() || known.Given() {
		t.Fatalf("settled before the report, as %s and %s", early.Literal(), known.Literal())
	}

	updated := s.must("updateState", object("n", 1), object("transitionId", "p.save#0"))
	s.want("report", updated, "ok", true, "attributed", true, "version", 2)
	s.want("the live record", updated.Get("transition"), "id", "p.save#0", "outcome", "committed", "effectVerified", true)
	for _, promise := range []value.Value{fired.Get("whenSettled"), s.must("whenSettled", "p.save#0")} {
		s.want("settlement", s.result(promise), "effectStatus", "performed", "verifyHeld", true)
		s.want("its record", s.result(promise).Get("transition"), "id", "p.save#0", "outcome", "committed", "effectVerified", true)
	}
	s.want("state", s.must("state"), "n", 1)
	s.want("rejected", s.must("reject", "p.save#0"), "outcome", "rolled-back")
	s.want("a move", s.must("sync", "/lost"), "changed", true, "node", "/lost", "offGraph", true)
	s.want("no move", s.must("sync", "/lost"), "changed", false, "transition", value.Undefined)
}

func TestRefusalsAreDataAndMisuseThrowsItsOwnClass(t *testing.T) {
	s := newSession(t, value.Undefined, ping)
	s.want("unwired", s.must("fire", "p.ping"), "ok", false, "reason", "NOT_MATERIALIZED")
	s.want("a version that is no number", s.must("fire", "p.ping", object("expectedVersion", "0")), "reason", "STALE_CURSOR")
	s.want("a stray source", s.must("fire", "p.ping", object("source", "")), "reason", "NOT_MATERIALIZED")
	s.want("an uncopyable delta", s.must("updateState", value.Unreadable("no")), "reason", "UNCLONEABLE_DELTA")
	if len(s.Warnings) != 1 {
		t.Errorf("got the warnings %q, want one about the source", s.Warnings)
	}
	for _, c := range []struct {
		class, operation string
		args             []any
	}{
		{"GraphValidationError", "compile", []any{"app", object()}},
		{"GraphValidationError", "registerAction", []any{"p", "new", object()}},
		{"TypeError", "fire", []any{"p.ping", value.Null}},
		{"TypeError", "updateState", []any{value.Null}},
		{"TypeError", "reportGap", []any{object()}},
		{"TypeError", "matchRoute", []any{object(), 1}},
		{"Error", "whenSettled", []any{"p.ping#9"}},
		{"Error", "reject", []any{"p.ping#9"}},
		{"Error", "explain", []any{"nothing"}},
		{"Error", "howToReach", []any{"nowhere"}},
		{"Error", "show", []any{"nowhere"}},
	} {
		_, err := s.call(c.operation, c.args...)
		if thrown, _ := errors.AsType[thrownError](err); thrown.class != c.class || strings.Contains(thrown.message, "internal error") {
			t.Errorf("%s: got %v, want a %s", c.operation, err, c.class)
		}
	}
}

func TestAHandlerGetsTheCallersOwnPayloadAndItsErrorComesBackAsItself(t *testing.T) {
	s := newSession(t, value.Undefined, ping)
	payload, failure, promise := object("a", 1), object("code", 500), &host.Promise{}
	var given value.Value
	s.mount("ping", value.Func(func(arg value.Value) (value.Value, error) {
		given = arg
		return value.Opaque(promise), nil
	}))
	fired := s.must("fire", "p.ping", object("payload", payload))
	s.Drain()
	promise.Finish(value.Undefined, &value.Thrown{Value: failure})
	if settlement := s.result(fired.Get("whenSettled")); given != payload || settlement.Get("error") != failure {
		t.Errorf("the handler got %s, and it settled as %s", given.Literal(), settlement.Literal())
	}
	if fired.Get("transition").Get("payload") != payload || s.must("transitions").Items()[1].Get("payload") == payload {
		t.Error("the live record must have the caller's payload, and the ledger a copy")
	}
}

func TestAppCodeCanCallBackInAndFindsLiveRecordsUpToDate(t *testing.T) {
	s := newSession(t, object("state", object("n", 0)), save)
	s.mount("save", func(value.Value) { s.must("updateState", object("n", 1)) })
	fired := s.must("fire", "p.save")
	var seen []string
	s.must("on", "state", func(value.Value) {
		seen = append(seen, s.live[1].Get("outcome").Str(), s.must("position").Get("stateVersion").Text())
	})
	settlement := s.result(fired.Get("whenSettled"))
	s.want("attribution", settlement.Get("transition").Get("attribution"), "basis", "handler-window")
	if !slices.Equal(seen, []string{"committed", "1"}) {
		t.Errorf("the listener saw %v", seen)
	}
}

func TestAPanicBecomesAnErrorAndSpoilsNoOtherMessage(t *testing.T) {
	s := newSession(t, value.Undefined, ping)
	sc, deferred := s.bridge.scopes[s.scope], 0
	faulty := sc.export(func(*scope, arguments) (value.Encoder, error) {
		sc.Defer(func() { deferred++ })
		return value.EncoderFunc(func(w value.Writer) {
			w.Object()
			w.Key("node").Array()
			panic("half written")
		}), nil
	})
	provoke := func(value.Value) {
		if _, err := s.call("callClosure", faulty.id); err == nil || !strings.Contains(err.Error(), "half written") {
			t.Errorf("got %v", err)
		}
	}
	provoke(value.Undefined)
	s.want("the next call", s.must("position"), "node", "p")

	s.must("whenPageChanges", provoke)
	s.want("a call that it happens inside", s.must("sync", "q"), "node", "q", "version", 1)
	if s.Drain(); deferred != 2 {
		t.Errorf("%d of the two orders that were complete were carried out", deferred)
	}
}

func TestARuntimeFaultNamesItsOperation(t *testing.T) {
	if _, err := newScript(t).call("available"); err == nil || !strings.Contains(err.Error(), "available") || !strings.Contains(err.Error(), "nil pointer") {
		t.Errorf("with no session: got %v", err)
	}
}

func TestWhatIsUndoneIsLetGoOnBothSides(t *testing.T) {
	s := newSession(t, object("allowUnmaterializedFires", true), ping)
	declared := object("does", "New", "handler", nothing, "verify", nothing, "blockedBecause", nothing, "input", object("type", "object"))
	for _, c := range []struct {
		operation string
		args      []any
	}{
		{"on", []any{"gap", nothing}},
		{"whenPageChanges", []any{nothing}},
		{"declareHolds", []any{"p.ping", nothing}},
		{"registerActions", []any{"p", object("handlers", object("ping", nothing), "holds", object("ping", nothing))}},
		{"registerAction", []any{"p", "new", declared}},
	} {
		undo := s.must(c.operation, c.args...)
		if !undo.IsFunction() {
			undo = undo.Get("unregister")
		}
		if s.must("available"); len(s.held) == 0 {
			t.Errorf("%s holds nothing", c.operation)
		}
		s.task(undo)()
		s.task(undo)()
		s.Drain()
		s.wantHeld("after undoing "+c.operation, 0, 0)
	}
	if _, err := s.call("registerActions", "p", object("actions", object("new", declared), "handlers", object("typo", nothing))); err == nil {
		t.Error("a handler for no action was accepted")
	}
	s.wantHeld("after a mount that failed", 0, 0)
}

func TestAFireHoldsItsHandlerAndPayloadOnlyUntilItHasRun(t *testing.T) {
	s := newSession(t, value.Undefined, ping)
	var got []string
	unregister := s.mount("ping", func(payload value.Value) { got = append(got, payload.Literal()) })
	s.must("fire", "p.ping", object("payload", object("n", 1)))
	cancelled := s.must("fire", "p.ping", object("payload", object("n", 2)))
	s.must("reject", cancelled.Get("transition").Get("id"))
	unregister()
	s.Drain()
	if !slices.Equal(got, []string{`{"n":1}`}) {
		t.Errorf("the handler got %v", got)
	}
	s.wantHeld("at rest", 0, 0)
}

func TestAListenerCanUnsubscribeWhileItIsBeingCalled(t *testing.T) {
	s := newSession(t, value.Undefined)
	var off value.Value
	var heard []string
	off = s.must("on", "gap", func(gap value.Value) {
		heard = append(heard, gap.Get("request").Str())
		s.task(off)()
	})
	s.must("reportGap", object("request", "first"))
	s.must("reportGap", object("request", "second"))
	if !slices.Equal(heard, []string{"first"}) {
		t.Errorf("heard %v", heard)
	}
	s.wantHeld("afterwards", 0, 0)
}

func TestWhatANestedCallLetsGoLastsUntilTheOuterCallEnds(t *testing.T) {
	s := newSession(t, value.Undefined)
	schema := object("type", "object")
	var mount value.Value
	mount = s.must("registerActions", "p", object(
		"actions", object("new", object("does", "New", "input", schema)),
		"holds", object("new", func(value.Value) { s.task(mount.Get("unregister"))() })))
	if got := s.must("available").Get("edges").Items()[0].Get("schema"); got != schema {
		t.Errorf("an action that was unmounted while its row was built has the schema %s", got.Literal())
	}
}

func TestAWaitForAContractLeavesNoTimerOrClosure(t *testing.T) {
	shown := false
	s := newSession(t, value.Undefined, graph.ActionDef{Name: "open", Does: "Open", VerifyFunc: func(value.Value) bool { return shown }})
	fired := s.must("fire", "p.open", object("source", "user", "invoke", false), object("withinMs", 500))
	s.Advance(120)
	shown = true
	s.ChangePage()
	s.want("settlement", s.result(fired.Get("whenSettled")), "effectStatus", "performed", "verifyHeld", true)
	if s.wantHeld("at rest, with the graph's predicate", 1, 0); !s.Idle() {
		t.Error("a timer or page watcher is left")
	}
}

func TestDisposingOfAScopeLeavesTheOthers(t *testing.T) {
	s := newSession(t, value.Undefined)
	s.scope = 2
	s.want("before", s.must("countHeld"), "scopes", 2)
	s.must("dispose")
	s.scope = 1
	s.want("after", s.must("countHeld"), "scopes", 1)
	s.want("the other", s.must("position"), "node", "p")
}

func TestAWatcherRecordsThroughItsAdapterAndLetsItsControlsGo(t *testing.T) {
	s := newScript(t)
	var reports []string
	answers := func(v any) value.Value {
		return value.Func(func(value.Value) (value.Value, error) { return convert(v), nil })
	}
	watcher := s.must("watch", object(
		"listen", nothing, "prepare", nothing, "serveHolds", answers(nothing), "read", answers("Ada"),
		"edges", answers(value.Array(object("id", "p.save", "binding", object("kind", "element", "actuation", "click", "locator", object("role", "button", "name", "Save"))))),
		"record", value.Func(func(edge value.Value) (value.Value, error) { return edge, nil }),
		"report", func(report value.Value) {
			reports = append(reports, report.Get("kind").Str()+" "+report.Get("result").Text())
		},
	), object())
	s.task(watcher.Get("refresh"))()
	objects, closures := len(s.held), len(s.bridge.scopes[s.scope].closures)

	id := s.must("attach", watcher.Get("number"), object("edge", "p.name", "value", nothing), object("tag", "input"))
	s.must("gesture", watcher.Get("number"), object("type", "change", "trusted", true, "turn", 1, "path", value.Array(object("tag", "input", "declaration", id))))
	s.must("gesture", watcher.Get("number"), object("type", "click", "trusted", true, "turn", 2, "path", value.Array(object("tag", "button", "text", "Save"))))
	if !slices.Equal(reports, []string{"reported p.name", "reported p.save"}) {
		t.Errorf("got %v", reports)
	}
	s.task(watcher.Get("detach"), id)()
	s.wantHeld("detached", objects, closures)
}
