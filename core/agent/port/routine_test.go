package port

import (
	"strings"
	"testing"

	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/value"
	"footfall/core/world"
)

const (
	chores = `{pages: {home: {actions: {
		add: {does: Add, writes: [n], input: {type: object, properties: {title: {type: string}}, required: [title]}},
		rate: {does: Rate, writes: [n], when: {n: {gt: 0}}, input: {type: object, properties: {stars: {type: integer, maximum: 5}}}},
		pay: {does: Pay, confirm: true}}}},
	routines: {
		review: {does: Review, parameters: [title, stars], steps: [{action: add, input: {title: '$title'}}, {action: rate, input: {stars: '$stars'}}]},
		buy: {does: Buy, steps: [{action: add, input: {title: Tea}}, {action: pay}, {action: pay}]},
		later: {does: Later, steps: [{action: rate}]}}}`
	review = `{action: review, input: {title: Emma, stars: 4}}`
)

func openChores(t *testing.T, transport Transport, storage session.Storage, options string) *counter {
	t.Helper()
	return openMap(t, chores, transport, storage, options)
}

func openMap(t *testing.T, definition string, transport Transport, storage session.Storage, options string) *counter {
	t.Helper()
	app := testapp.StartStored(t, definition, `{stateTap: true, `+options+`}`, storage)
	app.Mount("home", `{handlers: {add: Hangs(), rate: Hangs(), pay: Returns()}}`)
	if len(app.World().FiresSince(0)) == 0 {
		app.UpdateState(app.Parse(`{n: 0}`), session.UpdateOptions{})
	}
	app.Host.Drain()
	return &counter{App: app, server: NewServer(New(app.Session, remote(t, string(transport))), &app.Host, transport, value.Undefined), t: t}
}

// stopReview has the first step performed, and the second refused.
func (c *counter) stopReview() {
	c.call("do_action", review)
	c.finish()
	c.Undo(c.World().LastAgentFire().ID, world.Rejected)
	c.Host.Drain()
	c.last().has(`{ok: false, routine: review, stoppedAt: 2}`).item("steps", 0).has(`{did: home.add, effectStatus: performed}`)
}

func TestARoutineIsListedWhereItCanStart(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, ``)
	app.call("whats_here", `{}`)
	app.last().item("actions", 0).has(`{action: review, routineSteps: 2}`)
	app.last().item("actions", 1).has(`{action: buy, highEffect: true, expects: none}`)
	app.last().item("actions", 2).has(`{action: home.add}`)
}

func TestARoutineIsOneCallAndCanBeRunAgain(t *testing.T) {
	for _, transport := range []Transport{Relay, WebMCP, Inspector} {
		app := openChores(t, transport, session.Storage{}, ``)
		for run := 1; run <= 2; run++ {
			app.call("do_action", review)
			app.finish()
			app.finish()
			app.last().has(`{ok: true, routine: review, effectStatus: performed, stepsDone: 2, steps: undefined, actions: undefined}`)
			app.wantFires(2 * run)
		}
		answer{value.Of(app.World().LastAgentFire()), t}.has(`{payload: {stars: 4}}`)
	}
}

func TestARoutinesWholeInputIsCheckedFirst(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, ``)
	for _, more := range []string{`input: {title: Emma, stars: 9}`, `input: {stars: 1}`, `input: {title: Emma, start: 1}`, `input: Emma`, `input: {title: Emma}, fromStep: 3`} {
		app.call("do_action", `{action: review, `+more+`}`)
		app.last().has(`{ok: false, reason: PAYLOAD_INVALID}`)
	}
	app.call("do_action", `{steps: [{action: review}]}`)
	app.last().has(`{reason: STEPS_INVALID}`)
	app.wantFires(0)
}

func TestARoutineGoesOnFromTheStepThatWasApproved(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, `requireHumanApproval: true`)
	app.call("do_action", `{action: buy}`)
	app.finish()
	for _, step := range []string{"2", "3"} {
		app.last().has(`{judgment: needs-confirm, stoppedAt: ` + step + `}`)
		app.Approvals().Approve(app.last().text("askId"), approval.Signature{By: new("Ann")})
		app.call("do_action", `{action: buy, confirm: true, fromStep: 1}`)
	}
	app.last().has(`{effectStatus: performed, fromStep: 3, stepsDone: 3}`)
	app.wantFires(3)
}

func TestAnAgentsWordCoversOneStepOfARoutine(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, `requireHumanApproval: false`)
	app.call("do_action", `{action: buy, confirm: true}`)
	app.finish()
	app.last().has(`{judgment: needs-confirm, stoppedAt: 2}`)
}

