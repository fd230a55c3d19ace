package port

import (
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestStepsThatFillOneFormAreJoined(t *testing.T) {
	for given, want := range map[string]string{
		`[{ref: a, input: x} {name: B, input: y} {ref: c} {ref: d}]`: `[{ref: c, fields: {a: x, B: y}, " covers": 3} {ref: d}]`,
		`[{ref: a, input: x} {fields: {b: y}} {url: /next}]`:         `[{fields: {a: x, b: y}, " covers": 2} {url: /next}]`,
		`[{ref: a, input: x} {action: save}]`:                        `[{ref: a, input: x} {action: save}]`,
		`[{ref: a, input: x} {ref: a, input: y}]`:                    `[{ref: a, input: x} {ref: a, input: y}]`,
		`[{name: A, in: Bob, input: x} {ref: c}]`:                    `[{name: A, in: Bob, input: x} {ref: c}]`,
	} {
		if got := value.Array(joinForms(testvalue.Parse(given).Items())...); !value.Equal(got, testvalue.Parse(want)) {
			t.Errorf("%s: got %s", given, got.Literal())
		}
	}
}
