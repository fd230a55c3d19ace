package port

import (
	"testing"

	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

func TestEachAnswerAboutAFireIsKeptAsItWasGiven(t *testing.T) {
	app := openCounter(t, Relay, value.Int(10), session.Storage{})
	app.call("do_action", `{action: go}`)
	app.Host.Advance(20)
	id := app.World().LastAgentFire().ID
	app.Report(id, `{n: 1}`)
	app.call("did_it_work", `{transitionId: "`+id+`"}`)
	app.call("did_it_work", `{transitionId: "made-up"}`)
	kept := app.Trail(id).Answers
	if len(kept) != 2 || app.Trail("made-up").Answers != nil {
		t.Fatalf("kept %v", kept)
	}
	for i, answer := range kept {
		if parsed, err := jsontext.Parse(answer.Text); err != nil || parsed.Literal() != app.answers[i].Defined().Literal() {
			t.Errorf("kept %s, and gave %s", answer.Text, app.answers[i].Literal())
		}
	}
}
