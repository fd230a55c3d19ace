package port

import (
	"strconv"
	"strings"
	"testing"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestNoDescriptionIsLongEnoughForAClientToCut(t *testing.T) {
	g := openShop(t, "", Options{}).Graph()
	check := func(tools []Tool) {
		for _, tool := range tools {
			if length := text.Len(tool.Description); length > 2000 {
				t.Fatalf("%s has %d characters", tool.Name, length)
			}
		}
	}
	for flags := range 8 {
		for topics := range 256 {
			options := Options{Compact: flags&1 != 0, OneJourneyTool: flags&2 != 0, ParseInput: flags&4 != 0, ReportGap: true}
			check(newToolSet(g, options, topic(topics)).tools)
		}
	}
	for _, tool := range RelayTools() {
		check([]Tool{tool.Tool})
	}
}

func TestEveryArgumentOfAClientsToolHasOneType(t *testing.T) {
	for _, options := range []Options{{ParseInput: true}, {ParseInput: true, Compact: true}, remote(t, "webmcp"), remote(t, "relay")} {
		for _, tool := range newToolSet(&graph.Graph{}, options, ^topic(0)).tools {
			for _, f := range tool.InputSchema.Get("properties").Fields() {
				if !f.Value.Get("type").IsString() || f.Value.Get("type").Is("array") && !f.Value.Get("items").Given() {
					t.Errorf("%s.%s is %s", tool.Name, f.Key, f.Value.Literal())
				}
			}
		}
	}
}

func TestAnnotationsAreInTheWordsOfTheirProtocol(t *testing.T) {
	relay := RelayTools()
	answer{value.Of(relay[0]), t}.has(`{annotations: {readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true}}`)
	answer{value.Of(relay[4]), t}.has(`{name: do_action, annotations.readOnlyHint: false, annotations.destructiveHint: true}`)
	web := openShop(t, "", remote(t, "webmcp")).port.HintedTools()
	answer{value.Of(web[3]), t}.has(`{annotations: {readOnlyHint: false, consequentialHint: true, untrustedContentHint: true}}`)
}

func TestJSONTextIsTakenForItsValueWhereNoTextIsWanted(t *testing.T) {
	for _, c := range []struct{ action, sent, want string }{
		{`input: {type: object}`, `{"a":1}`, `{a: 1}`},
		{`input: {properties: {a: {type: number}}}`, `{"a":1}`, `{a: 1}`},
		{`input: {type: array}`, `[1]`, `[1]`},
		{`input: {type: number}`, `7`, `7`},
		{`input: {type: boolean}`, `false`, `false`},
		{`input: {type: object}`, `{a`, `'{a'`},
		{`input: {type: string}`, `[1]`, `'[1]'`},
		{``, `{"a":1}`, `{a: 1}`},
		{``, `7`, `'7'`},
		{`binding: {kind: element, locator: {name: Note}, actuation: type}`, `[1]`, `'[1]'`},
	} {
		d := openOne(t, c.action, "Returns()", "", remote(t, "relay"))
		args := arguments{value.Object(value.F("input", value.String(c.sent)))}
		testvalue.Want(t, c.action+" "+c.sent, d.port.withInputFor(d.Graph().Actions.Get("home.go"), args).Get("input"), c.want)
	}
}

func TestAYesBindsTheValueThatTheTextSpelt(t *testing.T) {
	d := openOne(t, "confirm: true, input: {type: object}", "Returns()", "requireHumanApproval: true", remote(t, "relay"))
	asked := d.call("do_action", `{action: go, input: '{ "a": 1 }'}`).has(`{judgment: needs-confirm}`)
	if again := d.call("do_action", `{action: go, input: {a: 1}}`); again.text("askId") != asked.text("askId") {
		t.Errorf("the text and the object are two asks: %s", again.Literal())
	}
}

func TestARemoteAgentIsToldWhyAndNeverThatAPendingFireIsSettled(t *testing.T) {
	d := openOne(t, "input: {type: object, required: [a]}, concurrency: {mode: once}", "Hangs()", "", remote(t, "relay"))
	d.call("do_action", `{action: go, input: {}}`).says("why", "Fix the input")
	d.call("do_action", `{action: go, input: {a: 1}}`).has(`{effectStatus: pending, settlement: undefined}`)
	d.call("do_action", `{action: go, input: {a: 1}}`).says("why", "pendingTransitionId")
}

func TestEveryActionOfALongPageIsReachedOnce(t *testing.T) {
	var actions []string
	for i := range 600 {
		actions = append(actions, "a"+strconv.Itoa(i)+": {does: 'Do thing "+strconv.Itoa(i)+"'}")
	}
	app := testapp.Start(t, `{pages: {home: {actions: {`+strings.Join(actions, ",")+`}}}}`, `{}`)
	d := &desk{app, New(app.Session, remote(t, "relay")), t}
	seen := 0
	for args := `{}`; ; {
		look := d.call("whats_here", args)
		for _, row := range look.Get("actions").Items() {
			answer{row, t}.has(`{action: home.a` + strconv.Itoa(seen) + `}`)
			seen++
		}
		if cost := costOf(look.Value, answerCost); cost > answerCost {
			t.Fatalf("a look costs %d", cost/token)
		}
		if !look.Get("more").Given() {
			break
		}
		look.has(`{more.actions.left: ` + strconv.Itoa(600-seen) + `}`)
		args = `{from: ` + look.at("more.actions.from").Text() + `}`
	}
	if found := d.call("whats_here", `{find: 'THING 599'}`).Get("actions").Items(); seen != 600 || len(found) != 1 {
		t.Errorf("saw %d, found %d", seen, len(found))
	}
}

func TestALongAnswerKeepsItsVerdictsAndSaysWhatWasCut(t *testing.T) {
	long := strings.Repeat("many words ", 9000)
	line := value.Object(value.F("error", value.String(long)), value.F("transitionId", value.String("home.go#1")))
	r := newResult(true)
	r.setString("data", long)
	r.setString("facts", strings.Repeat("- old\n", 9000)+"- newest")
	r.set("steps", value.Array(line, line, line))
	r.setString("effectStatus", "performed")
	p := openShop(t, "", remote(t, "relay")).port
	fitted := answer{value.Of(p.Fit(r)), t}.has(`{ok: true, effectStatus: performed}`).says("facts", "newest").says("data", text.Ellipsis)
	testvalue.Want(t, "cut", value.Strings(fitted.Get("cut").Keys()), `[data facts steps]`)
	answer{fitted.Get("steps").Items()[2], t}.has(`{transitionId: 'home.go#1'}`)
	if costOf(fitted.Value, answerCost) > answerCost || openShop(t, "", Options{}).port.Fit(r) != r {
		t.Error("only a remote answer is cut, and then it fits")
	}
}

func TestStepsMayComeAsJSONText(t *testing.T) {
	app := openErrands(t, Relay, newStorage())
	app.call("do_action", `{steps: '[{"action":"go"},{"action":"more"}]'}`)
	app.finish()
	app.finish()
	app.last().item("steps", 1).has(`{did: home.more, effectStatus: performed}`)
}
