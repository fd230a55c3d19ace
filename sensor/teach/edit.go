package teach

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/tools/mapedit"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
)

// Action is an action as a map declares it.
type Action struct {
	ID string
	// path is the keys that lead to it.
	path     []string
	declared value.Value
}

// ActionsOf lists the actions of a map.
func ActionsOf(m value.Value) []Action { return declaredUnder(m, "actions", nil, "") }

// ReadingsOf lists the ids of the texts that a map shows to agents.
func ReadingsOf(m value.Value) (ids []string) {
	for _, reading := range declaredUnder(m, "shows", nil, "") {
		ids = append(ids, reading.ID)
	}
	return ids
}

// RemoveReading takes one of those texts out.
func RemoveReading(m value.Value, id string) (value.Value, error) {
	for _, reading := range declaredUnder(m, "shows", nil, "") {
		if reading.ID == id {
			return checked(mapedit.With(m, reading.path, value.Undefined))
		}
	}
	return m, errors.New(host.Prefix + "the map shows no text called " + text.Quote(id) + ".")
}

// declaredUnder lists the entries that a node, and all inside it, have under a key.
func declaredUnder(node value.Value, key string, path []string, prefix string) (all []Action) {
	for _, entry := range node.Get(key).Fields() {
		all = append(all, Action{prefix + entry.Key, slices.Concat(path, []string{key, entry.Key}), entry.Value})
	}
	for _, table := range []string{"pages", "areas", "tabs", "modals"} {
		for _, child := range node.Get(table).Fields() {
			all = append(all, declaredUnder(child.Value, key, slices.Concat(path, []string{table, child.Key}), prefix+child.Key+".")...)
		}
	}
	return all
}

func (a Action) name() string { return a.path[len(a.path)-1] }

// Encode writes what a person reviews.
func (a Action) Encode(w value.Writer) {
	w.Object()
	w.Key("id").String(a.ID)
	w.Key("name").String(a.name())
	w.Key("does").String(a.declared.Get("does").Str())
	w.Key("risky").Bool(a.declared.Get("confirm").IsTrue())
	w.Key("once").Bool(a.declared.Get("concurrency").Get("mode").Is(graph.Once))
	w.Key("checked").Bool(a.declared.Get("verifyPage").Given())
	required := mapedit.At(a.declared, "input", "required").Texts()
	w.Key("fields").Array()
	for _, field := range mapedit.At(a.declared, "input", "properties").Fields() {
		w.Value(value.Sparse(value.TextField("key", field.Key), value.F("required", value.Bool(slices.Contains(required, field.Key)))))
	}
	w.End()
	w.End()
}

func findAction(m value.Value, id string) (Action, error) {
	for _, action := range ActionsOf(m) {
		if action.ID == id {
			return action, nil
		}
	}
	return Action{}, errors.New(host.Prefix + "the map has no action " + text.Quote(id) + ".")
}

// Edit changes one action. change may have name, does, risky, once, check and required. Steps that name the action follow a new name.
func Edit(m value.Value, id string, change value.Value) (value.Value, error) {
	action, err := findAction(m, id)
	if err != nil {
		return m, err
	}
	name, declared, err := changed(action.name(), action.declared, change)
	if err != nil {
		return m, err
	}
	m = mapedit.With(m, action.path, declared)
	if name == action.name() {
		return checked(m)
	}
	table := action.path[:len(action.path)-1]
	if mapedit.At(m, table...).Owns(name) {
		return m, nameTaken(name)
	}
	fields := mapedit.At(m, table...).Fields()
	fields[slices.IndexFunc(fields, func(f value.Field) bool { return f.Key == action.name() })].Key = name
	resolve, newID := stepResolver(m), strings.TrimSuffix(id, action.name())+name
	m = mapedit.With(m, table, value.Object(fields...))
	m = mapedit.With(m, slices.Concat(table, []string{name}), keepingReceipts(declared, id, newID))
	return checked(eachStep(m, false, func(step string) string {
		switch {
		case resolve(step) == id:
			return newID
		case strings.HasSuffix("."+newID, "."+step): // Its short name would now fit two actions.
			return resolve(step)
		}
		return step
	}))
}

