package verdict

import (
	"strings"
	"testing"

	"footfall/sensor/protocol"
)

func write(status int) Request { return Request{Write: true, End: Answered, Status: status} }
func read(status int) Request  { return Request{End: Answered, Status: status} }

func (r Request) as(share Share) Request {
	r.Share = share
	return r
}

func (r Request) with(errors protocol.Errors) Request {
	r.Errors = errors
	return r
}

func sent(requests ...Request) []Request { return requests }

func words(v Verdict) string { return strings.TrimSpace(string(v.Status) + " " + v.Reason) }

type tableCase struct {
	name     string
	evidence Evidence
	want     string
}

func judgeAll(t *testing.T, cases []tableCase) {
	t.Helper()
	for _, c := range cases {
		if got := words(Judge(&c.evidence)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

// oneForEachRow is in the order of the table, and ends with what fits no row.
var oneForEachRow = []tableCase{
	{"the control had the value", Evidence{AlreadySo: true}, "performed"},
	{"the server broke down", Evidence{Requests: sent(write(500))}, "unobservable SERVER_ERROR"},
	{"a reload cut the write off", Evidence{Requests: sent(Request{Write: true, End: CutOff})}, "unobservable CUT_OFF"},
	{"no answer came", Evidence{Requests: sent(Request{Write: true})}, "unobservable NO_ANSWER"},
	{"one write of two was taken", Evidence{Requests: sent(write(200), write(409))}, "unobservable PARTLY_ACCEPTED"},
	{"a 401", Evidence{SignIn: true, Requests: sent(write(401))}, "refused SIGNED_OUT"},
	{"a sign-in page after a write", Evidence{SignIn: true, Requests: sent(write(303))}, "unobservable SIGNED_OUT"},
	{"the app's error", Evidence{Rejected: true}, "refused APP_REJECTED"},
	{"a 422", Evidence{Requests: sent(write(422))}, "refused SERVER_REJECTED"},
	{"a dismissed dialog", Evidence{Dismissed: true}, "refused DIALOG_DISMISSED"},
	{"something blocked beside a change", Evidence{Denied: true, Responded: true}, "unobservable NEEDS_PERSON"},
	{"something blocked, and nothing else", Evidence{Denied: true}, "refused NEEDS_PERSON"},
	{"an invalid field", Evidence{FormKept: true, FormInvalid: true}, "refused FORM_INVALID"},
	{"a failed write that may be another's", Evidence{Requests: sent(write(500).as(Shared))}, "unobservable NOT_SEEN"},
	{"the check holds", Evidence{Check: Holds}, "performed"},
	{"it fails on a page that changed", Evidence{Check: Fails, Changed: true}, "unobservable NOT_SEEN"},
	{"it fails on a page that stood still", Evidence{Check: Fails}, "refused VERIFY_FAILED"},
	{"a link led elsewhere", Evidence{Arrival: Elsewhere}, "refused ARRIVED_ELSEWHERE"},
	{"an error came up", Evidence{ErrorShown: true}, "unobservable NOT_SEEN"},
	{"a write that should have led on", Evidence{Arrival: Stayed, Requests: sent(write(200))}, "unobservable NOT_SEEN"},
	{"an accepted write", Evidence{Requests: sent(write(201))}, "performed"},
	{"the page responded", Evidence{Changed: true, Responded: true}, "performed"},
	{"the field holds the value", Evidence{FieldHolds: true}, "performed"},
	{"a change that may have any cause", Evidence{Changed: true}, "unobservable NOT_SEEN"},
	{"nothing at all", Evidence{}, "unobservable NOTHING_SEEN"},
}

func TestEachRowIsTheFirstToFitItsCase(t *testing.T) {
	if len(oneForEachRow) != len(table)+1 {
		t.Fatalf("%d cases for %d rows", len(oneForEachRow), len(table))
	}
	judgeAll(t, oneForEachRow)
	for i, c := range oneForEachRow {
		for j, r := range table[:min(i+1, len(table))] {
			if fits := r.fits(&c.evidence); fits != (i == j) {
				t.Errorf("%s: row %d fits: %v", c.name, j, fits)
			}
		}
	}
}

func TestTheStrongerEvidenceWins(t *testing.T) {
	cutOff := Request{Write: true, End: CutOff}
	judgeAll(t, []tableCase{
		{"a 500 over the app's error", Evidence{Requests: sent(write(500)), Rejected: true, SignIn: true}, "unobservable SERVER_ERROR"},
		{"a lost connection over the check", Evidence{Requests: sent(write(0)), Check: Holds}, "unobservable SERVER_ERROR"},
		{"a write cut off over a refused one", Evidence{Requests: sent(write(400), cutOff)}, "unobservable CUT_OFF"},
		{"an open dialog over the check", Evidence{Waiting: true, Check: Holds}, "unobservable NO_ANSWER"},
		{"a part over the app's error", Evidence{Requests: sent(write(200), write(401)), SignIn: true, Rejected: true}, "unobservable PARTLY_ACCEPTED"},
		{"signing in over the app's error", Evidence{SignIn: true, Rejected: true}, "refused SIGNED_OUT"},
		{"the app's error over the status", Evidence{Requests: sent(write(422)), Rejected: true}, "refused APP_REJECTED"},
		{"the app's error over a 200", Evidence{Requests: sent(write(200)), Rejected: true, Check: Holds}, "refused APP_REJECTED"},
		{"a 4xx over an optimistic page", Evidence{Requests: sent(write(403)), Check: Holds, Responded: true}, "refused SERVER_REJECTED"},
		{"a dialog over an invalid field", Evidence{Dismissed: true, FormKept: true, FormInvalid: true}, "refused DIALOG_DISMISSED"},
		{"the check over a side question", Evidence{Dismissed: true, Check: Holds}, "performed"},
		{"a write over a dialog", Evidence{Dismissed: true, Requests: sent(write(200))}, "performed"},
		{"an invalid field over the check", Evidence{FormKept: true, FormInvalid: true, Check: Holds}, "refused FORM_INVALID"},
		{"the check over an error's look", Evidence{Check: Holds, ErrorShown: true, Arrival: Elsewhere}, "performed"},
		{"an unmet check over a 200", Evidence{Check: Fails, Requests: sent(write(200))}, "unobservable NOT_SEEN"},
		{"an error over a 200", Evidence{ErrorShown: true, Requests: sent(write(200))}, "unobservable NOT_SEEN"},
		{"a form that came back over a 200", Evidence{FormBack: true, Requests: sent(write(200))}, "unobservable NOT_SEEN"},
		{"a write over another page", Evidence{Arrival: Elsewhere, Requests: sent(write(303))}, "performed"},
	})
}

func TestWhatARequestProves(t *testing.T) {
	judgeAll(t, []tableCase{
		{"GraphQL errors alone", Evidence{Requests: sent(write(200).with(protocol.NoData))}, "refused SERVER_REJECTED"},
		{"GraphQL errors beside data", Evidence{Requests: sent(write(200).with(protocol.SomeData))}, "unobservable PARTLY_ACCEPTED"},
		{"a 200 that says it is an error", Evidence{Requests: sent(write(200).with(protocol.OwnError))}, "unobservable NOT_SEEN"},
		{"a failed read", Evidence{Requests: sent(read(404)), Responded: true}, "unobservable NOT_SEEN"},
		{"a failed read after a write", Evidence{Requests: sent(write(200), read(500))}, "performed"},
		{"a routine write", Evidence{Requests: sent(write(200).as(Background))}, "unobservable NOTHING_SEEN"},
		{"a routine failure", Evidence{Requests: sent(write(500).as(Background)), Check: Holds}, "performed"},
		{"a blocked tracker", Evidence{Requests: sent(write(0).as(Foreign)), Check: Fails}, "refused VERIFY_FAILED"},
		{"a message on a socket", Evidence{Requests: sent(Request{Write: true, End: Unanswerable})}, "unobservable NOT_SEEN"},
		{"a download", Evidence{Opened: true}, "performed"},
	})
}

func TestNothingIsRefusedForWantOfEvidenceThatMayHaveBeenMissed(t *testing.T) {
	for _, silent := range []Evidence{{Check: Fails}, {Dismissed: true}, {FormKept: true, FormInvalid: true}, {SignIn: true}, {Arrival: Elsewhere}, {Arrival: Stayed}} {
		unwatched, polled := silent, silent
		unwatched.Unwatched, polled.Requests = true, sent(write(200).as(Background))
		if Judge(&silent).Status != refused || Judge(&unwatched).Status != unknown || Judge(&polled).Status != unknown {
			t.Errorf("%+v: %s, unwatched %s, beside a routine write %s", silent, words(Judge(&silent)), words(Judge(&unwatched)), words(Judge(&polled)))
		}
	}
	judgeAll(t, []tableCase{
		{"a hidden tab", Evidence{Check: Fails, Hidden: true}, "unobservable NOT_SEEN"},
		{"another page", Evidence{Check: NotHere}, "unobservable NOT_SEEN"},
	})
}

func TestOnlyAnIncompleteVerdictIsWaitedFor(t *testing.T) {
	for _, c := range []struct {
		evidence Evidence
		want     Wait
	}{
		{Evidence{Check: Holds}, Turn},
		{Evidence{Check: Holds, Busy: true}, Whole},
		{Evidence{Check: Fails}, Whole},
		{Evidence{Requests: sent(write(200))}, Moment},
		{Evidence{Requests: sent(write(200)), Answered: true}, Turn},
		{Evidence{Requests: sent(write(422))}, Whole},
		{Evidence{Requests: sent(write(422)), Told: true}, Turn},
		{Evidence{Rejected: true}, Whole},
		{Evidence{FieldHolds: true}, Turn},
		{Evidence{FieldHolds: true, Searches: true}, Whole},
		{Evidence{Responded: true, Searches: true}, Whole},
		{Evidence{Responded: true, Searches: true, Requests: sent(Request{End: Answered, Status: 200})}, Turn},
		{Evidence{Rejected: true, ErrorShown: true}, Turn},
	} {
		if got := Judge(&c.evidence).Wait; got != c.want {
			t.Errorf("%+v: got %d, want %d", c.evidence, got, c.want)
		}
	}
}

func TestWhatTheBrowserBlocksNeedsAPerson(t *testing.T) {
	judgeAll(t, []tableCase{
		{"and the check fails", Evidence{Denied: true, Responded: true, Check: Fails}, "refused NEEDS_PERSON"},
		{"but the check holds", Evidence{Denied: true, Check: Holds}, "performed"},
		{"after an accepted write", Evidence{Denied: true, Requests: sent(write(200))}, "performed"},
	})
}

func TestAVisitIsJudgedByThePageThatItBrought(t *testing.T) {
	judgeAll(t, []tableCase{
		{"found", Evidence{Requests: sent(read(200)), Responded: true, VisitStatus: 200}, "performed"},
		{"missing", Evidence{Requests: sent(read(404)), Responded: true, VisitStatus: 404}, "refused SERVER_REJECTED"},
		{"broken", Evidence{Requests: sent(read(500)), Responded: true, VisitStatus: 500}, "unobservable SERVER_ERROR"},
	})
}
