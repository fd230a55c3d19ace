package graph

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// MostSteps is how many steps one call can run, and so how many a routine can have.
const MostSteps = 20

// Routine is a list of steps that an agent runs as one action.
type Routine struct {
	ID, Description string
	Parameters      []string
	Steps           []RoutineStep
}

// RoutineStep is one fire. Its Instance, its Input or a value in that object may be "$name", which stands for a parameter.
type RoutineStep struct {
	Action          *Action
	Instance, Input value.Value
}

// ParameterIn gives the name that a value of a step stands for, or "". Text that starts with a dollar sign is written with two.
func ParameterIn(written value.Value) string {
	name, marked := strings.CutPrefix(written.Str(), "$")
	if !written.IsString() || !marked || strings.HasPrefix(name, "$") {
		return ""
	}
	return name
}

// Fill gives the step's instance and input for the arguments of a run. A key whose parameter is not given is left out.
func (s RoutineStep) Fill(arguments value.Value) (instance, payload value.Value) {
	fill := func(written value.Value) value.Value {
		if name := ParameterIn(written); name != "" {
			return arguments.Get(name)
		}
		if written.IsString() && strings.HasPrefix(written.Str(), "$$") {
			return value.String(written.Str()[1:])
		}
		return written
	}
	if !s.Input.IsPlainObject() {
		return fill(s.Instance), fill(s.Input)
	}
	fields := s.Input.Fields()
	for i := range fields {
		fields[i].Value = fill(fields[i].Value)
	}
	return fill(s.Instance), value.Object(fields...).Defined()
}

// parameterUse is one place where a step takes a parameter.
type parameterUse struct {
	name     string
	schema   value.Value
	required bool
}

func (s RoutineStep) uses() []parameterUse {
	schema, _ := s.Action.Input.JSONSchema()
	schema, _ = value.Whole.Display(schema) // Its parts outlast the call that read it.
	row := value.Object(value.F("type", value.String("string")), value.F("description", value.String("An instance of "+s.Action.ID)))
	uses := []parameterUse{{ParameterIn(s.Instance), row, true}, {ParameterIn(s.Input), schema, true}}
	for _, field := range s.Input.Fields() {
		needed := slices.Contains(schema.Get("required").Texts(), field.Key) || field.Key == "value" && s.Action.Control.Fields == nil ||
			slices.Contains(s.Action.Control.Locator.Placeholders(), Placeholder{Key: field.Key})
		uses = append(uses, parameterUse{ParameterIn(field.Value), schema.Get("properties").Get(field.Key), needed})
	}
	return slices.DeleteFunc(uses, func(use parameterUse) bool { return use.name == "" })
}

// Expects describes the parameters as a JSON Schema. Each has the type of the first input that it goes into.
func (r *Routine) Expects() value.Value {
	if len(r.Parameters) == 0 {
		return value.String(string(input.None))
	}
	var properties []value.Field
	var needed []string
	for _, step := range r.Steps {
		for _, use := range step.uses() {
			use.schema = toldApart(use.schema, properties, step)
			if !slices.ContainsFunc(properties, func(f value.Field) bool { return f.Key == use.name }) {
				properties = append(properties, value.F(use.name, value.Object(use.schema.Entries().Fields()...)))
			}
			if use.required && !slices.Contains(needed, use.name) {
				needed = append(needed, use.name)
			}
		}
	}
	return value.Object(value.F("type", value.String("object")), value.F("properties", value.Object(properties...)), value.F("required", value.Strings(needed)))
}

// toldApart adds the step's action to a description that an earlier parameter has too.
func toldApart(schema value.Value, earlier []value.Field, step RoutineStep) value.Value {
	description := schema.Get("description").Str()
	isTwin := func(f value.Field) bool { return f.Value.Get("description").Is(description) }
	if description == "" || strings.HasSuffix(description, step.Action.ID) || !slices.ContainsFunc(earlier, isTwin) {
		return schema
	}
	fields := slices.DeleteFunc(schema.Entries().Fields(), func(f value.Field) bool { return f.Key == "description" })
	return value.Object(append(fields, value.F("description", value.String(description+", for "+step.Action.ID)))...)
}

