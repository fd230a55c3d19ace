package telemetry_test

import (
	"testing"

	"footfall/core/gate"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/telemetry"
	"footfall/core/value"
	"footfall/core/world"
)

const shop = `{pages: {home: {actions: {
	look: {does: Look}, unwired: {does: Unwired}, crash: {does: Crash}, pay: {does: Pay, confirm: true}, check: {does: Check, verify: {paid: {eq: true}}},
}}}}`

func exporting(t *testing.T) (app *testapp.App, records *[]value.Value, stop func()) {
	t.Helper()
	app, records = testapp.Start(t, shop, `{state: {paid: false}, requireHumanApproval: true}`), &[]value.Value{}
	app.Mount("home", `{handlers: {look: Returns(secret), crash: Throws(secret), pay: Returns(), check: Returns()}}`)
	return app, records, telemetry.Export(app.Session, func(record value.Value) error {
		*records = append(*records, record)
		return nil
	})
}

func TestEachRowIsOneRecord(t *testing.T) {
	acts := func(source world.Principal, id string) func(*testapp.App) {
		return func(app *testapp.App) { app.Act(source, id) }
	}
	for _, c := range []struct {
		do   func(*testapp.App)
		want string
	}{
		{acts(world.Agent, "nothing"), `[demand 9 'gap fire-rejected nothing UNKNOWN_AFFORDANCE']`},
		{acts(world.Agent, "home.look"), `[outcome 9 'settlement performed home.look']`},
		{acts(world.User, "home.unwired"), `[outcome 9 'settlement unobservable home.unwired']`},
		{acts(world.Agent, "home.crash"), `[outcome 13 'settlement refused home.crash']`},
		{acts(world.Agent, "home.check"), `[outcome 13 'settlement refused home.check VERIFY_FAILED']`},
		{acts(world.Agent, "home.pay"), `[audit 13 'gap fire-rejected home.pay APPROVAL_REQUIRED'] [audit 13 'confirm refused home.pay APPROVAL_REQUIRED']`},
		{func(app *testapp.App) { app.Ask("home.pay", `{card: secret}`) }, `[audit 9 'confirm ask home.pay']`},
		{func(app *testapp.App) { app.RecordMiss("home.look", world.Agent, gate.StaleCursor) }, `[retry 9 'gap fire-rejected home.look STALE_CURSOR']`},
		{func(app *testapp.App) { app.Undo(app.Act(world.Agent, "home.look"), "") }, `[outcome 9 'settlement performed home.look']`},
		{func(app *testapp.App) { app.Push(`{paid: true}`) }, ``},
	} {
		app, records, _ := exporting(t)
		c.do(app)
		var got []value.Value
		for _, record := range *records {
			got = append(got, value.Array(record.Get("attributes").Get("footfall.category"), record.Get("severityNumber"), record.Get("body")))
			if !record.Walk(func(part value.Value) bool { return !part.Is("secret") }) {
				t.Errorf("the app's data is in %s", record.Literal())
			}
		}
		testvalue.Want(t, "records", value.Array(got...), `[`+c.want+`]`)
	}
}

func TestARecordHasTheFieldsOfItsRowAndNoneComesAfterStop(t *testing.T) {
	app, records, stop := exporting(t)
	app.Act(world.Agent, "nothing")
	stop()
	for _, id := range []string{"nothing", "home.look", "home.pay"} {
		app.Act(world.Agent, id)
	}
	testvalue.Want(t, "records", value.Array(*records...), `[{
		eventName: footfall.gap, severityNumber: 9, severityText: INFO, timestamp: Date(0), body: 'gap fire-rejected nothing UNKNOWN_AFFORDANCE',
		attributes: {footfall.graph: app, footfall.category: demand, footfall.kind: fire-rejected, footfall.node: home, footfall.version: 1,
			footfall.affordanceId: nothing, footfall.rejectionReason: UNKNOWN_AFFORDANCE, footfall.principal: agent}}]`)
}

func TestACorrectionIsARecordThatNamesWhatItReplaces(t *testing.T) {
	app, records, _ := exporting(t)
	app.Act(world.Agent, "home.crash")
	app.Correct(app.World().Record((*records)[0].Get("attributes").Get("footfall.transitionId").Str()), &world.Rest{EffectStatus: world.Performed})
	if len(*records) != 2 {
		t.Fatalf("got %d records", len(*records))
	}
	last := (*records)[1]
	testvalue.Want(t, "the record", value.Array(last.Get("eventName"), last.Get("body"), last.Get("attributes").Get("footfall.was")),
		`['footfall.correction' 'correction performed home.crash' refused]`)
}
