package graph_test

import (
	"slices"
	"testing"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/value"
)

func TestATemplateIsFilledInAndReadBack(t *testing.T) {
	about := graph.Subject{Payload: value.Object(value.F("to", value.String(" Done ")), value.F("value", value.Int(3))), Instance: new("$payload")}
	for _, c := range []struct {
		written, filled string
		verdict         filter.Verdict
		words           []string
	}{
		{"$5 for $payloads", "$5 for $payloads", filter.Held, nil},
		{"Move $instance to $payload.to.", "Move $payload to Done.", filter.Held, []string{"$payload", "Done"}},
		{"$$payload", "$3", filter.Held, []string{"3"}},
		{"Pay $payload.sum", "Pay", filter.Unevaluable, nil},
	} {
		template := graph.ParseTemplate(c.written)
		filled, verdict := template.Fill(about)
		if words := template.Read(filled); filled != c.filled || verdict != c.verdict || !slices.Equal(words, c.words) {
			t.Errorf("%s: got %q, %v, %q", c.written, filled, verdict, words)
		}
	}
}
