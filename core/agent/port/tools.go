package port

import (
	"slices"
	"strings"

	"footfall/core/agent/summary"
	"footfall/core/graph"
	"footfall/core/value"
)

// Tool is a description in the form that MCP asks for.
type Tool struct {
	Name, Description string
	InputSchema       value.Value

	kind toolKind
	// journey is set on a tool that serves just one.
	journey *graph.Journey
}

// toolKind is a built-in tool's own name.
type toolKind string

const (
	journeyTool   toolKind = "journey"
	whatsHereTool toolKind = "whats_here"
	whyTool       toolKind = "why"
	doActionTool  toolKind = "do_action"
	didItWorkTool toolKind = "did_it_work"
	reportGapTool toolKind = "report_gap"
)

// menu is a port's tools, and what their descriptions have explained.
type menu struct {
	tools     []Tool
	topics    topic
	compact   bool
	explained map[*prose]bool
	// These go with each fire that is pending, unless the port is compact.
	howToSettle, settleWith value.Encoder
	// shared is the arguments that every tool has beside its own.
	shared []value.Field
}

const (
	journeyUsage    = "Without step it opens the journey; with one from readySteps, and input, it performs it. Steps come in results; they are not tools."
	confirmProtocol = " A high-effect action first answers needs-confirm: show the person its receipts, then relay their answer as confirm:true or decline:true."
)

func newMenu(g *graph.Graph, options Options, topics topic, shared ...value.Field) menu {
	m := menu{topics: topics, compact: options.Compact, explained: map[*prose]bool{}, shared: shared}
	names := namer{naming: options.Names, graphID: g.ID}
	add := func(kind toolKind, description string, required string, properties ...value.Field) {
		m.tools = append(m.tools, Tool{Name: names.builtIn(kind), Description: description, InputSchema: m.schema(required, properties), kind: kind})
	}

	stepArguments := append([]value.Field{argument("step", "string", "From readySteps")}, m.fireArguments()...)
	usage := journeyUsage + m.either(confirmProtocol, " Fires as do_action does.")
	if options.OneJourneyTool {
		add(journeyTool, "Follows a journey from whats_here. "+usage+m.gloss(journeyGlossary), "journey",
			slices.Insert(stepArguments, 0, argument("journey", "string", "Its id"))...)
	} else {
		for _, j := range g.Journeys.All() {
			m.tools = append(m.tools, Tool{
				Name: names.journey(j.ID), Description: j.Description + "\n" + usage, InputSchema: m.schema("", stepArguments), kind: journeyTool, journey: j,
			})
		}
		if len(m.tools) > 0 {
			m.tools[0].Description += m.gloss(journeyGlossary)
		}
	}

	add(whatsHereTool, "Gives the position, actions and journeys. Call it first. facts is the app's own record and outranks your memory"+
		m.either(". sinceVersion narrows it to what is new.", "; "+summary.DigestLegend)+m.gloss(whatsHereGlossary), "",
		argument("sinceVersion", "number", "Only history from this version on"), argument("routeTo", "string", "A page to find a way to"))
	add(whyTool, "Traces the actions behind a state key.", "key", argument("key", "string", "Any state key"))
	add(doActionTool, "Performs one action from whats_here. ok only means accepted: if effectStatus is pending, ask did_it_work and do not repeat it."+
		m.either(confirmProtocol, "")+m.gloss(slices.Concat(doActionGlossary, refusals, []*prose{&failedConditions})), "action",
		slices.Insert(m.fireArguments(), 0, argument("action", "string", "Its id"))...)
	add(didItWorkTool, "Says at once what came of an action whose effectStatus was pending, or of an askId. Only effectStatus performed is success. "+
		"effectVerified: its declared writes were seen. verifyHeld: the app's own check passed."+
		m.either("", " toNode is youAreOn unless given.")+m.gloss(didItWorkGlossary), "transitionId",
		argument("transitionId", "string", "The id"))
	if options.ReportGap {
		add(reportGapTool, "Tells the app's developers that the person wanted something that no action offers. It changes nothing in the app.", "request",
			argument("request", "string", "What was wanted"), argument("reason", "string", "One of "+strings.Join(gapReasons, ", ")),
			argument("note", "string", "What you tried"))
	}

	settleTool := names.builtIn(didItWorkTool)
	m.howToSettle = value.String("Not finished. Call " + settleTool + " with this transitionId, and do not repeat the action.")
	m.settleWith = value.Object(value.F("tool", value.String(settleTool)), value.F("arg", value.String("transitionId")))
	return m
}

// either picks the wording for a full port or a compact one.
func (m *menu) either(full, compact string) string {
	if m.compact {
		return compact
	}
	return full
}

func (m *menu) gloss(entries []*prose) string {
	if !m.compact {
		return ""
	}
	return m.glossary(entries)
}

func (m *menu) fireArguments() []value.Field {
	confirm, decline := "The person said yes", "The person said no"
	if m.topics.covers(gatedPort) {
		confirm = "Go ahead. It authorises nothing without the person's approval, recorded in the app"
		decline = "Reports that the person said no. The ask stays open"
	}
	arguments := []value.Field{
		argument("input", m.either("object", ""), "As the row's expects says"), argument("confirm", "boolean", confirm),
		argument("decline", "boolean", decline), argument("instance", "string", "One of the row's instances"),
	}
	if m.topics.covers(freshness) {
		arguments = append(arguments, argument("offerId", "string", "The row's offerId, if it has one"),
			argument("acknowledgementId", "string", "From the app, after ACKNOWLEDGEMENT_REQUIRED"))
	}
	return arguments
}

// argument describes a property. With no type it admits any.
func argument(name, jsonType, description string) value.Field {
	described := value.F("description", value.String(description))
	if jsonType == "" {
		return value.F(name, value.Object(described))
	}
	return value.F(name, value.Object(value.F("type", value.String(jsonType)), described))
}

func (m *menu) schema(required string, properties []value.Field) value.Value {
	return objectSchema(required, slices.Concat(properties, m.shared)...)
}

// objectSchema admits only the given properties, of which at most one is required.
func objectSchema(required string, properties ...value.Field) value.Value {
	fields := []value.Field{objectType, value.F("properties", value.Object(properties...))}
	if required != "" {
		fields = append(fields, value.F("required", value.Array(value.String(required))))
	}
	return value.Object(append(fields, value.F("additionalProperties", value.Bool(false)))...)
}

var objectType = value.F("type", value.String("object"))

func (m *menu) names() []string {
	names := make([]string, len(m.tools))
	for i := range m.tools {
		names[i] = m.tools[i].Name
	}
	return names
}

// Encode writes the description.
func (t Tool) Encode(w value.Writer) {
	w.Object()
	w.Key("name").String(t.Name)
	w.Key("description").String(t.Description)
	w.Key("inputSchema").Value(t.InputSchema)
	w.End()
}
