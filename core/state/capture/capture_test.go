package capture_test

import (
	"strings"
	"testing"

	"footfall/core/state/capture"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

func options(literal string) *capture.Options { return capture.ReadOptions(testvalue.Parse(literal)) }

func TestOnlyIncludedKeysOfAPayloadAreKept(t *testing.T) {
	for _, c := range [][3]string{
		{`{}`, `{a: 1}`, `undefined`},
		{`{include: [b, a, b, c]}`, `{a: 0, b: null, secret: 1}`, `{b: null, a: 0}`},
		{`{include: [length, '0']}`, `[a]`, `undefined`},
		{`{include: [a, b]}`, `Instance({a: 1}, {b: 2})`, `{a: 1}`},
		{`{include: [error.message]}`, `{error.message: a}`, `undefined`},
		{`{include: [a, f]}`, `{a: Repeat(x, 201), f: Returns()}`, `{a: ` + strings.Repeat("x", 200) + `…}`},
		{`{include: [a], redact: Returns(hidden)}`, `{a: 1}`, `{a: hidden}`},
		{`{include: [a], redact: Returns()}`, `{a: 1}`, `undefined`},
		{`{include: [a], redact: Throws(boom)}`, `{a: 1}`, `undefined`},
	} {
		testvalue.Want(t, c[0], options(c[0]).Input(testvalue.Parse(c[1])), c[2])
	}
}

func TestAFailureKeepsItsClassAndOnlyAnIncludedMessage(t *testing.T) {
	const thrown, included = `Instance({message: no}, {constructor: {name: RangeError}})`, `include: [error.message]`
	for _, c := range [][3]string{
		{``, thrown, `{errorClass: RangeError}`},
		{included, thrown, `{errorClass: RangeError, message: no}`},
		{included + `, redact: Returns(hidden)`, thrown, `{errorClass: RangeError, message: hidden}`},
		{included + `, redact: Returns(1)`, thrown, `{errorClass: RangeError}`},
		{included, `Repeat(x, 201)`, `{errorClass: String, message: ` + strings.Repeat("x", 200) + `…}`},
		{included, `{message: 1}`, `{errorClass: Object}`},
		{included, `null`, `{errorClass: 'null'}`},
		{included, `undefined`, `{errorClass: 'undefined'}`},
	} {
		app := testapp.Start(t, `{pages: {p: {actions: {go: {does: Go}}}}}`, `{}`)
		app.Mount("p", `{handlers: {go: Throws(`+c[1]+`)}}`)
		app.Captures().Sense("p.go", options("{"+c[0]+"}"))
		r := app.World().Record(app.Act(world.Agent, "p.go"))
		app.Captures().Fail(r, nil, value.String("a second failure"))
		testvalue.Want(t, c[1], r.Captured.Failure, c[2])
	}
}

func TestAFireIsCapturedBeforeAndAfterWithNoStateValues(t *testing.T) {
	app := testapp.Start(t, `{pages: {p: {actions: {go: {does: Go, writes: [n], when: {n: {eq: 7}, unknown: {eq: 1}}}}}}}`, `{state: {n: 7}}`)
	app.Mount("p", `{handlers: {go: Returns()}}`)
	app.Captures().Sense("p.go", options(`{}`))
	app.Host.Advance(10)
	r := app.World().Record(app.Act(world.Agent, "p.go"))
	testvalue.Want(t, "before", r.Captured.Before,
		`{at: 10, node: p, cursorVersion: `+value.Int(r.CursorVersion).Text()+`, guard: [{key: n, held: true}, {key: unknown, held: unevaluated}]}`)
	testvalue.Want(t, "while it is open", r.Captured.After, `undefined`)
	app.Host.Advance(5)
	app.Report(r.ID, `{n: 8}`)
	testvalue.Want(t, "after", r.Captured.After, `{at: 15, ms: 5, effectStatus: performed, outcome: committed}`)
}
