package session

import (
	"errors"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/input"
	"footfall/core/value"
)

const defaultGraceMs = 3000

// Options sets a session up. The zero Options starts on the first page with no state.
type Options struct {
	// Node is the page to start on.
	Node *string
	// State is an object, or undefined.
	State value.Value
	// StateTap is the app's promise to report state, so that fires with declared writes wait for a
	// report. It defaults to whether State is given.
	StateTap *bool
	// RedactedKeys lists state keys whose values stay out of evidence and the commit log.
	RedactedKeys []string
	// RedactedPayload and RedactedProduced list dotted paths to hide in what records keep.
	RedactedPayload, RedactedProduced []string
	// WholeCommitValues records a grown array whole, and not just its new items.
	WholeCommitValues bool
	DiscardProduced   bool
	// Tour lets an agent fire what nothing is wired to perform. Such fires are marked as not executed.
	Tour bool
	// Payloads says how thoroughly JSON Schema inputs are checked.
	Payloads input.Checker
	// Navigate is a function that takes the app to an address, or undefined.
	Navigate value.Value
	// DormantGraceMs is how long a mount may look out of step before a warning. The default is 3000.
	DormantGraceMs *float64
	// Unwrap recognises a contextful handler, and gives nil for any other. It may itself be nil.
	Unwrap func(handler value.Value) *Wrapper
	Storage
	Retention Retention
	Policies
}

// The host reads onWarn, now and persist itself.
var optionKeys = []string{
	"node", "state", "stateTap", "redactedKeys", "redactedFields", "commitValues", "onWarn", "captureProduced",
	"allowUnmaterializedFires", "checkPayloadShape", "navigate", "dormantGraceMs", "now",
	"requireHumanApproval", "freshness", "maxOffers", "maxAcknowledgements", "attributionPolicy", "enforcePrincipalPolicy", "effectPolicy",
	"resume", "persist", "retention",
}

// ReadOptions reads session options as JavaScript gives them, with warnings about keys it ignored.
// compileSchema is the host's compiler of full JSON Schema, or undefined.
func ReadOptions(authored, compileSchema value.Value) (options Options, warnings []string, err error) {
	get := authored.Get
	options = Options{
		RedactedKeys:      get("redactedKeys").Texts(),
		RedactedPayload:   get("redactedFields").Get("payload").Texts(),
		RedactedProduced:  get("redactedFields").Get("produced").Texts(),
		WholeCommitValues: get("commitValues").Is("full"),
		DiscardProduced:   get("captureProduced").IsFalse(),
		Tour:              get("allowUnmaterializedFires").IsTrue(),
	}
	if node := get("node"); !node.IsNullish() {
		options.Node = node.GivenText()
	}
	if tap := get("stateTap"); !tap.IsNullish() {
		options.StateTap = new(tap.Truthy())
	}
	if grace := get("dormantGraceMs"); grace.Kind() == value.KindNumber {
		options.DormantGraceMs = new(grace.Num())
	}
	if navigate := get("navigate"); navigate.IsFunction() {
		options.Navigate = navigate
	} else if navigate.Truthy() {
		return options, nil, value.TypeError(host.Prefix + `the option "navigate" must be a function, not ` + navigate.TypeName() + ".")
	}
	if options.Payloads, err = input.ReadChecker(get("checkPayloadShape"), compileSchema); err != nil {
		return options, nil, err
	}
	if err := checkRedaction(authored); err != nil {
		return options, nil, err
	}
	if options.State, err = readState(get("state")); err != nil {
		return options, nil, err
	}
	if options.Retention, err = readRetention(get("retention")); err != nil {
		return options, nil, err
	}
	if options.Resume, err = readResume(authored); err != nil {
		return options, nil, err
	}
	options.Policies, warnings, err = readPolicies(authored)
	return options, append(text.UnknownKeys("the options object", authored.Entries().Keys(), optionKeys), warnings...), err
}

// checkRedaction refuses a list of the wrong type, which would otherwise hide nothing and say nothing.
func checkRedaction(authored value.Value) error {
	fields := authored.Get("redactedFields")
	if !fields.IsNullish() && !fields.IsObject() {
		return value.TypeError(host.Prefix + `the option "redactedFields" must be an object such as {payload: ["card.number"]}.`)
	}
	for _, list := range []value.Field{
		value.F("redactedKeys", authored.Get("redactedKeys")),
		value.F("redactedFields.payload", fields.Get("payload")),
		value.F("redactedFields.produced", fields.Get("produced")),
	} {
		if !list.Value.IsNullish() && !list.Value.IsArray() {
			return value.TypeError(host.Prefix + "the option " + text.Quote(list.Key) + " must be an array of strings, not " + list.Value.TypeName() + ".")
		}
	}
	return nil
}

func readState(authored value.Value) (value.Value, error) {
	if authored.IsNullish() {
		return value.Undefined, nil
	}
	if !authored.IsObject() {
		return authored, value.TypeError(host.Prefix + `the option "state" must be an object, not ` + authored.TypeName() + ".")
	}
	state, err := authored.Clone()
	if err != nil {
		return state, errors.New(host.Prefix + "the initial state cannot be copied. Pass plain data, without functions or proxies. " + err.Error())
	}
	return state, nil
}
