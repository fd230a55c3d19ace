package live

import (
	"slices"
	"strings"

	"footfall/core/base/secrecy"
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/secret"
)

// SecretsOf says which part of a payload goes into a field: the one under key, or with "" the action's own control.
func SecretsOf(payload value.Value, key string) value.Secrets {
	switch {
	case key != "":
		return value.Secrets{Keys: []string{key}}
	case payload.IsObject():
		return value.Secrets{Keys: []string{"value"}}
	}
	return value.Secrets{Whole: true}
}

// askSecrets also covers a key that names no field, so that a misspelt "password" is not recorded with its refusal.
func askSecrets(b *batch, action *graph.Action, instance *string, payload value.Value) func(protocol.Snapshot) value.Secrets {
	set, _ := typedInto(&action.Control, payload)
	results := make([]func(protocol.Snapshot) protocol.Result, len(set))
	for i, field := range set {
		results[i] = askOwn(b, action, instance, protocol.Query{Find: field.Locator, Want: protocol.Secret})
	}
	return func(s protocol.Snapshot) value.Secrets {
		secrets := cardsIn(action.Control.WithoutFileContent(payload))
		if action.Control.Dialog == "accept" && seemsSecret(action, graph.FormField{Locator: &graph.Locator{}}) {
			secrets.Whole = true // It is for a prompt, which has no field to tell by.
		}
		for i, field := range set {
			found := results[i](s).Found
			if slices.ContainsFunc(found, func(f protocol.Found) bool { return f.Secret }) || found == nil && seemsSecret(action, field) {
				more := SecretsOf(payload, field.Key)
				secrets = value.Secrets{Whole: secrets.Whole || more.Whole, Keys: slices.Concat(secrets.Keys, more.Keys)}
			}
		}
		if action.Control.Fields != nil && payload.IsObject() {
			for _, key := range payload.Keys() {
				if secrecy.Named(key) && !slices.ContainsFunc(set, func(f graph.FormField) bool { return f.Key == key }) {
					secrets.Keys = append(secrets.Keys, key)
				}
			}
		}
		return secrets
	}
}

// seemsSecret goes by the map, which is all there is for a field that is not on the page yet.
func seemsSecret(action *graph.Action, field graph.FormField) bool {
	schema, _ := action.Input.JSONSchema()
	if field.Key != "" {
		schema = schema.Get("properties").Get(field.Key)
	}
	names := []string{field.Key, field.Locator.Selector}
	for _, pattern := range field.Locator.Names {
		names = append(names, strings.Join(pattern, " "))
	}
	return schema.Get("writeOnly").IsTrue() || schema.Get("format").Is("password") || slices.ContainsFunc(names, secrecy.Named)
}

// cardsIn finds the parts of a payload that hold a card number, whichever field they go into.
func cardsIn(payload value.Value) (secrets value.Secrets) {
	hasCard := func(v value.Value) bool {
		return !v.Walk(func(part value.Value) bool { return !part.IsPrimitive() || !secret.HasCard(part.Text()) })
	}
	if !payload.IsPlainObject() {
		return value.Secrets{Whole: hasCard(payload)}
	}
	for _, field := range payload.Fields() {
		if hasCard(field.Value) {
			secrets.Keys = append(secrets.Keys, field.Key)
		}
	}
	return secrets
}
