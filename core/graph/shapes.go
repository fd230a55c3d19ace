package graph

import (
	"slices"

	"footfall/core/input/decode"
)

// These tables are the one statement of which keys a definition has, and of their types and values.
// The readers add only what a table cannot say: how one field must agree with another.
// web/map.schema.json repeats them for editors, and a test keeps the two alike.

const (
	required  = decode.Required
	nullable  = decode.Nullable
	falsy     = decode.Falsy
	tolerated = decode.Tolerated
)

var row = decode.Row

// Filters and input schemas have grammars of their own.
var filterShape, inputShape = decode.Any, decode.Any

func object(keys ...decode.Key) *decode.Shape { return decode.Object(decode.WarnOfOthers, keys...) }

// DefinitionShape describes a whole definition.
var DefinitionShape = decode.Object(decode.WarnOfLikely,
	row("does", decode.Text),
	row("pages", decode.Owners(nodeShape), nullable),
	row("actions", decode.Owners(actionShape), nullable),
	row("journeys", decode.Owners(journeyShape), nullable),
	routinesKey,
	pageStateKey,
	ignoreRequestsKey,
	row("sources", decode.List(decode.Any), nullable),
)

var pageStateKey = row("pageState", decode.Table(readingShape), nullable)

var ignoreRequestsKey = row("ignoreRequests", decode.Texts, nullable)

var sourceShape = decode.Object(decode.IgnoreOthers,
	row("kind", decode.Word("routes", "journeys", "live"), required),
	row("pages", decode.AnyObject, required).For("routes"),
	row("journeys", decode.AnyObject, required).For("journeys"),
	row("attach", decode.Function, required).For("live"),
)

var nodeShape = decode.Recursive(func(node *decode.Shape) *decode.Shape {
	return object(append([]decode.Key{
		row("does", decode.Text),
		row("route", decode.Text),
		row("when", filterShape),
		row("areas", decode.Owners(node), nullable),
		row("tabs", decode.Owners(node), nullable),
		row("modals", decode.Owners(node), nullable),
		row("blocks", decode.Bool, nullable),
		row("repeats", decode.Bool, nullable),
		row("instances", decode.Function, nullable),
		row("actions", decode.Owners(actionShape), nullable),
	}, placeShape.Keys...)...)
})

// placeShape has the keys of a node that its compiled form keeps as they were written.
var placeShape = object(
	row("element", locatorShape),
	row("rows", object(
		row("selector", decode.Text, required),
		row("key", object(row("text", decode.Text), row("attribute", decode.Text), row("selector", decode.Text)), required),
	)),
	row("shows", decode.Table(readingShape), nullable),
	row("instance", decode.Text),
)

var readingShape = decode.Object(decode.RefuseOthers,
	row("count", locatorShape), row("present", locatorShape), row("checked", locatorShape),
	row("text", locatorShape), row("texts", locatorShape), row("value", locatorShape),
)

var locatorShape = decode.Recursive(func(locator *decode.Shape) *decode.Shape { return locatorWithin(locator) })

// locatorWithin takes the rules for the role and the name, which a binding's own locator may have wrong and still compile.
func locatorWithin(outer *decode.Shape, rules ...decode.Rule) *decode.Shape {
	return object(
		row("role", decode.Text, rules...),
		row("name", decode.Text, rules...),
		row("nameMatches", decode.Text),
		row("text", decode.Text),
		row("selector", decode.Text),
		row("within", outer),
	)
}

var actionShape = object(slices.Concat([]decode.Key{
	row("does", decode.Text, required),
	row("when", filterShape),
	row("goTo", decode.Text, falsy),
	row("input", inputShape),
	row("writes", decode.Texts, falsy),
	row("reads", decode.Texts, falsy),
	row("confirm", decode.Bool, nullable),
	row("on", decode.Either(decode.Text, decode.Texts), nullable, tolerated),
	row("handler", decode.Function, nullable, tolerated),
}, behaviourKeys)...)

// IsActionKey reports whether an action has a key of this name.
func IsActionKey(name string) bool { return slices.Contains(actionShape.Names(), name) }

