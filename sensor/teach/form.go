package teach

import (
	"slices"
	"strings"

	"footfall/core/tools/mapedit"
	"footfall/core/value"
)

// mostOptions is how many a select may have and still be taken for a fixed choice, and not for a list of records.
const mostOptions = 20

// field is one key of an action's payload, or with no key the whole of it.
type field struct {
	*element
	key, label string
	locator    value.Value
	// needed is set if the action's check reads it.
	needed bool
}

func (e *element) isRadio() bool { return e.inputType == "radio" }

func (e *element) isField() bool {
	return e.takesText || e.toggles || e.tag == "select" || e.role == "combobox" || slices.Contains([]string{"file", "range", "color"}, e.inputType)
}

// fieldOf locates a field. Radio buttons of one name are one.
func (p personal) fieldOf(e *element, level int) field {
	f := field{element: e, label: p.title(e), locator: p.locate(e, level)}
	if group, found := p.best(e.handles, []string{"name"}, always); found && e.isRadio() {
		f.label, f.locator = group.word, bySelector(group.css)
	}
	return f
}

// formOf gives each field a key. lost names those that were set and cannot be found again.
func (p personal) formOf(elements []element, level int) (fields []field, lost []string) {
	for i := range elements {
		f := p.fieldOf(&elements[i], level)
		twin := slices.IndexFunc(fields, func(other field) bool { return value.Equal(other.locator, f.locator) })
		switch {
		case !f.locator.Given() && f.edited:
			lost = append(lost, f.label)
		case !f.locator.Given():
		case twin >= 0 && f.isRadio():
			fields[twin].options = append(fields[twin].options, f.name)
		case twin < 0:
			if f.isRadio() {
				f.options = []string{f.name}
			}
			f.key = unused(identifier(f.label, "field"), func(key string) bool {
				return slices.ContainsFunc(fields, func(other field) bool { return other.key == key })
			})
			fields = append(fields, f)
		}
	}
	return fields, lost
}

func (f *field) jsonType() string {
	switch {
	case f.toggles && !f.isRadio():
		return "boolean"
	case f.multiple && f.tag == "select":
		return "array"
	case f.inputType == "file":
		return "object"
	case f.inputType == "number" || f.inputType == "range":
		return "number"
	}
	return "string"
}

// isRequired leaves out a field that the page had filled in already.
func (f *field) isRequired() bool { return f.needed || f.required && (f.edited || f.value == "") }

func (f *field) schema() value.Value {
	description, options := f.label, value.Undefined
	switch {
	case f.inputType == "file":
		description += ", as {name, base64}"
	case slices.Contains([]string{"date", "time", "datetime-local", "month", "week", "color"}, f.inputType):
		description += ", as an HTML " + f.inputType + " field takes it"
	}
	named := keep(f.options, isWorded)
	if len(named) > 1 && len(named) <= mostOptions && f.jsonType() == "string" && !isMasked(strings.Join(named, "")) {
		options = value.Strings(named)
	}
	return value.Sparse(value.TextField("type", f.jsonType()), value.TextField("description", description), value.F("enum", options), value.FlagField("writeOnly", f.secret))
}

func (f *field) placeholder() string { return strings.TrimSuffix("$payload."+f.key, ".") }

func inputOf(fields []field) value.Value {
	if fields == nil {
		return value.Undefined
	}
	if fields[0].key == "" {
		return fields[0].schema()
	}
	var properties []value.Field
	var required []string
	for _, f := range fields {
		properties = append(properties, value.F(f.key, f.schema()))
		if f.isRequired() {
			required = append(required, f.key)
		}
	}
	schema := value.Sparse(value.TextField("type", "object"), value.F("properties", value.Object(properties...)))
	if required != nil {
		schema = mapedit.With(schema, []string{"required"}, value.Strings(required))
	}
	return schema
}

func locatorsOf(fields []field) (locators value.Value) {
	for _, f := range fields {
		if f.key != "" {
			locators = mapedit.With(locators, []string{f.key}, f.locator)
		}
	}
	return locators
}
