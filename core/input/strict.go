package input

import (
	"errors"

	"footfall/core/value"
)

// An app may build a new schema for every mount, so a session keeps only this many compiled.
// One that was dropped is compiled again when it is needed.
const mostCompiled = 256

// Compiler compiles the text of a JSON Schema. Its error is a clause that says what is wrong.
type Compiler func(schemaJSON string) (CompiledSchema, error)

// CompiledSchema checks payloads against all of one JSON Schema.
type CompiledSchema interface {
	// Check returns what is wrong with a payload, without any of its values, or "" if nothing is.
	Check(payloadJSON string) (issues string)
	// Release is called if the schema is dropped before its session is.
	Release()
}

func (k *Checker) compile(c *Contract) (CompiledSchema, error) {
	if c.json == "" {
		schema, ok := c.JSONSchema()
		if !ok {
			schema = c.Schema // Reading this finds the part that could not be copied.
		}
		json, fault := writeJSON(schema)
		if fault != nil {
			return nil, errors.New(fault.describe("it") + `. Use only JSON data, with "$ref" for a part that recurs`)
		}
		c.json = json
	}
	if schema := k.compiled.Get(c.json); schema != nil {
		return schema, nil
	}
	schema, err := k.Compile(c.json)
	if err != nil {
		return nil, err
	}
	if k.compiled.Len() == mostCompiled {
		oldest := k.compiled.Keys()[0]
		k.compiled.Get(oldest).Release()
		k.compiled.Delete(oldest)
	}
	k.compiled.Set(c.json, schema)
	return schema, nil
}

// checkInFull reads an omitted payload as {}, so that it passes where nothing is required, as in the shape check.
func (k *Checker) checkInFull(c *Contract, payload value.Value) (issues string) {
	if !payload.Given() {
		payload = value.Object()
	}
	// This can run the app's getters, which could drop a schema, so it comes before looking one up.
	json, fault := writeJSON(payload)
	if fault != nil {
		return fault.describe(Place(nil))
	}
	schema, err := k.compile(c)
	if err != nil {
		return "the payload could not be checked, because the schema does not compile: " + err.Error()
	}
	return schema.Check(json)
}

// hostCompiler adapts a function of the host. Given a schema's text, that returns either why it does not
// compile, or a function from a payload's text to its issues.
func hostCompiler(compile value.Value) Compiler {
	return func(schemaJSON string) (CompiledSchema, error) {
		check, err := compile.Call(value.String(schemaJSON))
		if err != nil {
			return nil, errors.New(tooMuch(err))
		}
		if !check.IsFunction() {
			return nil, errors.New(check.Text())
		}
		return hostSchema{check.Retain()}, nil
	}
}

// tooMuch explains a throw from the host's validator, which throws only when it runs out of stack or memory.
func tooMuch(thrown error) string {
	return "it is too deeply nested or too large for the validator (" + thrown.Error() + ")"
}

type hostSchema struct{ check value.Value }

func (s hostSchema) Check(payloadJSON string) string {
	issues, err := s.check.Call(value.String(payloadJSON))
	if err != nil {
		return "the payload could not be checked: " + tooMuch(err)
	}
	return issues.Text()
}

func (s hostSchema) Release() { s.check.Release() }
