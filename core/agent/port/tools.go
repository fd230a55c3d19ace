package port

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
)

// Tool is a description in the form that MCP asks for.
type Tool struct {
	Name, Description string
	InputSchema       value.Value

	row *toolRow
	// journey is set on a tool that serves just one.
	journey *graph.Journey
}

// toolSet is a port's tools, and what their descriptions have explained.
type toolSet struct {
	tools   []Tool
	topics  topic
	compact bool
	// parsesInput is set if an input may be sent as JSON text.
	parsesInput bool
	explained   map[*explanation]bool
	// These go with each fire that is pending, unless the port is compact.
	howToSettle, settleWith value.Encoder
	// shared is the arguments that every tool has beside its own.
	shared []value.Field
}

func newToolSet(g *graph.Graph, options Options, topics topic, shared ...value.Field) toolSet {
	m := toolSet{topics: topics, compact: options.Compact, parsesInput: options.ParseInput, explained: map[*explanation]bool{}, shared: shared}
	names := namer{naming: options.Names, graphID: g.ID}
	if !options.OneJourneyTool {
		m.addJourneys(g, &names)
	}
	for _, row := range toolTable {
		if topics.covers(row.needs) && (row.offered == nil || row.offered(options)) {
			description, required, arguments := row.describe(&m)
			m.tools = append(m.tools, Tool{Name: names.builtIn(row.name), Description: description, InputSchema: m.schema(required, arguments), row: row})
		}
	}
	settleTool := names.builtIn(didItWorkTool)
	m.howToSettle = value.String("Not finished. Call " + settleTool + " with this transitionId, and do not repeat the action.")
	m.settleWith = value.Object(value.F("tool", value.String(settleTool)), value.F("arg", value.String("transitionId")))
	return m
}

// addJourneys gives each journey a tool of its own. The first explains for them all.
func (m *toolSet) addJourneys(g *graph.Graph, names *namer) {
	for _, j := range g.Journeys.All() {
		m.tools = append(m.tools, Tool{
			Name: names.journey(j.ID), Description: j.Description + "\n" + m.journeyUsage(),
			InputSchema: m.schema("", m.stepArguments()), row: toolTable[0], journey: j,
		})
	}
	if len(m.tools) > 0 {
		m.tools[0].Description += m.gloss(journeyGlossary)
	}
}

// either picks the wording for a full port or a compact one.
func (m *toolSet) either(full, compact string) string {
	if m.compact {
		return compact
	}
	return full
}

func (m *toolSet) gloss(entries []*explanation) string {
	if !m.compact {
		return ""
	}
	return m.glossary(entries)
}

func (m *toolSet) fireArguments() []value.Field {
	confirm, decline := "The person said yes", "The person said no"
	if m.topics.covers(gatedPort) {
		confirm = "Go ahead. It authorises nothing without the person's approval, recorded in the app"
		decline = "Reports that the person said no. The ask stays open"
	}
	arguments := []value.Field{
		m.inputArgument(), argument("confirm", "boolean", confirm),
		argument("decline", "boolean", decline), argument("instance", "string", "One of the row's instances"),
	}
	if m.topics.covers(freshness) {
		arguments = append(arguments, argument("offerId", "string", "The row's offerId, if it has one"),
			argument("acknowledgementId", "string", "From the app, after ACKNOWLEDGEMENT_REQUIRED"))
	}
	return arguments
}

// inputArgument is of one type for an MCP client, since some model providers refuse every tool if one has a list of types.
// Text is the one type that can spell all the others. A client that sends the value itself is understood too.
func (m *toolSet) inputArgument() value.Field {
	if m.compact && m.parsesInput {
		return argument("input", "string", "As the row's expects says: text as it is, and any other value as JSON")
	}
	return argument("input", m.either("object", ""), "As the row's expects says")
}

// argument describes a property. With no type it admits any.
func argument(name, jsonType, description string) value.Field {
	described := value.F("description", value.String(description))
	if jsonType == "" {
		return value.F(name, value.Object(described))
	}
	return value.F(name, value.Object(value.F("type", value.String(jsonType)), described))
}

func (m *toolSet) schema(required string, properties []value.Field) value.Value {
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

func (m *toolSet) names() []string {
	names := make([]string, len(m.tools))
	for i := range m.tools {
		names[i] = m.tools[i].Name
	}
	return names
}

// Encode writes the description.
func (t Tool) Encode(w value.Writer) {
	w.Object()
	t.putFields(w)
	w.End()
}

func (t Tool) putFields(w value.Writer) {
	w.Key("name").String(t.Name)
	w.Key("description").String(t.Description)
	w.Key("inputSchema").Value(t.InputSchema)
}

// HintedTool is a tool with its annotations, in MCP's words or in WebMCP's.
type HintedTool struct {
	Tool
	forWebMCP bool
}

// HintedTools describes the port's tools with their annotations.
func (p *Port) HintedTools() []HintedTool {
	return hinted(p.toolSet.tools, p.options.Remote && p.options.Names == Portable)
}

func hinted(tools []Tool, forWebMCP bool) []HintedTool {
	all := make([]HintedTool, len(tools))
	for i, tool := range tools {
		all[i] = HintedTool{tool, forWebMCP}
	}
	return all
}

// Encode writes the description. Any answer may hold a page's own text, so none is trusted or of a closed world.
func (t HintedTool) Encode(w value.Writer) {
	w.Object()
	t.putFields(w)
	w.Key("annotations").Object()
	w.Key("readOnlyHint").Bool(t.row.effect == reads)
	if t.forWebMCP {
		w.Key("consequentialHint").Bool(t.row.effect == acts)
		w.Key("untrustedContentHint").Bool(true)
	} else {
		w.Key("destructiveHint").Bool(t.row.effect == acts)
		w.Key("idempotentHint").Bool(t.row.effect == reads)
		w.Key("openWorldHint").Bool(true)
	}
	w.End()
	w.End()
}
