package input_test

import (
	"testing"

	"footfall/core/tools/coretest/testvalue"
)

func TestAZod3LiteralKeepsItsValue(t *testing.T) {
	testvalue.Want(t, "literal", contract(t, `{_def: {typeName: ZodLiteral, value: 7}}`).Expects(), `{type: number, enum: [7]}`)
}

func TestAnEnumKeepsAMemberWhoseValueIsTheNameOfAnother(t *testing.T) {
	mixed := contract(t, `{def: {type: enum, entries: {1: One, Alias: One, One: 1}}}`)
	testvalue.Want(t, "members", mixed.Expects().Get("enum"), `[One, 1]`)
}
