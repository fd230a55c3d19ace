// Package input checks a fire's payload against what its action declares.
package input

import (
	"slices"

	"footfall/core/input/schema"
	"footfall/core/value"
)

// Form is the sort of thing that an action's input was declared as.
type Form string

// The forms. The zero Form means that nothing was declared, so any payload is accepted.
const (
	None       Form = "none"
	Zod        Form = "zod"
	Validator  Form = "validator"
	Standard   Form = "standard-schema"
	JSONSchema Form = "json-schema"
)

// Forms describes what Recognize accepts, for an error message.
const Forms = `'none', a Zod schema, an object with a safeParse or parse function, a Standard Schema, ` +
	`or a JSON Schema with "type" or "properties"`

// Contract is an action's declared input.
type Contract struct {
	Form Form
	// Schema is the author's own object, kept by reference.
	Schema value.Value
	// shape is the part of a JSON Schema that the built-in check understands, or nil if that is nothing.
	shape *shape
	// json is the text of a JSON Schema, once a full check has needed it.
	json    string
	limits  *schema.Schema
	expects value.Value
}

// Recognize works out what sort of input was authored.
func Recognize(authored value.Value) (c Contract, ok bool) {
	if authored.Is(string(None)) {
		return Contract{Form: None}, true
	}
	c.Schema = authored.Original()
	if !authored.IsObject() && (!authored.IsFunction() || !isStandard(c.Schema)) {
		return Contract{}, false
	}
	switch {
	case isZod(authored):
		c.Form = Zod
	case authored.Get("safeParse").IsFunction() || authored.Get("parse").IsFunction():
		c.Form = Validator
	case isStandard(c.Schema): // Only the original shows a property that is not enumerable.
		c.Form = Standard
	case authored.Get("type").IsString() || hasProperties(authored):
		c.Form, c.shape = JSONSchema, readShape(authored)
	default:
		return Contract{}, false
	}
	return c, true
}

func isZod(schema value.Value) bool {
	if schema.Get("def").Get("type").IsString() {
		return true
	}
	def := schema.Get("_def")
	return def.Get("type").IsString() || def.Get("typeName").IsString()
}

// Accepted returns the payload that goes on after it is checked: an action that takes no input gets none.
func (c *Contract) Accepted(payload value.Value) value.Value {
	if c.Form == None {
		return value.Undefined
	}
	return payload
}

// parse checks a payload the way that Zod is asked to.
func (c *Contract) parse(payload value.Value) (issues string, ok bool) {
	if safeParse := c.Schema.Get("safeParse"); safeParse.IsFunction() {
		result, err := safeParse.CallOn(c.Schema, payload)
		if err != nil {
			return err.Error(), false
		}
		if !result.Get("success").Truthy() {
			return result.Get("error").Text(), false
		}
	} else if parse := c.Schema.Get("parse"); parse.IsFunction() {
		if _, err := parse.CallOn(c.Schema, payload); err != nil {
			return err.Error(), false
		}
	}
	return "", true
}

func isBlank(payload value.Value) bool {
	if payload.IsObject() {
		entries, err := payload.Open()
		return err == nil && !slices.ContainsFunc(entries.Items(), value.Value.Given)
	}
	return !payload.Given() || payload.Is("")
}
