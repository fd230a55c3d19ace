// Package mapfile reads a map: a graph's definition as JSON, with its id and its session's options inside.
package mapfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/input/decode"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

// Shape describes a map. The session's options are checked apart from the definition.
var Shape = decode.Object(decode.WarnOfOthers, slices.Concat(
	[]decode.Key{decode.Row("$schema", decode.Text, decode.Tolerated), decode.Row("id", decode.Text, decode.Required)},
	graph.DefinitionShape.Keys,
	[]decode.Key{decode.Row("session", &decode.Shape{Type: decode.TypeObject, Keys: session.OptionsShape.Keys, Apart: true}, decode.Nullable)},
)...)

// Map is a map that has been checked. An action whose policy asks for approval is high-effect in its graph.
type Map struct {
	Graph *graph.Graph
	// Session is the session's options, as an object. Authored is the whole map as it was written.
	Session, Authored value.Value
	// Warnings tell of the faults in the definition. A session warns of those in its options when it starts.
	Warnings []string
	// Faults lists both, first one for each warning, with paths from the root of the map.
	Faults []decode.Fault
}

// Read takes the text of a file, or the object that such a text stands for. name says in messages which map it is.
func Read(source value.Value, name string) (m Map, err error) {
	refuse := func(problem string) error {
		return graph.ValidationError(host.Prefix + "the map " + name + " " + problem)
	}
	err = source.Readable()
	if err == nil && source.IsString() {
		source, err = parse(source.Str())
	}
	if err != nil {
		return m, refuse("cannot be read: " + err.Error() + ".")
	}
	if !source.IsObject() {
		return m, refuse(`must be an object such as {"id": "shop", "pages": {}}, not ` + source.TypeName() + ".")
	}
	m.Authored = source
	id := source.Get("id")
	if !id.IsString() || text.IsBlank(id.Str()) {
		return m, refuse(`needs an "id": a short name for the app, such as "shop".` + misspeltID(source))
	}
	m.Graph, m.Warnings, err = graph.CompileFile(id, source, Shape)
	if err == nil {
		err = m.readSession(source.Get("session"))
	}
	if err != nil {
		return m, refuse("has a fault: " + strings.TrimPrefix(err.Error(), host.Prefix) + causes(m.Warnings))
	}
	for _, action := range m.Graph.Actions.All() {
		action.HighEffect = action.HighEffect || action.Principals.RequiresHumanApproval
	}
	return m, nil
}

func misspeltID(source value.Value) string {
	for _, fault := range Shape.Check(source) {
		if fault.Near == "id" {
			return " Note that " + fault.Sentence()
		}
	}
	return ""
}

// causes adds the last warning to an error, which it may well explain.
func causes(warnings []string) string {
	if warnings == nil {
		return ""
	}
	return " Note that " + warnings[len(warnings)-1]
}

func (m *Map) readSession(options value.Value) error {
	m.Session, m.Faults = options, slices.Clone(m.Graph.Faults)
	if options.IsNullish() {
		m.Session = value.Object()
	}
	faults, err := session.OptionsShape.Options(options)
	for _, fault := range faults {
		fault.Path = "session." + fault.Path
		if fault.Fatal {
			return errors.New(err.Error() + " The field is " + fault.Path + ".")
		}
		m.Faults = append(m.Faults, fault)
	}
	return nil
}

// parse takes text that was decoded as UTF-8, and so has a replacement character for each byte that was not.
func parse(file string) (value.Value, error) {
	file = strings.TrimPrefix(file, "\uFEFF")
	start := text.Trim(file)
	switch at := strings.IndexAny(file, "\x00\uFFFD"); {
	case start == "":
		return value.Undefined, errors.New("it is empty")
	case start[0] == '<':
		return value.Undefined, errors.New("it is HTML, not JSON. The server has probably answered with an error page or a sign-in page, so check the address")
	case at >= 0:
		return value.Undefined, errors.New("line " + strconv.Itoa(strings.Count(file[:at], "\n")+1) + " is not valid UTF-8. Save the file with the encoding UTF-8")
	}
	parsed, err := jsontext.Parse(file)
	if err != nil {
		return parsed, errors.New("it is not valid JSON: " + err.Error())
	}
	return parsed, nil
}
