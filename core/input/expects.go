package input

import "footfall/core/value"

const checkedWhenFired = "The input is checked when the action is fired, by a validator that cannot be shown as JSON Schema."

// Expects returns the contract in a form that can be shown to an agent, or undefined if there is none.
func (c *Contract) Expects() value.Value {
	if c.Form != "" && !c.expects.Given() {
		c.expects = c.describe().Retain()
	}
	return c.expects
}

// ForgetExpects frees what Expects has kept.
func (c *Contract) ForgetExpects() {
	c.expects.Release()
	c.expects = value.Undefined
}

func (c *Contract) describe() value.Value {
	if c.Form == None {
		return value.String(string(None))
	}
	schema, ok := c.JSONSchema()
	if !ok {
		return value.String(checkedWhenFired)
	}
	if handle := c.Schema.Handle(); handle != nil {
		return handle.Remember(schema)
	}
	return schema
}

// JSONSchema returns the contract as a JSON Schema, if it can be put as one.
func (c *Contract) JSONSchema() (value.Value, bool) {
	switch c.Form {
	case Zod:
		return zodSchema(c.Schema), true
	case Standard:
		return offeredSchema(c.Schema)
	case JSONSchema:
		schema, err := c.Schema.Clone()
		return schema, err == nil
	default:
		return value.Undefined, false
	}
}
