package graph_test

import (
	"errors"
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func compile(t *testing.T, definition string) *graph.Graph {
	t.Helper()
	g, warnings, err := graph.Compile(value.String("app"), testvalue.Parse(definition))
	if err != nil || warnings != nil {
		t.Fatalf("%s: %v %q", definition, err, warnings)
	}
	return g
}

func withAction(keys string) string {
	return `{pages: {home: {actions: {save: {` + keys + `}}}, cart: {route: /cart}, order: {route: /orders/:id}}}`
}

// wantRefusal checks that the error has each of the words in mentions.
func wantRefusal(t *testing.T, definition, mentions string) {
	t.Helper()
	_, _, err := graph.Compile(value.String("app"), testvalue.Parse(definition))
	if _, ok := errors.AsType[graph.ValidationError](err); !ok {
		t.Errorf("%s: got %v, want a ValidationError", definition, err)
		return
	}
	testvalue.WantMention(t, definition, err.Error(), strings.Fields(mentions)...)
}

func TestAGraphNeedsAnID(t *testing.T) {
	for _, id := range testvalue.ParseAll(`undefined 5 '' ' '`, nil) {
		if _, _, err := graph.Compile(id, testvalue.Parse(`{pages: {home: {}}}`)); err == nil {
			t.Errorf("%s was accepted", id.Literal())
		}
	}
}

func TestFaultyTreesAreRefusedByName(t *testing.T) {
	for _, c := range [][2]string{
		{`null`, `object`},
		{`{}`, `"pages"`},
		{`{pages: []}`, `"pages" array`},
		{`{pages: {home: Unreadable(tangled)}}`, `tangled`},
		{`{pages: {home: Broken(boom)}}`, `"home" boom`},
		{`{pages: {home: {}}, does: 1}`, `"does" string`},
		{`{pages: {home: {}}, sources: {}}`, `"sources" array`},
		{`{pages: {home: {}}, tools: undefined}`, `"tools" "actions"`},
		{`{pages: {home: {}}, skills: {}}`, `"skills" "journeys"`},
		{`{pages: {home: {areas: {a: {tools: {}}}}}}`, `"home.a" "tools" "actions"`},
		{`{pages: {home: null}}`, `"home" object`},
		{`{pages: {' ': {}}}`, `name`},
		{`{pages: {a.b: {}}}`, `"a.b" name`},
		{`{pages: {home: {tabs: {'a[0]': {}}}}}`, `"home.a[0]" name`},
		{`{pages: {home: {actions: {a#b: {does: d}}}}}`, `"home.a#b" name`},
		{`{pages: {home: {route: 1}}}`, `"home" "route"`},
		{`{pages: {home: {when: {}, repeats: true}}}`, `"home" "when"`},
		{`{pages: {home: {repeats: true}}}`, `"home" "repeats"`},
		{`{pages: {home: {areas: {a: {instances: Returns([])}}}}}`, `"home.a" "instances" repeats`},
		{`{pages: {home: {areas: {a: {repeats: true, instances: []}}}}}`, `"home.a" "instances" function`},
		{`{pages: {home: {modals: {a: {blocks: 0}}}}}`, `"home.a" "blocks"`},
		{`{pages: {home: {areas: {a: {}}, modals: {a: {}}}}}`, `"home.a" twice`},
		{`{pages: {home: {actions: {a: {does: d}}, tabs: {a: {}}}}}`, `"home.a" container`},
		{`{pages: {home: {actions: {leave-journey: {}}}}}`, `leave-journey reserved`},
		{`{pages: {home: {when: {n: {gt: 1}}, areas: {a: {when: {n: {gt: 5}}, actions: {b: {does: d}}}}}}}`, `"home.a.b" "n" "gt" 1 5`},
		{`{pages: {home: {actions: {own: {}}, areas: {a: {actions: {inner: {}}}}}}}`, `"home.a.inner"`},
	} {
		wantRefusal(t, c[0], c[1])
	}
}

func TestFaultyRootActionsAndJourneysAreRefusedByName(t *testing.T) {
	for _, c := range [][2]string{
		{`actions: {a/b: {does: d, on: home}}`, `"a/b" name`},
		{`actions: {help: {does: d}}`, `"help" "on" "home" "cart"`},
		{`actions: {help: {does: d, on: []}}`, `"help" "on" empty`},
		{`actions: {help: {does: d, on: [home, cart.box]}}`, `"help" "cart.box" "home"`},
		{`actions: {cart: {does: d, on: home}}`, `"cart" page`},
		{`journeys: {a|b: {}}`, `"a|b" name`},
		{`journeys: {buy: {steps: []}}`, `"buy" "does"`},
		{`journeys: {buy: {does: d, steps: []}}`, `"buy" "steps"`},
		{`journeys: {buy: {does: d, steps: ok}}`, `"buy" "steps"`},
		{`journeys: {buy: {does: d, steps: [nothing], when: {}}}`, `"buy" "when"`},
		{`journeys: {buy: {does: d, steps: [{step: ' '}]}}`, `"buy" "steps"`},
		{`journeys: {buy: {does: d, steps: [1]}}`, `"buy" "steps[0]"`},
		{`journeys: {buy: {does: d, steps: [toString]}}`, `"buy" "toString" "home.ok"`},
		{`journeys: {buy: {does: d, steps: [k]}}`, `"buy" "k" "home.ok"`},
		{`journeys: {buy: {does: d, steps: [ok]}}`, `"buy" ambiguous "home.ok" "cart.box.ok"`},
	} {
		wantRefusal(t, `{pages: {home: {actions: {ok: {does: d}}}, cart: {areas: {box: {actions: {ok: {does: d}}}}}}, `+c[0]+`}`, c[1])
	}
}

func TestFaultyActionsAreRefusedByField(t *testing.T) {
	for _, does := range []string{``, `does: ' '`, `does: 1`, `goTo: nowhere`} {
		wantRefusal(t, withAction(does), `"home.save" "does"`)
	}
	for _, c := range [][2]string{
		{`when: {n: 1}, goTo: nowhere`, `"when"`},
		{`input: 1, goTo: toString`, `"goTo" "home" "cart"`},
		{`goTo: 1`, `"goTo" string`},
		{`input: null`, `"input" none Zod safeParse JSON`},
		{`enabledWhen: Returns(true)`, `"enabledWhen"`},
		{`verify: true`, `"verify"`},
		{`verifyWithinMs: -1`, `"verifyWithinMs"`},
		{`verifyWithinMs: NaN`, `"verifyWithinMs"`},
		{`blockedBecause: null`, `"blockedBecause" object`},
		{`blockedBecause: {says: '', clearedBy: app}`, `blockedBecause.says`},
		{`blockedBecause: {says: Wait}`, `clearedBy "app" "user" "invalid"`},
		{`humanDecides: true`, `"humanDecides" object`},
		{`humanDecides: {about: ' '}`, `about`},
		{`humanDecides: {about: Repeat(é, 201)}`, `about 201 200`},
		{`humanDecides: {doneWhen: Returns(true)}`, `doneWhen function`},
		{`humanDecides: {doneWhen: {}}`, `doneWhen`},
		{`principalPolicy: []`, `"principalPolicy" object`},
		{`principalPolicy: {mayInvoke: []}`, `mayInvoke "human" "agent" "system"`},
		{`principalPolicy: {mayInvoke: [user]}`, `mayInvoke write "human"`},
		{`principalPolicy: {mayInvoke: [agent, robot]}`, `mayInvoke "robot" "system"`},
		{`principalPolicy: {decisionOwner: system}`, `decisionOwner "either"`},
		{`principalPolicy: {requiresHumanApproval: 1}`, `requiresHumanApproval`},
		{`observability: seen`, `"observability" "state-delta" "unobservable"`},
		{`observability: postcondition`, `"observability" "verify"`},
		{`observability: navigation`, `"observability" "goTo"`},
		{`freshness: {}`, `"freshness" "guardChanges"`},
		{`freshness: {pageChanges: refuse}`, `"freshness.pageChanges" "positionChanges"`},
		{`freshness: {readChanges: undefined}`, `readChanges "require-ack"`},
		{`concurrency: {}`, `concurrency.mode "single-flight"`},
		{`concurrency: {mode: once, scope: page}`, `concurrency.scope "payload"`},
		{`concurrency: {mode: parallel, scope: action}`, `concurrency.scope "parallel"`},
		{`binding: click`, `"binding" object`},
		{`binding: {kind: url, href: 1}`, `href number`},
		{`binding: {kind: url, href: /orders/:id}`, `href "/orders/:id"`},
		{`binding: {kind: programmatic, provider: Returns()}`, `"binding" data`},
		{`writes: n`, `"writes" array`},
		{`reads: [n, 1]`, `"reads[1]" number`},
		{`confirm: 0`, `"confirm"`},
		{`role: 1`, `"role" string`},
	} {
		wantRefusal(t, withAction(`does: d, `+c[0]), `"home.save" `+c[1])
	}
}

func TestUnusualButSoundDefinitionsAreAccepted(t *testing.T) {
	for _, keys := range []string{
		`when: null, enabledWhen: false, verify: 0, goTo: '', binding: null, writes: null, reads: false, role: '', confirm: null`,
		`humanDecides: {}, principalPolicy: {}, on: nowhere, handler: Returns()`,
		`humanDecides: {about: Repeat(é, 200)}`,
		`role: hero`,
		`verify: Throws(called), blockedBecause: Throws(called), input: {parse: Throws(called)}, observability: postcondition`,
	} {
		testvalue.Want(t, keys, value.Strings(compile(t, withAction(`does: d, `+keys)).Actions.Get("home.save").On), `[home]`)
	}
	g := compile(t, `{other: 1, actions: null, pages: {__proto__: {areas: null}, 'a: b': {when: {n: {gt: 1}}, areas: {c: {when: {n: {gt: 2}}}}}}}`)
	testvalue.Want(t, "nodes", value.Strings(g.Nodes.Keys()), `[__proto__, 'a: b', 'a: b.c']`)
}

func TestUnknownKeysWarnWithTheNearestKnownOne(t *testing.T) {
	_, warnings, err := graph.Compile(value.String("app"), testvalue.Parse(`{pages: {home: {rout: /, actions: {save: {
		does: d, principalPolicy: {mayinvoke: 1}, concurrency: {mode: once, scop: 1}, goto: home}}}}}`))
	want := [][]string{
		{`"home"`, `"rout"`, `"route"`},
		{`"home.save"`, `"principalPolicy.mayinvoke"`, `"mayInvoke"`},
		{`"home.save"`, `"concurrency.scop"`, `"scope"`},
		{`"home.save"`, `"goto"`, `"goTo"`},
	}
	if err != nil || len(warnings) != len(want) {
		t.Fatalf("got %q, %v", warnings, err)
	}
	for i, mentions := range want {
		testvalue.WantMention(t, "warning", warnings[i], mentions...)
	}
}

func TestAnAddressNeedsNothingFilledIn(t *testing.T) {
	for keys, want := range map[string]string{
		`goTo: cart`: "/cart",
		`goTo: cart, binding: {kind: url, href: /basket}`: "/basket",
		`goTo: cart, binding: {kind: keychord, chord: c}`: "",
		`goTo: order`: "",
		`goTo: home`:  "",
	} {
		action, href := compile(t, withAction(`does: d, `+keys)).Actions.Get("home.save"), ""
		ok := action.HasAddress()
		if ok {
			href, _ = action.Address(value.Undefined)
		}
		if href != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v, want %q", keys, href, ok, want)
		}
	}
}
