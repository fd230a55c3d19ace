package port

import (
	"strings"
	"testing"

	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/tools/backlog"
	"footfall/core/value"
	"footfall/core/world"
)

// writes is a session whose fires of home.go are marked and judged by hand, as those on a page would be.
type writes struct {
	*desk
}

func openWrites(t *testing.T, action, options string) writes {
	t.Helper()
	d := openOne(t, action, "Returns()", options, Options{Compact: true})
	return writes{d}
}

func (w writes) judged(status world.EffectStatus, reason, seen string) *world.Rest {
	rest := &world.Rest{}
	if reason != "" {
		rest = (&settle.PageRefusal{Reason: reason}).Rest()
	}
	rest.EffectStatus, rest.Seen = status, w.Parse(seen)
	return rest
}

// send fires, and leaves the fire as a driven write that is pending.
func (w writes) send(input string) *world.Record {
	r := w.World().Record(w.start("do_action", `{action: go, confirm: true, input: `+input+`}`).Get("transitionId").Str())
	r.Driven = true
	w.NoteWrite(r)
	return r
}

// lose leaves a write unknown.
func (w writes) lose(input string) *world.Record {
	r := w.send(input)
	w.Host.Drain()
	w.Correct(r, w.judged(world.Unobservable, settle.ServerError, `{requests: [{method: POST, path: '/go', status: 502}], messages: ['Could not use hunter2']}`))
	w.TakeCorrected()
	return r
}

func (w writes) reloaded() writes {
	s, err := session.New(w.Graph(), &w.Host, session.Options{Storage: session.Storage{Resume: new(w.Snapshot())}})
	if err != nil {
		w.t.Fatal(err)
	}
	w.Session, w.port = s, New(s, w.port.options)
	w.Mount("home", `{handlers: {go: Returns()}}`)
	return w
}

func (w writes) wantRetry(input, reason string) {
	w.t.Helper()
	if got := w.call("do_action", `{action: go, input: `+input+`}`); got.Get("reason").Str() != reason {
		w.t.Errorf("a fire with %s gave %s, want the reason %q", input, got.Literal(), reason)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in %s", part, got)
		}
	}
}

func TestAnUnknownWriteIsNotRepeatedUntilTheAgentHasLooked(t *testing.T) {
	w := openWrites(t, "", "")
	r := w.lose(`{n: 1}`)
	w = w.reloaded()
	wantText(t, w.outcome(r.ID).Literal(), "unobservable", "SERVER_ERROR", "502", "hunter2")
	wantText(t, w.call("do_action", `{action: go, input: {n: 1}}`).Literal(), "OUTCOME_UNKNOWN", r.ID)
	w.wantRetry(`{n: 2}`, "")
	wantText(t, w.call("whats_here", `{}`).Get("facts").Str(), "- unknown: agent home.go; SERVER_ERROR", "- not repeated")
	w.reloaded().wantRetry(`{n: 1}`, "")
}

func TestALookWhileTheWriteIsPendingFreesNothing(t *testing.T) {
	w := openWrites(t, "confirm: true", "")
	w.send(`1`)
	wantText(t, w.start("whats_here", `{}`).Get("facts").Str(), "unknown so far")
	w.wantRetry(`1`, "OUTCOME_UNKNOWN")
}

func TestASecretInputIsNeitherStoredNorToldApart(t *testing.T) {
	w := openWrites(t, "", "redactedFields: {payload: [pin]}")
	w.lose(`{user: a, pin: hunter2}`)
	if strings.Contains(w.Snapshot(), "hunter2") {
		t.Error("the secret is stored")
	}
	w.wantRetry(`{user: a, pin: other}`, "OUTCOME_UNKNOWN")
	w.wantRetry(`{user: b, pin: hunter2}`, "")
}

func TestTheNextAnswerLeadsWithACorrectionOnce(t *testing.T) {
	w := openWrites(t, "", "")
	r := w.lose(`1`)
	w.Correct(r, w.judged(world.Performed, "", `{address: '/done'}`))
	rows := len(w.World().Records())
	w.Correct(r, w.judged(world.Performed, "", `{address: '/thanks'}`))
	if len(w.World().Records()) != rows {
		t.Error("more evidence for the same outcome made a row")
	}
	w = w.reloaded()
	wantText(t, value.Of(w.World().Recent(9)[2]).Literal(), "corrects", r.ID)
	retry := w.call("do_action", `{action: go, input: 1}`)
	if retry.Keys()[0] != "corrections" || !retry.Get("reason").Is("OUTCOME_UNKNOWN") {
		t.Errorf("a retry before the correction was heard gave %s", retry.Literal())
	}
	wantText(t, retry.Get("corrections").Literal(), r.ID, "unobservable", "performed", "/thanks")
	if again := w.outcome(r.ID); again.Get("corrections").Given() || !again.Get("effectStatus").Is("performed") {
		t.Errorf("the answer after that is %s", again.Literal())
	}
}

func TestTheRecordItsReceiptAndTheBacklogFollowTheNewestOutcome(t *testing.T) {
	w := openWrites(t, "concurrency: {mode: once}", "")
	r := w.lose(`1`)
	for _, c := range []struct {
		status  world.EffectStatus
		reason  string
		outcome world.Outcome
		row     world.GapKind
	}{
		{world.Refused, settle.ServerRejected, world.RolledBack, world.FireRefused},
		{world.Unobservable, settle.NotSeen, world.Committed, world.FireUnknown},
		{world.Refused, settle.VerifyFailed, world.Committed, world.FireUnknown},
		{world.Refused, settle.AppRejected, world.RolledBack, world.FireRefused},
		{world.Performed, "", world.Committed, ""},
	} {
		w.Correct(r, w.judged(c.status, c.reason, `{}`))
		spent := w.Available().Edges[0].AlreadyPerformed
		if r.Outcome != c.outcome || spent != (c.outcome == world.Committed) || r.Settlement().EffectStatus != world.Performed {
			t.Errorf("%s %s: outcome %s, receipt held %v, settlement %s", c.status, c.reason, r.Outcome, spent, r.Settlement().EffectStatus)
		}
		rows := backlog.Rows(w.World(), w.Graph())
		count, _ := w.World().Failures()
		if count != len(rows) || (c.row == "") != (count == 0) || count > 0 && (rows[0].Kind != c.row || rows[0].RejectionReason != c.reason) {
			t.Errorf("%s %s: %d failures, and the backlog has %s", c.status, c.reason, count, value.Of(value.All(rows)).Literal())
		}
	}
}
