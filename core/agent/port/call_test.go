package port

import (
	"testing"

	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

const (
	errands = `{pages: {home: {actions: {
		go: {does: Go, writes: [n]}, more: {does: More, writes: [n], when: {n: {gt: 0}}}, pay: {does: Pay, confirm: true}}}}}`
	threeSteps = `{steps: [{action: go}, {action: more}, {action: go}]}`
)

// openErrands starts an app whose actions go and more stay open until state is reported.
func openErrands(t *testing.T, transport Transport, storage session.Storage) *counter {
	t.Helper()
	app := testapp.StartStored(t, errands, `{stateTap: true, requireHumanApproval: true}`, storage)
	app.Mount("home", `{handlers: {go: Hangs(), more: Hangs(), pay: Returns()}}`)
	if len(app.World().FiresSince(0)) == 0 {
		app.UpdateState(app.Parse(`{n: 0}`), session.UpdateOptions{})
	}
	app.Host.Drain()
	return &counter{App: app, server: NewServer(New(app.Session, remote(t, string(transport))), &app.Host, transport, value.Undefined), t: t}
}

func newStorage() session.Storage { return session.Storage{Store: &testvalue.Store{}, Key: "k"} }

func (c *counter) finish() { c.Report(c.World().LastAgentFire().ID, `{n: 1}`) }

func (c *counter) last() answer { return c.answers[len(c.answers)-1] }

func (c *counter) wantFires(want int) {
	c.t.Helper()
	if got := len(c.World().FiresSince(0)); got != want {
		c.t.Fatalf("%d fires, want %d", got, want)
	}
}

func (a answer) item(key string, at int) answer {
	a.t.Helper()
	if at >= len(a.Get(key).Items()) {
		a.t.Fatalf("%s has no item %d, in %s", key, at, a.Literal())
	}
	return answer{a.Get(key).Items()[at], a.t}
}

func TestAnAnswerSaysWhatIsNewToItsClient(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.call("whats_here", `{}`)
	app.call("do_action", `{action: go}`)
	app.finish()
	app.last().has(`{effectStatus: performed, journeys: undefined, pageText: undefined}`).item("actions", 1).has(`{action: home.more}`)
	app.call("do_action", `{action: go}`)
	app.finish()
	app.last().has(`{effectStatus: performed, actions: undefined}`)
	app.client = "another"
	app.call("do_action", `{action: go}`)
	app.finish()
	app.last().item("actions", 1).has(`{action: home.more}`)
}

func TestClientsOfOneNameAreEachToldWhatIsNew(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.client = "Editor"
	for _, app.instance = range []string{"one", "two"} {
		app.call("whats_here", `{}`)
	}
	for _, app.instance = range []string{"one", "two"} {
		app.call("do_action", `{action: go}`)
		app.finish()
		app.last().item("actions", 1).has(`{action: home.more}`)
		answer{value.Of(app.World().LastAgentFire()), t}.has(`{client: Editor}`)
	}
}

func TestStepsRunInOrder(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.call("do_action", threeSteps)
	for sent := 1; sent <= 3; sent++ {
		app.wantAnswers("with a step open", 0)
		app.wantFires(sent)
		app.finish()
	}
	app.last().has(`{ok: true, effectStatus: performed}`).item("steps", 1).has(`{did: home.more, effectStatus: performed}`)
}

func TestStepsStopAtTheFirstThatIsNotPerformed(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.call("do_action", `{steps: [{action: go}, {action: pay}, {action: go}]}`)
	app.finish()
	app.last().has(`{ok: false, judgment: needs-confirm}`).item("steps", 2).has(`{action: go, sent: false}`)
	app.wantFires(1)
}

func TestAStepWaitsForItsActionToBeOffered(t *testing.T) {
	for _, comes := range []bool{true, false} {
		app := openErrands(t, Relay, session.Storage{})
		app.call("do_action", `{steps: [{action: go}, {action: more}]}`)
		app.Report(app.World().LastAgentFire().ID, `{n: 0}`)
		app.Host.Advance(offerWithinMs / 2)
		app.wantAnswers("while it is not offered", 0)
		if comes {
			app.UpdateState(app.Parse(`{n: 1}`), session.UpdateOptions{})
			app.Host.Advance(lookEveryMs)
			app.finish()
			app.last().has(`{did: home.more, effectStatus: performed}`)
			continue
		}
		app.Host.Advance(offerWithinMs)
		app.last().has(`{reason: UNKNOWN_ACTION}`)
	}
}

func TestABadListSendsNothing(t *testing.T) {
	for _, args := range []string{`{steps: []}`, `{steps: 3}`, `{steps: [{action: go}, {}]}`, `{action: go, steps: [{action: go}]}`, `{steps: [{action: go, steps: []}]}`,
		`{instance: a, steps: [{action: go}]}`} {
		app := openErrands(t, Relay, session.Storage{})
		app.call("do_action", args)
		app.last().has(`{reason: STEPS_INVALID}`)
		app.wantFires(0)
	}
}

func TestAnEmptyListBesideAnActionIsNone(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.call("do_action", `{action: go, steps: []}`)
	app.finish()
	app.last().has(`{effectStatus: performed, steps: undefined}`)
}

func TestACancelledCallSendsNoFurtherStep(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.call("do_action", threeSteps)
	app.server.Cancel(app.id)
	app.finish()
	app.wantAnswers("cancelled", 1)
	app.last().has(`{effectStatus: pending, transitionId: '` + app.World().LastAgentFire().ID + `'}`)
	app.wantFires(1)
}

func TestAStepThatWasOnlyBeingStoredIsSaidNotToBeSent(t *testing.T) {
	store := &testvalue.Store{}
	app := openErrands(t, Relay, session.Storage{Store: store, Key: "k"})
	app.call("do_action", threeSteps)
	store.Late = true
	acknowledge := func() {
		done := store.Flushes[0]
		store.Flushes = store.Flushes[1:]
		done(nil)
		app.Host.Drain()
	}
	app.finish()
	for app.Calls()[0].Begun < 2 {
		acknowledge()
	}
	app.server.Cancel(app.id)
	app.last().item("steps", 1).has(`{action: more, sent: false}`)
	for len(store.Flushes) > 0 {
		acknowledge()
	}
	app.wantFires(1)
	if begun := app.Calls()[0].Begun; begun != 1 {
		t.Errorf("%d steps count as begun", begun)
	}
}

func TestAStepIsNotSentAgainWhenItsNewsWasLost(t *testing.T) {
	storage := newStorage()
	before := openErrands(t, Relay, storage)
	before.client = "Editor"
	before.call("do_action", threeSteps)
	heard := before.unfinished
	before.first.item("steps", 1).has(`{sent: unknown}`)
	before.finish()
	before.server.Cancel(before.id)
	before.finish()

	after := openErrands(t, Relay, storage)
	after.server.Resume(heard, 0, after.caller())
	after.Host.Drain()
	after.wantFires(3)
	after.finish()
	after.last().has(`{effectStatus: performed}`).item("steps", 1).has(`{did: home.more, effectStatus: performed}`)
	answer{value.Of(after.World().FiresSince(0)[0]), t}.has(`{client: Editor}`)
}

func TestASessionThatKeptNothingSendsNoStep(t *testing.T) {
	before, after := openErrands(t, Relay, session.Storage{}), openErrands(t, Relay, session.Storage{})
	before.call("do_action", threeSteps)
	after.server.Resume(before.unfinished, 0, after.caller())
	after.Host.Drain()
	after.wantFires(0)
	after.last().item("steps", 1).has(`{sent: unknown}`)
}

func TestStepsThatWereCutShortDoNotReadAsSuccess(t *testing.T) {
	app := openErrands(t, WebMCP, session.Storage{})
	app.call("do_action", threeSteps)
	app.UpdateState(app.Parse(`{n: 1}`), session.UpdateOptions{TransitionID: &app.World().LastAgentFire().ID})
	app.server.Leaving()
	app.Host.Drain()
	app.last().has(`{ok: false, judgment: unfinished, effectStatus: undefined}`).item("steps", 1).has(`{sent: false}`)
	app.wantFires(1)
}

func TestTheNextCallLeadsWithWhatALoadCutShort(t *testing.T) {
	storage := newStorage()
	before := openErrands(t, WebMCP, storage)
	before.call("do_action", threeSteps)
	before.server.Leaving()
	before.finish()

	after := openErrands(t, WebMCP, storage)
	after.call("whats_here", `{}`)
	after.last().item("earlier", 0).has(`{did: home.go, effectStatus: performed, stepsNotSent: 2}`)
	after.call("whats_here", `{}`)
	after.last().has(`{earlier: undefined}`)
}

func TestADialogIsToldBeforeItBlocks(t *testing.T) {
	app := openErrands(t, Relay, newStorage())
	app.call("do_action", `{action: go}`)
	app.NoteDialog("confirm", "Sure?")
	app.wantAnswers("with no turn taken", 1)
	app.last().has(`{effectStatus: pending, dialog: {kind: confirm, text: 'Sure?'}}`)
}

func TestDidItWorkWaitsForAnOutcome(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.call("do_action", `{action: go}`)
	app.Host.Advance(RemoteWaitMs)
	id := app.last().text("transitionId")
	app.call("did_it_work", `{transitionId: 't1:`+id+`'}`)
	app.Host.Advance(RemoteWaitMs)
	app.wantAnswers("having given up", 2)
	app.last().has(`{effectStatus: pending, transitionId: '` + id + `'}`)
	app.call("did_it_work", `{transitionId: '`+id+`'}`)
	app.wantAnswers("waiting", 2)
	app.finish()
	app.last().has(`{effectStatus: performed}`)
}

func TestDidItWorkWaitsForThePerson(t *testing.T) {
	app := openErrands(t, Relay, session.Storage{})
	app.call("do_action", `{action: pay}`)
	id := app.last().text("askId")
	app.call("did_it_work", `{transitionId: '`+id+`'}`)
	app.wantAnswers("waiting", 1)
	app.Approvals().Approve(id, approval.Signature{By: new("Ann")})
	app.Host.Drain()
	app.last().has(`{judgment: '` + approvedNotDone.cue + `'}`)
}
