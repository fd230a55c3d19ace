package jsbridge

import (
	"slices"

	"footfall/sensor/protocol"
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
		{Name: "CREDIT_RULES", Value: watch.CreditRules, Doc: "The first row whose facts all hold says whether a person made a gesture."},
		{Name: "CARD_ANSWERER", Value: "the person at the page", Doc: "Who answers an approval card, unless the app says."},
		{Name: "TEST_MOST_ROUNDS", Value: 60, Doc: "How many rounds a test app waits for its session to come to rest."},
		{Name: "TEST_TURNS_IN_ROUND", Value: 8, Doc: "How many microtasks such a round lasts."},
	}...)
}
