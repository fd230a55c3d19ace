package jsbridge

import (
	"slices"

	"footfall/core/agent/port"
	"footfall/core/base/secrecy"
	"footfall/core/value"
	"footfall/jsbridge/wire"
	"footfall/sensor/protocol"
	"footfall/sensor/secret"
	"footfall/sensor/watch"
)

//go:generate go run ./internal/generate ../web/src/generated

// OperationNames lists what JavaScript can call, in alphabetical order.
func OperationNames() []string {
	names := make([]string, len(operations))
	for i, op := range operations {
		names[i] = op.name
	}
	slices.Sort(names)
	return names
}

// Rules lists every value that TypeScript applies on Go's behalf.
func Rules() []protocol.Rule {
	return append(protocol.Rules(), []protocol.Rule{
		{Name: "SECRET_WORDS", Value: secrecy.Words, Doc: "A field with one of these as whole words in its label, name or id is secret."},
		{Name: "SECRET_ENDINGS", Value: secrecy.Endings, Doc: "So is one with a word that ends in one of these."},
		{Name: "HARMLESS_BEFORE", Value: secrecy.HarmlessBefore, Doc: "Such a word does not count after one of these."},
		{Name: "HARMLESS_AFTER", Value: secrecy.HarmlessAfter, Doc: "Nor does it count before one of these."},
		{Name: "CARD_PREFIXES", Value: secret.CardPrefixes, Doc: "For each length of a card number, how one can begin."},
		{Name: "DISTINCT_SECRET", Value: secret.Distinct, Doc: "What is stored without the core is searched for secrets of this length or more."},
		{Name: "SHORTEST_TOKEN", Value: secrecy.ShortestToken, Doc: "A segment of a path that is stored without the core may be a token from this length."},
		{Name: "CREDIT_RULES", Value: watch.CreditRules, Doc: "The first row whose facts all hold says whether a person made a gesture."},
		{Name: "REDACTED", Value: value.Redacted, Doc: "What stands in for a value that is hidden, as by redactedFields."},
		{Name: "MAX_DEPTH", Value: wire.MaxDepth, Doc: "How deeply a value that crosses the bridge may nest."},
		{Name: "INSPECTOR_ANSWERER", Value: "the person at the inspector", Doc: "Who answers an ask in the inspector, unless the app says."},
		{Name: "CARD_ANSWERER", Value: "the person at the page", Doc: "Who answers an approval card, unless the app says."},
		{Name: "RELAY_CALL_WAIT_MS", Value: port.RemoteWaitMs, Doc: "How long a tab waits for an outcome before it answers the relay, unless settleWithinMs says otherwise."},
		{Name: "RELAY_LOADING_MS", Value: port.RelayLoadingMs, Doc: "How long a call waits for a tab that is loading."},
		{Name: "RELAY_FORGETS_LOADING_MS", Value: port.RelayForgetsLoadingMs, Doc: "When such a tab is taken to have left the app."},
		{Name: "RELAY_AWAY_MS", Value: port.RelayAwayMs, Doc: "How long a tab is expected back that went without beginning a load."},
		{Name: "RELAY_GRACE_MS", Value: port.RelayGraceMs, Doc: "How long after a call's own wait the relay gives up."},
		{Name: "RELAY_PAIRING_MS", Value: port.RelayPairingMs, Doc: "How long each end has to prove the token."},
		{Name: "RELAY_LONGEST_RETRY_MS", Value: port.RelayLongestRetryMs, Doc: "The longest that a page waits before it tries to connect again."},
		{Name: "RELAY_PROGRESS_MS", Value: port.RelayProgressMs, Doc: "The time between progress notifications."},
		{Name: "RELAY_MOST_BYTES", Value: port.RelayMostBytes, Doc: "The largest call or answer."},
		{Name: "RELAY_MOST_DEPTH", Value: port.RelayMostDepth, Doc: "How deeply a client's message may nest."},
		{Name: "RELAY_MOST_ITEMS", Value: port.RelayMostItems, Doc: "How many values it may hold."},
		{Name: "RELAY_ADVICE", Value: port.RelayAdvice(), Doc: "What the model is told with each reason that the relay gives."},
		{Name: "RELAY_CUT_SHORT", Value: port.RelayCutShort, Doc: "What it is told with an answer that a tab did not finish."},
		{Name: "RELAY_ID_KEYS", Value: port.RelayIDKeys(), Doc: "The keys of the ids that get their tab's name."},
		{Name: "RELAY_DATA_KEYS", Value: port.RelayDataKeys(), Doc: "The keys of the app's own values, in which no id is looked for."},
		{Name: "DESCRIBE_AWAITS_LOAD_MS", Value: port.LeavingMs, Doc: "The longest that a tab holds its description back while a load is under way."},
		{Name: "MCP_ERROR_REASON", Value: port.UnknownTool, Doc: "The one reason that mcpServer carries as an error."},
		{Name: "MALFORMED_REASONS", Value: port.MalformedReasons(), Doc: "The reasons that the relay carries as errors. A refusal is an ordinary answer."},
		{Name: "START_PORT_OPTIONS", Value: port.StartOptions(), Doc: "The options of the port that start gives to the app's own agent."},
		{Name: "CALL_AWAITS_PAGE_MS", Value: 3000, Doc: "How long a tool call in the extension waits for a page that is loading."},
		{Name: "PANEL_AWAITS_PAGE_MS", Value: 5000, Doc: "How long a question from the side panel waits for one."},
		{Name: "MOST_EARLY_STEPS", Value: 1000, Doc: "How many steps of a person's gestures are kept until the core has loaded. The oldest go first."},
		{Name: "MOST_CARRIED_CHARACTERS", Value: 200_000, Doc: "How much of the tab's storage those steps may take between pages."},
		{Name: "MOST_UNSTORED_REPORTS", Value: 1000, Doc: "How many reports a page keeps until the extension has stored them. The oldest go first."},
		{Name: "READ_CHANGES_EVERY_MS", Value: 100, Doc: "A busy page is read no more often than this."},
		{Name: "TEACH_MOST_LESSONS", Value: 600, Doc: "How many lessons one recording holds."},
		{Name: "TEST_MOST_ROUNDS", Value: 60, Doc: "How many rounds a test app waits for its session to come to rest."},
		{Name: "TEST_TURNS_IN_ROUND", Value: 8, Doc: "How many microtasks such a round lasts."},
	}...)
}
