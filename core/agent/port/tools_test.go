package port

import (
	"slices"
	"strings"
	"testing"

	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

func toolOf(p *Port, kind string) Tool {
	return p.Tools()[slices.IndexFunc(p.Tools(), func(t Tool) bool { return t.row.name == kind })]
}

func TestTheOptionsDecideWhichToolsThereAre(t *testing.T) {
	for _, c := range []struct{ options, transport, want string }{
		{`{}`, "", "app.journey.buy app.journey.bulk app.journey.post app.journey.learn app.whats_here app.why app.do_action app.did_it_work"},
		{`{journeyTools: single, reportGap: true}`, "", "app.journey app.whats_here app.why app.do_action app.did_it_work app.report_gap"},
		{`{toolNames: portable}`, "", "app_journey_buy app_journey_bulk app_journey_post app_journey_learn app_whats_here app_why app_do_action app_did_it_work"},
		{`{toolNames: dotted}`, "webmcp", "app_journey app_whats_here app_why app_do_action app_did_it_work app_report_gap"},
		{`{}`, "relay", "journey whats_here why do_action read_page use_control go_to did_it_work report_gap"},
	} {
		options, err := ReadOptions(testvalue.Parse(c.options), world.Agent, Transport(c.transport))
		if err != nil {
			t.Fatal(err)
		}
		unknown := answer{value.Of(openShop(t, "", options).port.Call("other", value.Undefined)), t}
		unknown.has(`{ok: false, judgment: error, reason: UNKNOWN_TOOL, youAreOn: undefined, tools: [` + c.want + `]}`)
	}
}

func TestAMistypedOptionIsRefusedByName(t *testing.T) {
	for _, key := range []string{"journeyTools", "toolNames", "reportGap", "compact"} {
		_, err := ReadOptions(testvalue.Parse(`{`+key+`: yes}`), world.Agent, "")
		if err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

func TestCitationsAreListedOnlyUnderEnforcedFreshness(t *testing.T) {
	const usual = "action input confirm decline instance"
	for _, c := range []struct{ action, session, want string }{
		{"", "", usual},
		{"freshness: {readChanges: disclose}", "", usual},
		{"reads: [n], freshness: {readChanges: refuse}", "", usual + " offerId acknowledgementId"},
		{"", "freshness: {positionChanges: require-ack}", usual + " offerId acknowledgementId"},
	} {
		schema := toolOf(openOne(t, c.action, "", c.session, Options{}).port, "do_action").InputSchema
		testvalue.Want(t, c.action+c.session, value.Strings(schema.Get("properties").Keys()), "["+c.want+"]")
		answer{schema, t}.has(`{type: object, required: [action], additionalProperties: false, properties.input.type: object}`)
	}
	compact := toolOf(openOne(t, "", "", "", Options{Compact: true}).port, "do_action")
	answer{compact.InputSchema, t}.has(`{properties.input.type: undefined, properties.confirm.type: boolean}`)
}

func TestDescriptionsTeachTheProtocol(t *testing.T) {
	for _, compact := range []bool{false, true} {
		p := openShop(t, "", Options{Compact: compact}).port
		for kind, parts := range map[string][]string{
			journeyTool:   {"Buy a book\n", "readySteps", "not tools"},
			"whats_here":  {"facts", "outranks"},
			"do_action":   {"whats_here", "needs-confirm", "receipts", "confirm:true", "decline:true"},
			didItWorkTool: {"at once", "pending", "askId"},
		} {
			testvalue.WantMention(t, kind, toolOf(p, kind).Description, parts...)
		}
	}
}

func TestOnlyAGatedPortClaimsAGate(t *testing.T) {
	for _, c := range []struct {
		session  string
		source   world.Principal
		gated    bool
		warnings int
	}{{"", world.Agent, false, 0}, {"requireHumanApproval: true", world.Agent, true, 0}, {"requireHumanApproval: true", world.User, false, 1}} {
		d := openShop(t, c.session, Options{Source: c.source, Compact: true})
		if claims := strings.Contains(value.Of(value.All(d.port.Tools())).Literal(), "authorises nothing"); claims != c.gated || len(d.Host.Warnings) != c.warnings {
			t.Errorf("%+v: claims a gate: %v, warned %q", c, claims, d.Host.Warnings)
		}
	}
}

func TestNoCueCanBeTakenForTheErrorOfAHandlerThatRan(t *testing.T) {
	for _, tool := range RelayTools() {
		if strings.Contains(tool.Description, "\nerror:") {
			t.Errorf("%s explains the field error", tool.Name)
		}
	}
}

func TestTheRelayListsTheSameToolsForEveryApp(t *testing.T) {
	listed := RelayTools()
	if listed[0].Name != "list_tabs" {
		t.Errorf("the first tool is %s", listed[0].Name)
	}
	served := openShop(t, "", remote(t, "relay")).port.Tools()
	if !value.Equal(value.Of(value.All(listed[1:])), value.Of(value.All(hinted(served, false)))) {
		t.Error("a tab's tools differ from the relay's")
	}
	testvalue.Want(t, "arguments", value.Strings(listed[4].InputSchema.Get("properties").Keys()),
		`[action input confirm decline instance offerId acknowledgementId steps fromStep tab]`)
}

func TestPortsAreTheSameOnlyWithTheSameOptions(t *testing.T) {
	d := openShop(t, "", Options{})
	if !d.port.Same(New(d.Session, Options{Source: world.Agent})) || d.port.Same(New(d.Session, Options{Compact: true})) {
		t.Error("Same does not go by the options")
	}
}

func TestAnActionsOwnToolTakesAnObject(t *testing.T) {
	wrapped := func(schema string) string {
		return `{type: object, properties: {input: ` + schema + `}, required: [input], additionalProperties: false}`
	}
	for declared, want := range map[string]string{
		`none`: `{type: object, properties: {}, additionalProperties: false}`,
		`{type: object, properties: {a: {type: string}}}`: `{type: object, properties: {a: {type: string}}}`,
		`{properties: {a: {type: string}}}`:               `{type: object, properties: {a: {type: string}}}`,
		`{type: string}`:                                  wrapped(`{type: string}`),
		`{properties: {}, enum: [1, 2]}`:                  wrapped(`{properties: {}, enum: [1, 2]}`),
		`{properties: {}, oneOf: [{type: object}]}`:       `{type: object, properties: {}, oneOf: [{type: object}]}`,
		`{properties: {}, oneOf: [{type: string}]}`:       wrapped(`{properties: {}, oneOf: [{type: string}]}`),
	} {
		d := openOne(t, "input: "+declared, "", "", Options{})
		tools, err := ActionTools(d.Session, false)
		d.Must(err)
		testvalue.Want(t, declared, value.All(tools), `[{name: app.home.go, description: Go, inputSchema: `+want+`}]`)
	}
}

func TestAValidatorWithNoSchemaIsDescribedOnlyOnRequest(t *testing.T) {
	d := openOne(t, "input: {parse: Returns()}", "", "", Options{})
	if _, err := ActionTools(d.Session, false); err == nil || !strings.Contains(err.Error(), "lossySchemas") {
		t.Errorf("got %v", err)
	}
	tools, err := ActionTools(d.Session, true)
	d.Must(err)
	testvalue.Want(t, "schema", tools[0].InputSchema, `{type: object}`)
}

func TestAJourneyNarrowsTheActionsOwnTools(t *testing.T) {
	app := testapp.Start(t, shop, `{state: {items: 1}}`)
	app.CommitJourney("buy", world.User, nil)
	tools, err := ActionTools(app.Session, false)
	app.Must(err)
	testvalue.Want(t, "names", value.Strings((&toolSet{tools: tools}).names()), `[app.cart.add app.cart.pay app.leave-journey]`)
	testvalue.WantMention(t, "pay", tools[1].Description, "Pay", "High-effect")
	testvalue.WantMention(t, "leave", tools[2].Description, "buy", "Abandons")
}
