package input

import (
	"slices"

	"footfall/core/value"
)

// A schema can contain itself, so conversion gives up on parts past these limits and accepts anything there.
const (
	deepestZod = 24
	largestZod = 5000
	mostLazies = 16
)

// zodSchema returns a JSON Schema that accepts all that a Zod type does. Zod's own conversion is used where there is one,
// which Zod 3 and Zod Mini lack, unless the type has a part that it would describe too strictly.
func zodSchema(schema value.Value) value.Value {
	var z zodConversion
	outline := z.convert(schema, 0)
	if z.lenient {
		return outline
	}
	anything := value.Object(value.F("unrepresentable", value.String("any")))
	if own, ok := offeredSchema(schema, value.F("libraryOptions", anything)); ok {
		return own.Select(func(key string, _ value.Value) bool { return key != "$schema" })
	}
	return outline
}

// zodConversion turns a Zod 3 or Zod 4 schema into JSON Schema by reading its definition.
// Refinements such as min and int are lost.
type zodConversion struct {
	converted, lazies int
	// lenient is set once a part is met that takes more than its checks say.
	lenient bool
}

// takesAnything reports whether a type coerces, preprocesses or replaces what it is given.
func takesAnything(def value.Value, kind string) bool {
	_, first := zodDefinition(def.Get("in"))
	return kind == "catch" || first == "transform" || def.Get("coerce").IsTrue() || def.Get("effect").Get("type").Is("preprocess")
}

// isLenientCheck finds one that rewrites the value, as trim does, or has a pattern's flag that JSON Schema cannot carry.
func isLenientCheck(check value.Value) bool {
	def := check.Get("_zod").Get("def")
	pattern := def.Get("pattern")
	return def.Get("check").Is("overwrite") || pattern.Get("ignoreCase").IsTrue() || pattern.Get("multiline").IsTrue() || pattern.Get("dotAll").IsTrue()
}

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
	"ZodNull": "null", "ZodReadonly": "readonly", "ZodCatch": "catch", "ZodTuple": "tuple", "ZodDate": "date",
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
	if takesAnything(def, kind) {
		z.lenient = true
		return nil
	}
	z.lenient = z.lenient || slices.ContainsFunc(def.Get("checks").Entries().Items(), isLenientCheck)
	switch kind {
	case "string", "number", "boolean", "null":
		return typed(kind)
	case "literal":
		values := def.Get("values").Entries().Items()
		if len(values) == 0 {
			values = []value.Value{def.Get("value")}
		}
		if slices.ContainsFunc(values, func(v value.Value) bool { return !v.Given() || !v.IsPrimitive() }) {
			return nil
		}
		if len(values) == 1 {
			return typed(values[0].TypeName(), value.F("enum", data(value.Array(values...))))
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
		if others := def.Get("catchall"); others.Given() {
			convert(others) // It is read only to find a lenient part.
		}
		return objectFields(called(def.Get("shape")), convert)
	case "optional", "readonly", "nonoptional", "prefault":
		return convert(def.Get("innerType")).Fields()
	case "pipe":
		return convert(either(def, "in", "schema")).Fields()
	case "default":
		return with(convert(def.Get("innerType")).Fields(), "default", data(called(def.Get("defaultValue"))))
	case "nullable":
		return []value.Field{value.F("anyOf", value.Array(convert(def.Get("innerType")), value.Object(typed("null")...)))}
	case "union":
		var options []value.Value
		for _, option := range def.Get("options").Entries().Items() {
			options = append(options, convert(option))
		}
		return []value.Field{value.F("anyOf", value.Array(options...))}
	case "record":
		convert(def.Get("keyType")) // It is read only to find a lenient part.
		return typed("object", value.F("additionalProperties", convert(def.Get("valueType"))))
	case "tuple", "intersection", "lazy":
		// These are shown as anything, and read only to find a lenient part.
		for _, part := range slices.Concat(def.Get("items").Entries().Items(), []value.Value{def.Get("rest"), def.Get("left"), def.Get("right"), z.lazyType(def)}) {
			convert(part)
		}
	}
	return nil
}

// lazyType gives what a lazy type stands for. Past a few, they are taken to be one type that recurs.
func (z *zodConversion) lazyType(def value.Value) value.Value {
	if !def.Get("getter").Given() || z.lazies == mostLazies {
		return value.Undefined
	}
	z.lazies++
	return called(def.Get("getter"))
}

// isRequired reports whether a field is known to refuse being left out.
func isRequired(schema value.Value, depth int) bool {
	def, kind := zodDefinition(schema)
	if depth > deepestZod || takesAnything(def, kind) {
		return false
	}
	switch kind {
	case "nullable", "readonly":
		return isRequired(def.Get("innerType"), depth+1)
	case "pipe":
		return isRequired(either(def, "in", "schema"), depth+1)
	case "union":
		return !slices.ContainsFunc(def.Get("options").Entries().Items(), func(option value.Value) bool { return !isRequired(option, depth+1) })
	case "literal":
		values := def.Get("values").Entries().Items()
		return def.Get("value").Given() || len(values) > 0 && !slices.ContainsFunc(values, func(v value.Value) bool { return !v.Given() })
	}
	return slices.Contains([]string{"string", "number", "boolean", "null", "enum", "array", "object", "record", "tuple", "date", "nonoptional"}, kind)
}

func objectFields(shape value.Value, convert func(value.Value) value.Value) []value.Field {
	var required []string
	properties := shape.Fields()
	for i, property := range properties {
		if isRequired(property.Value, 0) {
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
