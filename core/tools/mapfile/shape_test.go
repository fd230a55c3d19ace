package mapfile_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"footfall/core/input/decode"
	"footfall/core/tools/mapfile"
	"footfall/core/value/jsontext"
)

type object = map[string]any

func load(t *testing.T, path string) (parsed object) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(file, &parsed)
	}
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func asJSON(data any) string {
	file, _ := json.Marshal(data)
	return string(file)
}

// inFile reports whether a map file can have a key: functions cannot be written there, and a snapshot or a source is made by code.
func inFile(key decode.Key) bool {
	return key.Shape != decode.Function && key.Name != "resume" && key.Name != "sources"
}

// field is one value in a map, with the shape that it must have.
type field struct {
	path  string
	shape *decode.Shape
	data  any
	set   func(any)
}

// visit calls found for f and all that is inside it, and adds each row that it passes to used.
func (f field) visit(used map[*decode.Key]bool, found func(field)) {
	found(f)
	parsed, _ := jsontext.Parse(asJSON(f.data))
	switch shape := f.shape.For(parsed); shape.Type {
	case decode.TypeList:
		items := f.data.([]any)
		for i, item := range items {
			field{f.path + "[" + strconv.Itoa(i) + "]", shape.Of, item, func(v any) { items[i] = v }}.visit(used, found)
		}
	case decode.TypeTable, decode.TypeObject:
		entries := f.data.(object)
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			inner := shape.Of
			if at := slices.Index(shape.Names(), name); at >= 0 {
				inner, used[&shape.Keys[at]] = shape.Keys[at].Shape, true
			}
			if inner != nil {
				field{strings.TrimPrefix(f.path+"."+name, "."), inner, entries[name], func(v any) { entries[name] = v }}.visit(used, found)
			}
		}
	default:
	}
}

// named reports whether reading the map gives an error or a fault at the path, or inside it.
func named(whole object, path string) bool {
	m, err := read(asJSON(whole))
	if err != nil {
		return strings.Contains(err.Error(), "The field is "+path) || path == "id" && strings.Contains(err.Error(), `"id"`)
	}
	return slices.ContainsFunc(m.Faults, func(fault decode.Fault) bool { return fault.Path == path })
}

func TestEveryFieldThatIsSpoiledIsNamed(t *testing.T) {
	whole := load(t, "testdata/full.json")
	if m, err := read(asJSON(whole)); err != nil || len(m.Faults) > 0 {
		t.Fatalf("the full map has faults: %v %v", err, m.Faults)
	}
	used := map[*decode.Key]bool{}
	field{shape: mapfile.Shape, data: whole, set: func(any) {}}.visit(used, func(f field) {
		if f.path == "" {
			return
		}
		for _, wrong := range []any{true, 7, "zzz", []any{7}, object{"zzz": 7}} {
			parsed, _ := jsontext.Parse(asJSON(wrong))
			shape := f.shape.For(parsed)
			if shape != nil && shape.Words == nil && (shape != decode.Any || strings.Contains(f.path, ".query.") && parsed.IsPrimitive()) {
				continue
			}
			f.set(wrong)
			if !named(whole, f.path) {
				t.Errorf("%s: %s went unnamed", f.path, asJSON(wrong))
			}
			f.set(f.data)
		}
	})
	usedNames := map[string]bool{}
	for key := range used {
		usedNames[key.Name] = true
	}
	for shape := range objectsIn(mapfile.Shape, map[*decode.Shape]bool{}) {
		for _, key := range shape.Keys {
			if inFile(key) && !usedNames[key.Name] {
				t.Errorf("add %q to testdata/full.json", key.Name)
			}
		}
	}
}

func objectsIn(shape *decode.Shape, seen map[*decode.Shape]bool) map[*decode.Shape]bool {
	if shape == nil || seen[shape] {
		return seen
	}
	seen[shape] = true
	for _, key := range shape.Keys {
		objectsIn(key.Shape, seen)
	}
	for _, choice := range shape.Choices {
		objectsIn(choice, seen)
	}
	return objectsIn(shape.Of, seen)
}

