package drive_test

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"footfall/core/agent/port"
	"footfall/core/policy/approval"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
)

// explorer calls the tools on a page where each element's id is its ref.
type explorer struct {
	*rig
	server *port.Server
	// stale holds the refs that have come to mean another record.
	stale map[string]bool
	// checks counts the looks at the outline after a plan.
	checks int
}

func explorePage(t *testing.T, late bool, level, actions, markup string) *explorer {
	e := &explorer{rig: start(t, late, onePage(actions), `{requireHumanApproval: true, state: {open: false}, explore: `+level+`}`, markup), stale: map[string]bool{}}
	e.SetOutliner(outliner{explorer: e})
	options, _ := port.ReadOptions(value.Object(), world.Agent, port.Relay)
	e.server = port.NewServer(port.New(e.Session, options), &e.Host, port.Relay, value.Undefined)
	return e
}

type outliner struct {
	session.Outliner
	explorer *explorer
}

func (outliner) Changes(_ session.OutlineRoom, answer func(session.OutlinePart, *session.OutlineRefusal)) {
	answer(session.OutlinePart{}, nil)
}

func (o outliner) Resolve(targets []session.Target, answer func([]session.Resolved, *session.OutlineRefusal)) {
	var all []session.Resolved
	for i, target := range targets {
		ref := cmp.Or(target.Ref, target.Name)
		if o.explorer.Get(ref) == nil || o.explorer.stale[ref] {
			answer(nil, &session.OutlineRefusal{Reason: session.StaleRef, Target: i})
			return
		}
		e := o.explorer.Path(ref, &protocol.Plan{})[0]
		all = append(all, session.Resolved{Element: e.Ref, Control: explore.Control{Ref: ref, Role: e.Role(), Name: ref, Tag: e.Tag}})
	}
	answer(all, nil)
}

func (o outliner) Elements(refs []string, answer func([]int)) {
	o.explorer.checks++
	elements := make([]int, len(refs))
	for i, ref := range refs {
		if o.explorer.Get(ref) != nil && !o.explorer.stale[ref] {
			elements[i] = o.explorer.Path(ref, &protocol.Plan{})[0].Ref
		}
	}
	answer(elements)
}

// expect makes a call, and checks what it touched and its answer in a word.
func (e *explorer) expect(tool, args, touches, word string) (answer value.Value) {
	e.t.Helper()
	e.server.Call(tool, e.Parse(args), port.Caller{Progress: func(*port.Result) {}, Answer: func(r *port.Result) { answer = value.Of(r) }})
	e.Host.Advance(30_000)
	got := cmp.Or(answer.Get("errorReason").Str(), answer.Get("reason").Str(), answer.Get("judgment").Str(), answer.Get("effectStatus").Str())
	if touched := e.Touches(); touched != touches || got != word {
		e.t.Errorf("%s\n got %q, %s\nwant %q, %s", args, touched, answer.Literal(), touches, word)
	}
	return answer
}

const (
	filledAndSaved = "click x, type x=Tea, leave x, click save"
	fillAndSave    = `ref: save, fields: {x: Tea}`
)

func TestAUseTouchesNothingUnlessItsLevelAllows(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range [][3]string{{"off", "", "EXPLORE_OFF"}, {"read", "", "EXPLORE_OFF"}, {"ask", "", "APPROVAL_REQUIRED"}, {"free", filledAndSaved, "performed"}} {
			explorePage(t, late, c[0], "", textField+saveButton).expect("use_control", `{confirm: true, `+fillAndSave+`}`, c[1], c[2])
		}
	})
}

func TestAYesIsForOneUseOfItsControlsAndValues(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		e := explorePage(t, late, "ask", "", textField+saveButton)
		asked := e.expect("use_control", `{`+fillAndSave+`}`, "", "needs-confirm")
		e.Approvals().Approve(asked.Get("askId").Str(), approval.Signature{By: new("Ann")})
		e.expect("use_control", `{confirm: true, ref: save, fields: {x: Gin}}`, "", "APPROVAL_REQUIRED")
		e.expect("use_control", `{confirm: true, gesture: dblclick, `+fillAndSave+`}`, "", "APPROVAL_REQUIRED")
		e.expect("use_control", `{confirm: true, `+fillAndSave+`}`, filledAndSaved, "performed")
		e.expect("use_control", `{confirm: true, `+fillAndSave+`}`, "", "APPROVAL_REQUIRED")
	})
}

func TestARefIsCheckedAgainUpToTheClick(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for at, touches := range map[string]string{"type x": "click x, type x=Tea, leave x", "hover save": "click x, type x=Tea, leave x, hover save"} {
			e := explorePage(t, late, "free", "", textField+saveButton)
			e.On[at] = func() { e.stale["save"] = true }
			e.expect("use_control", `{`+fillAndSave+`}`, touches, "STALE_REF")
		}
		e := explorePage(t, late, "free", "", textField+saveButton)
		e.On["type x"] = func() { e.Redraw("save") }
		e.expect("use_control", `{`+fillAndSave+`}`, filledAndSaved, "performed")
	})
}

