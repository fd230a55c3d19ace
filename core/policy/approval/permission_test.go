package approval

import (
	"errors"
	"slices"
	"testing"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

var ada = Signature{By: new("Ada")}

// origin is what the tabs of a site share.
type origin struct {
	permissionsInMemory
	now  float64
	full bool
}

func (o *origin) Write(kept value.Value) error {
	if o.full {
		return errors.New("no room")
	}
	return o.permissionsInMemory.Write(kept)
}

func (o *origin) open() *Book {
	actions := map[string]*graph.Action{
		"star": {Improvised: &graph.Improvised{Says: "Click Star", Control: "a"}}, "wipe": {Improvised: &graph.Improvised{Control: "b"}},
		"twin": {Improvised: &graph.Improvised{}}, "declared": {HighEffect: true},
	}
	b := New(Options{
		Policy: Policy{Mode: Enforced}, World: world.New(world.Options{}), Warn: &host.Warner{Sink: func(string) {}}, Now: func() float64 { return o.now },
		Action: func(id string) *graph.Action { return actions[id] }, Complete: func(q Question) Question { return q },
		Announce: func(*Row) {}, Driven: func() bool { return true },
	})
	b.KeepPermissions(o)
	return b
}

func ask(b *Book, actionID string) string {
	return b.Ask(Question{ActionID: actionID}, world.Agent).AskID
}

func judge(b *Book, q Question) Reason { return b.Judge(b.Prepare(q, nil), b.env.Now()).Reason }

func wantAllowed(t *testing.T, b *Book, want ...string) {
	t.Helper()
	got := slices.DeleteFunc([]string{"star", "wipe", "twin", "declared"}, func(id string) bool { return judge(b, Question{ActionID: id}) != "" })
	if !slices.Equal(got, want) {
		t.Errorf("allowed %v, want %v", got, want)
	}
}

func TestAPermissionForAControlHoldsInEveryTabUntilItIsWithdrawn(t *testing.T) {
	site := &origin{}
	first, second := site.open(), site.open()
	asked := ask(first, "star")
	wantAllowed(t, first)
	first.Permit(asked, OneControl, ada)
	if cited := first.Judge(first.Prepare(Question{ActionID: "star"}, &asked), 0); cited.Reason != "" || *cited.AskID != asked {
		t.Errorf("the card's own yes is not the one used: %+v", cited)
	}
	site.now += 100 * SiteForMs
	wantAllowed(t, second, "star")
	wantAllowed(t, (&origin{}).open())

	id := second.Permissions()[0].ID
	second.Revoke(id, nil, ada)
	wantAllowed(t, first)
	if first.LastRow(id, AlwaysApproved) == nil || second.LastRow(id, Revoked) == nil {
		t.Error("the journal lacks a row")
	}
}

func TestAPermissionForTheSiteExpiresAndCoversNoDeclaredAction(t *testing.T) {
	site := &origin{now: 1000}
	b := site.open()
	b.Permit(ask(b, "twin"), WholeSite, ada)
	site.now += SiteForMs - 1
	wantAllowed(t, b, "star", "wipe", "twin")
	site.now++
	wantAllowed(t, b)
	site.now = 999
	wantAllowed(t, b)
}

func TestANoAndUnsentTextOutrankAPermission(t *testing.T) {
	b := (&origin{}).open()
	b.Decline(ask(b, "wipe"), ada)
	b.Permit(ask(b, "star"), WholeSite, ada)
	wantAllowed(t, b, "star", "twin")
	if got := judge(b, Question{ActionID: "star", View: PageView{Drafts: []int{1}}}); got != Required {
		t.Errorf("over unsent text: got %q", got)
	}
}

func TestAPermissionIsGivenOnlyAsACardOffersIt(t *testing.T) {
	site := &origin{}
	b := site.open()
	answered := ask(b, "wipe")
	b.Decline(answered, ada)
	for _, c := range []struct {
		askID     string
		reach     Reach
		signature Signature
		want      string
	}{
		{ask(b, "declared"), WholeSite, ada, "NOT_OFFERED"},
		{ask(b, "twin"), OneControl, ada, "NOT_OFFERED"},
		{ask(b, "star"), "", ada, "NOT_OFFERED"},
		{ask(b, "star"), OneControl, Signature{}, "NEEDS_DECIDER"},
		{answered, WholeSite, ada, "ASK_ALREADY_ANSWERED"},
		{"ask#99", WholeSite, ada, "UNKNOWN_ASK"},
	} {
		if got := b.Permit(c.askID, c.reach, c.signature).Reason; got != c.want {
			t.Errorf("%s for %q: got %q, want %q", c.askID, c.reach, got, c.want)
		}
	}
	site.full = true
	if got := b.Permit(ask(b, "star"), OneControl, ada).Reason; got != "NOT_STORED" {
		t.Errorf("with no room: got %q", got)
	}
	wantAllowed(t, b)
}

func TestPermissionsInAnotherFormatPermitNothing(t *testing.T) {
	site := &origin{}
	b := site.open()
	b.Permit(ask(b, "star"), WholeSite, ada)
	site.kept = value.Object(value.F("format", value.Int(2)), value.F("permissions", site.kept.Get("permissions")))
	wantAllowed(t, b)
}
