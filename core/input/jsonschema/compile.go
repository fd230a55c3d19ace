// Package jsonschema checks payloads against the whole of JSON Schema, drafts 4 to 2020-12, with formats asserted.
//
// It is too large for footfall.wasm, so JavaScript gets it as a second module. A Go program gives
// it to a session directly:
//
//	session.Options{Payloads: input.Checker{Compile: jsonschema.Compile}}
package jsonschema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	lib "github.com/santhosh-tekuri/jsonschema/v5"

	"footfall/core/input"
)

// The library wants an address for the schema, and would take a relative one for a file's.
const (
	base    = "footfall:///"
	address = base + "input"
)

type compiled struct{ schema *lib.Schema }

// Compile is an input.Compiler. A schema without "$schema" is read as 2020-12. It reads no file and no network.
func Compile(schemaJSON string) (_ input.CompiledSchema, err error) {
	// The library panics on a malformed keyword that no meta-schema covers.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a keyword is malformed: %v", cause)
		}
	}()
	var document any
	if err := json.Unmarshal([]byte(schemaJSON), &document); err != nil {
		return nil, err
	}
	adapt(document)
	adapted, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	compiler := lib.NewCompiler()
	compiler.Draft, compiler.AssertFormat, compiler.LoadURL = lib.Draft2020, true, refuseToLoad
	if err := compiler.AddResource(address, bytes.NewReader(adapted)); err != nil {
		return nil, err
	}
	schema, err := compiler.Compile(address)
	if err != nil {
		return nil, errors.New(explain(errors.Unwrap(err)))
	}
	return compiled{schema}, nil
}

func refuseToLoad(url string) (io.ReadCloser, error) {
	return nil, fmt.Errorf(`it refers to %q, and no file or address is ever read. Copy that schema into "$defs"`, url)
}

// Check gives the path and the keyword of each issue.
func (c compiled) Check(payloadJSON string) string {
	var payload any
	if json.Unmarshal([]byte(payloadJSON), &payload) != nil {
		return "the payload is not JSON"
	}
	err := c.schema.Validate(payload)
	if err == nil {
		return ""
	}
	if failure, ok := errors.AsType[*lib.ValidationError](err); ok {
		return input.JoinIssues(issuesOf(failure, true))
	}
	return "the payload could not be checked against the schema: " + explain(err)
}

// Release does nothing, since the garbage collector frees the schema.
func (compiled) Release() {}

// explain words a fault of the schema for its author.
func explain(err error) string {
	message := err.Error()
	if loop, ok := errors.AsType[lib.InfiniteLoopError](err); ok {
		message = `"$ref" goes round in a loop, at ` + string(loop) + `. Refer back only from inside a property or an item`
	} else if failure, ok := errors.AsType[*lib.ValidationError](err); ok {
		message = explainInvalid(deepest(failure))
	}
	return strings.NewReplacer("jsonschema: ", "", address+"#", "#", base, "").Replace(message)
}

func explainInvalid(failure *lib.ValidationError) string {
	message := "at #" + failure.InstanceLocation + ", " + failure.Message
	if strings.HasSuffix(message, "not valid 'regex'") || strings.HasSuffix(message, "not valid regex") {
		return message + ". Patterns run on RE2, which has no lookahead, lookbehind or backreference, and repeats at most 1000 times. " +
			"Rewrite the pattern, or use a Zod or Standard Schema for this action"
	}
	return message + `. Correct it, or name the draft that it is written for in "$schema"`
}

// deepest finds the most precise of the reasons why a schema does not fit its meta-schema.
func deepest(failure *lib.ValidationError) *lib.ValidationError {
	found := failure
	for i, cause := range failure.Causes {
		if leaf := deepest(cause); i == 0 || len(leaf.InstanceLocation) > len(found.InstanceLocation) {
			found = leaf
		}
	}
	return found
}
