package input

import (
	"slices"
	"strings"

	"footfall/core/value"
)

// A schema can contain itself, so conversion gives up on parts past these limits and accepts anything there.
const (
	deepestZod = 24
	largestZod = 5000
)

// zodConversion turns a Zod 3 or Zod 4 schema into JSON Schema by reading its definition.
// Refinements such as min and int are lost.
type zodConversion struct{ converted int }

// zodDefinition returns a schema's definition, and its kind under the name that Zod 4 gives it.
func zodDefinition(schema value.Value) (def value.Value, kind string) {
	def = schema.Get("def")
	if !def.Get("type").IsString() {
		def = schema.Get("_def")
	}
	if name := def.Get("typeName"); name.IsString() {
		return def, zod3Kinds[name.Str()]
	}
	return def, def.Get("type").Str()
}

var zod3Kinds = map[string]string{
	"ZodString": "string", "ZodNumber": "number", "ZodBoolean": "boolean", "ZodLiteral": "literal",
	"ZodEnum": "enum", "ZodNativeEnum": "enum", "ZodArray": "array", "ZodObject": "object",
	"ZodOptional": "optional", "ZodEffects": "pipe", "ZodPipeline": "pipe", "ZodDefault": "default",
	"ZodNullable": "nullable", "ZodUnion": "union", "ZodDiscriminatedUnion": "union", "ZodRecord": "record",
}

func (z *zodConversion) convert(schema value.Value, depth int) value.Value {
	z.converted++
	if depth > deepestZod || z.converted > largestZod {
		return value.Object()
	}
	def, kind := zodDefinition(schema)
	fields := z.fields(def, kind, func(inner value.Value) value.Value { return z.convert(inner, depth+1) })
	if description := schema.Get("description"); description.IsString() {
		fields = with(fields, "description", description)
	}
	return value.Object(fields...)
}

func (z *zodConversion) fields(def value.Value, kind string, convert func(value.Value) value.Value) []value.Field {
	switch kind {
	case "string", "number", "boolean":
		return typed(kind)
	case "literal":
		values := def.Get("values").Entries().Items()
		if len(values) == 0 {
			values = []value.Value{def.Get("value")}
		}
		if len(values) == 1 {
			return typed(strings.Replace(values[0].TypeName(), "null", "object", 1), value.F("enum", data(value.Array(values...))))
		}
		return []value.Field{value.F("enum", data(value.Array(values...)))}
	case "enum":
		members := enumValues(either(def, "entries", "values").Entries())
		if slices.ContainsFunc(members.Items(), func(member value.Value) bool { return !member.IsString() }) {
			return []value.Field{value.F("enum", members)}
		}
		return typed("string", value.F("enum", members))
	case "array":
		return typed("array", value.F("items", convert(either(def, "element", "type"))))
	case "object":
		return objectFields(called(def.Get("shape")), convert)
	case "optional":
		return convert(def.Get("innerType")).Fields()
	case "pipe":
		return convert(either(def, "in", "schema")).Fields()
	case "default":
		return with(convert(def.Get("innerType")).Fields(), "default", data(called(def.Get("defaultValue"))))
	case "nullable":
		return []value.Field{value.F("oneOf", value.Array(convert(def.Get("innerType")), value.Object(typed("null")...)))}
	case "union":
		var options []value.Value
		for _, option := range def.Get("options").Entries().Items() {
			options = append(options, convert(option))
		}
		return []value.Field{value.F("oneOf", value.Array(options...))}
	case "record":
		return typed("object", value.F("additionalProperties", convert(def.Get("valueType"))))
	}
	return nil
}

func objectFields(shape value.Value, convert func(value.Value) value.Value) []value.Field {
	var required []string
	properties := shape.Fields()
	for i, property := range properties {
		if _, kind := zodDefinition(property.Value); kind != "optional" && kind != "default" {
			required = append(required, property.Key)
		}
		properties[i].Value = convert(property.Value)
	}
	fields := typed("object", value.F("properties", value.Object(properties...)))
	if required != nil {
		fields = append(fields, value.F("required", value.Strings(required)))
	}
	return fields
}

// enumValues leaves out the entries by which a numeric TypeScript enum maps its values back to names.
func enumValues(entries value.Value) value.Value {
	members := entries.Select(func(key string, item value.Value) bool {
		named := entries.Get(item.Str())
		return !item.IsString() || named.Kind() != value.KindNumber || named.Text() != key
	})
	return data(value.Array(members.Items()...))
}

func typed(name string, more ...value.Field) []value.Field {
	return append([]value.Field{value.F("type", value.String(name))}, more...)
}

func with(fields []value.Field, key string, v value.Value) []value.Field {
	return append(slices.DeleteFunc(fields, func(f value.Field) bool { return f.Key == key }), value.F(key, v))
}

// either reads what the two versions of Zod keep under different names.
func either(def value.Value, key, otherKey string) value.Value {
	if v := def.Get(key); v.Given() {
		return v
	}
	return def.Get(otherKey)
}

// called reads what Zod 3 keeps behind a function.
func called(v value.Value) value.Value {
	if v.IsFunction() {
		v, _ = v.Call()
	}
	return v
}

// data is undefined for what cannot be copied.
func data(v value.Value) value.Value {
	copied, _ := v.Copy()
	return copied
}