// HighEffect reports whether any step is.
func (r *Routine) HighEffect() bool {
	return slices.ContainsFunc(r.Steps, func(s RoutineStep) bool { return s.Action.HighEffect })
}

// TakesRow reports whether a fire of the action must name an instance, which its page does not supply.
func (a *Action) TakesRow() bool {
	for _, node := range a.Nodes {
		for ; node != nil; node = node.Parent {
			if node.Repeats {
				return true
			}
		}
	}
	return false
}

// compileRoutine reads a definition's routine or a compiled one, which have the same keys.
func (c *compiler) compileRoutine(name string, authored value.Value) {
	f := c.read("routine "+text.Quote(name), decode.Owner{Kind: "routine", ID: name}, routineShape, authored)
	f.checkName(name)
	if c.graph.Actions.Has(name) {
		f.refuse("has the same name as an action. Rename one of them")
	}
	routine := &Routine{ID: name, Description: f.sentence("does"), Parameters: f.names("parameters")}
	plain, _ := value.Whole.Display(f.data("steps"))
	steps := plain.Items()
	if len(steps) == 0 || len(steps) > MostSteps {
		f.fault("steps", "must list 1 to "+strconv.Itoa(MostSteps)+" steps, not "+strconv.Itoa(len(steps))+". Split a longer routine in two")
	}
	unused := slices.Clone(routine.Parameters)
	for i, written := range steps {
		step := RoutineStep{c.graph.Actions.Get(c.resolveStep(f, written.Get("action").Str())), written.Get("instance"), written.Get("input")}
		if c.err != nil {
			return
		}
		at := "at step " + strconv.Itoa(i+1) + " "
		for _, use := range step.uses() {
			if !slices.Contains(routine.Parameters, use.name) {
				f.fault("steps", at+"uses "+text.Quote("$"+use.name)+`, which is not among "parameters". Add it there, or write $$ for a dollar sign`)
			}
			unused = slices.DeleteFunc(unused, func(name string) bool { return name == use.name })
		}
		if problem := step.problem(); problem != "" {
			f.fault("steps", at+problem)
		}
		routine.Steps = append(routine.Steps, step)
	}
	if len(unused) > 0 {
		f.fault("parameters", "has "+text.Quote(unused[0])+", which no step uses. Remove it, or give a step "+text.Quote("$"+unused[0]))
	}
	c.graph.Routines.Set(name, routine)
}

// problem says why the step could never run as meant, or gives "".
func (s RoutineStep) problem() string {
	id := text.Quote(s.Action.ID)
	switch {
	case s.Action.TakesRow() && !s.Instance.Given():
		return `needs an "instance", since ` + id + " is in a row"
	case s.Action.Input.Form == input.None && s.Input.Given():
		return `has an "input", but ` + id + " takes none"
	}
	for _, item := range s.Input.Items() {
		isDeep := s.Input.IsArray() || !item.IsPrimitive()
		if isDeep && !item.Walk(func(v value.Value) bool { return ParameterIn(v) == "" }) {
			return "has a parameter too deep in its input. One can stand for the whole input, or for the value of one of its keys"
		}
	}
	schema, _ := s.Action.Input.JSONSchema()
	for _, key := range schema.Get("required").Texts() {
		if ParameterIn(s.Input) == "" && !s.Input.Owns(key) {
			return "gives no " + text.Quote(key) + ", which the input of " + id + " requires"
		}
	}
	return ""
}

// Encode writes the routine as it would be authored.
func (r *Routine) Encode(w value.Writer) {
	w.Object()
	w.Key("does").String(r.Description)
	value.PutStrings(w, "parameters", r.Parameters)
	w.Key("steps").Array()
	for _, step := range r.Steps {
		w.Object()
		w.Key("action").String(step.Action.ID)
		value.PutValue(w, "instance", step.Instance)
		value.PutValue(w, "input", step.Input)
		w.End()
	}
	w.End()
	w.End()
}