// behaviourKeys have the same names in a definition and in a compiled action.
var behaviourKeys = []decode.Key{
	row("enabledWhen", filterShape),
	row("verify", filterShape),
	row("blockedBecause", decode.Either(blockShape, decode.Function)),
	row("humanDecides", object(row("about", decode.Text), row("doneWhen", decode.AnyObject))),
	row("principalPolicy", object(
		row("mayInvoke", decode.List(decode.Word("human", "agent", "system"))).Saying(`For a person, write "human"`),
		row("decisionOwner", decode.Word("human", "agent", "either")),
		row("requiresHumanApproval", decode.Bool),
	)),
	row("observability", decode.Word("state-delta", "postcondition", "navigation", "external", "unobservable")),
	row("freshness", FreshnessShape(decode.RefuseOthers, 0, "")),
	row("concurrency", object(
		row("mode", decode.Word("parallel", SingleFlight, Once), required),
		row("scope", decode.Word("action", "instance", "payload")),
		row("formerly", decode.Text),
	)),
	row("binding", bindingShape, falsy),
	row("role", decode.Text, falsy),
	row("verifyWithinMs", decode.Wait),
	row("verifyPage", decode.Either(checkShape, decode.List(checkShape))),
	row("rejectedWhen", locatorShape),
	row("request", object(
		row("method", decode.Word("GET", "POST", "PUT", "PATCH", "DELETE"), required),
		row("path", decode.Text, required),
	)),
}

var blockShape = object(row("says", decode.Text, required), row("clearedBy", decode.Word("app", "user", "invalid"), required))

// freshnessResponses lists what can be done about each of FreshnessAxes.
var freshnessResponses = []string{"disclose", "require-ack", "refuse"}

// FreshnessShape describes a response for each axis, which an action and a session hold to different rules.
func FreshnessShape(others decode.Others, rule decode.Rule, advice string) *decode.Shape {
	shape := decode.Object(others)
	for _, axis := range FreshnessAxes {
		shape.Keys = append(shape.Keys, row(axis, decode.Word(freshnessResponses...), rule).Saying(advice))
	}
	return shape
}

// Actuations lists what a binding can say is done to its element.
var Actuations = []string{"click", "dblclick", "rightclick", "check", "type", "select", "hover", "drag", "press", "upload"}

var bindingShape = object(
	row("kind", decode.Word("element", "keychord", "programmatic", "url", "tab"), required, tolerated),
	row("locator", locatorWithin(locatorShape, tolerated), tolerated).For("element"),
	row("actuation", decode.Word(Actuations...), tolerated).For("element"),
	row("to", locatorShape).For("element"),
	row("at", decode.Word("before", "after")).For("element"),
	row("submitKey", decode.Word("Enter")).For("element"),
	row("submitOnBlur", decode.Bool, nullable).For("element"),
	row("fields", decode.Table(locatorShape), nullable).For("element"),
	row("opener", object(
		row("locator", locatorShape, required),
		row("actuation", decode.Word("click", "dblclick", "rightclick", "hover", "press")),
	)).For("element"),
	row("capture", decode.Bool, nullable),
	row("dialog", decode.Word("accept", "dismiss")),
	row("chord", decode.Text, tolerated).For("keychord"),
	row("provider", decode.Text, tolerated).For("programmatic"),
	row("href", decode.Text, required).For("url"),
	row("target", decode.Text, tolerated).For("tab"),
)

// A check that ignored an unknown key would hold too easily.
var checkShape = decode.Object(decode.RefuseOthers, append([]decode.Key{
	row("target", locatorShape),
	row("route", decode.Text),
	row("query", decode.Table(decode.Any), nullable),
}, targetKeys...)...)

// targetKeys are the parts of a check that speak of its target.
var targetKeys = []decode.Key{
	row("inRow", decode.Bool, nullable),
	row("is", decode.Word("present", "absent", "visible", "enabled", "checked", "unchecked")),
	row("text", decode.Text),
	row("textIs", decode.Text),
	row("count", decode.Either(decode.Word("more", "fewer"), decode.AnyObject)),
	row("changed", decode.Bool, nullable),
}

var journeyShape = object(
	row("does", decode.Text, required),
	row("steps", decode.List(decode.Either(decode.Text, decode.Object(decode.IgnoreOthers, row("step", decode.Text, required)))), required),
	row("when", filterShape),
)

var routinesKey = row("routines", decode.Owners(routineShape), nullable)

// A step that ignored an unknown key would run with less than its author meant.
var routineShape = object(
	row("does", decode.Text, required),
	row("parameters", decode.Texts),
	row("steps", decode.List(decode.Object(decode.RefuseOthers,
		row("action", decode.Text, required), row("instance", decode.Text), row("input", decode.Any),
	)), required),
)

// mountShape has what a mount's options share with a node's definition.
var mountShape = decode.Object(decode.IgnoreOthers, row("actions", decode.Owners(actionShape), nullable))
