package port

import (
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestStepsThatFillOneFormAreJoined(t *testing.T) {
	for given, want := range map[string]string{
		`[{ref: a, input: x} {name: B, input: y} {ref: c} {ref: d}]`:  `[{ref: c, fields: {a: x, B: y}, " covers": 3} {ref: d}]`,
		`[{ref: a, input: x} {fields: {b: y}} {url: /next}]`:          `[{fields: {a: x, b: y}, " covers": 2} {url: /next}]`,
		`[{ref: a, input: x} {action: save}]`:                         `[{ref: a, input: x} {action: save}]`,
		`[{ref: a, input: x} {ref: a, input: y}]`:                     `[{ref: a, input: x} {ref: a, input: y}]`,
		`[{name: A, in: Bob, input: x} {ref: c}]`:                     `[{ref: c, fields: {"A in Bob": x}, " covers": 2, " targets": {"A in Bob": {name: A, in: Bob}}}]`,
		`[{name: A, role: switch, input: x, decline: true} {ref: c}]`: `[{ref: c, fields: {A: x}, " covers": 2, decline: true, " targets": {A: {name: A, role: switch}}}]`,
	} {
		if got := value.Array(joinForms(testvalue.Parse(given).Items())...); !value.Equal(got, testvalue.Parse(want)) {
			t.Errorf("%s: got %s", given, got.Literal())
		}
	}
}
