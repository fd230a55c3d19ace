package mapedit

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
)

// Shown is one step of a run that worked. It holds nothing that was typed.
type Shown struct {
	Action string
	// Keys are those of its input. Nil stands for all that the action takes.
	Keys []string
	// Row is the same for steps that were about the same row, or is "" if that is not known.
	Row string
}

// AddRoutine saves a run of the map's actions, with a parameter for each input and each row.
func AddRoutine(authored value.Value, name, does string, run []Shown) (value.Value, error) {
	m, err := mapfile.Read(authored, "that was given")
	if err != nil {
		return value.Undefined, err
	}
	name = text.Trim(name)
	if m.Graph.Routines.Has(name) {
		return refuse("another routine is called " + text.Quote(name) + ". Give this one a different name, or delete that first.")
	}
	b := &routineBuilder{graph.Routine{Description: text.Trim(does)}, map[string]value.Value{}}
	for i, shown := range run {
		action := m.Graph.Actions.Get(shown.Action)
		if action == nil {
			return refuse("step " + strconv.Itoa(i+1) + " is " + text.Quote(shown.Action) + ", which the map does not have. Accept its draft first, or leave it out.")
		}
		b.Steps = append(b.Steps, graph.RoutineStep{Action: action, Instance: b.instanceOf(action, shown.Row), Input: b.inputOf(action, shown.Keys)})
	}
	return checked(With(m.Authored, []string{"routines", name}, value.Of(&b.Routine)))
}

type routineBuilder struct {
	graph.Routine
	// rows has the parameter of each row that a step has named.
	rows map[string]value.Value
}

// parameter declares one, with a number if its name is taken.
func (b *routineBuilder) parameter(word string) value.Value {
	word = strings.TrimLeft(word, "$")
	name := word
	for n := 2; name == "" || slices.Contains(b.Parameters, name); n++ {
		name = word + strconv.Itoa(n)
	}
	b.Parameters = append(b.Parameters, name)
	return value.String("$" + name)
}

func lastName(id string) string { return id[strings.LastIndexByte(id, '.')+1:] }

// instanceOf leaves a page's own record out, since an earlier step leads to it, and may only just have made it.
func (b *routineBuilder) instanceOf(action *graph.Action, row string) value.Value {
	if !action.TakesRow() {
		return value.Undefined
	}
	list := action.Nodes[0]
	for !list.Repeats {
		list = list.Parent
	}
	key := list.Path + " " + row
	if row == "" || !b.rows[key].Given() {
		b.rows[key] = b.parameter(list.Name)
	}
	return b.rows[key]
}

func (b *routineBuilder) inputOf(action *graph.Action, given []string) value.Value {
	schema, _ := action.Input.JSONSchema()
	keys, takesOne := gate.UsedKeys(action)
	if properties := schema.Get("properties").Entries(); len(properties.Keys()) > 0 {
		keys = properties.Keys()
	} else if takesOne && action.Control.Actuation != "" && action.Control.Dialog == "" && keys != nil {
		keys = append(keys, "value")
	}
	if len(given) > 0 && keys == nil && !action.Binding.Given() {
		keys = given
	}
	isPlainClick := action.Input.Form == "" && action.Control.Locator.Placeholders() == nil &&
		!slices.Contains([]string{"type", "select", "check", "upload"}, action.Control.Actuation)
	switch {
	case action.Input.Form == input.None || keys == nil && isPlainClick && given == nil:
		return value.Undefined
	case keys == nil:
		return b.parameter(lastName(action.ID))
	}
	var fields []value.Field
	for _, key := range keys {
		word := key
		if key == "value" {
			word = lastName(action.ID)
		}
		if len(given) == 0 || slices.Contains(given, key) || slices.Contains(schema.Get("required").Texts(), key) {
			fields = append(fields, value.F(key, b.parameter(word)))
		}
	}
	return value.Object(fields...)
}

// EditRoutine gives a routine a new name and description. Either may be "" to keep what it has.
func EditRoutine(authored value.Value, name, newName, does string) (value.Value, error) {
	routines, newName := authored.Get("routines").Fields(), text.Trim(newName)
	at := slices.Index(authored.Get("routines").Keys(), name)
	switch {
	case at < 0:
		return noRoutine(name)
	case newName != name && authored.Get("routines").Owns(newName):
		return refuse("another routine is called " + text.Quote(newName) + ". Choose a different name.")
	case newName != "":
		routines[at].Key = newName
	}
	if does != "" {
		routines[at].Value = With(routines[at].Value, []string{"does"}, value.String(text.Trim(does)))
	}
	return checked(With(authored, []string{"routines"}, value.Object(routines...)))
}

// RemoveRoutine leaves the routine's actions in the map.
func RemoveRoutine(authored value.Value, name string) (value.Value, error) {
	if !authored.Get("routines").Owns(name) {
		return noRoutine(name)
	}
	return checked(With(authored, []string{"routines", name}, value.Undefined))
}

func noRoutine(name string) (value.Value, error) {
	return refuse("the map has no routine " + text.Quote(name) + ".")
}