func TestAFaultSaysWhatItIsAndWhoOwnsIt(t *testing.T) {
	const pay = "pages.cart.areas.row.actions.pay."
	action, option := decode.Owner{Kind: "action", ID: "cart.row.pay"}, decode.Owner{Kind: "option", ID: "enforcePrincipalPolicy"}
	for _, c := range []struct {
		before, added string
		want          decode.Fault
	}{
		{`"kind"`, `"actuation": "clik"`, decode.Fault{Kind: decode.UnknownValue, Path: pay + "binding.actuation", Owner: action}},
		{`"kind"`, `"confirm": true`, decode.Fault{Kind: decode.Misplaced, Path: pay + "binding.confirm", Owner: action}},
		{`"kind"`, `"href": "/"`, decode.Fault{Kind: decode.Misplaced, Path: pay + "binding.href", Owner: action}},
		{`"when"`, `"mayInvoke": ["human"]`, decode.Fault{Kind: decode.Misplaced, Path: pay + "mayInvoke", Owner: action}},
		{`"when"`, `"confrim": true`, decode.Fault{Kind: decode.UnknownKey, Path: pay + "confrim", Owner: action, Near: "confirm"}},
		{`"when"`, `"ticket": 12`, decode.Fault{Kind: decode.UnknownKey, Path: pay + "ticket", Owner: action}},
		{`"repeats"`, `"confirm": true`, decode.Fault{Kind: decode.Misplaced, Path: "pages.cart.areas.row.confirm", Owner: decode.Owner{Kind: "node", ID: "cart.row"}}},
		{`"pageState"`, `"requireHumanApproval": true`, decode.Fault{Kind: decode.Misplaced, Path: "requireHumanApproval"}},
		{`"redactedKeys"`, `"enforcePrincipalPolicy": "true"`, decode.Fault{Kind: decode.WrongType, Path: "session.enforcePrincipalPolicy", Owner: option}},
	} {
		m, err := read(edited(c.before, c.added+", "+c.before))
		if err != nil || len(m.Faults) != 1 {
			t.Fatalf("%s: got %v and %v", c.added, err, m.Faults)
		}
		c.want.Problem = m.Faults[0].Problem
		if m.Faults[0] != c.want {
			t.Errorf("%s: got %+v, want %+v", c.added, m.Faults[0], c.want)
		}
		if c.want.Owner != option && (len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], c.want.Path)) {
			t.Errorf("%s: the warnings are %q", c.added, m.Warnings)
		}
	}
}

// schemaCheck compares the published JSON Schema with the tables. The schema may say more of what a table leaves to its reader.
type schemaCheck struct {
	*testing.T
	definitions object
	seen        map[string]*decode.Shape
}

func TestThePublishedSchemaSaysWhatTheTablesSay(t *testing.T) {
	schema := load(t, "../../../web/map.schema.json")
	schemaCheck{t, schema["definitions"].(object), map[string]*decode.Shape{}}.compare("map", mapfile.Shape, schema)
}

var schemaTypes = map[decode.Type]string{
	decode.TypeBool: "boolean", decode.TypeText: "string", decode.TypeNumber: "number",
	decode.TypeList: "array", decode.TypeTable: "object", decode.TypeObject: "object",
}

func (c schemaCheck) resolve(schema object) (resolved object, name string) {
	if all, wrapped := schema["allOf"].([]any); wrapped {
		schema = all[0].(object)
	}
	if ref, refers := schema["$ref"].(string); refers {
		return c.definitions[strings.TrimPrefix(ref, "#/definitions/")].(object), ref
	}
	return schema, ""
}

func (c schemaCheck) compare(path string, shape *decode.Shape, schema object) {
	schema, name := c.resolve(schema)
	if shape == decode.Any || name != "" && c.seen[name] == shape {
		return
	}
	c.seen[name] = shape
	switch {
	case shape.Type == decode.TypeEither:
		choices := slices.DeleteFunc(slices.Clone(shape.Choices), func(choice *decode.Shape) bool { return choice == decode.Function })
		listed, several := schema["anyOf"].([]any)
		if !several {
			listed = []any{schema}
		}
		// The schema also lists the false that stands for a key left out.
		listed = slices.DeleteFunc(slices.Clone(listed), func(choice any) bool { return asJSON(choice) == `{"enum":[false]}` })
		if len(listed) != len(choices) {
			c.Fatalf("%s: the schema has %d choices, the table %d", path, len(listed), len(choices))
		}
		for i, choice := range choices {
			c.compare(path, choice, listed[i].(object))
		}
	case shape.Words != nil || schema["enum"] != nil:
		c.same(path+": values", shape.Words, schema["enum"])
	case schema["type"] != schemaTypes[shape.Type]:
		c.Errorf("%s: the schema's type is %v, the table's %s", path, schema["type"], schemaTypes[shape.Type])
	case shape.Type == decode.TypeList:
		c.compare(path+"[]", shape.Of, schema["items"].(object))
	case shape.Type == decode.TypeTable:
		c.compare(path+".*", shape.Of, schema["additionalProperties"].(object))
	case shape.Keys != nil:
		c.compareKeys(path, shape, schema)
	}
}

func (c schemaCheck) compareKeys(path string, shape *decode.Shape, schema object) {
	properties := schema["properties"].(object)
	required, _ := schema["required"].([]any)
	var names []string
	for _, key := range shape.Keys {
		if !inFile(key) {
			continue
		}
		names = append(names, key.Name)
		if key.Rule&decode.Required != 0 && key.ForKind == "" && !slices.Contains(required, any(key.Name)) {
			c.Errorf("%s: the schema does not require %q", path, key.Name)
		}
		if property, listed := properties[key.Name].(object); listed {
			c.compare(path+"."+key.Name, key.Shape, property)
		}
	}
	c.same(path+": keys", slices.Sorted(slices.Values(names)), slices.Sorted(maps.Keys(properties)))
}

func (c schemaCheck) same(what string, table, schema any) {
	if asJSON(table) != asJSON(schema) {
		c.Errorf("%s: the table has %s, the schema %s", what, asJSON(table), asJSON(schema))
	}
}