func TestADeclaredControlKeepsItsGates(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for gate, word := range map[string]string{"confirm: true": "needs-confirm", "when: {open: {eq: true}}": "GUARD_FAILED", "enabledWhen: {open: {eq: true}}": "TOOL_DISABLED"} {
			e := explorePage(t, late, "free", bound("it", clickSave, gate), "<form>"+textField+saveButton+"</form>")
			e.expect("use_control", `{ref: save}`, "", word)
			for _, args := range []string{`{ref: save, gesture: dblclick}`, `{ref: x, gesture: press}`, `{` + fillAndSave + `}`} {
				e.expect("use_control", args, "", "ELEMENT_GUARDED")
			}
		}
	})
}

func TestOnlyTheLatestActionsMadeOnTheSpotAreKept(t *testing.T) {
	e := explorePage(t, false, "ask", "", "")
	var ids []string
	for i := range 100 {
		ids = append(ids, e.expect("go_to", `{url: "/items/`+strconv.Itoa(i)+`/delete"}`, "", "needs-confirm").Get("action").Str())
	}
	if e.Made(ids[0]) != nil || e.Made(ids[99]) == nil {
		t.Error("the oldest should have gone, and the newest stayed")
	}
}

func TestABareClickChecksItsRefOnceJustBeforeThePress(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		e := explorePage(t, late, "free", "", saveButton)
		e.expect("use_control", `{ref: save}`, "click save", "performed")
		if e.checks != 1 {
			t.Errorf("the ref was checked %d times", e.checks)
		}
		e.On["hover save"] = func() { e.stale["save"] = true }
		e.expect("use_control", `{ref: save}`, "hover save", "STALE_REF")
	})
}

func TestAGatedLinkStaysGatedOnceItHasLeftThePage(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		quit := bound("quit", `locator: {role: link, name: Quit}`, "confirm: true")
		e := explorePage(t, late, "free", quit, `<a id="quit" href="/club/[REDACTED]/out?id=1&amp;token=[REDACTED]">Quit</a>`)
		e.Live.Transcribe(func(protocol.Transcribed, error) {})
		e.Host.Advance(100)
		e.Remove("quit")
		e.expect("go_to", `{url: "/club/a1b2c3d4e5f6a7b8/out?id=1&token=c3d4"}`, "", "ELEMENT_GUARDED")
	})
}

func TestARepeatWaitsForItsOpenCard(t *testing.T) {
	ann := approval.Signature{By: new("Ann")}
	for name, c := range map[string]struct {
		meanwhile     func(e *explorer, askID, callID string)
		touches, word string
	}{
		"a yes":     {func(e *explorer, ask, _ string) { e.Approvals().Approve(ask, ann) }, filledAndSaved, "performed"},
		"a no":      {func(e *explorer, ask, _ string) { e.Approvals().Decline(ask, ann) }, "", "APPROVAL_DECLINED"},
		"no answer": {func(*explorer, string, string) {}, "", "APPROVAL_REQUIRED"},
		"a yes after the wait": {func(e *explorer, ask, _ string) {
			e.Host.Advance(port.RemoteWaitMs)
			e.Approvals().Approve(ask, ann)
		}, "", "APPROVAL_REQUIRED"},
		"a yes after a cancel": {func(e *explorer, ask, call string) {
			e.server.Cancel(call)
			e.Approvals().Approve(ask, ann)
		}, "", "CALL_ENDED"},
	} {
		for tool, args := range map[string]string{"use_control": fillAndSave, "do_action": `steps: [{ref: x, input: Tea} {ref: save}]`} {
			t.Run(name+" to "+tool, func(t *testing.T) {
				fakepage.BothWays(t, func(t *testing.T, late bool) {
					e := explorePage(t, late, "ask", "", textField+saveButton)
					asked := e.expect(tool, `{`+args+`}`, "", "needs-confirm")
					if said := asked.Get("receipts").Literal(); strings.Count(said, "Tea") != 1 {
						t.Errorf("the value should be said once: %s", said)
					}
					var answer value.Value
					caller := port.Caller{Progress: func(*port.Result) {}, Answer: func(r *port.Result) { answer = value.Of(r) }}
					id := e.server.Call(tool, e.Parse(`{confirm: true, `+args+`}`), caller)
					e.Host.Advance(5000)
					if answer.Given() {
						t.Fatalf("it did not wait: %s", answer.Literal())
					}
					c.meanwhile(e, asked.Get("askId").Str(), id)
					e.Host.Advance(30_000)
					got := cmp.Or(answer.Get("reason").Str(), answer.Get("effectStatus").Str())
					if touched := e.Touches(); touched != c.touches || got != c.word {
						t.Errorf("got %q, %s", touched, answer.Literal())
					}
				})
			})
		}
	}
}
