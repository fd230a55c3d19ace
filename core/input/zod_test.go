package input_test

import (
	"testing"

	"footfall/core/internal/testvalue"
)

func TestAZod3LiteralKeepsItsValue(t *testing.T) {
	testvalue.Want(t, "literal", contract(t, `{_def: {typeName: ZodLiteral, value: 7}}`).Expects(), `{type: number, enum: [7]}`)
}
