package input

import (
	"errors"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/input/schema"
	"footfall/core/value"
)

var errNoCompiler = errors.New(host.Prefix + "checkPayloadShape: 'strict' needs the full JSON Schema validator, which is not loaded. " +
	"Import initSchema from 'footfall/schema', and `await initSchema()` before creating the session")

// Checker is how one session checks payloads. The zero Checker uses the built-in shape check.
type Checker struct {
	// SkipShape leaves JSON Schema inputs unchecked.
	SkipShape bool
	// Compile, if set, checks JSON Schema inputs in full instead. A Go program can give jsonschema.Compile.
	Compile Compiler
	// Match runs the patterns of CheckLimits. Without it a schema that has one refuses every payload. A Go program can give jsonschema.Match.
	Match schema.Matcher
	Warn  *host.Warner

	// compiled is keyed by each schema's text, so that a component that mounts again compiles nothing.
	compiled ordered.Map[string, CompiledSchema]
}

// ReadChecker reads the option checkPayloadShape. compile is the host's compiler of full JSON Schema, or undefined.
func ReadChecker(option, compile value.Value) (Checker, error) {
	if !option.Is("strict") {
		return Checker{SkipShape: option.IsFalse()}, nil
	}
	if !compile.IsFunction() {
		return Checker{}, errNoCompiler
	}
	return Checker{Compile: hostCompiler(compile.Retain())}, nil
}

// Admit is called for each action as a session comes to know it, and may refuse its contract.
func (k *Checker) Admit(actionID string, c *Contract) error {
	if c.Form != JSONSchema || k.Compile == nil {
		return nil
	}
	if _, err := k.compile(c); err != nil {
		return errors.New(host.Prefix + "the input of action " + text.Quote(actionID) + " does not compile as JSON Schema: " + err.Error() + ".")
	}
	return nil
}

// Check returns what is wrong with an action's payload.
func (k *Checker) Check(actionID string, c *Contract, payload value.Value) (issues string, ok bool) {
	switch c.Form {
	case None:
		if !isBlank(payload) {
			issues = "this action takes no input — omit the payload (received " + received(payload) + ")"
		}
	case Zod, Validator:
		return c.parse(payload.Original())
	case Standard:
		issues = k.checkStandard(actionID, c.Schema, payload.Original(), false)
	case JSONSchema:
		if k.Compile != nil {
			issues = k.checkInFull(c, payload)
		} else if !k.SkipShape && c.shape != nil {
			issues = c.shape.check(payload)
		}
	}
	return issues, issues == ""
}

// warnOnce tells the developer something about an action's validator, once for each topic.
func (k *Checker) warnOnce(topic, actionID, problem string) {
	if k.Warn != nil {
		k.Warn.Once(topic, actionID, "the input validator of action "+text.Quote(actionID)+" "+problem)
	}
}
