package mapfile_test

import (
	"strings"
	"testing"

	"footfall/core/agent/port"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/input/jsonschema"
	"footfall/core/session"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
	"footfall/core/value/jsontext"
	"footfall/core/world"
)

// till has the actions home.till.pay and home.tillage.dig. Each argument is more keys for one level.
func till(root, node, action string) string {
	return `{"id": "shop", ` + root + `"pages": {"home": {"areas": {"till": {` + node + `"actions": {"pay": {` + action + `"does": "Pay"}}},
		"tillage": {"actions": {"dig": {"does": "Dig"}}}}}}}`
}

// open takes a map to a session through its compiled form, as a host does.
func open(t *testing.T, file string, fromMap bool) (*session.Session, mapfile.Closures) {
	t.Helper()
	m, err := read(file)
	if err != nil {
		t.Fatal(err)
	}
	closures, _ := m.Review(jsonschema.Match)
	g, err := graph.Load(value.Of(m.Graph))
	if err != nil {
		t.Fatal(err)
	}
	options, _, err := session.ReadOptions(m.Session, value.Undefined)
	if err != nil {
		t.Fatal(err)
	}
	options.Tour, options.Payloads.Match = true, jsonschema.Match
	if fromMap {
		mapfile.ApplyDefaults(&options, m.Session, mapfile.ReadClosures(value.Of(value.All(closures))))
	}
	s, err := session.New(g, &host.Manual{}, options)
	if err != nil {
		t.Fatal(err)
	}
	return s, closures
}

func ask(s *session.Session, remote bool, tool, args string) value.Value {
	given, _ := jsontext.Parse(args)
	return value.Of(port.New(s, port.Options{Names: port.Bare, Remote: remote}).Call(tool, given))
}

func TestAFaultKeepsWhatIsBelowItFromAgents(t *testing.T) {
	for _, c := range []struct {
		file, path string
		both       bool
	}{
		{till("", "", `"confrim": true,`), "pages.home.areas.till.actions.pay.confrim", false},
		{till("", "", `"binding": {"kind": "element", "locator": {"name": "Pay", "confirm": true}},`), "binding.locator.confirm", false},
		{till("", "", `"binding": {"kind": "element", "actuation": "clik"},`), "binding.actuation", false},
		{till("", "", `"verifyPage": {"target": {"role": "buton"}, "is": "absent"},`), "pay.verifyPage.target.role", false},
		{till("", "", `"rejectedWhen": {"role": "alert", "within": {"role": "from"}},`), "rejectedWhen.within.role", false},
		{till("", "", `"input": {"properties": {"sum": {}}}, "verifyPage": {"route": "/$payload.sun"},`), "$payload.sun", false},
		{till("", "", `"input": {"type": "string", "pattern": "("},`), "pay.input.pattern", false},
		{till("", "", `"input": {"type": "number", "maximun": 5},`), "pay.input.maximun", false},
		{till("", "", `"input": {"type": "object", "confirm": true},`), "pay.input.confirm", false},
		{till("", `"wehn": {"open": {"eq": true}},`, ""), "pages.home.areas.till.wehn", false},
		{till(`"sesion": {},`, "", ""), "sesion", true},
		{till(`"session": {"requireHumanApproval": "yes"},`, "", ""), "session.requireHumanApproval", true},
	} {
		s, closures := open(t, c.file, true)
		got := ask(s, true, "do_action", `{"action": "pay", "confirm": true}`)
		if len(closures) != 1 || !got.Get("reason").Is("MAP_FAULT") || !strings.Contains(got.Get("issues").Str(), c.path) {
			t.Errorf("%s: got %s from %v", c.path, got.Literal(), closures)
		}
		if row := ask(s, true, "whats_here", `{}`).Get("actions").Items()[0]; !row.Get("enabled").IsFalse() || !row.Get("mapFault").IsString() {
			t.Errorf("%s: listed as %s", c.path, row.Literal())
		}
		if other := ask(s, true, "do_action", `{"action": "dig"}`); other.Get("ok").IsFalse() != c.both {
			t.Errorf("%s: the other action gave %s", c.path, other.Literal())
		}
		gesture := gate.Request{Source: world.User, RecordOnly: true, Payload: value.Object()}
		if refusal := s.Fire("home.till.pay", session.FireOptions{Request: gesture}).Refusal; refusal != nil {
			t.Errorf("%s: a person's gesture was refused %s", c.path, refusal.Reason)
		}
	}
}

func TestAKeyThatResemblesNothingIsOnlyAWarning(t *testing.T) {
	s, closures := open(t, till(`"author": "us",`, `"x-team": 1,`, `"comment": "new", "input": {"type": "object", "title": "T", "x-ui": 1},`), true)
	if got := ask(s, true, "do_action", `{"action": "pay"}`); closures != nil || !got.Get("ok").IsTrue() {
		t.Errorf("got %s from %v", got.Literal(), closures)
	}
}

func TestWhatAMapDeclaresHoldsWithNoSwitch(t *testing.T) {
	const most = `"input": {"properties": {"sum": {"maximum": 5}}},`
	for _, c := range []struct {
		action          string
		fromMap, remote bool
		key, want       string
	}{
		{`"confirm": true, "principalPolicy": {"mayInvoke": ["human"]},`, true, true, "reason", "PRINCIPAL_NOT_ALLOWED"},
		{`"principalPolicy": {"requiresHumanApproval": true},`, true, true, "judgment", "needs-confirm"},
		{most + `"confirm": true,`, true, false, "issues", "'sum' fails maximum"},
		{most, false, true, "issues", "'sum' fails maximum"},
		{most, false, false, "did", "home.till.pay"},
	} {
		s, _ := open(t, till("", "", c.action), c.fromMap)
		got := ask(s, c.remote, "do_action", `{"action": "pay", "input": {"sum": 6}}`)
		if !got.Get(c.key).Is(c.want) || got.Get("ok").IsTrue() != (c.key == "did") {
			t.Errorf("%s: got %s", c.action, got.Literal())
		}
	}
	s, _ := open(t, till("", "", most), true)
	gesture := gate.Request{Source: world.User, RecordOnly: true, Payload: value.Object(value.F("sum", value.Int(6)))}
	if refusal := s.Fire("home.till.pay", session.FireOptions{Request: gesture}).Refusal; refusal != nil {
		t.Errorf("a person's gesture was refused %s", refusal.Reason)
	}
}
