// Package capture keeps the context of an action that asks for it: what went in, how it ended, and what stirred at its anchor.
// It keeps no value that the app has not named, and nothing of it reaches a model.
package capture

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// ErrorMessage, among the included keys, lets the message of a failure be kept.
const ErrorMessage = "error.message"

// Options says what is captured.
type Options struct {
	// Include lists the keys of a payload whose values may be kept.
	Include []string
	// Redact is a function of a value and its key that returns what to keep of it, or undefined.
	Redact value.Value
	// Expectation names the change that the function Matches looks for.
	Expectation string
	Matches     value.Value
	// Principal is who makes a direct call.
	Principal world.Principal
	// OnStimulus is a function that gets the anchor's events which belong to no fire, or undefined.
	OnStimulus value.Value
	// Anchor finds the element to watch, or gives nil. It is itself nil if there is to be no watching.
	Anchor func() Anchor
}

// ReadOptions reads all but the anchor as JavaScript gives them.
func ReadOptions(authored value.Value) *Options {
	o := &Options{
		Include: authored.Get("include").Texts(), Redact: authored.Get("redact"), OnStimulus: authored.Get("onStimulus"), Principal: world.User,
		Expectation: authored.Get("expect").Get("name").Text(), Matches: authored.Get("expect").Get("matches"),
	}
	if authored.Get("principal").Is(string(world.System)) {
		o.Principal = world.System
	}
	return o
}

func (o *Options) functions() value.Value { return value.Array(o.Redact, o.Matches, o.OnStimulus) }

// kept returns what Redact leaves of a value, or undefined if it throws.
func (o *Options) kept(v value.Value, key string) value.Value {
	if o.Redact.IsFunction() {
		var err error
		v, err = o.Redact.Call(v.Original(), value.String(key))
		if err != nil {
			return value.Undefined
		}
	}
	return v
}

// Input returns the included part of a payload, or undefined if that is nothing.
func (o *Options) Input(payload value.Value) value.Value {
	var fields []value.Field
	for i, key := range o.Include {
		if key == ErrorMessage || !payload.IsObject() || !payload.Owns(key) || slices.Index(o.Include, key) < i {
			continue
		}
		if shown, err := value.Shown.Display(o.kept(payload.Get(key), key)); err == nil && shown.Given() {
			fields = append(fields, value.F(key, shown))
		}
	}
	if fields == nil {
		return value.Undefined
	}
	return value.Object(fields...)
}

func (o *Options) failure(thrown value.Value) value.Value {
	message := thrown
	if !thrown.IsString() {
		message = thrown.Get("message")
	}
	if message.IsString() && slices.Contains(o.Include, ErrorMessage) {
		message = o.kept(message, ErrorMessage)
		if message.IsString() {
			return value.Object(value.F("errorClass", value.String(thrown.ClassName())), value.F("message", value.String(text.Clip(message.Str(), value.MaxText))))
		}
	}
	return value.Object(value.F("errorClass", value.String(thrown.ClassName())))
}

// before holds whether each key of the guard held, and never its value.
func before(r *world.Record, action *graph.Action, input value.Value) value.Value {
	var guard []value.Value
	for _, key := range action.Guard.Keys() {
		held := value.Bool(!slices.ContainsFunc(r.Guard.Evidence, func(e filter.Evidence) bool { return e.Key == key && !e.Result }))
		if slices.Contains(r.Guard.Unevaluated, key) {
			held = value.String("unevaluated")
		}
		guard = append(guard, value.Object(value.F("key", value.String(key)), value.F("held", held)))
	}
	return value.Object(
		value.F("at", value.Number(r.Timestamp)), value.F("node", value.String(r.FromNode)), value.F("cursorVersion", value.Int(r.CursorVersion)),
		value.F("guard", value.Array(guard...)), value.F("input", input),
	).Defined()
}
