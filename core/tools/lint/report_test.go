package lint_test

import (
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/lint"
	"footfall/core/value"
)

var mixed = lint.ReadFindings(testvalue.Parse(`[
	{code: note, severity: info, message: M1, remedy: R1},
	{code: b, severity: warning, journey: trip, page: home, message: M2, remedy: R2},
	{code: a, severity: warning, page: home, message: M3, remedy: R3},
	{code: fault, severity: error, affordance: home.a, journey: trip, message: M4, remedy: R4}]`))

func TestFormatPutsTheWorstFirst(t *testing.T) {
	const want = "[ERROR] fault (home.a)\nM4\nR4\n\n[WARNING] b (trip)\nM2\nR2\n\n[WARNING] a (home)\nM3\nR3\n\n[INFO] note\nM1\nR1"
	if got := lint.Format(mixed); got != want || lint.Format(nil) != "" {
		t.Errorf("got %q, and %q for none", got, lint.Format(nil))
	}
}

func TestExpectFailsFromASeverityUp(t *testing.T) {
	for failOn, mention := range map[lint.Severity]string{"": "1 finding ", lint.Warning: "3 findings", lint.Info: lint.Format(mixed), "fatal": `"fatal"`} {
		testvalue.WantMention(t, string(failOn), value.FromError(lint.Expect(mixed, failOn)).Text(), mention)
	}
	if err := lint.Expect(mixed[:3], ""); err != nil {
		t.Errorf("warnings failed: %v", err)
	}
}

func TestHealthSortsFindingsOut(t *testing.T) {
	health := value.Of(check(t, `pages: {home: {actions: {a: <when: {k: {eq: 1}}>, b: <when: {k: {eq: 2}}>, c: <writes: [w], goTo: home>}}, lost: {}},
		journeys: {stuck: {does: S, steps: [a, b]}, fine: {does: F, steps: [c]}}`, `initialState: []`))
	testvalue.Want(t, "health", health.Pick("ok", "errors", "warnings", "journeys", "unreachablePages"), `{ok: false, errors: 4, warnings: 1,
		journeys: [{id: stuck, feasible: false, blockedOn: [k]}, {id: fine, feasible: true, blockedOn: []}], unreachablePages: [lost]}`)
	var counts []value.Field
	for _, group := range health.Get("byType").Fields() {
		counts = append(counts, value.F(group.Key, value.Int(len(group.Value.Items()))))
	}
	testvalue.Want(t, "groups", value.Object(counts...), `{control: 2, flow: 2, page: 3, note: 1}`)
	testvalue.Want(t, "a finding", health.Get("findings").Items()[2].Select(func(key string, _ value.Value) bool { return key != "message" && key != "remedy" }),
		`{code: uncompletable-journey, severity: error, journey: stuck, affordance: home.a, keys: [k]}`)

	summary := health.Get("summary").Str()
	testvalue.WantMention(t, "summary", summary, `"app"`, "4 errors and 1 warning.")
	control, page, flow := strings.Index(summary, "control:"), strings.Index(summary, "page:"), strings.Index(summary, "flow:")
	if control < 0 || page < control || flow < page || strings.Contains(summary, "[INFO]") {
		t.Errorf("the summary has the wrong sections:\n%s", summary)
	}
}

func TestAGraphWithOnlyNotesIsHealthy(t *testing.T) {
	health := value.Of(check(t, `pages: {home: {actions: {a: <writes: [w], goTo: end>}}, end: {}}`, ``))
	testvalue.Want(t, "health", health.Pick("ok", "summary"), `{ok: true, summary: 'The graph "app" is healthy, with 1 note.'}`)
}
