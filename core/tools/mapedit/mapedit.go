// Package mapedit changes a map as it was authored. Each edit gives a new map that has been checked, and alters nothing else in it.
package mapedit

import (
	"errors"
	"slices"
	"strings"

	"footfall/core/host"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
)

func refuse(problem string) (value.Value, error) {
	return value.Undefined, errors.New(host.Prefix + problem)
}

func checked(edited value.Value) (value.Value, error) {
	if _, err := mapfile.Read(edited, "that this would give"); err != nil {
		return value.Undefined, err
	}
	return edited, nil
}

// At gives what an object has at a path.
func At(object value.Value, path ...string) value.Value {
	for _, key := range path {
		object = object.Get(key)
	}
	return object
}

// With returns a copy of an object, or a new one, that has v at a path. An undefined v takes the key out.
func With(object value.Value, path []string, v value.Value) value.Value {
	if len(path) == 0 {
		return v
	}
	fields := object.Fields()
	at := slices.IndexFunc(fields, func(f value.Field) bool { return f.Key == path[0] })
	if at < 0 {
		at, fields = len(fields), append(fields, value.F(path[0], value.Undefined))
	}
	fields[at].Value = With(fields[at].Value, path[1:], v)
	return value.Object(fields...).Defined()
}

// pathOf gives the keys that lead to an action, if the map has it.
func pathOf(authored value.Value, id string) (path []string) {
	names := strings.Split(id, ".")
	for _, name := range names[:len(names)-1] {
		for _, table := range []string{"pages", "areas", "tabs", "modals"} {
			if At(authored, path...).Get(table).Owns(name) {
				path = append(path, table, name)
				break
			}
		}
	}
	if len(path) != 2*(len(names)-1) {
		return nil
	}
	return append(path, "actions", names[len(names)-1])
}
