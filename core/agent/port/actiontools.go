package port

import (
	"errors"
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/input"
	"footfall/core/session"
	"footfall/core/value"
)

// ActionTools describes each served action as a tool of its own, for a host that routes the calls itself.
// During a journey that is its steps and the ways out. lossy lets through an input that cannot be described.
func ActionTools(s *session.Session, lossy bool) ([]Tool, error) {
	frame := s.Journeys().Current()
	tools, err := DescribeActions(s.Graph().ID, frame.Narrow(s.Served()), lossy)
	if frame != nil {
		tools = append(tools, LeaveTool(s.Graph().ID, frame.Journey.ID))
	}
	return tools, err
}

// DescribeActions gives one tool for each action.
func DescribeActions(graphID string, actions []*graph.Action, lossy bool) ([]Tool, error) {
	tools := make([]Tool, len(actions))
	for i, action := range actions {
		schema, described := action.Input.JSONSchema()
		switch {
		case action.Input.Form == "" || action.Input.Form == input.None:
			schema = objectSchema("")
		case described:
			schema = asObjectSchema(schema)
		case lossy:
			schema = value.Object(objectType)
		default:
			return nil, errors.New(host.Prefix + "the input of " + text.Quote(action.ID) + " is parseable but not serialisable as JSON Schema. " +
				"Declare it with Zod or JSON Schema, or pass { lossySchemas: true } to describe it as any object.")
		}
		tools[i] = Tool{Name: escape(graphID + "." + action.ID), Description: action.Description, InputSchema: schema}
		if action.HighEffect {
			tools[i].Description += " [High-effect: get the person's confirmation first.]"
		}
	}
	return tools, nil
}

// LeaveTool describes the way out of a journey.
func LeaveTool(graphID, journeyID string) Tool {
	return Tool{
		Name:        escape(graphID + "." + graph.LeaveJourney),
		Description: "Abandons the journey " + text.Quote(journeyID) + ", so that every action is offered again.",
		InputSchema: objectSchema(""),
	}
}

func hasReference(schema value.Value) (found bool) {
	schema.Walk(func(part value.Value) bool {
		found = found || part.Get("$ref").IsString()
		return !found
	})
	return found
}

// asObjectSchema meets MCP's demand for an object. What may be something else becomes the argument "input".
func asObjectSchema(schema value.Value) value.Value {
	notAnObject := func(schema value.Value) bool { return !schema.Get("type").Is("object") }
	choices := slices.Concat(schema.Get("oneOf").Entries().Items(), schema.Get("anyOf").Entries().Items())
	switch {
	case !notAnObject(schema):
		return schema
	case schema.Get("type").Given() || schema.Get("enum").Given() || slices.ContainsFunc(choices, notAnObject):
		if hasReference(schema) && !schema.Get("$id").Given() {
			// With an id of its own, "#" still means this schema and not the one around it.
			schema = value.Object(append(schema.Fields(), value.F("$id", value.String("urn:footfall:input")))...)
		}
		return objectSchema("input", value.F("input", schema))
	}
	return value.Object(append([]value.Field{objectType}, schema.Entries().Defined().Fields()...)...)
}