// keepingReceipts has a renamed action go on with the receipts of its first id, which tabs have stored under that.
func keepingReceipts(declared value.Value, id, newID string) value.Value {
	policy := declared.Get("concurrency")
	if !policy.Get("mode").Is(graph.Once) && !policy.Get("mode").Is(graph.SingleFlight) {
		return declared
	}
	first := value.String(cmp.Or(policy.Get("formerly").Str(), id))
	if first.Is(newID) {
		first = value.Undefined
	}
	return mapedit.With(declared, []string{"concurrency", "formerly"}, first)
}

// Remove takes an action out, unless it is a step of something else.
func Remove(m value.Value, id string) (value.Value, error) {
	action, err := findAction(m, id)
	if err != nil {
		return m, err
	}
	resolve := stepResolver(m)
	eachStep(m, false, func(step string) string {
		if resolve(step) == id {
			err = errors.New(host.Prefix + "the action " + text.Quote(id) + " is a step of a routine or a journey. Delete that first.")
		}
		return step
	})
	if err != nil {
		return m, err
	}
	return checked(mapedit.With(m, action.path, value.Undefined))
}

// stepResolver gives the function from a step, which may have only the end of an action's id, to that id.
func stepResolver(m value.Value) func(step string) string {
	var ids []string
	for _, action := range ActionsOf(m) {
		ids = append(ids, action.ID)
	}
	return func(step string) string {
		if matches := graph.Matching(ids, step); len(matches) == 1 {
			return matches[0]
		}
		return step
	}
}

// eachStep rewrites the action that each entry of a list of steps names.
func eachStep(v value.Value, isStep bool, rewrite func(string) string) value.Value {
	switch {
	case v.IsString() && isStep:
		return value.String(rewrite(v.Str()))
	case v.IsArray():
		return value.Array(value.ReadEach(v, func(item value.Value) value.Value { return eachStep(item, isStep, rewrite) })...)
	case v.IsPlainObject():
		fields := v.Fields()
		for i, f := range fields {
			if !isStep || f.Key != "input" {
				fields[i].Value = eachStep(f.Value, f.Key == "steps" || isStep && (f.Key == "step" || f.Key == "action"), rewrite)
			}
		}
		return value.Object(fields...)
	}
	return v
}

// changed applies a person's change to a declaration and its name.
func changed(name string, declared, change value.Value) (string, value.Value, error) {
	set := func(key string, on bool, v value.Value) {
		if !on {
			v = value.Undefined
		}
		declared = mapedit.With(declared, []string{key}, v)
	}
	if given := change.Get("name"); given.Given() {
		name = text.Trim(given.Str())
	}
	if !graph.IsName(name) {
		return name, declared, errors.New(host.Prefix + text.Quote(name) + " cannot be a name. Give a word without any of . [ ] # / |")
	}
	if does := change.Get("does"); does.Given() {
		if text.IsBlank(does.Str()) {
			return name, declared, errors.New(host.Prefix + "say in a few words what " + text.Quote(name) + " does.")
		}
		set("does", true, value.String(text.Trim(does.Str())))
	}
	if risky := change.Get("risky"); risky.Given() {
		set("confirm", risky.IsTrue(), risky)
	}
	if once := change.Get("once"); once.Given() && once.IsTrue() != mapedit.At(declared, "concurrency", "mode").Is(graph.Once) {
		set("concurrency", once.IsTrue(), value.Object(value.TextField("mode", graph.Once), value.TextField("scope", "payload")))
	}
	if change.Get("check").IsFalse() {
		set("verifyPage", false, value.Undefined)
	}
	return name, withRequired(declared, change.Get("required")), nil
}

// withRequired makes fields of an action's input required or optional. wanted has a flag for each that is to be set.
func withRequired(declared, wanted value.Value) value.Value {
	before := mapedit.At(declared, "input", "required").Texts()
	required := slices.DeleteFunc(slices.Clone(before), func(key string) bool { return wanted.Get(key).IsFalse() })
	for _, field := range mapedit.At(declared, "input", "properties").Fields() {
		if wanted.Get(field.Key).IsTrue() && !slices.Contains(required, field.Key) {
			required = append(required, field.Key)
		}
	}
	if slices.Equal(required, before) {
		return declared
	}
	return mapedit.With(declared, []string{"input", "required"}, value.Strings(required))
}

func nameTaken(name string) error {
	return errors.New(host.Prefix + "another action there is called " + text.Quote(name) + ". Give this one a different name.")
}

func checked(m value.Value) (value.Value, error) {
	_, err := mapfile.Read(m, "that was taught")
	return m, err
}
