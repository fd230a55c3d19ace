package live_test

import (
	"errors"
	"testing"

	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/live"
	"footfall/sensor/protocol"
)

func viewAhead(s *fakepage.Site, call session.Intent, instance string) (view approval.PageView) {
	s.Live.ReadAhead(call, func() { view = s.Live.View(action(s), &instance, call.Payload, true) })
	s.Host.Drain()
	return view
}

func TestReadingAheadSeesWhatAPageThatAnswersAtOnceShows(t *testing.T) {
	near := fakepage.Open(t, false, payment, `{}`, paymentMarkup)
	want := near.Live.View(action(near), new("b"), near.Parse(`{note: hi}`), true)
	for _, name := range []string{"it", "list.it", "p.list.it"} {
		far := fakepage.Open(t, true, payment, `{}`, paymentMarkup)
		got := viewAhead(far, session.Intent{Action: name, Instance: new("b"), Payload: far.Parse(`{note: hi}`)}, "b")
		if got.Blind || got.Secrets.Whole || !got.Same(want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestWhatWasNotReadAheadStaysUnseen(t *testing.T) {
	s := fakepage.Open(t, true, payment, `{}`, paymentMarkup)
	call := session.Intent{Action: "it", Instance: new("b")}
	if !viewAhead(s, call, "a").Blind {
		t.Error("one row's answers were used for another")
	}
	if viewAhead(s, call, "b"); !s.Live.View(action(s), new("b"), value.Undefined, true).Blind {
		t.Error("the answers outlived their call")
	}
	if s.Broken = errors.New("no answer"); !viewAhead(s, call, "b").Blind {
		t.Error("a page that cannot be read was seen")
	}
}

func TestTextIsReadAheadForTheRowsThatTheRefreshFinds(t *testing.T) {
	s := fakepage.Open(t, true, payment, `{}`, paymentMarkup)
	s.Append("body", `<li><b>c</b><i>6</i></li>`)
	var text value.Value
	s.Live.ReadAhead(session.Intent{}, func() { text = s.Live.Text(false) })
	s.Host.Drain()
	testvalue.Want(t, "text", text, `{p: {total: '9'}, p.list: {a: {price: '4'}, b: {price: '5'}, c: {price: '6'}}}`)
}

func TestAnAuditFindsAFaultySelectorOnALatePage(t *testing.T) {
	s := fakepage.Open(t, true, binding("click", `verifyPage: {target: {selector: 'a!'}}`), `{}`, `<button id="x"/>`)
	var err error
	var probed []live.Probed
	s.Live.ReadAhead(session.Intent{Audit: true}, func() { err, probed = s.Live.CheckSelectors(), s.Live.Probe() })
	if s.Host.Drain(); err == nil || len(probed) != 2 || probed[0].Matches != 1 {
		t.Errorf("got %v and %+v", err, probed)
	}
}

// atGesture answers the standing queries as an adapter does, for a gesture on one element of one row.
func atGesture(s *fakepage.Site, ref int, row string) (answers *protocol.Answers) {
	queries := s.Live.Standing()
	for i := range queries {
		if queries[i].Scope = queries[i].Scope.WithKeys([]string{row}); queries[i].Ref == protocol.EachRef {
			queries[i].Ref = ref
		}
	}
	s.Read(queries, func(snapshot protocol.Snapshot, _ error) { answers = protocol.AnswersTo(queries, snapshot) })
	s.Host.Drain()
	return answers
}

func TestAGestureIsJudgedOnWhatItsPageHeldThen(t *testing.T) {
	const rename = `{pages: {p: {areas: {list: {repeats: true, rows: {selector: li, key: {text: b}}, actions: {it: {does: It,
		binding: {kind: element, locator: {selector: #x}, actuation: type, capture: true, fields: {pin: {selector: #pin}}},
		verifyPage: {target: {selector: i}, inRow: true, changed: true}}}}}}}}`
	s := fakepage.Open(t, true, rename, `{}`, `<li><b>a</b></li><li id="row"><b>b</b><i>4</i><input id="x"/><input id="pin" type="password" value="1"/></li>`)
	used := &s.Path("x", &protocol.Plan{})[0]
	answers := atGesture(s, used.Ref, "b")
	s.Remove("row")

	s.Live.With(answers, func() {
		testvalue.Want(t, "payload", s.Live.Capture(action(s), new("b"), used, nil, nil).Payload, `{pin: '[REDACTED]'}`)
		if before := s.Live.NewMarkedCheck(action(s), new("b")).Baseline().Tallies; len(before) != 1 || before[0].Count != 1 {
			t.Errorf("before the gesture: %+v", before)
		}
	})
}

func TestAnswersFindTheirQueriesAfterCrossingAsData(t *testing.T) {
	s := fakepage.Open(t, true, binding("type, capture: true", ""), `{}`, "")
	sent := s.Live.Standing()
	sent[0].Ref = 7
	answers := protocol.ReadAnswers(value.Of(value.All(sent)), s.Parse(`{results: [{count: 1, found: [{ref: 7, entry: tea}]}]}`))
	s.Live.With(answers, func() {
		testvalue.Want(t, "payload", s.Live.Capture(action(s), nil, &protocol.Element{Ref: 7, Tag: "input"}, nil, nil).Payload, `tea`)
	})
}
