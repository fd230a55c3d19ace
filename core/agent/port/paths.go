package port

import (
	"slices"
	"strings"

	"footfall/core/graph"
	"footfall/core/input/upload"
	"footfall/core/value"
)

// refusePaths answers a call that gives files by path, before any of it has run. It is nil for any other call.
// Only the map tells a file from other input with a key named "path", so a relay learns from pathsAt which to read.
func (p *Port) refusePaths(args arguments) *Result {
	places := p.pathsIn(args, nil)
	for i, step := range parsed(args.Get("steps")).Items() {
		places = append(places, p.pathsIn(arguments{step}, []value.Value{value.String("steps"), value.Int(i)})...)
	}
	if places == nil {
		return nil
	}
	r := mistake("PATH_REFUSED")
	r.setString("issues", "A page cannot read a path, and nothing was done. Give the file as {name, text | base64}.")
	r.set("pathsAt", value.Array(places...))
	return r
}

// pathsIn gives the keys that lead to each such file. A step's action may be on any page.
func (p *Port) pathsIn(args arguments, before []value.Value) (places []value.Value) {
	name, payload := args.text("action"), args.Get("input")
	if name == "" {
		name = args.text("step")
	}
	if p.options.ParseInput {
		payload = parsed(payload)
	}
	if name == "" {
		return pathsInUse(args, before)
	}
	if payload.IsPrimitive() {
		return nil
	}
	if routine := p.routineNamed(name); routine != nil && before == nil {
		return pathsInRoutine(routine, payload)
	}
	for _, key := range p.fileKeys(name, payload, before == nil) {
		files, place := graph.FilesAt(payload, key), append(slices.Clone(before), value.String("input"))
		if key != "" {
			place = append(place, value.String(key))
		}
		places = append(places, pathsAmong(files, place)...)
	}
	return places
}

// pathsInRoutine looks at the parameters that a step takes as files.
func pathsInRoutine(routine *graph.Routine, given value.Value) (places []value.Value) {
	for _, step := range routine.Steps {
		_, payload := step.Fill(given)
		for _, key := range step.Action.Control.FileKeys(payload) {
			place := []string{"input", graph.ParameterIn(step.Input), key}
			if place[1] == "" {
				place = []string{"input", graph.ParameterIn(graph.FilesAt(step.Input, key))}
			}
			place = slices.DeleteFunc(place, func(key string) bool { return key == "" })
			places = append(places, pathsAmong(graph.FilesAt(payload, key), value.Strings(place).Items())...)
		}
	}
	return places
}

func pathsAmong(files value.Value, place []value.Value) (places []value.Value) {
	for i, file := range upload.List(files) {
		switch {
		case !upload.IsPath(file):
		case files.IsArray():
			places = append(places, value.Array(append(slices.Clone(place), value.Int(i))...))
		default:
			places = append(places, value.Array(place...))
		}
	}
	return places
}

// pathsInUse is pathsIn for a use, where no value but a file is an object.
func pathsInUse(args arguments, before []value.Value) []value.Value {
	places := pathsAmong(useInput(args), append(slices.Clone(before), value.String("input")))
	for _, field := range parsed(args.Get("fields")).Fields() {
		places = append(places, pathsAmong(field.Value, append(slices.Clone(before), value.String("fields"), value.String(field.Key)))...)
	}
	return places
}

func isFiles(v value.Value) bool {
	return upload.IsGiven(v) || slices.ContainsFunc(upload.List(v), upload.IsPath)
}

func (p *Port) fileKeys(name string, payload value.Value, onThisPage bool) []string {
	actions := p.session.Surface().Actions.OnPage(p.session.World().Node)
	if !onThisPage {
		actions = slices.Concat(actions, p.session.Graph().Actions.Values())
	}
	for _, action := range actions {
		if action.ID != name && !strings.HasSuffix(action.ID, "."+name) {
			continue
		}
		if keys := action.Control.FileKeys(payload); keys != nil {
			return keys
		}
	}
	return nil
}
