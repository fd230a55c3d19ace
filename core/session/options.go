package session

import (
	"errors"
	"math"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/policy/approval"
	"footfall/core/policy/explore"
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
	// FromMap holds an agent's input to its schema's every constraint, as a remote agent's always is.
	FromMap bool
	// MapFault says why an action is kept from agents, or gives "". It may itself be nil.
	MapFault func(*graph.Action) string
	// Navigate is a function that takes the app to an address, or undefined.
	Navigate value.Value
	// DormantGraceMs is how long a mount may look out of step before a warning. The default is 3000.
	DormantGraceMs *float64
	// Unwrap recognises a contextful handler, and gives nil for any other. It may itself be nil.
	Unwrap func(handler value.Value) *Wrapper
	// StrictOnce puts an agent's repeat of a once action to the person, where a gesture alone would otherwise allow it.
	StrictOnce bool
	Storage
	Retention Retention
	Policies
	// Faults lists what was wrong in the options as JavaScript gave them, without stopping the session.
	Faults []decode.Fault
}

// lenient is for an option whose faulty value is a warning. One that protects something is then read in the safest way.
const lenient = decode.Nullable | decode.Tolerated

var limitShape = decode.Number(math.Inf(-1), math.Inf(1), "a number")

// OptionsShape is the one statement of a session's options. The host reads onWarn, now and persist itself.
var OptionsShape = decode.Object(decode.WarnOfOthers,
	decode.Row("node", decode.Text, lenient),
	decode.Row("state", decode.AnyObject, decode.Nullable),
	decode.Row("stateTap", decode.Bool, lenient),
	decode.Row("redactedKeys", secretsShape, decode.Nullable),
	decode.Row("redactedFields", decode.Object(decode.WarnOfOthers,
		decode.Row("payload", secretsShape, decode.Nullable),
		decode.Row("produced", secretsShape, decode.Nullable),
	), decode.Nullable).Saying(`Write it like {payload: ["card.number"]}`),
	decode.Row("commitValues", decode.Word("delta", "full"), lenient),
	decode.Row("onWarn", decode.Function, lenient),
	decode.Row("captureProduced", decode.Bool, lenient).Saying("To be safe it is taken as false"),
	decode.Row("allowUnmaterializedFires", decode.Bool, lenient).Saying("To be safe it is taken as false"),
	decode.Row("checkPayloadShape", decode.Either(decode.Bool, decode.Word("strict")), lenient).Saying("It is taken as true"),
	decode.Row("navigate", decode.Function, decode.Falsy),
	decode.Row("dormantGraceMs", limitShape, lenient),
	decode.Row("now", decode.Function, lenient),
	decode.Row("requireHumanApproval", approval.PolicyShape, lenient).Saying("To be safe it is taken as true"),
	decode.Row("freshness", graph.FreshnessShape(decode.WarnOfOthers, lenient, `To be safe it acts as "require-ack"`), lenient).
		Saying("Unless it is false, it is taken as the response for every axis"),
	decode.Row("maxOffers", limitShape, lenient),
	decode.Row("maxAcknowledgements", limitShape, lenient),
	decode.Row("attributionPolicy", decode.Word("default", "strict"), lenient).Saying(`To be safe it is taken as "strict"`),
	decode.Safeguard("enforcePrincipalPolicy"),
	decode.Row("effectPolicy", decode.Object(decode.WarnOfOthers, decode.Safeguard("highEffectRequiresVerify")), lenient).
		Saying("Unless it is false, it is taken as {highEffectRequiresVerify: true}"),
	decode.Row("explore", explore.LevelShape, decode.Nullable),
	decode.Row("resume", decode.Text, decode.Nullable),
	decode.Row("persist", decode.Either(decode.Text, decode.AnyObject), decode.Falsy, decode.Tolerated),
	decode.Row("retention", decode.Object(decode.WarnOfOthers,
		decode.Row("rows", decode.Number(1, math.Inf(1), "a number from 1 up, or Infinity"), decode.Nullable),
		decode.Row("onDrop", decode.Function, decode.Nullable),
	), decode.Nullable).Saying("Write it like {rows: 5000}"),
)

// Anything but a list would hide nothing, and is refused. An item that is no string is read as its text.
var secretsShape = &decode.Shape{Type: decode.TypeList, Of: decode.Text, LenientItems: true}

// ReadOptions reads session options as JavaScript gives them, with a warning for each fault that it can live with.
// compileSchema is the host's compiler of full JSON Schema, or undefined.
func ReadOptions(authored, compileSchema value.Value) (options Options, warnings []string, err error) {
	resume, err := readResume(authored)
	if err != nil {
		return options, nil, err
	}
	faults, err := OptionsShape.Options(authored)
	if err != nil {
		return options, nil, err
	}
	get := authored.Get
	options = Options{
		RedactedKeys:      get("redactedKeys").Texts(),
		RedactedPayload:   get("redactedFields").Get("payload").Texts(),
		RedactedProduced:  get("redactedFields").Get("produced").Texts(),
		WholeCommitValues: get("commitValues").Is("full"),
		DiscardProduced:   !get("captureProduced").IsNullish() && !get("captureProduced").IsTrue(),
		Tour:              get("allowUnmaterializedFires").IsTrue(),
		Retention:         readRetention(get("retention")),
		Policies:          readPolicies(authored),
		DormantGraceMs:    decode.GivenNumber(get("dormantGraceMs")),
		Faults:            faults,
	}
	options.Resume = resume
	if node := get("node"); !node.IsNullish() {
		options.Node = node.GivenText()
	}
	if tap := get("stateTap"); !tap.IsNullish() {
		options.StateTap = new(tap.Truthy())
	}
	if navigate := get("navigate"); navigate.IsFunction() {
		options.Navigate = navigate
	}
	options.Payloads, err = input.ReadChecker(get("checkPayloadShape"), compileSchema)
	if err != nil {
		return options, nil, err
	}
	options.State, err = readState(get("state"))
	return options, decode.Warnings(faults), err
}

func readState(authored value.Value) (value.Value, error) {
	if authored.IsNullish() {
		return value.Undefined, nil
	}
	state, err := authored.Clone()
	if err != nil {
		return state, errors.New(host.Prefix + "the initial state cannot be copied. Pass plain data, without functions or proxies. " + err.Error())
	}
	return state, nil
}