func TestAStoppedRoutineGoesOnAfterAReload(t *testing.T) {
	storage := newStorage()
	openChores(t, Relay, storage, ``).stopReview()
	app := openChores(t, Relay, storage, ``)
	app.call("do_action", `{action: review, input: {title: Emma, stars: 3}}`)
	app.finish()
	app.last().has(`{effectStatus: performed, fromStep: 2}`)
	app.wantFires(3)
}

func TestAnotherRunOfARoutineLeavesAStoppedOneAsItIs(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, ``)
	app.stopReview()
	app.call("do_action", `{action: review, input: {title: Persuasion}}`)
	app.finish()
	app.finish()
	app.last().has(`{effectStatus: performed, fromStep: undefined}`)
	app.call("do_action", `{action: review, input: {title: Kim}}`)
	app.Undo(app.World().LastAgentFire().ID, world.Rejected)
	app.Host.Drain()
	app.call("do_action", review)
	app.last().has(`{reason: ROUTINE_UNFINISHED, stoppedAt: 2}`)
	app.wantFires(5)
}

func TestARoutineDoesNotRepeatAStepWhoseOutcomeIsUnknown(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, ``)
	app.call("do_action", review)
	app.call("do_action", review)
	app.last().has(`{reason: ROUTINE_RUNNING}`)
	app.Host.Advance(RemoteWaitMs)
	app.last().has(`{ok: false, effectStatus: pending, stoppedAt: 1}`)
	app.call("do_action", review)
	app.last().has(`{reason: ROUTINE_UNFINISHED, stoppedAt: 1}`)
	app.wantFires(1)
	app.finish()
	app.call("do_action", `{action: review, input: {title: Emma}, fromStep: 2}`)
	app.finish()
	app.last().has(`{effectStatus: performed, stepsDone: 2}`)
	app.wantFires(2)
}

func TestARoutineThatWasCarriedOnByHandIsNotResumed(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, ``)
	app.stopReview()
	app.call("do_action", `{action: rate, input: {stars: 4}}`)
	app.finish()
	app.call("do_action", review)
	app.last().has(`{reason: ROUTINE_UNFINISHED}`)
}

func TestARoutineThatFinishedUnheardIsNotRepeatedAtOnce(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, ``)
	app.call("do_action", review)
	app.finish()
	app.Host.Advance(RemoteWaitMs)
	app.finish()
	app.call("do_action", review)
	app.last().has(`{reason: ROUTINE_FINISHED}`)
	app.wantFires(2)
	app.call("do_action", review)
	app.wantFires(3)
}

func TestAStoppedRoutineRepeatsNothingUnderAnotherName(t *testing.T) {
	storage := newStorage()
	openChores(t, Relay, storage, ``).stopReview()
	app := openMap(t, strings.Replace(chores, "review:", "judge:", 1), Relay, storage, ``)
	app.call("do_action", `{action: judge, input: {title: Emma, stars: 4}}`)
	app.finish()
	app.last().has(`{effectStatus: performed, fromStep: 2}`)
	app.wantFires(3)
}

func TestAStoppedRoutineRepeatsNothingOnceItsStepsHaveChanged(t *testing.T) {
	storage := newStorage()
	openChores(t, Relay, storage, ``).stopReview()
	app := openMap(t, strings.Replace(chores, "stars], steps: [", "stars], steps: [{action: rate}, ", 1), Relay, storage, ``)
	app.call("do_action", review)
	app.last().has(`{reason: ROUTINE_UNFINISHED}`)
	app.wantFires(2)
}

func TestARoutineDoesNotRepeatALinkThatWrites(t *testing.T) {
	linked := strings.Replace(chores, "does: Add,", "does: Add, goTo: home, binding: {kind: element, locator: {role: link, name: Add}},", 1)
	app := openMap(t, linked, Relay, session.Storage{}, ``)
	app.call("do_action", review)
	app.finish()
	fire := app.World().KeptFires()[0]
	if !mayChange(app.Graph().Actions.Get("home.add"), fire) {
		t.Error("the link is taken to change nothing")
	}
}

func TestAStepThatOutlastedItsCallIsNotTakenForTheWholeRoutine(t *testing.T) {
	app := openChores(t, Relay, session.Storage{}, ``)
	app.call("do_action", review)
	app.Host.Advance(RemoteWaitMs)
	asked := `{transitionId: '` + app.last().has(`{stoppedAt: 1, effectStatus: pending}`).text("transitionId") + `'}`
	app.finish()
	app.call("did_it_work", asked)
	app.last().has(`{effectStatus: performed, routine: review, stepsNotSent: 1}`)

	app.call("do_action", review)
	app.finish()
	app.wantFires(2)
	app.call("did_it_work", asked)
	app.last().has(`{effectStatus: performed, stepsNotSent: undefined}`)
}
